import { backendOf } from '../../kube/admission/backend.ts';
import { operatorWebhooksFor } from '../../kube/admission/operator-webhooks.ts';
import type { ClusterObjects, Placed } from '../../kube/cluster-objects.ts';
import { flagsOf } from '../../kube/container-flags.ts';
import type { ValidatingWebhook } from '../../kube/generated/admissionregistration-v1.ts';
import type { Container } from '../../kube/generated/core-v1.ts';
import { imageParts } from '../../kube/image.ts';
import { landingIn } from '../../kube/landing.ts';
import type { Field } from '../../model/field.ts';
import type { Claim } from './claims.ts';
import { annotationsOf } from './classes.ts';

/** The webhook of ingress-nginx, with the controller that answers it. */
export interface NginxWebhook {
  readonly webhook: Placed<ValidatingWebhook>;
  readonly controller: Field<Container>;
}

const DOMAIN = 'nginx.ingress.kubernetes.io';

/** The webhook that is sure to compare two Ingresses. It lets through those that its own controller does not serve. */
export function webhookComparing(claims: readonly Claim[], cluster: ClusterObjects): NginxWebhook | undefined {
  // Even `canary: "false"` turns the comparison off.
  const isExempt = ({ ingress }: Claim): boolean =>
    Object.keys(annotationsOf(ingress)).some((key) => key.endsWith('/canary'));
  const [first, ...others] = claims.map((claim) => (isExempt(claim) ? [] : webhooksFor(claim, cluster)));
  return first?.find(({ webhook }) => others.every((some) => some.some((one) => one.webhook.field === webhook.field)));
}

/** Whether it refuses an Ingress for this path, once another has it. `rivals` are all the claims with its key. */
export function refuses({ controller }: NginxWebhook, claim: Claim, rivals: readonly Claim[]): boolean {
  if (comparesEveryPath(controller.value?.image ?? '')) return true;
  // Earlier releases stop at the first path, and pass one that the Ingress gets a location of its own for.
  const isMixed = rivals.some(({ pathType }) => pathType !== claim.pathType);
  return claim.isFirst && !isMixed && !(claim.path === '/' && claim.pathType === 'Exact');
}

/** Since 1.13.5 and 1.14.1. */
function comparesEveryPath(image: string): boolean {
  const [minor = 0, patch = 0] =
    /^v1\.(\d+)\.(\d+)$/
      .exec(imageParts(image).tag ?? '')
      ?.slice(1)
      .map(Number) ?? [];
  return minor > 14 || (minor === 14 && patch >= 1) || (minor === 13 && patch >= 5);
}

function webhooksFor(claim: Claim, cluster: ClusterObjects): NginxWebhook[] {
  return operatorWebhooksFor(cluster, claim.ingress, DOMAIN).flatMap((webhook) => {
    const { workloads = [] } = backendOf(webhook.field.value?.clientConfig?.service, webhook.holder) ?? {};
    const controllers = workloads
      .flatMap((template) => template.at('spec').at('containers').items())
      .filter((container) => flagsOf(container.value).has('validating-webhook'));
    const [controller] = controllers;
    return controller && controllers.every((one) => serves(flagsOf(one.value), claim)) ? { webhook, controller } : [];
  });
}

function serves(flags: ReadonlyMap<string, string>, { ingress, ingressClass }: Claim): boolean {
  const watched = flags.get('watch-namespace');
  if (flags.get('watch-namespace-selector') || (watched && watched !== landingIn(ingress).name)) return false;
  const { name, controller, isByAnnotation } = ingressClass;
  if (isByAnnotation) return name === (flags.get('ingress-class') ?? 'nginx');
  // The cluster may have a default class that the files do not show.
  return controller === (flags.get('controller-class') ?? 'k8s.io/ingress-nginx');
}
