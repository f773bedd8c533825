import { identityOf } from '../../change/identity.ts';
import { remembered } from '../../model/collections.ts';
import type { Resource } from '../../model/resource.ts';
import type { Deployment, Target } from '../../model/target.ts';

/** Of an object that several of an Application's sources give, Argo CD applies only the last source's copy. */
export function withoutOverridden<Output extends { readonly target: Target }>(outputs: readonly Output[]): Output[] {
  const lastSources = new Map<Resource, Map<string, number>>();
  const keyOf = (resource: Resource, target: Target, { cluster }: Deployment): string =>
    cluster + identityOf(resource, target, undefined);
  for (const { target } of outputs) {
    for (const deployment of target.deployments ?? []) {
      const { by, sourceIndex } = deployment;
      if (sourceIndex === undefined) continue;
      const last = remembered(lastSources, by, () => new Map<string, number>());
      for (const resource of target.resources.filter(({ id }) => id.name)) {
        const key = keyOf(resource, target, deployment);
        last.set(key, Math.max(sourceIndex, last.get(key) ?? 0));
      }
    }
  }
  return outputs.map((output) => {
    const { target } = output;
    const { deployments } = target;
    if (!deployments?.every(({ sourceIndex }) => sourceIndex !== undefined)) return output;
    const isApplied = (resource: Resource): boolean =>
      deployments.some(
        (one) => (lastSources.get(one.by)?.get(keyOf(resource, target, one)) ?? 0) <= (one.sourceIndex ?? 0),
      );
    return { ...output, target: { ...target, resources: target.resources.filter(isApplied) } };
  });
}
