import type { Finding } from '../../model/finding.ts';
import { append, remembered } from '../../model/maps.ts';
import type { Project } from '../../model/project.ts';
import type { Resource } from '../../model/resource.ts';
import type { Lookup } from '../../schema/custom/catalog.ts';
import { INTERNAL_ERROR } from '../internal-error.ts';
import { Fingerprints } from './fingerprint.ts';
import { isSameDefinition } from './identity.ts';
import type { Entry, Inventory } from './inventory.ts';
import type { Pairing } from './pair.ts';
import { Tally } from './tally.ts';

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

  private isTouched(previous: Entry, { object, lookup }: Entry): boolean {
    if (this.changed.has(object.resource)) return true;
    const known = remembered(this.sameDefinitions, lookup, () => new Map<Lookup | undefined, boolean>());
    return !remembered(known, previous.lookup, () => isSameDefinition(previous.lookup, lookup));
  }
}

class Side {
  readonly prints: Fingerprints;
  private readonly entries = new Map<Resource | undefined, Entry[]>();

  constructor(prints: Fingerprints, inventories: readonly Inventory[]) {
    this.prints = prints;
    for (const entry of inventories.flatMap(({ entries }) => entries)) {
      const { resource } = entry.object;
      append(this.entries, resource, entry);
    }
  }

  entriesOf(finding: Finding): Entry[] {
    const entries = this.entries.get(this.prints.objectOf(finding)) ?? [];
    return entries.filter(({ target }) => target === (finding.target ?? target));
  }
}

/** By identity, since the order of files decides which of two duplicates gets a finding. */
function keyOf({ target, identity }: Entry, prints: Fingerprints, finding: Finding): string {
  return [target, identity, prints.within(finding)].join('\n');
}
