import { append, groupBy, lastStartingBy, remembered, Tally } from '../model/collections.ts';
import { type Finding, fileOf, INTERNAL_ERROR, isFieldSite, type TextSite } from '../model/finding.ts';
import { isSameJson, type Json, stringifyJson } from '../model/json.ts';
import type { Project } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import { objectAtOffset } from '../model/resource.ts';
import type { Lookup } from '../schema/custom/catalog.ts';
import { severityOf } from '../verdict/levels.ts';
import { splitDocuments } from '../yaml/split.ts';
import { gainsDeployer, type Installation } from './installations.ts';
import type { Inventory, InventoryEntry } from './matches.ts';
import type { Pairing } from './pair.ts';

const BLANK_LINE = /^\s*(?:#.*|---\s*)?$/;

/** Finds the findings that the base has too, on what the change leaves alone. */
export class Ages {
  private readonly pairing: Pairing;
  private readonly base: Fingerprints;
  private readonly head: Fingerprints;
  private readonly changed: ReadonlySet<Resource>;
  private readonly sameDefinitions = new Map<Lookup | undefined, Map<Lookup | undefined, boolean>>();

  constructor(before: Project, after: Project, pairing: Pairing) {
    const numbers = new Map<string, number>();
    this.pairing = pairing;
    this.base = new Fingerprints(before, pairing.base, numbers);
    this.head = new Fingerprints(after, pairing.head, numbers);
    this.changed = new Set(pairing.changes.flatMap(({ changed }) => changed.map(({ next }) => next.resource)));
  }

  /** The change's findings that are older in every target that they hold for. Each of the base's accounts for one. */
  olderAmong(findings: readonly Finding[], ofBase: readonly Finding[]): Set<Finding> {
    const { base, head } = this;
    const unclaimed = new Tally();
    const deployedWith = new Map<string, Installation[]>();
    for (const finding of ofBase) {
      const entries = base.entriesOf(finding);
      for (const entry of entries) unclaimed.add(graded(base.on(entry, finding), severityOf(finding) === 'error'));
      if (entries.length > 0) continue;
      const key = base.alone(finding);
      unclaimed.add(key);
      for (const installation of base.deployedWith(finding)) append(deployedWith, key, installation);
    }
    // What is told once for many objects moves to the next when the first is removed.
    const subjectOf = ({ rule, toldOnceFor }: Finding): string | undefined => toldOnceFor && `${rule} ${toldOnceFor}`;
    const told = new Set(ofBase.flatMap((finding) => subjectOf(finding) ?? []));
    const bringsObjects = this.changed.size > 0 || this.pairing.changes.some(({ added }) => added.length > 0);
    const isOlder = (finding: Finding): boolean => {
      if (finding.isAboutAll && bringsObjects) return false;
      const entries = head.entriesOf(finding);
      if (entries.length === 0) {
        const key = head.alone(finding);
        const reached = (to: Installation): boolean =>
          !!deployedWith.get(key)?.some((from) => this.isSamePlace(from, to));
        return head.deployedWith(finding).every(reached) && unclaimed.claim(key);
      }
      return entries.every((entry) => {
        const previous = this.pairing.previous.get(entry);
        if (!previous || this.isTouched(previous, entry)) return false;
        const key = head.on(previous, finding);
        // A warning does not account for an error, as where a Namespace now enforces what it only warned of.
        const grades = severityOf(finding) === 'error' ? [true] : [false, true];
        return told.has(subjectOf(finding) ?? '') || grades.some((isError) => unclaimed.claim(graded(key, isError)));
      });
    };
    // An internal error may hide a fault that is new.
    return new Set(findings.filter((finding) => finding.rule !== INTERNAL_ERROR && isOlder(finding)));
  }

  private isSamePlace(from: Installation, to: Installation): boolean {
    return from.deployment?.cluster === to.deployment?.cluster || this.pairing.installations.get(to) === from;
  }

  private isTouched(previous: InventoryEntry, { object, lookup, installation }: InventoryEntry): boolean {
    if (this.changed.has(object.resource) || gainsDeployer(previous.installation, installation)) return true;
    const known = remembered(this.sameDefinitions, lookup, () => new Map<Lookup | undefined, boolean>());
    return !remembered(known, previous.lookup, () => isSameJson(definitionOf(previous.lookup), definitionOf(lookup)));
  }
}

function graded(key: string, isError: boolean): string {
  return `${key}\n${isError}`;
}

/** All that a custom kind is judged by. */
function definitionOf(lookup: Lookup | undefined): Json {
  if (lookup?.type !== 'served') return lookup?.type ?? null;
  const { schema, definition } = lookup.kind;
  return [schema, definition?.spec.value?.scope ?? null] as Json;
}

/** Names the findings of one tree with no line number and no file name, so that moving text changes none. */
class Fingerprints {
  private readonly project: Project;
  /** Shared by both trees. A number stands in for each long text. */
  private readonly numbers: Map<string, number>;
  private readonly objects: ReadonlyMap<string, readonly Resource[]>;
  private readonly entries: ReadonlyMap<Resource | undefined, readonly InventoryEntry[]>;
  private readonly deployed: readonly Installation[];
  private readonly documents = new Map<string, { readonly start: number; readonly number: number }[]>();
  private readonly files = new Map<string, number>();
  private readonly inputs = new Map<string, number>();

  constructor(project: Project, inventories: readonly Inventory[], numbers: Map<string, number>) {
    this.project = project;
    this.numbers = numbers;
    this.objects = groupBy(new Set(project.targets.flatMap(({ resources }) => resources)), ({ origin }) => origin.file);
    this.deployed = inventories.flatMap(({ installation }) => (installation.deployment ? installation : []));
    const entries = inventories.flatMap((inventory) => inventory.entries);
    this.entries = groupBy(entries, ({ object }) => object.resource);
  }

  /** The deployed objects that a finding holds for. */
  entriesOf(finding: Finding): InventoryEntry[] {
    const entries = this.entries.get(this.objectOf(finding)) ?? [];
    return entries.filter(({ target }) => target === (finding.target ?? target));
  }

  /** Where Flux or Argo CD deploys the text that a finding on no object is in. */
  deployedWith({ at, target: name }: Finding): Installation[] {
    return this.deployed.filter(({ target }) =>
      name === undefined ? target.files.includes(fileOf(at)) : target.name === name,
    );
  }

  /** The object is named by its identity, since the order of files decides which of two duplicates gets a finding. */
  on({ target, identity }: InventoryEntry, finding: Finding): string {
    return [target, identity, this.within(finding)].join('\n');
  }

  /** The object that a finding is on, or whose text it is in. An item of a List has no text of its own. */
  private objectOf({ at }: Finding): Resource | undefined {
    if (isFieldSite(at)) return at.resource;
    if (!at.span) return undefined;
    const object = objectAtOffset(this.objects.get(at.file) ?? [], at.span.start);
    return object?.origin.within.length === 0 ? object : undefined;
  }

  /** Names a finding within its object. The message is left out, since it may count or list other objects. */
  private within({ rule, reason, at, isRefusedByDeployer, isReleaseDependent }: Finding): string {
    const doubts = [isRefusedByDeployer, isReleaseDependent];
    return JSON.stringify([rule, reason, doubts, isFieldSite(at) ? at.path : this.markedText(at)]);
  }

  /** Names a finding on no object of a target. Any edit to what could not be judged makes it another finding. */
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
    if (!span) return this.numberOfFile(file);
    const documents = remembered(this.documents, file, () =>
      splitDocuments(text).map(({ span: { start, end } }) => ({
        start,
        number: this.numberOf(withoutBlankLines(text.slice(start, end))),
      })),
    );
    return lastStartingBy(documents, span.start, ({ start }) => start)?.number ?? '';
  }

  private inputsOf(name: string): number {
    const { targets } = this.project;
    return remembered(this.inputs, name, () => {
      const files = targets.find((target) => target.name === name)?.files ?? [];
      const texts = files.map((file) => this.numberOfFile(file));
      return this.numberOf(texts.sort().join());
    });
  }

  private numberOfFile(file: string): number {
    return remembered(this.files, file, () => this.numberOf(withoutBlankLines(this.project.sources.get(file) ?? '')));
  }

  private numberOf(text: string): number {
    return remembered(this.numbers, text, () => this.numbers.size);
  }
}

function withoutBlankLines(text: string): string {
  return text
    .split(/\r?\n/)
    .filter((line) => !BLANK_LINE.test(line))
    .join('\n');
}
