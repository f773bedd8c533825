import type { ClusterObjects } from '../../kube/cluster-objects.ts';
import { isDeployingObject } from '../../kube/deployers.ts';
import { WHOLE_TYPES } from '../../kube/ecosystems/gateway-api/kinds.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { objectOrEmpty } from '../../model/json.ts';

// Where the files do not show what the cluster gets.

const wholeClusters = new WeakMap<ClusterObjects, boolean>();

/** A misspelt key is a fault of its own, and may be the field that seems to be absent. */
export function hasStrayKey({ written }: Field<unknown>, type: keyof typeof WHOLE_TYPES): boolean {
  return Object.keys(objectOrEmpty(written)).some((key) => !Object.hasOwn(WHOLE_TYPES[type], key));
}

/** Whether the run has every object that the cluster's files lead to. */
export function isWhollyRead(cluster: ClusterObjects): boolean {
  return remembered(wholeClusters, cluster, ({ isPartial, members }) => {
    const followed = new Set(members.flatMap((member) => cluster.deploymentsOf(member).map(({ by }) => by)));
    return (
      !isPartial &&
      members.every(
        ({ target }) =>
          !target.isPartlyRead && target.resources.every((one) => !isDeployingObject(one) || followed.has(one)),
      )
    );
  });
}
