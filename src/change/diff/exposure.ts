import { GATEWAY_GROUP } from '../../kube/ecosystems/gateway-api/kinds.ts';
import { INGRESS_CLASS_ANNOTATION } from '../../kube/ingress.ts';
import { podTemplatePathOf } from '../../kube/pod-templates.ts';
import { type Json, type JsonObject, objectOrEmpty, scalarText } from '../../model/json.ts';
import { groupKindKey, kindKey, type ResourceId } from '../../model/resource.ts';
import { someOf } from '../../model/wording.ts';
import { type Compared, firstTextAt, type Statement, textsAt, valuesAt } from './compared.ts';

/** For each kind: the ways in from outside the cluster that an object opens, as phrases. */
const OPENINGS: ReadonlyMap<string, (object: Json) => string[]> = new Map([
  ['/Service', ofService],
  ['networking.k8s.io/Ingress', ofIngress],
  [`${GATEWAY_GROUP}/Gateway`, ofListeners],
  [`${GATEWAY_GROUP}/ListenerSet`, ofListeners],
  ...['HTTP', 'GRPC', 'TLS', 'TCP', 'UDP'].map((protocol) => [`${GATEWAY_GROUP}/${protocol}Route`, ofRoute] as const),
  ['route.openshift.io/Route', (route) => [`host ${firstTextAt(route, 'spec.host') || '(generated)'}`]],
  ['traefik.io/IngressRoute', ofTraefikRoute],
  ['networking.istio.io/Gateway', ofIstioGateway],
]);

/** What can be reached from outside the cluster after the change, and could not before. */
export function newExposure(all: readonly Compared[]): Statement[] {
  const openingsOf = ({ entry }: Compared, side: Json | undefined): string[] =>
    side === undefined ? [] : openingsIn(entry.object.resource.id, side);
  const within = ({ place }: Compared, opening: string): string => `${place.cluster ?? place.target}\n${opening}`;
  // A host that passes from one object to another is not new.
  const hosts = new Set(
    all.flatMap((one) =>
      openingsOf(one, one.old).flatMap((opening) => (opening.startsWith('host ') ? within(one, opening) : [])),
    ),
  );
  return all.flatMap((one): Statement[] => {
    const had = new Set(openingsOf(one, one.old));
    // A load balancer has its node ports too.
    for (const opening of [...had]) had.add(opening.replace(/^LoadBalancer/, 'NodePort'));
    const fresh = openingsOf(one, one.next).filter((opening) => !had.has(opening) && !hosts.has(within(one, opening)));
    if (losesSourceRanges(one)) fresh.push('the load balancer to any address');
    else fresh.push(...widenedLoadBalancer(one));
    if (fresh.length === 0) return [];
    return [
      { type: 'exposed', words: [`Newly exposed: ${someOf([...new Set(fresh)], 3)}, by `, ''], place: one.place },
    ];
  });
}

function openingsIn(id: ResourceId, object: Json): string[] {
  const template = podTemplatePathOf(kindKey(id));
  if (!template) return OPENINGS.get(groupKindKey(id))?.(object) ?? [];
  const [spec] = valuesAt(object, [...template, 'spec'].join('.'));
  const ports = ['initContainers', 'containers'].flatMap((list) => textsAt(spec, `${list}.*.ports.*.hostPort`));
  return [
    ...(firstTextAt(spec, 'hostNetwork') === 'true' ? ['hostNetwork'] : []),
    ...ports.flatMap((port) => (port === '0' ? [] : `hostPort ${port}`)),
  ];
}

function ofService(service: Json): string[] {
  const type = firstTextAt(service, 'spec.type');
  const ports = valuesAt(service, 'spec.ports.*').map((port) => {
    const protocol = firstTextAt(port, 'protocol');
    return `port ${firstTextAt(port, 'port')}${protocol && protocol !== 'TCP' ? `/${protocol}` : ''}`;
  });
  const addresses = textsAt(service, 'spec.externalIPs.*').slice(0, 100);
  const ways = [
    ...(type === 'LoadBalancer' || type === 'NodePort' ? [type] : []),
    ...addresses.map((ip) => `external IP ${ip}`),
  ];
  return ways.flatMap((way) => ports.map((port) => `${way} ${port}`));
}

