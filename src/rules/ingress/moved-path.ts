import type { ClusterObjects, ClusterRule } from '../../kube/cluster-objects.ts';
import { Presence } from '../../kube/cluster-presence.ts';
import { escapesPruning, mayPrune } from '../../kube/deploy-marks.ts';
import { ownSyncOptionsOf, syncOptionsOf } from '../../kube/deploy-methods.ts';
import { mayBeOneObject } from '../../kube/landing.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import { describeResource } from '../../model/resource.ts';
import { kind } from '../selectors.ts';
import { type Claim, claimsIn, describeClaim } from './claims.ts';
import { refuses, webhookComparing } from './nginx-webhook.ts';

export const movedPath: ClusterRule = {
  id: 'ingress/moved-path',
  severity: 'warning',
  summary: 'A host and path that a change moves to another Ingress, which the webhook of ingress-nginx refuses.',
  details: `The webhook compares an Ingress with those that the cluster has. Helm and Flux apply new objects before they remove old ones,
and kubectl removes none. So an Ingress that is renamed, or takes over a path, is refused while the earlier one still has that path.

Argo CD prunes first, so there it takes an earlier Ingress that is not pruned, or \`PruneLast=true\`. It is reported only where the
cluster's files hold that webhook.`,
  upstream: 'https://github.com/kubernetes/ingress-nginx/issues/10318',
  check(cluster, within): void {
    const { base } = cluster;
    if (!base || cluster.isPartial) return;
    for (const [key, claims] of claimsIn(cluster)) {
      const [claim, another] = claims;
      const earlier = claimsIn(base).get(key) ?? [];
      // Two that stay are a duplicate.
      if (!claim || another || mayHoldPlaceholder(key)) continue;
      const { holder } = claim.ingress;
      if (earlier.some(({ ingress }) => mayBeOneObject(ingress, claim.ingress))) continue;
      const isStored = ({ ingress }: Claim): boolean => Presence.in(base).isShared(ingress);
      const owner = earlier.find((one) => one.pathType === claim.pathType && isStored(one));
      const nginx = owner && webhookComparing([owner], base) && webhookComparing([claim], cluster);
      if (!nginx || !refuses(nginx, claim, earlier) || mayGiveWay(owner, claim, cluster)) continue;
      within(holder).report.duplicate(
        claim.entry.at('path').restingOn(nginx.webhook.field),
        `the webhook of ingress-nginx refuses ${describeClaim(claim)} as long as ${describeResource(owner.ingress.field.resource.id)} has them in the cluster`,
        'Remove the path from the earlier Ingress in a change of its own, or delete that Ingress just before this is applied.',
      );
    }
  },
};

/** Whether Argo CD may take the path from the earlier Ingress in time. It applies the Ingresses of a wave side by side. */
function mayGiveWay({ ingress: owner }: Claim, { ingress }: Claim, cluster: ClusterObjects): boolean {
  const { resource } = owner.field;
  const { deployers, name } = owner.holder.target;
  const stays = cluster.select(kind('networking.k8s.io/v1/Ingress')).some((one) => mayBeOneObject(one, owner));
  return deployers.some((deployer) => {
    if (!deployer.methods.every((method) => method.startsWith('argo-cd'))) return false;
    if (stays) return true;
    const options = [...(deployer.by ? syncOptionsOf(deployer.by) : []), ...(ownSyncOptionsOf(resource) ?? [])];
    const waits = options.includes('PruneLast=true') && name === ingress.holder.target.name;
    return !waits && mayPrune(deployer) && !escapesPruning(resource, deployer);
  });
}
