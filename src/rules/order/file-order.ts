import { withHooksReadBy } from '../../kube/deploy-marks.ts';
import { likelihoodOf } from '../../kube/deploy-methods.ts';
import { hasWave } from '../../kube/hooks.ts';
import type { TargetRule } from '../../model/neighbours.ts';
import { describeResource, type Resource } from '../../model/resource.ts';
import { kindsToPrecede } from '../../order/kind-order.ts';
import { isInEveryCluster, serverNeeds } from '../../order/server-needs.ts';

export const misorderedFile: TargetRule = {
  id: 'order/misordered-file',
  severity: 'warning',
  summary: 'A file in which an object comes before something without which the server refuses it.',
  details: `\`kubectl apply -f\` sends a file's objects from top to bottom. On an empty cluster it fails on an object that precedes its
Namespace or its CRD, and on a Pod that precedes its ServiceAccount, PriorityClass or RuntimeClass. The bundle is not affected. The output
of Helm and Kustomize is not judged, nor is what Flux or Argo CD deploys, nor are objects that an annotation orders. A CRD that comes first in the file of its objects is not
reported, although kubectl needs a second run for that too: no order cures it, and the bundle's stages do.`,
  check(neighbours, { report }): void {
    const { type, resources, deployers } = neighbours.target;
    if (type !== 'plain' || likelihoodOf({ deployers }, (method) => method.startsWith('kubectl')).level === 'never')
      return;
    const told = new Set<Resource>();
    let positions: ReadonlyMap<Resource, number> | undefined;
    for (const { first, next, role, field, stageBreak } of serverNeeds(neighbours)) {
      if (first.origin.file !== next.origin.file || first.origin.document.start < next.origin.document.start) continue;
      positions ??= new Map(resources.map((resource, position) => [resource, position]));
      if ((positions.get(first) ?? 0) <= (positions.get(next) ?? 0) || told.has(first)) continue;
      if (
        isInEveryCluster(first) ||
        [first, next].some((one) => hasWave(withHooksReadBy(deployers, one)) || kindsToPrecede(one))
      )
        continue;
      told.add(first);
      const name = describeResource(first.id);
      report.notFound(
        field,
        `${name}, which is ${role}, comes later in this file, so "kubectl apply -f" fails on an empty cluster`,
        stageBreak
          ? `Move ${name} to a file that is applied first, or apply the bundle.`
          : `Move ${name} above this object.`,
      );
    }
  },
};