function losesSourceRanges({ old, next }: Compared): boolean {
  const isLimited = (service: Json | undefined): boolean =>
    textsAt(service, 'spec.loadBalancerSourceRanges.*').length > 0;
  return (
    [old, next].every((one) => firstTextAt(one, 'spec.type') === 'LoadBalancer') && isLimited(old) && !isLimited(next)
  );
}

/** A load balancer that stays may take in more clients. */
function widenedLoadBalancer({ old, next }: Compared): string[] {
  if (![old, next].every((one) => firstTextAt(one, 'spec.type') === 'LoadBalancer')) return [];
  const [before = [], after = []] = [old, next].map((one) => textsAt(one, 'spec.loadBalancerSourceRanges.*'));
  const had = new Set(before);
  const wasOpen = before.length === 0 || before.some((range) => range.endsWith('/0'));
  const ranges = wasOpen ? [] : after.filter((range) => !had.has(range));
  return [
    ...(isInternal(old) && !isInternal(next) ? ['a load balancer that is no longer internal'] : []),
    ...ranges.map((range) => `the load balancer to ${range}`),
  ];
}

/** Each cloud has its own annotation, whose name or value says so. */
function isInternal(service: Json | undefined): boolean {
  return Object.entries(annotationsOf(service)).some(
    ([key, value]) =>
      /load-?balancer/.test(key) && (key.endsWith('internal') ? value !== 'false' : /^internal$/i.test(String(value))),
  );
}

function annotationsOf(object: Json | undefined): JsonObject {
  return objectOrEmpty(valuesAt(object, 'metadata.annotations')[0]);
}

function ofIngress(ingress: Json): string[] {
  const name =
    firstTextAt(ingress, 'spec.ingressClassName') || scalarText(annotationsOf(ingress)[INGRESS_CLASS_ANNOTATION]);
  const hosts = valuesAt(ingress, 'spec.rules.*').map((rule) => firstTextAt(rule, 'host'));
  if (valuesAt(ingress, 'spec.defaultBackend').length > 0) hosts.push('');
  return hosts.map((host) => `${host ? `host ${host}` : 'any host'}${name ? ` through class ${name}` : ''}`);
}

/** A route whose parent is a Service belongs to a mesh, and stays inside. */
function ofRoute(route: Json): string[] {
  const parents = valuesAt(route, 'spec.parentRefs.*').filter((parent) => firstTextAt(parent, 'kind') !== 'Service');
  const hosts = textsAt(route, 'spec.hostnames.*').map((host) => `host ${host}`);
  return parents.slice(0, 100).flatMap((parent) => {
    const gateway = `${firstTextAt(parent, 'kind') || 'Gateway'} ${firstTextAt(parent, 'name')}`;
    return (hosts.length > 0 ? hosts : ['a route']).map((what) => `${what} through ${gateway}`);
  });
}

function ofListeners(gateway: Json): string[] {
  return valuesAt(gateway, 'spec.listeners.*').map((one) =>
    describeListener(firstTextAt(one, 'protocol'), firstTextAt(one, 'port'), firstTextAt(one, 'hostname')),
  );
}

function ofIstioGateway(gateway: Json): string[] {
  return valuesAt(gateway, 'spec.servers.*').flatMap((one) =>
    textsAt(one, 'hosts.*').map((host) =>
      describeListener(firstTextAt(one, 'port.protocol'), firstTextAt(one, 'port.number'), host),
    ),
  );
}

function describeListener(protocol: string, port: string, host: string): string {
  return `${protocol} listener on port ${port}${host ? ` for ${host}` : ''}`;
}

function ofTraefikRoute(route: Json): string[] {
  return textsAt(route, 'spec.routes.*.match').flatMap((match) =>
    Array.from(match.matchAll(/\bHost\(`([^`]+)`/g), ([, host]) => `host ${host}`),
  );
}
