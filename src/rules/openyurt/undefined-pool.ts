import { openYurtKeys, POOL_LABEL } from '../../kube/ecosystems/openyurt/keys.ts';
import { APP_SET, NODE_POOLS } from '../../kube/ecosystems/openyurt/kinds.ts';
import type { Field } from '../../model/field.ts';
import type { Neighbours, TargetRule } from '../../model/neighbours.ts';
import { kindKey } from '../../model/resource.ts';
import { nearest } from '../../model/spelling.ts';
import { quote } from '../../model/wording.ts';
import { shown } from '../checks/describe.ts';
import { isIn, keyUses } from '../checks/key-uses.ts';
import { kind } from '../selectors.ts';

const POOL_KINDS: ReadonlySet<string> = new Set(NODE_POOLS);
const POOL_KEYS: ReadonlySet<string | undefined> = new Set([POOL_LABEL.key, ...(POOL_LABEL.aliases ?? [])]);
/** A suggestion costs a pass over all pools. */
const MOST_POOLS_COMPARED = 500;

export const undefinedPool: TargetRule = {
  id: 'openyurt/undefined-pool',
  severity: 'warning',
  summary: 'A pool that is named and not defined, in a target that defines NodePools.',
  details: `A YurtAppSet skips a pool that does not exist, no Node matches a selector that asks for one, and OpenYurt may refuse a Node
that joins one. The pool may exist in the cluster, so this is a warning, and a target without any NodePool is not judged.`,
  check(neighbours, { report }): void {
    const pools = neighbours.target.resources.filter(({ id }) => POOL_KINDS.has(kindKey(id)));
    const defined = new Set(pools.map(({ id }) => id.name));
    if (defined.size === 0) return;
    for (const name of [...listedPools(neighbours), ...labelledPools(neighbours)]) {
      if (!name.value || defined.has(name.value)) continue;
      const meant = defined.size <= MOST_POOLS_COMPARED ? nearest(name.value, defined) : undefined;
      const help = meant ? `Did you mean ${quote(meant)}?` : 'Add the NodePool, unless the cluster already has it.';
      report.notFound(name, `the target defines NodePools, and none is named ${shown(name)}`, help);
    }
  },
};

function listedPools(neighbours: Neighbours): Field<string>[] {
  return neighbours.select(kind(APP_SET)).flatMap((set) => {
    const tweaks = set.at('spec').at('workload').at('workloadTweaks').items();
    return [...set.at('spec').at('pools').items(), ...tweaks.flatMap((tweak) => tweak.at('pools').items())];
  });
}

function labelledPools({ objects }: Neighbours): Field<string>[] {
  return objects
    .flatMap((object) => (object.isSet ? keyUses(object, openYurtKeys) : []))
    .filter((use) => POOL_KEYS.has(use.key.value) && use.block === 'labels' && isIn(use, POOL_LABEL.places ?? []))
    .flatMap(({ values }) => values);
}
