import type { JsonObject } from '../../../src/model/json.ts';
import { TENANT } from '../trials.ts';
import { quantities, quantity } from './amounts.ts';
import type { Choices } from './choices.ts';
import { allClaims, type Claim, type Service, type Sketch } from './sketch.ts';

export const OWN_REGISTRY = 'registry.example.com';
export const ACCOUNT = 'runner';
export const RUNTIME_SELECTOR = 'example.com/pool';
const DEFAULT_STORAGE_CLASS = 'storageclass.kubernetes.io/is-default-class';
export const PRIORITIES = { high: 1000, low: 10, system: 2_000_000_000 } as const;

export function namespaced(apiVersion: string, kind: string, name: string, body: JsonObject = {}): JsonObject {
  return { apiVersion, kind, metadata: { name, namespace: TENANT }, ...body };
}

export function clusterScoped(apiVersion: string, kind: string, name: string, body: JsonObject = {}): JsonObject {
  return { apiVersion, kind, metadata: { name }, ...body };
}

/** Classes have no namespace, so each project has its own. */
export function className(name: string): string {
  return name === 'system' ? 'system-cluster-critical' : `${TENANT}-${name}`;
}

/** The classes that the sketch names or falls back on. */
export function classesOf(sketch: Sketch, choices: Choices): JsonObject[] {
  const { workloads, overhead, defaultClass } = sketch;
  const priorityClasses = (['high', 'low'] as const).flatMap((name): JsonObject[] => {
    const globalDefault = name === 'low' && defaultClass === 'PriorityClass';
    if (!globalDefault && !workloads.some(({ priorityClass }) => priorityClass === name)) return [];
    const body = { value: PRIORITIES[name], ...(globalDefault && { globalDefault }) };
    return [clusterScoped('scheduling.k8s.io/v1', 'PriorityClass', className(name), body)];
  });
  const storageClasses = (['fast', 'slow'] as const).flatMap((name): JsonObject[] => {
    const isDefault = name === 'slow' && defaultClass === 'StorageClass';
    if (!isDefault && !allClaims(sketch).some(({ storageClass }) => storageClass === name)) return [];
    const body = {
      ...(isDefault && { metadata: { name: className(name), annotations: { [DEFAULT_STORAGE_CLASS]: 'true' } } }),
      provisioner: 'disks.example.com',
    };
    return [clusterScoped('storage.k8s.io/v1', 'StorageClass', className(name), body)];
  });
  const runtimeClass = clusterScoped('node.k8s.io/v1', 'RuntimeClass', className('sandbox'), {
    handler: 'sandbox',
    ...(Object.keys(overhead).length > 0 && { overhead: { podFixed: quantities(overhead, choices) } }),
    scheduling: { nodeSelector: { [RUNTIME_SELECTOR]: 'general' } },
  });
  const isSandboxed = workloads.some(({ hasRuntimeClass }) => hasRuntimeClass);
  return [...priorityClasses, ...storageClasses, ...(isSandboxed ? [runtimeClass] : [])];
}

/** The objects that run nothing, and that quotas count. */
export function plainObjectsOf(sketch: Sketch, choices: Choices): JsonObject[] {
  const { workloads, claims, services, configMaps, secrets } = sketch;
  const numbered = (kind: string, name: string, bodies: readonly JsonObject[]): JsonObject[] =>
    bodies.map((body, index) => namespaced('v1', kind, `${name}${index + 1}`, body));
  const headless = workloads
    .filter(({ kind }) => kind === 'StatefulSet')
    .map(({ name }) => namespaced('v1', 'Service', name, { spec: { clusterIP: 'None', selector: { app: name } } }));
  return [
    ...numbered('ConfigMap', 'settings', Array(configMaps).fill({ data: { mode: 'live' } })),
    ...numbered('Secret', 'login', Array(secrets).fill({ stringData: { user: 'shop' } })),
    ...numbered(
      'PersistentVolumeClaim',
      'files',
      claims.map((claim) => ({ spec: claimSpec(claim, choices) })),
    ),
    ...numbered(
      'Service',
      'front',
      services.map((service) => ({ spec: serviceSpec(service, choices.oneOf(workloads).name) })),
    ),
    ...headless,
  ];
}

export function claimSpec({ size, storageClass }: Claim, choices: Choices): JsonObject {
  return {
    accessModes: ['ReadWriteOnce'],
    resources: { requests: { storage: quantity('storage', size, choices) } },
    ...(storageClass && { storageClassName: className(storageClass) }),
  };
}

function serviceSpec({ type, ports, hasNodePorts }: Service, app: string): JsonObject {
  return {
    type,
    selector: { app },
    ports: Array.from({ length: ports }, (_, index) => ({ name: `port${index + 1}`, port: 8080 + index })),
    ...(type === 'LoadBalancer' && !hasNodePorts && { allocateLoadBalancerNodePorts: false }),
  };
}
