import { holdsSamples } from '../../kube/admission/samples.ts';
import { areAppliedTogether, isGroupedByGuess } from '../../kube/alternative-files.ts';
import type { ClusterObjects, ClusterRule } from '../../kube/cluster-objects.ts';
import { Presence } from '../../kube/cluster-presence.ts';
import { ANNOTATED_BACKEND, INGRESS_CLASS_ANNOTATION } from '../../kube/ingress.ts';
import { landingIn, mayBeOneObject } from '../../kube/landing.ts';
import type { Field } from '../../model/field.ts';
import { isSameJson } from '../../model/json.ts';
import type { TargetContext } from '../../model/neighbours.ts';
import { isSampleOrFixture } from '../../model/path-hints.ts';
import { describeResource } from '../../model/resource.ts';
import { quote } from '../../model/wording.ts';
import { type Claim, claimsIn, describeClaim } from './claims.ts';
import { refuses, webhookComparing } from './nginx-webhook.ts';

/** A claim, and an earlier one that it competes with. */
interface Clash {
  readonly claim: Claim;
  readonly owner: Claim;
  /** All the claims with their key. */
  readonly rivals: readonly Claim[];
  /** The cluster has the owner as it is, and the other is yet to be applied. */
  readonly isOrderKnown: boolean;
}

/** Only a collection of alternatives has more claims to one path, and comparing all would cost the square. */
const MOST_COMPARED = 50;

export const duplicatePath: ClusterRule = {
  id: 'ingress/duplicate-path',
  severity: 'warning',
  summary: 'Two Ingresses of one class with the same host and path.',
  details: `A controller gives the requests for a host and path to one Ingress. The class is \`ingressClassName\`, the older annotation, or
else the default IngressClass.

It is an error where the cluster's files hold the webhook of ingress-nginx and its controller, and that refuses the second
Ingress. Before 1.13.5 and 1.14.1, the webhook compares only the first path of an Ingress.

These are not reported: a canary, another \`pathType\`, Ingresses that annotations tell apart by port, header or priority, those
that each get a load balancer, as on GKE or outside an ALB group, and files for different environments.`,
  upstream: 'https://kubernetes.github.io/ingress-nginx/how-it-works/#building-the-nginx-model',
  check(cluster, within): void {
    const isStored = ({ ingress: { field, holder } }: Claim): boolean => within(holder).previousOf(field) === field;
    for (const rivals of claimsIn(cluster).values()) {
      if (rivals.length < 2) continue;
      // The finding goes to the Ingress that the change touches.
      const ordered = rivals.toSorted((one, other) => Number(isStored(other)) - Number(isStored(one)));
      for (const [index, claim] of ordered.entries()) {
        const earlier = ordered
          .slice(0, Math.min(index, MOST_COMPARED))
          .filter((one) => areRivals(claim, one, cluster));
        const owner = earlier.find(({ pathType }) => pathType === claim.pathType) ?? earlier[0];
        if (!owner) continue;
        const isOrderKnown = isStored(owner) && !isStored(claim);
        report({ claim, owner, rivals, isOrderKnown }, cluster, within(claim.ingress.holder));
      }
    }
  },
};

function report(clash: Clash, cluster: ClusterObjects, context: TargetContext): void {
  const { claim, owner, rivals, isOrderKnown } = clash;
  const { name } = claim.ingressClass;
  const taken = `${describeResource(owner.ingress.field.resource.id)}${name && ` of class ${quote(name)}`} already has ${describeClaim(claim)}`;
  const related = { field: owner.entry.at('path'), message: 'also claimed here' };
  const field = claim.entry.at('path').restingOn(...groundsOf(claim, owner));
  const help = 'Give one of them another host or path, or join them in one Ingress.';
  const nginx = webhookComparing([claim, owner], cluster);
  if (claim.pathType !== owner.pathType) {
    const message = `${taken} with another pathType, and the webhook of ingress-nginx may refuse one of them`;
    if (nginx) context.report.duplicate(field, message, help, related);
    return;
  }
  const isTooLate = ({ ingress }: Claim): boolean =>
    !isOrderKnown && !!nginx && cluster.isAppliedBefore(ingress.holder, nginx.webhook.holder);
  const latest = isOrderKnown ? [claim] : [claim, owner];
  // Where one file goes to two namespaces, the finding itself does not show that it rests on another target.
  const isInDoubt =
    claim.entry.resource === owner.entry.resource && !!Presence.in(cluster).doubtAbout(owner.ingress.holder);
  if (nginx && latest.every((one) => refuses(nginx, one, rivals)) && !latest.every(isTooLate) && !isInDoubt) {
    const message = `${taken}, so the webhook of ingress-nginx refuses the second`;
    context.reportAs('error').duplicate(field.restingOn(nginx.webhook.field), message, help, related);
  } else if (nginx || claim.ingressClass.isNginx || !haveOneBackend(claim, owner)) {
    const what = claim.isCanary ? 'a path takes only one canary' : 'only one of them gets the requests';
    context.report.duplicate(field, `${taken}, and ${what}`, help, related);
  }
}

function areRivals(one: Claim, other: Claim, cluster: ClusterObjects): boolean {
  const [own, theirs] = [one.ingress, other.ingress];
  if (mayBeOneObject(own, theirs) || !areAppliedTogether(own, theirs, cluster)) return false;
  // Without a host, a controller that is not known may well give each its own address.
  const { controller, isNginx } = one.ingressClass;
  if (!one.host.value && !controller && !isNginx) return false;
  const files = [own, theirs].map(({ field }) => field.resource.origin.file);
  if (own.holder !== theirs.holder || !isGroupedByGuess(own.holder) || files[0] === files[1]) return true;
  return !!one.host.value && !holdsSamples(own.holder.target) && !files.every(isSampleOrFixture);
}

function haveOneBackend(one: Claim, other: Claim): boolean {
  const isAction = one.entry.value?.backend?.service?.port?.name === ANNOTATED_BACKEND;
  const isBeside = isAction || landingIn(one.ingress).key === landingIn(other.ingress).key;
  return isBeside && isSameJson(one.entry.at('backend').written, other.entry.at('backend').written);
}

/** One Flux Kustomization gives a variable one value. Elsewhere, the same placeholder may stand for two. */
function groundsOf(one: Claim, other: Claim): Field<unknown>[] {
  const { holder } = one.ingress;
  if (holder === other.ingress.holder && holder.target.deployments) return [];
  return [one, other].flatMap(({ host, ingress: { field } }) => [
    host,
    field.at('spec').at('ingressClassName'),
    field.at('metadata').at('annotations').at(INGRESS_CLASS_ANNOTATION),
  ]);
}
