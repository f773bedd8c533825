import type { ClusterObjects } from '../kube/cluster-objects.ts';
import { groupBy } from '../model/collections.ts';

/** Gives each cluster of the change the base's of the same name, and each target by itself the same target. */
export function linkToBase(clusters: readonly ClusterObjects[], ofBase: readonly ClusterObjects[]): void {
  const keyOf = ({ name, members }: ClusterObjects): string => name ?? `\0${members[0]?.target.name}`;
  const earlier = groupBy(ofBase, keyOf);
  for (const cluster of clusters) {
    const candidates = earlier.get(keyOf(cluster)) ?? [];
    // Several roots can deploy to one name.
    const names = new Set(candidates.length > 1 ? cluster.members.map(({ target }) => target.name) : []);
    cluster.base =
      candidates.find(({ members }) => members.some(({ target }) => names.has(target.name))) ?? candidates[0];
  }
}
