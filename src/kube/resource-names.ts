import { nearest } from '../model/spelling.ts';
import { listOf, quote } from '../model/wording.ts';
import { type Format, qualifiedName } from './names.ts';

export const HUGE_PAGES = 'hugepages-';
const QUOTA_PREFIX = 'requests.';

/** What a container can ask for by a plain name, besides huge pages. */
export const COMPUTE_RESOURCES: readonly string[] = ['cpu', 'memory', 'ephemeral-storage'];

export const OBJECT_COUNTS: readonly string[] = [
  'configmaps',
  'persistentvolumeclaims',
  'pods',
  'replicationcontrollers',
  'resourcequotas',
  'secrets',
  'services',
  'services.loadbalancers',
  'services.nodeports',
];

const QUOTA_RESOURCES: readonly string[] = [
  ...COMPUTE_RESOURCES.flatMap((name) => [name, `requests.${name}`, `limits.${name}`]),
  'requests.storage',
  ...OBJECT_COUNTS,
];

export function isHugePages(name: string): boolean {
  return name.startsWith(HUGE_PAGES);
}

/** A resource that a device plugin or an operator adds, such as `nvidia.com/gpu`. */
export function isExtendedResource(name: string): boolean {
  return !isNative(name) && extendedFault(name) === undefined;
}

/** Whether a request may be less than its limit. */
export function canOvercommit(name: string): boolean {
  return isNative(name) && !isHugePages(name);
}

/** Whether the resource comes in whole units only. */
export function isCounted(name: string): boolean {
  return OBJECT_COUNTS.includes(name) || isExtendedResource(name);
}

/** Whether a Pod can have a request and a limit for it as a whole. */
export function isPodLevelResource(name: string): boolean {
  return name === 'cpu' || name === 'memory' || isHugePages(name);
}

/** Whether a quota knows the resource by this plain name. */
export function isStandardQuotaResource(name: string): boolean {
  return QUOTA_RESOURCES.includes(name) || isHugePages(name) || name.startsWith(QUOTA_PREFIX + HUGE_PAGES);
}

/** The names that one sort of resource list takes as keys. */
export interface ResourceNames extends Format {
  /** The plain names that it takes, for finding the one that a slip was meant to be. */
  readonly plain: readonly string[];
}

export const containerResourceName: ResourceNames = {
  plain: COMPUTE_RESOURCES,
  help: `Use ${listOf([...COMPUTE_RESOURCES, `${HUGE_PAGES}2Mi`].map(quote), 'or')}, or a name with a domain, as in "example.com/gpu".`,
  faultOf(name): string | undefined {
    if (COMPUTE_RESOURCES.includes(name)) return undefined;
    if (!name.includes('/') && !isHugePages(name)) return 'is not one that a container can ask for';
    return qualifiedName.faultOf(name) ?? (isNative(name) ? undefined : extendedFault(name));
  },
};

export const extendedResourceName: Format = {
  help: 'Use a name with a domain of your own, as in "example.com/gpu".',
  faultOf: (name) => (isExtendedResource(name) ? undefined : 'is not that of an extended resource'),
};

export const podResourceName: ResourceNames = {
  plain: ['cpu', 'memory'],
  help: 'Use "cpu", "memory" or huge pages here, and ask for anything else in a container.',
  faultOf: (name) => (isPodLevelResource(name) ? qualifiedName.faultOf(name) : 'cannot be set for a Pod as a whole'),
};

export const quotaResourceName: ResourceNames = {
  plain: QUOTA_RESOURCES,
  help: 'Use a name such as "requests.cpu", "limits.memory" or "pods". Count other objects as in "count/deployments.apps".',
  faultOf: (name) =>
    name.includes('/') || isStandardQuotaResource(name)
      ? qualifiedName.faultOf(name)
      : 'is not one that a quota tracks',
};

/** Any resource that Kubernetes knows by a plain name, or a name with a domain. */
export const anyResourceName: ResourceNames = {
  plain: [...QUOTA_RESOURCES, 'storage'],
  help: 'Use a name such as "storage", "cpu" or "memory", or one with a domain, as in "example.com/gpu".',
  faultOf: (name) =>
    name.includes('/') || name === 'storage' || isStandardQuotaResource(name)
      ? qualifiedName.faultOf(name)
      : 'is not one that Kubernetes knows',
};

/** The help for a name that does not fit. */
export function resourceNameHelp(name: string, { plain, help }: ResourceNames): string {
  const meant = nearest(name, plain);
  return meant ? `Did you mean ${quote(meant)}?` : help;
}

function isNative(name: string): boolean {
  return !name.includes('/') || name.includes('kubernetes.io/');
}

/** A quota tracks an extended resource under a prefix, so the name must leave room for that. */
function extendedFault(name: string): string | undefined {
  if (name.startsWith(QUOTA_PREFIX)) return `starts with ${quote(QUOTA_PREFIX)}, which only a quota may use`;
  return qualifiedName.faultOf(QUOTA_PREFIX + name) && `has too long a domain to put ${quote(QUOTA_PREFIX)} before it`;
}
