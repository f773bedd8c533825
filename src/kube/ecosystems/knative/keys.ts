import type { Format } from '../../names.ts';
import type { Block, KeyEntry, KeyTable, Place } from '../keys.ts';
import { burstCapacity, duration, float, integer, matching, orEmpty, quantity } from './grammars.ts';
import { CONFIGURATION, DOMAIN_MAPPING, REVISION, ROUTE, SERVICE } from './kinds.ts';

const SERVING = 'serving.knative.dev';
const QUEUE = 'queue.sidecar.serving.knative.dev';
export const AUTOSCALING = 'autoscaling.knative.dev';
export const NETWORKING = 'networking.knative.dev';

export const KPA_CLASS = 'kpa.autoscaling.knative.dev';
export const HPA_CLASS = 'hpa.autoscaling.knative.dev';

const HOUR = 3600;
const NO_LIMIT = Number.POSITIVE_INFINITY;

const TEMPLATE: Place = { name: 'spec.template.metadata', part: 'template', kinds: [SERVICE, CONFIGURATION] };
const ON_REVISION: readonly Place[] = [TEMPLATE, { name: 'a Revision', part: 'top', kinds: [REVISION] }];
const ROUTED: Place = { name: "a Knative Service's or Route's own metadata", part: 'top', kinds: [SERVICE, ROUTE] };

function entry(prefix: string, name: string, block: Block, owner: KeyEntry['owner'], alias?: string): KeyEntry {
  return { key: `${prefix}/${name}`, block, owner, ...(alias && { aliases: [`${prefix}/${alias}`] }) };
}

function scaling(name: string, grammar?: Format, alias?: string): KeyEntry {
  const base = entry(AUTOSCALING, name, 'annotations', 'user', alias);
  return { ...base, places: ON_REVISION, grammar, enforcedIn: ON_REVISION };
}

/** A Revision reads these too, but only a template is checked. */
function templated(prefix: string, name: string, grammar: Format, alias?: string): KeyEntry {
  return { ...entry(prefix, name, 'annotations', 'user', alias), places: ON_REVISION, grammar, enforcedIn: [TEMPLATE] };
}

const wholeDuration = orEmpty(duration(0, NO_LIMIT, 'whole'));

const scalerClass: Format = {
  help: `Use "${KPA_CLASS}" or "${HPA_CLASS}".`,
  faultOf: (text) =>
    text.endsWith('.knative.dev') && text !== KPA_CLASS && text !== HPA_CLASS ? 'is not a class of Knative' : undefined,
};

export const ALGORITHM_GRAMMAR: Format = matching(
  /^(?:|linear|weighted-exponential|weightedExponential)$/,
  'is not an algorithm',
  'Use "linear" or "weighted-exponential".',
);

/** The autoscaling keys that depend on one another or on the cluster. */
export const SCALING = {
  class: scaling('class', scalerClass),
  metric: scaling('metric'),
  min: scaling('min-scale', integer(0), 'minScale'),
  max: scaling('max-scale', integer(0), 'maxScale'),
  initial: scaling('initial-scale', integer(0, 2 ** 63), 'initialScale'),
  activation: scaling('activation-scale', integer(2)),
  algorithm: {
    ...scaling('metric-aggregation-algorithm', ALGORITHM_GRAMMAR, 'metricAggregationAlgorithm'),
    enforcedIn: [],
  },
} satisfies Record<string, KeyEntry>;

export const QUEUE_RESOURCES: readonly (readonly [request: KeyEntry, limit: KeyEntry])[] = [
  'cpu',
  'memory',
  'ephemeral-storage',
].map((resource) => [
  templated(QUEUE, `${resource}-resource-request`, quantity),
  templated(QUEUE, `${resource}-resource-limit`, quantity),
]);

/** The only networking annotations that a template may have. No spelling among them is the older one. */
export const NETWORKING_ANNOTATIONS: readonly KeyEntry[] = [
  'ingress.class',
  'ingress-class',
  'certificate.class',
  'certificate-class',
  'disableAutoTLS',
  'disable-auto-tls',
  'disable-external-domain-tls',
  'httpOption',
  'http-protocol',
].map((name) => entry(NETWORKING, name, 'annotations', 'user'));

