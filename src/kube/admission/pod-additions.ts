import type { PodSpec, ServiceAccount, Toleration, Volume } from '../generated/core-v1.ts';
import type { RuntimeClass } from '../generated/node-v1.ts';
import type { PriorityClass } from '../generated/scheduling-v1.ts';
import { DEFAULT_PREEMPTION } from '../priority.ts';

// What controllers and the default admission plugins add to a Pod. Additions go after what is written, so paths hold.

const TOKEN_PATH = '/var/run/secrets/kubernetes.io/serviceaccount';
const NODE_TAINT = 'node.kubernetes.io/';
const LOST_NODE = ['not-ready', 'unreachable'];
const BUSY_NODE = ['disk-pressure', 'memory-pressure', 'pid-pressure', 'unschedulable'];

/** The server ends the name with five random characters. */
const TOKEN_VOLUME = {
  name: 'kube-api-access-xxxxx',
  projected: {
    defaultMode: 0o644,
    sources: [
      { serviceAccountToken: { path: 'token', expirationSeconds: 3607 } },
      { configMap: { name: 'kube-root-ca.crt', items: [{ key: 'ca.crt', path: 'ca.crt' }] } },
      {
        downwardAPI: {
          items: [{ path: 'namespace', fieldRef: { apiVersion: 'v1', fieldPath: 'metadata.namespace' } }],
        },
      },
    ],
  },
} as const satisfies Volume;

/** A claim template takes the place of a volume of its name. `pod` is the name of the Pod. */
export function withClaimVolumes(spec: PodSpec, templates: readonly string[], pod: string): PodSpec {
  if (templates.length === 0) return spec;
  const volumes = new Map(spec.volumes?.map((volume) => [volume.name, volume]));
  for (const name of templates) volumes.set(name, { name, persistentVolumeClaim: { claimName: `${name}-${pod}` } });
  return { ...spec, volumes: [...volumes.values()] };
}

export function withDaemonTolerations(spec: PodSpec): PodSpec {
  const busy = spec.hostNetwork ? [...BUSY_NODE, 'network-unavailable'] : BUSY_NODE;
  return tolerating(spec, [
    ...LOST_NODE.map((taint) => tolerationOf(taint, 'NoExecute')),
    ...busy.map((taint) => tolerationOf(taint, 'NoSchedule')),
  ]);
}

export function withDefaultTolerations(spec: PodSpec): PodSpec {
  const lacking = LOST_NODE.filter(
    (taint) =>
      !spec.tolerations?.some(
        ({ key, effect }) => (!key || key === NODE_TAINT + taint) && (!effect || effect === 'NoExecute'),
      ),
  );
  return tolerating(
    spec,
    lacking.map((taint) => ({ ...tolerationOf(taint, 'NoExecute'), tolerationSeconds: 300 })),
  );
}

export function accountNameOf(spec: PodSpec | undefined): string {
  return spec?.serviceAccountName || 'default';
}

/** An account that the files do not hold is taken to be a plain one. */
export function withAccount(spec: PodSpec, account: ServiceAccount = {}): PodSpec {
  const name = accountNameOf(spec);
  const { imagePullSecrets } = account;
  const inheritsSecrets = imagePullSecrets?.length && !spec.imagePullSecrets?.length;
  const named = {
    ...spec,
    serviceAccountName: name,
    serviceAccount: name,
    ...(inheritsSecrets && { imagePullSecrets }),
  };
  return (spec.automountServiceAccountToken ?? account.automountServiceAccountToken ?? true) ? withToken(named) : named;
}

function withToken(spec: PodSpec): PodSpec {
  const own = spec.volumes?.find(({ name }) => name?.startsWith('kube-api-access-'));
  const mount = { name: own?.name ?? TOKEN_VOLUME.name, readOnly: true, mountPath: TOKEN_PATH };
  let isNeeded = false;
  const mounting = (containers: PodSpec['containers'] = []): NonNullable<PodSpec['containers']> =>
    containers.map((container) => {
      if (container.volumeMounts?.some(({ mountPath }) => mountPath === TOKEN_PATH)) return container;
      isNeeded = true;
      return { ...container, volumeMounts: [...(container.volumeMounts ?? []), mount] };
    });
  const mounted = {
    ...spec,
    containers: mounting(spec.containers),
    ...(spec.initContainers && { initContainers: mounting(spec.initContainers) }),
  };
  return isNeeded && !own ? { ...mounted, volumes: [...(spec.volumes ?? []), TOKEN_VOLUME] } : mounted;
}

export function withPriority(spec: PodSpec, { metadata, value = 0, preemptionPolicy }: PriorityClass = {}): PodSpec {
  return {
    priority: value,
    preemptionPolicy: preemptionPolicy ?? DEFAULT_PREEMPTION,
    ...spec,
    ...(metadata?.name && { priorityClassName: metadata.name }),
  };
}

export function withRuntimeClass(spec: PodSpec, { overhead, scheduling }: RuntimeClass = {}): PodSpec {
  const merged = {
    ...spec,
    ...(overhead?.podFixed && { overhead: overhead.podFixed }),
    ...(scheduling?.nodeSelector && { nodeSelector: { ...scheduling.nodeSelector, ...spec.nodeSelector } }),
  };
  return tolerating(merged, scheduling?.tolerations ?? []);
}

function tolerationOf(taint: string, effect: string): Toleration {
  return { key: NODE_TAINT + taint, operator: 'Exists', effect };
}

/** A toleration takes the place of one that differs only in its seconds. */
function tolerating(spec: PodSpec, added: readonly Toleration[]): PodSpec {
  if (added.length === 0) return spec;
  const tolerations = [...(spec.tolerations ?? [])];
  const textOf = ({ key, operator, value, effect }: Toleration): string => [key, operator, value, effect].join('\n');
  for (const toleration of added) {
    const index = tolerations.findIndex((other) => textOf(other) === textOf(toleration));
    tolerations[index < 0 ? tolerations.length : index] = toleration;
  }
  return { ...spec, tolerations };
}
