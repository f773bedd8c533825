import { Stored } from '../../kube/admission/stored.ts';
import type { ClusterObjects, Placed } from '../../kube/cluster-objects.ts';
import type { Ingress } from '../../kube/generated/networking-v1.ts';
import { INGRESS_CLASS_ANNOTATION, isDefaultIngressClass } from '../../kube/ingress.ts';
import { ownValue } from '../../model/json.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';

/** An Ingress's class, and what that tells of the controller behind it. */
export interface ResolvedClass {
  /** Empty where it has none, and the files have no default. */
  readonly name: string;
  readonly isByAnnotation: boolean;
  /** From its IngressClass, if the files have that. */
  readonly controller: string | undefined;
  /** It is, or looks like, one of the NGINX controllers. */
  readonly isNginx: boolean;
}

type Annotations = Readonly<Record<string, string>>;

const CLASS_KIND = 'networking.k8s.io/v1/IngressClass';

/** The classes and controllers that give each Ingress its own load balancer, unless it asks to share one. */
const DEDICATED = /^(?:gce|qcloud)\b|\b(?:alb|cilium|tailscale|openstack|octavia)\b/;
/** Annotations that only those read. */
const OF_DEDICATED = /^(?:alb\.ingress\.|networking\.gke\.io\/|ingress\.gcp\.|kubernetes\.io\/ingress\.\w+-static-ip)/;

/** Annotations that make an Ingress take only some of the requests for its paths, or put it before another. */
const NARROWING: readonly RegExp[] = [
  /^alb\.ingress\.kubernetes\.io\/(?:conditions\.|listen-ports|certificate-arn|group\.order)/,
  /^traefik\.ingress\.kubernetes\.io\/(?:router\.(?:entrypoints|tls$|priority|pathmatcher)|frontend-entry|priority)/,
  /^konghq\.com\/(?:methods|headers\.|snis|protocols|regex-priority)/,
  /^appgw\.ingress\.kubernetes\.io\/(?:use-private-ip|override-frontend-port|rule-priority)/,
  /^zalando\.org\/skipper-predicate/,
  /^haproxy-ingress\.github\.io\/(?:http-header-match|tcp-service-port)/,
  /^(?:higress\.io|mse\.ingress\.kubernetes\.io)\/.*match/,
];

export function classOf(ingress: Placed<Ingress>, cluster: ClusterObjects): ResolvedClass {
  const stored = Stored.in(cluster);
  const written = ingress.field.value?.spec?.ingressClassName;
  const annotated = ownValue(annotationsOf(ingress), INGRESS_CLASS_ANNOTATION);
  const name =
    written ?? annotated ?? stored.only(CLASS_KIND, isDefaultIngressClass, ingress)?.field.resource.id.name ?? '';
  const controller = stored.named(CLASS_KIND, name, ingress)?.field.value?.spec?.controller;
  const isByAnnotation = written === undefined && annotated !== undefined;
  return { name, isByAnnotation, controller, isNginx: (controller ?? name).includes('nginx') };
}

/** The same for Ingresses of one class that compete for requests. Undefined for one that competes with none. */
export function audienceOf(ingress: Placed<Ingress>, { name, controller, isNginx }: ResolvedClass): string | undefined {
  const annotations = annotationsOf(ingress);
  const keys = Object.keys(annotations).sort();
  const switches = keys.filter((key) => key.endsWith('/canary')).map((key) => annotations[key] ?? '');
  if (switches.some(mayHoldPlaceholder)) return undefined;
  const isCanary = switches.some((text) => /^(?:1|t|true)$/i.test(text));
  // ingress-nginx takes one canary for a path, whatever that matches.
  if (controller?.includes('ingress-nginx')) return isCanary ? 'canary' : '';
  if (isCanary || annotations['nginx.org/mergeable-ingress-type'] === 'master') return undefined;

  const isDedicated =
    !isNginx && (DEDICATED.test(controller ?? name) || (!controller && keys.some((key) => OF_DEDICATED.test(key))));
  const isShared = annotations['ingress.cilium.io/loadbalancer-mode'] === 'shared';
  const group = isDedicated && !isShared ? annotations['alb.ingress.kubernetes.io/group.name'] : '';
  if (group === undefined) return undefined;
  const narrowing = isNginx ? [] : keys.filter((key) => NARROWING.some((pattern) => pattern.test(key)));
  return [group, ...narrowing.map((key) => `${key}=${annotations[key]}`)].join('\n');
}

export function annotationsOf({ field }: Placed<Ingress>): Annotations {
  return field.value?.metadata?.annotations ?? {};
}
