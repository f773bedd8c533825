import { listOf, quote } from '../../../model/wording.ts';
import { isDuration } from '../../duration.ts';
import type { Format } from '../../names.ts';
import { type KeyEntry, type KeySource, type KeyTable, NODE_SELECTOR, type Place } from '../keys.ts';
import { APP_SET, NODE_POOLS, TEMPLATE_KEYS, UNITED_DEPLOYMENTS } from './kinds.ts';

const NODE: readonly Place[] = [
  { name: 'a Node', part: 'top', kinds: ['v1/Node'] },
  { name: "a NodePool's spec", part: 'node' },
];
const NODE_LABEL: readonly Place[] = [...NODE, NODE_SELECTOR];
const SERVICE: readonly Place[] = [{ name: 'a Service', part: 'top', kinds: ['v1/Service'] }];
const DAEMON_SET: readonly Place[] = [{ name: 'a DaemonSet', part: 'top', kinds: ['apps/v1/DaemonSet'] }];
const POD: readonly Place[] = [{ name: 'a Pod or its template', part: 'pod' }];
const GENERATED: readonly Place[] = [
  ...POD,
  { name: 'a workload', part: 'top', kinds: ['apps/v1/Deployment', 'apps/v1/StatefulSet'] },
  { name: 'a workload template', part: 'template' },
];

function oneOf(...values: readonly string[]): Format {
  return {
    help: `Use ${listOf(values.map(quote), 'or')}.`,
    faultOf: (text) => (values.includes(text) ? undefined : 'is not one that OpenYurt knows'),
  };
}

const flag = oneOf('true', 'false');

const duration: Format = {
  help: 'Write a duration such as "30m" or "2h", or "0" for no limit.',
  faultOf: (text) => (isDuration(text) ? undefined : 'is not a duration'),
};

const updateStrategy: Format = {
  help: 'Use "OTA" or "AdvancedRollingUpdate".',
  // Letter case does not count, and `Auto` is the older name of the second.
  faultOf: (text) => oneOf('ota', 'advancedrollingupdate', 'auto').faultOf(text.toLowerCase()),
};

export const POOL_LABEL: KeyEntry = {
  key: 'apps.openyurt.io/nodepool',
  aliases: ['apps.openyurt.io/desired-nodepool'],
  block: 'labels',
  owner: 'user',
  places: NODE_LABEL,
};

const KEYS: readonly KeyEntry[] = [
  POOL_LABEL,
  { key: 'openyurt.io/is-edge-worker', block: 'labels', owner: 'user', places: NODE_LABEL, grammar: flag },
  {
    key: 'alibabacloud.com/is-edge-worker',
    block: 'labels',
    owner: 'user',
    places: NODE_LABEL,
    grammar: flag,
    successor: '"openyurt.io/is-edge-worker", unless your vendor\'s build of OpenYurt keeps this prefix',
  },
  { key: 'node.beta.openyurt.io/autonomy', block: 'annotations', owner: 'user', places: NODE, grammar: flag },
  { key: 'node.openyurt.io/autonomy-duration', block: 'annotations', owner: 'user', places: NODE, grammar: duration },
  { key: 'apps.openyurt.io/binding', block: 'annotations', owner: 'user', places: [...NODE, ...POD], grammar: flag },
  {
    key: 'apps.openyurt.io/exclude-host-network-pool',
    block: 'annotations',
    owner: 'user',
    places: POD,
    grammar: flag,
  },
  {
    key: 'openyurt.io/topologyKeys',
    block: 'annotations',
    owner: 'user',
    places: SERVICE,
    grammar: oneOf('kubernetes.io/hostname', 'openyurt.io/nodepool', 'kubernetes.io/zone'),
    consequence: 'traffic is not kept in the node or the pool',
  },
  { key: 'svc.openyurt.io/discard', block: 'annotations', owner: 'user', places: SERVICE, grammar: flag },
  { key: 'nodeport.openyurt.io/listen', block: 'annotations', owner: 'user', places: SERVICE },
  {
    key: 'apps.openyurt.io/update-strategy',
    block: 'annotations',
    owner: 'user',
    places: DAEMON_SET,
    grammar: updateStrategy,
  },
  { key: 'apps.openyurt.io/max-unavailable', block: 'annotations', owner: 'user', places: DAEMON_SET },

  { key: 'nodepool.openyurt.io/previous-attributes', block: 'annotations', owner: 'controller', places: NODE },
  { key: 'nodepool.openyurt.io/hostnetwork', block: 'labels', owner: 'controller', places: NODE },
  {
    key: 'nodepool.openyurt.io/type',
    block: 'labels',
    owner: 'controller',
    places: [{ name: 'a NodePool', part: 'top', kinds: NODE_POOLS }],
  },
  { key: 'apps.openyurt.io/pool-name', block: 'labels', owner: 'controller', places: GENERATED },
  { key: 'apps.openyurt.io/controller-revision-hash', block: 'labels', owner: 'controller', places: GENERATED },
  { key: 'apps.openyurt.io/ref-yurtappset', block: 'labels', owner: 'controller', places: GENERATED },
  { key: 'apps.openyurt.io/ref-nodepool', block: 'annotations', owner: 'controller', places: GENERATED },
  { key: 'apps.openyurt.io/patch', block: 'annotations', owner: 'controller', places: GENERATED },
  { key: 'apps.openyurt.io/specified-delete', block: 'labels', owner: 'nobody' },
];

function templateSources(kinds: readonly string[], holder: readonly string[]): KeySource[] {
  return TEMPLATE_KEYS.flatMap((key): KeySource[] => [
    { kinds, path: [...holder, key, 'metadata'], part: 'template', shape: 'metadata' },
    { kinds, path: [...holder, key, 'spec', 'template', 'metadata'], part: 'pod', shape: 'metadata' },
    { kinds, path: [...holder, key, 'spec', 'template', 'spec'], part: 'node-selector', shape: 'pod-spec' },
  ]);
}

export const openYurtKeys: KeyTable = {
  name: 'OpenYurt',
  kinds: [...NODE_POOLS, APP_SET, ...UNITED_DEPLOYMENTS],
  hint: /yurt|openy|is-edge-worker/i,
  // OpenYurt's own manual puts users' keys under its prefixes.
  closedPrefixes: [],
  sources: [
    { kinds: NODE_POOLS, path: ['spec'], part: 'node', shape: 'metadata' },
    ...templateSources([APP_SET], ['spec', 'workload', 'workloadTemplate']),
    ...templateSources(UNITED_DEPLOYMENTS, ['spec', 'workloadTemplate']),
    {
      kinds: UNITED_DEPLOYMENTS,
      path: ['spec', 'topology', 'pools', '*', 'nodeSelectorTerm', 'matchExpressions'],
      part: 'node-selector',
      shape: 'requirements',
    },
  ],
  keys: KEYS,
};
