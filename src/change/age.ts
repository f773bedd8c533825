import { isSameDefinition } from '../admit/identity.ts';
import { INTERNAL_ERROR } from '../admit/report.ts';
import { append, lastStartingBy, remembered } from '../model/collections.ts';
import { type Finding, isFieldSite, type TextSite } from '../model/finding.ts';
import { stringifyJson } from '../model/json.ts';
import type { Project } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import type { Lookup } from '../schema/custom/catalog.ts';
import { splitDocuments } from '../yaml/split.ts';
import type { Inventory, InventoryEntry } from './matches.ts';
import type { Pairing } from './pair.ts';

/** Tells the findings that the base has too, on what the change leaves alone. Each excuses only one of the change's. */
export class Ages {
  private readonly pairing: Pairing;
  private readonly base: Side;
  private readonly head: Side;
  private readonly changed: ReadonlySet<Resource>;
  private readonly unclaimed = new Tally();
  private readonly sameDefinitions = new Map<Lookup | undefined, Map<Lookup | undefined, boolean>>();

  constructor(before: Project, after: Project, pairing: Pairing) {
    const numbers = new Map<string, number>();
    this.pairing = pairing;
    this.base = new Side(new Fingerprints(before, numbers), pairing.base);
    this.head = new Side(new Fingerprints(after, numbers), pairing.head);
    this.changed = new Set(pairing.changes.flatMap(({ changed }) => changed.map(({ next }) => next.resource)));
  }

  /** Takes note of findings of the base. */
  remember(findings: readonly Finding[]): void {
    const { prints } = this.base;
    for (const finding of findings) {
      const entries = this.base.entriesOf(finding);
      const keys = entries.length > 0 ? entries.map((entry) => keyOf(entry, prints, finding)) : [prints.alone(finding)];
      for (const key of keys) this.unclaimed.add(key);
    }
  }

  /** Whether a finding of the change is older in every target that it holds for. Ask once for each. */
  isOlder(finding: Finding): boolean {
    // It may hide a fault that is new.
    if (finding.rule === INTERNAL_ERROR) return false;
    const { prints } = this.head;
    const entries = this.head.entriesOf(finding);
    if (entries.length === 0) return this.unclaimed.claim(prints.alone(finding));
    return entries.every((entry) => {
      const previous = this.pairing.previous.get(entry);
      return previous && !this.isTouched(previous, entry) && this.unclaimed.claim(keyOf(previous, prints, finding));
    });
  }

  private isTouched(previous: InventoryEntry, { object, lookup }: InventoryEntry): boolean {
    if (this.changed.has(object.resource)) return true;
    const known = remembered(this.sameDefinitions, lookup, () => new Map<Lookup | undefined, boolean>());
    return !remembered(known, previous.lookup, () => isSameDefinition(previous.lookup, lookup));
  }
}

class Side {
  readonly prints: Fingerprints;
  private readonly entries = new Map<Resource | undefined, InventoryEntry[]>();

  constructor(prints: Fingerprints, inventories: readonly Inventory[]) {
    this.prints = prints;
    for (const entry of inventories.flatMap(({ entries }) => entries)) {
      const { resource } = entry.object;
      append(this.entries, resource, entry);
    }
  }

  entriesOf(finding: Finding): InventoryEntry[] {
    const entries = this.entries.get(this.prints.objectOf(finding)) ?? [];
    return entries.filter(({ target }) => target === (finding.target ?? target));
  }
}

/** By identity, since the order of files decides which of two duplicates gets a finding. */
function keyOf({ target, identity }: InventoryEntry, prints: Fingerprints, finding: Finding): string {
  return [target, identity, prints.within(finding)].join('\n');
}

const IDLE_LINE = /^\s*(?:#.*|---\s*)?$/;

/** Names the findings of one tree with no line number and no file name, so that moving text changes none. */
class Fingerprints {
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

/** What the base has of each thing. Each can account for only one of the change's. */
export class Tally {
  private readonly left = new Map<string, number>();

  add(key: string): void {
    this.left.set(key, (this.left.get(key) ?? 0) + 1);
  }

  /** Takes one, if one is left. */
  claim(key: string): boolean {
    const left = this.left.get(key) ?? 0;
    if (left > 0) this.left.set(key, left - 1);
    return left > 0;
  }
}
