import { lastStartingBy } from '../../model/binary-search.ts';
import { type Finding, isFieldSite, type TextSite } from '../../model/finding.ts';
import { stringifyJson } from '../../model/json.ts';
import { append, remembered } from '../../model/maps.ts';
import type { Project } from '../../model/project.ts';
import type { Resource } from '../../model/resource.ts';
import { splitDocuments } from '../../yaml/split.ts';

const IDLE_LINE = /^\s*(?:#.*|---\s*)?$/;

/** Names the findings of one tree with no line number and no file name, so that moving text changes none. */
export class Fingerprints {
  private readonly project: Project;
  /** Shared by both trees. A number stands in for each long text. */
  private readonly numbers: Map<string, number>;
  private readonly objects = new Map<string, Resource[]>();
  private readonly documents = new Map<string, { readonly start: number; readonly number: number }[]>();
  private readonly files = new Map<string, number>();
  private readonly inputs = new Map<string, number>();

  constructor(project: Project, numbers: Map<string, number>) {
    this.project = project;
    this.numbers = numbers;
    for (const resource of new Set(project.targets.flatMap(({ resources }) => resources))) {
      const { file } = resource.origin;
      append(this.objects, file, resource);
    }
  }

  /** The object that a finding is on, or whose text it is in. An item of a List has no text of its own. */
  objectOf({ at }: Finding): Resource | undefined {
    if (isFieldSite(at)) return at.resource;
    if (!at.span) return undefined;
    const { start } = at.span;
    const object = lastStartingBy(this.objects.get(at.file) ?? [], start, ({ origin }) => origin.document.start);
    return object && start < object.origin.document.end && object.origin.within.length === 0 ? object : undefined;
  }

  /** Within its object. The message is left out, since it may count or list other objects. */
  within({ rule, reason, at }: Finding): string {
    return JSON.stringify([rule, reason, isFieldSite(at) ? at.path : this.markedText(at)]);
  }

  /** For a finding on no object of a target. Any edit to what could not be judged makes it another finding. */
  alone(finding: Finding): string {
    const { at, target } = finding;
    const around = isFieldSite(at) ? this.numberOf(stringifyJson(at.resource.written)) : this.surroundings(at);
    const isInOutput = !isFieldSite(at) && this.project.renderings.has(at.file);
    return [this.within(finding), around, target === undefined || isInOutput ? '' : this.inputsOf(target)].join('\n');
  }

  private markedText({ file, span }: TextSite): string {
    const text = span && this.project.sources.get(file)?.slice(span.start, span.end);
    return text?.split('\n', 1)[0]?.trim() ?? '';
  }

  private surroundings({ file, span }: TextSite): number | string {
    const text = this.project.sources.get(file);
    if (text === undefined) return file;
    if (!span) return remembered(this.files, file, () => this.numberOf(essence(text)));
    const documents = remembered(this.documents, file, () =>
      splitDocuments(text).map(({ span: { start, end } }) => ({
        start,
        number: this.numberOf(essence(text.slice(start, end))),
      })),
    );
    return lastStartingBy(documents, span.start, ({ start }) => start)?.number ?? '';
  }

  private inputsOf(name: string): number {
    const { targets, sources } = this.project;
    return remembered(this.inputs, name, () => {
      const files = targets.find((target) => target.name === name)?.files ?? [];
      const texts = files.map((file) => this.numberOf(essence(sources.get(file) ?? '')));
      return this.numberOf(texts.sort().join());
    });
  }

  private numberOf(text: string): number {
    return remembered(this.numbers, text, () => this.numbers.size);
  }
}

function essence(text: string): string {
  return text
    .split(/\r?\n/)
    .filter((line) => !IDLE_LINE.test(line))
    .join('\n');
}
