import type { Finding } from '../../model/finding.ts';
import { count, listOf } from '../../model/wording.ts';
import { shownSource } from './address.ts';
import type { CustomKind } from './kinds.ts';

const MOST_NAMED_KINDS = 5;

interface Lapse {
  readonly source: string;
  readonly cause: string;
  readonly isCached: boolean;
  readonly kinds: Set<CustomKind>;
}

/** Sources that could not be read, and the kinds that they were asked for. One cause at one source is one finding. */
export class Lapses {
  private readonly lapses = new Map<string, Lapse>();

  add(source: string, cause: string, kinds: readonly CustomKind[], isCached = false): void {
    const key = JSON.stringify([source, cause, isCached]);
    const lapse = this.lapses.get(key) ?? { source: shownSource(source), cause, isCached, kinds: new Set() };
    for (const kind of kinds) lapse.kinds.add(kind);
    this.lapses.set(key, lapse);
  }

  /** A lapse costs nothing where another source had the schema. Kinds keep their order, whichever answer came first. */
  findings(all: readonly CustomKind[], unchecked: readonly CustomKind[]): Finding[] {
    return [...this.lapses.values()].flatMap((lapse) => {
      const kinds = (lapse.isCached ? all : unchecked).filter((kind) => lapse.kinds.has(kind));
      const resource = kinds[0]?.objects[0];
      return resource ? [{ ...describe(lapse, kinds), reason: 'notFound', at: { resource, path: ['kind'] } }] : [];
    });
  }
}

function describe(lapse: Lapse, kinds: readonly CustomKind[]): Pick<Finding, 'rule' | 'message' | 'help'> {
  const failure = `${lapse.source} could not be used (${lapse.cause})`;
  if (lapse.isCached) {
    return {
      rule: 'gate/stale-schema',
      message: `${failure}, so the copy from an earlier run stood in for it`,
      help: 'If this lasts, correct the address or the proxy settings.',
    };
  }
  const names = kinds.slice(0, MOST_NAMED_KINDS).map(({ group, version, kind }) => `${kind} (${group}/${version})`);
  if (kinds.length > names.length) names.push(count(kinds.length - names.length, 'other kind'));
  return {
    rule: 'gate/unavailable-schema',
    message: `${listOf(names, 'and')} went unchecked, because ${failure}`,
    help: 'Run again once the source is in order, or put the CustomResourceDefinitions in the repository.',
  };
}
