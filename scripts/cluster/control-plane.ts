import { findBinaries } from './binaries.ts';
import type { Client } from './client.ts';
import { type Cluster, withCluster } from './cluster.ts';
import { Daemon } from './daemon.ts';

/** Those that make Pods, or fill a namespace and its quotas. The others would only cost time, or miss the Node's heartbeat. */
const CONTROLLERS = [
  'cronjob',
  'daemonset',
  'deployment',
  'job',
  'replicaset',
  'resourcequota',
  'root-ca-cert-publisher',
  'serviceaccount',
  'statefulset',
];

export const NODE_LABELS = {
  'kubernetes.io/os': 'linux',
  'kubernetes.io/arch': 'amd64',
  'example.com/pool': 'general',
} as const;
export const NODE_DEVICE = 'example.com/gpu';

/** A cluster with every default admission plugin, controllers, a scheduler and one Node. No kubelet runs, so no Pod starts. */
export interface ControlPlane extends Cluster {
  /** Throws, with the end of its log, if the controller manager or the scheduler has stopped. */
  assertRunning(): void;
}

/** The controllers may still be starting when `use` is called. */
export function withControlPlane<T>(release: string, use: (plane: ControlPlane) => Promise<T>): Promise<T> {
  return withCluster({ release, disabledPlugins: [] }, async (cluster) => {
    const { scheduler, controllerManager } = await findBinaries(release);
    const flags = [`--kubeconfig=${cluster.kubeconfig}`, '--leader-elect=false', '--secure-port=0'];
    const unthrottled = ['--kube-api-qps=1000', '--kube-api-burst=1000'];
    await addNode(cluster.client);
    const daemons = [
      new Daemon(scheduler, [...flags, ...unthrottled]),
      new Daemon(controllerManager, [
        ...flags,
        ...unthrottled,
        `--controllers=${CONTROLLERS.join(',')}`,
        // A recount while Pods are being made can miss some, and so let too many in.
        '--resource-quota-sync-period=24h',
      ]),
    ];
    const assertRunning = (): void => {
      for (const daemon of daemons) daemon.assertRunning();
    };
    try {
      return await use({ ...cluster, assertRunning });
    } finally {
      await Promise.all(daemons.map((daemon) => daemon.stop()));
    }
  });
}

/** It has room for everything, so only a Pod's selectors can keep the Pod off it. */
async function addNode(client: Client): Promise<void> {
  const node = {
    metadata: { name: 'node', labels: NODE_LABELS },
    status: {
      capacity: { cpu: '1M', memory: '1Pi', 'ephemeral-storage': '1Pi', pods: '1M', [NODE_DEVICE]: '1M' },
      conditions: [{ type: 'Ready', status: 'True' }],
    },
  };
  await client.send('/api/v1/nodes', { method: 'POST', body: JSON.stringify(node) });
  // Admission taints each new Node as not ready.
  const untaint = { body: '{"spec":{"taints":null}}', contentType: 'application/merge-patch+json' };
  const { status, body } = await client.send('/api/v1/nodes/node', { method: 'PATCH', ...untaint });
  if (status !== 200) throw new Error(`the Node could not be added: ${body}`);
}
