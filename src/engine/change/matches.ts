import { stringifyJson } from '../../model/json.ts';
import { groupBy } from '../../model/maps.ts';
import type { Entry, Inventory } from './inventory.ts';
import { testValuesOf } from './test-values.ts';

/** Which object of the base each of the change's takes the place of. */
export class Matches {
  readonly previous = new Map<Entry, Entry>();
  /** Paired between a chart's test values and others, so that they may be no update. */
  readonly restaged = new Set<Entry>();
  /** For a target of the base: the first of the change that it was joined with. */
  readonly heirs = new Map<Inventory, Inventory>();
  private readonly paired = new Set<Entry>();

  /** Pairs the entries of two targets that have no partner yet, the surest first. */
  join(from: Inventory, to: Inventory): void {
    if (!this.heirs.has(from)) this.heirs.set(from, to);
    const isRestaged = !testValuesOf(from.neighbours.target) !== !testValuesOf(to.neighbours.target);
    for (const keyOf of [sameText, sameFile, sameName]) {
      const wanting = this.unpairedIn(to);
      if (wanting.length === 0) return;
      const spare = groupBy(this.unpairedIn(from).reverse(), keyOf);
      spare.delete(undefined);
      for (const entry of wanting) {
        const match = spare.get(keyOf(entry))?.pop();
        if (!match) continue;
        this.previous.set(entry, match);
        if (isRestaged) this.restaged.add(entry);
        this.paired.add(entry).add(match);
      }
    }
  }

  unpairedIn({ entries }: Inventory): Entry[] {
    return entries.filter((entry) => !this.paired.has(entry));
  }
}

/** Tells duplicates apart, and is all that pairs objects with no name, which are created anew each time. */
export function sameText({ identity, object }: Entry): string {
  return identity + stringifyJson(object.resource.written);
}

function sameFile(entry: Entry): string | undefined {
  return sameName(entry)?.concat(entry.file);
}

function sameName({ identity, object }: Entry): string | undefined {
  return object.resource.id.name ? identity : undefined;
}
