import { remembered } from '../model/collections.ts';
import { groupKindKey, groupOf, kindKey, type ResourceId } from '../model/resource.ts';
import { isFeatureOn } from './features.ts';
import type { ObjectMeta } from './generated/meta-v1.ts';
import { builtinKind } from './kinds.ts';
import { dns1035Label, dnsLabel, dnsSubdomain, type Format, pathSegment } from './names.ts';

export const ANNOTATIONS_BYTE_LIMIT = 256 * 1024;

const GENERATED_PREFIX_LIMIT = 58;
const GENERATED_SUFFIX = 'xxxxx';

/** Kinds whose name is not a DNS subdomain, as `Kind.group`. */
const NAME_FORMATS: ReadonlyMap<string, Format> = new Map([
  ['Namespace', dnsLabel],
  ['StatefulSet.apps', dnsLabel],
  ['Event', pathSegment],
  ['PodDisruptionBudget.policy', pathSegment],
  ['CertificateSigningRequest.certificates.k8s.io', pathSegment],
  ['ClusterTrustBundle.certificates.k8s.io', pathSegment],
  ['LeaseCandidate.coordination.k8s.io', pathSegment],
  ['IPAddress.networking.k8s.io', pathSegment],
  ['APIService.apiregistration.k8s.io', pathSegment],
]);

/** RBAC allows names such as `system:auth-delegator`, and so do OpenShift's aggregated servers. */
const LOOSELY_NAMED_GROUPS = /^rbac\.authorization\.k8s\.io$|\.openshift\.io$/;

/** These built-in kinds and groups, like custom ones, take a finalizer that has no domain. */
const LOOSE_FINALIZERS: ReadonlySet<string> = new Set([
  'Event',
  'Lease.coordination.k8s.io',
  'admissionregistration.k8s.io',
  'apiextensions.k8s.io',
  'apiregistration.k8s.io',
  'internal.apiserver.k8s.io',
  'node.k8s.io',
  'policy',
]);

const POD_GENERATIONS_SINCE = 33;

/** On create, the server overwrites the generation of these kinds and groups, and of custom ones. */
const COUNTS_GENERATIONS: ReadonlySet<string> = new Set([
  'PodTemplate',
  'ReplicationController',
  'DaemonSet.apps',
  'Deployment.apps',
  'ReplicaSet.apps',
  'StatefulSet.apps',
  'Ingress.networking.k8s.io',
  'IngressClass.networking.k8s.io',
  'NetworkPolicy.networking.k8s.io',
  'DeviceClass.resource.k8s.io',
  'DeviceTaintRule.resource.k8s.io',
  'ResourceSlice.resource.k8s.io',
  'admissionregistration.k8s.io',
  'apiextensions.k8s.io',
  'batch',
  'discovery.k8s.io',
  'flowcontrol.apiserver.k8s.io',
  'policy',
  'scheduling.k8s.io',
]);

function isBuiltinOutside(listed: ReadonlySet<string>, id: ResourceId): boolean {
  return builtinKind(id) !== undefined && !listed.has(groupKind(id)) && !listed.has(groupOf(id.apiVersion));
}

function groupKind({ apiVersion, kind }: ResourceId): string {
  const group = groupOf(apiVersion);
  return group ? `${kind}.${group}` : kind;
}

export function serviceNameFormat(name: string, minor: number): Format {
  return !/^[a-z]/.test(name) && isFeatureOn('RelaxedServiceNameValidation', minor) ? dnsLabel : dns1035Label;
}

export function nameFormat(id: ResourceId, minor: number): Format {
  if (groupKindKey(id) === '/Service') return serviceNameFormat(id.name, minor);
  return remembered(nameFormats, kindKey(id), () => fixedNameFormat(id));
}

const nameFormats = new Map<string, Format>();

function fixedNameFormat(id: ResourceId): Format {
  if (LOOSELY_NAMED_GROUPS.test(groupOf(id.apiVersion))) return pathSegment;
  return NAME_FORMATS.get(groupKind(id)) ?? dnsSubdomain;
}

/** The server names a LimitRange itself, and keeps nothing of a request such as a TokenReview. */
export function needsName(id: ResourceId): boolean {
  return groupKind(id) !== 'LimitRange' && builtinKind(id)?.access !== 'request';
}

export function needsQualifiedFinalizers(id: ResourceId): boolean {
  return isBuiltinOutside(LOOSE_FINALIZERS, id);
}

export function keepsGeneration(id: ResourceId, minor: number): boolean {
  if (id.apiVersion === 'v1' && id.kind === 'Pod') return minor < POD_GENERATIONS_SINCE;
  return isBuiltinOutside(COUNTS_GENERATIONS, id);
}

/** The name that the server will store: the one written, or one of those that it could generate. */
export function storedName({ name, generateName }: ObjectMeta = {}): string {
  if (name || !generateName) return name ?? '';
  return generateName.slice(0, GENERATED_PREFIX_LIMIT) + GENERATED_SUFFIX;
}

/** The server parses a `resourceVersion` as an unsigned 64-bit number. */
export function isResourceVersion(text: string): boolean {
  return /^\d+$/.test(text) && BigInt(text) < 2n ** 64n;
}

/** The server gives each Namespace this label, with its name. */
export const NAMESPACE_NAME_LABEL = 'kubernetes.io/metadata.name';
