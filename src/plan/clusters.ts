import { append } from '../model/collections.ts';
import type { Cluster } from '../model/project.ts';
import type { Target } from '../model/target.ts';
import { compareText } from '../model/wording.ts';
import type { Member } from '../order/rollout.ts';
import { orderTargets } from '../order/target-order.ts';
import type { PlannedTarget } from './targets.ts';

/** The clusters of a plan. A target that was not rendered holds no deploying object, and takes part without objects. */
export function clustersOf(planned: readonly PlannedTarget[], rendered: readonly Target[]): Cluster[] {
  const byName = new Map(rendered.map((target) => [target.name, target]));
  const members = new Map<string, Member[]>();
  for (const { name, deployments, clusters } of planned) {
    const member = byName.get(name) ?? { name, deployments, resources: [] };
    for (const cluster of clusters) append(members, cluster, member);
  }
  const names = [...members.keys()].sort(compareText);
  return orderTargets(names.map((name) => ({ name, members: members.get(name) ?? [] })));
}