export const VISIBILITY: KeyEntry = {
  ...entry(NETWORKING, 'visibility', 'labels', 'user'),
  // On the core Service of a traffic tag, it hides that tag alone.
  places: [ROUTED, { ...ROUTED, kinds: ['v1/Service'] }],
  grammar: matching(/^(?:cluster-local)?$/, 'is not "cluster-local"', 'Write "cluster-local", or remove the label.'),
  consequence: 'the service stays PUBLIC',
};

export const SERVICE_LABEL: KeyEntry = entry(SERVING, 'service', 'labels', 'controller');
export const CONFIGURATION_LABEL: KeyEntry = entry(SERVING, 'configuration', 'labels', 'controller');

const CONTROLLER_LABELS: readonly string[] = [
  'configurationGeneration',
  'configurationUID',
  'deployment-hash',
  'domainMappingNamespace',
  'domainMappingUID',
  'revision',
  'revisionUID',
  'route',
  'routeNamespace',
  'routingState',
  'serviceUID',
];

export const KNATIVE_KEYS: KeyTable = {
  name: 'Knative',
  kinds: [SERVICE, CONFIGURATION, ROUTE, REVISION, DOMAIN_MAPPING],
  hint: /kna|ative|^(?:serving|autoscaling|networking)\.k[^8u]/i,
  closedPrefixes: [SERVING, QUEUE, AUTOSCALING],
  sources: [
    { kinds: [SERVICE, CONFIGURATION], path: ['spec', 'template', 'metadata'], part: 'template', shape: 'metadata' },
  ],
  keys: [
    {
      ...entry(SERVING, 'rollout-duration', 'annotations', 'user', 'rolloutDuration'),
      places: [ROUTED],
      grammar: wholeDuration,
      enforcedIn: [ROUTED],
    },
    templated(SERVING, 'progress-deadline', wholeDuration),
    {
      ...entry(SERVING, 'no-gc', 'annotations', 'user'),
      places: ON_REVISION,
      grammar: matching(/^(?:true|false)$/i, 'is not "true"', 'Write "true" to keep the Revision.'),
      consequence: 'the Revision can be collected',
    },
    ...['creator', 'lastModifier'].map((name) => ({
      ...entry(SERVING, name, 'annotations', 'controller'),
      consequence: 'a second apply of this file can be refused',
    })),
    SERVICE_LABEL,
    CONFIGURATION_LABEL,
    ...CONTROLLER_LABELS.map((name) => entry(SERVING, name, 'labels', 'controller')),
    entry(SERVING, 'routes', 'annotations', 'controller'),
    entry(SERVING, 'routingStateModified', 'annotations', 'controller'),
    entry(SERVING, 'lastPinned', 'annotations', 'nobody'),
    {
      ...entry(SERVING, 'visibility', 'labels', 'nobody'),
      successor: `the label "${VISIBILITY.key}"`,
      consequence: VISIBILITY.consequence,
    },
    VISIBILITY,
    ...NETWORKING_ANNOTATIONS,
    {
      ...templated(QUEUE, 'resource-percentage', float(0.1, 100), 'resourcePercentage'),
      successor: `"${QUEUE}/cpu-resource-request" and its kin for limits and memory`,
    },
    ...QUEUE_RESOURCES.flat(),
    ...Object.values(SCALING),
    scaling('target', float(0.01)),
    scaling('target-utilization-percentage', float(1, 100), 'targetUtilizationPercentage'),
    scaling('panic-window-percentage', float(1, 100), 'panicWindowPercentage'),
    scaling('panic-threshold-percentage', float(110, 1000), 'panicThresholdPercentage'),
    scaling('target-burst-capacity', burstCapacity, 'targetBurstCapacity'),
    scaling('window', duration(6, HOUR, 'whole')),
    scaling('scale-down-delay', duration(0, HOUR, 'whole'), 'scaleDownDelay'),
    scaling('scale-to-zero-pod-retention-period', duration(0, HOUR, 'any'), 'scaleToZeroPodRetentionPeriod'),
  ],
};
