import { runsAsHook } from '../../kube/admission/past-runs.ts';
import { isSent } from '../../kube/admission/stored.ts';
import type { ClusterObjects, Placed } from '../../kube/cluster-objects.ts';
import type { HTTPIngressPath, Ingress } from '../../kube/generated/networking-v1.ts';
import { groupBy, remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { quote } from '../../model/wording.ts';
import { kind } from '../selectors.ts';
import { audienceOf, classOf, type ResolvedClass } from './classes.ts';

/** One host and path that an Ingress asks its controller for. */
export interface Claim {
  readonly ingress: Placed<Ingress>;
  readonly ingressClass: ResolvedClass;
  readonly isCanary: boolean;
  readonly host: Field<string>;
  readonly entry: Field<HTTPIngressPath>;
  readonly path: string;
  /** As the controller reads it. */
  readonly pathType: string | undefined;
  /** No path with a Service comes before it in its Ingress. */
  readonly isFirst: boolean;
  /** The same for claims that compete, if their `pathType` is the same too. */
  readonly key: string;
}

/** cert-manager makes such an Ingress for the length of one challenge. */
const SOLVER_LABEL = 'acme.cert-manager.io/http01-solver';

const known = new WeakMap<ClusterObjects, ReadonlyMap<string, readonly Claim[]>>();

/** By their keys. */
export function claimsIn(cluster: ClusterObjects): ReadonlyMap<string, readonly Claim[]> {
  return remembered(known, cluster, () => {
    const ingresses = cluster.select(kind('networking.k8s.io/v1/Ingress')).filter(isLasting);
    return groupBy(
      ingresses.flatMap((one) => claimsOf(one, cluster)),
      ({ key }) => key,
    );
  });
}

/** `host "shop.example.com" and path "/"`. */
export function describeClaim({ host, path }: Claim): string {
  return host.value ? `host ${quote(host.value)} and path ${quote(path)}` : `path ${quote(path)} with no host`;
}

function isLasting(ingress: Placed<Ingress>): boolean {
  const isSolver = ingress.field.value?.metadata?.labels?.[SOLVER_LABEL] === 'true';
  return !isSolver && isSent(ingress) && !runsAsHook(ingress);
}

function claimsOf(ingress: Placed<Ingress>, cluster: ClusterObjects): Claim[] {
  const ingressClass = classOf(ingress, cluster);
  const audience = audienceOf(ingress, ingressClass);
  if (audience === undefined) return [];
  const { name, isNginx } = ingressClass;
  const rules = ingress.field.at('spec').at('rules').items();
  const entries = rules.flatMap((rule) => {
    const paths = rule.at('http').at('paths').items();
    return paths.filter(({ value }) => value?.backend?.service).map((entry) => ({ host: rule.at('host'), entry }));
  });
  return entries.map(({ host, entry }, index) => {
    const written = entry.value?.pathType;
    const pathType = isNginx && written === 'ImplementationSpecific' ? 'Prefix' : written;
    const path = entry.value?.path || '/';
    // A prefix's last slash means nothing, except to NGINX, which may read the path as a pattern.
    const matched = pathType === 'Prefix' && !isNginx ? path.replace(/\/$/, '') : path;
    const key = JSON.stringify([name, audience, host.value ?? '', matched]);
    return {
      ingress,
      ingressClass,
      isCanary: audience === 'canary',
      host,
      entry,
      path,
      pathType,
      isFirst: !index,
      key,
    };
  });
}
