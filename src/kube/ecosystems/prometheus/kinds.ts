import type { Json } from '../../../model/json.ts';
import type { LabelSelector } from '../../generated/meta-v1.ts';
import type { TypeEntry } from '../../table-entries.ts';
import { type Ecosystem, partly, type WithSpec, withSpec } from '../ecosystem.ts';

/** The operator's mutating webhook turns a value that is no string into one. */
export type RuleLabels = Readonly<Record<string, Json>>;

export type AlertOrRecord = {
  readonly record?: string;
  readonly alert?: string;
  readonly expr?: number | string;
  readonly for?: string;
  readonly keep_firing_for?: string;
  readonly labels?: RuleLabels;
  readonly annotations?: RuleLabels;
};

export type RuleGroup = {
  readonly name?: string;
  readonly interval?: string;
  readonly query_offset?: string;
  readonly labels?: RuleLabels;
  readonly rules?: readonly AlertOrRecord[];
};

export type PrometheusRule = WithSpec<{ readonly groups?: readonly RuleGroup[] }>;

export type Relabeling = {
  readonly action?: string;
  readonly sourceLabels?: readonly string[];
  readonly separator?: string;
  readonly targetLabel?: string;
  readonly regex?: string;
  readonly modulus?: number | bigint;
  readonly replacement?: string;
};

type Relabelings = readonly Relabeling[];

/** An endpoint of a monitor, or the spec of a Probe or a ScrapeConfig. */
export type Scrape = {
  readonly interval?: string;
  readonly scrapeInterval?: string;
  readonly scrapeTimeout?: string;
  readonly relabelings?: Relabelings;
  readonly metricRelabelings?: Relabelings;
};

export type Endpoint = Scrape & {
  readonly port?: string;
  readonly portNumber?: number;
  readonly targetPort?: number | string;
};

export type Monitor = WithSpec<{
  readonly selector?: LabelSelector;
  readonly namespaceSelector?: { readonly any?: boolean; readonly matchNames?: readonly string[] };
  readonly endpoints?: readonly Endpoint[];
  readonly podMetricsEndpoints?: readonly Endpoint[];
}>;

type ProbeTargets = { readonly relabelingConfigs?: Relabelings };

export type Probe = WithSpec<
  Scrape & { readonly targets?: { readonly staticConfig?: ProbeTargets; readonly ingress?: ProbeTargets } }
>;

/** A Prometheus or a PrometheusAgent. */
export type Server = WithSpec<{
  readonly version?: string;
  readonly scrapeInterval?: string;
  readonly scrapeTimeout?: string;
  readonly remoteWrite?: readonly { readonly writeRelabelConfigs?: Relabelings }[];
  readonly scrapeClasses?: readonly Pick<Scrape, 'relabelings' | 'metricRelabelings'>[];
  readonly alerting?: {
    readonly alertmanagers?: readonly { readonly relabelings?: Relabelings; readonly alertRelabelings?: Relabelings }[];
  };
}>;

export const MONITORING_GROUP = 'monitoring.coreos.com';
export const PROMETHEUS_RULE = 'monitoring.coreos.com/v1/PrometheusRule';
export const SERVICE_MONITOR = 'monitoring.coreos.com/v1/ServiceMonitor';
export const POD_MONITOR = 'monitoring.coreos.com/v1/PodMonitor';
export const PROBE = 'monitoring.coreos.com/v1/Probe';
export const SCRAPE_CONFIG = 'monitoring.coreos.com/v1alpha1/ScrapeConfig';
export const SERVERS = [
  'monitoring.coreos.com/v1/Prometheus',
  'monitoring.coreos.com/v1alpha1/PrometheusAgent',
] as const;

export type PrometheusTypes = Record<typeof PROMETHEUS_RULE, PrometheusRule> &
  Record<typeof SERVICE_MONITOR | typeof POD_MONITOR, Monitor> &
  Record<typeof PROBE, Probe> &
  Record<typeof SCRAPE_CONFIG, WithSpec<Scrape>> &
  Record<(typeof SERVERS)[number], Server>;

const RELABELINGS = '[]prometheus.RelabelConfig';
const BOTH_RELABELINGS: TypeEntry = { relabelings: RELABELINGS, metricRelabelings: RELABELINGS };
const ENDPOINT: TypeEntry = {
  ...BOTH_RELABELINGS,
  port: 'string',
  targetPort: 'int-or-string',
  interval: 'string',
  scrapeTimeout: 'string',
};
const SELECTORS: TypeEntry = { selector: 'meta-v1.LabelSelector', namespaceSelector: 'prometheus.NamespaceSelector' };
const SERVER: TypeEntry = {
  version: 'string',
  scrapeInterval: 'string',
  scrapeTimeout: 'string',
  remoteWrite: '[]prometheus.RemoteWriteSpec',
  scrapeClasses: '[]prometheus.ScrapeClass',
  alerting: 'prometheus.AlertingSpec',
};

export const prometheus: Ecosystem = {
  kinds: {
    [PROMETHEUS_RULE]: partly('prometheus.PrometheusRule', true),
    [SERVICE_MONITOR]: partly('prometheus.ServiceMonitor', true),
    [POD_MONITOR]: partly('prometheus.PodMonitor', true),
    [PROBE]: partly('prometheus.Probe', true),
    [SCRAPE_CONFIG]: partly('prometheus.ScrapeConfig', true),
    [SERVERS[0]]: partly('prometheus.Prometheus', true),
    [SERVERS[1]]: partly('prometheus.PrometheusAgent', true),
  },
  types: {
    'prometheus.PrometheusRule': withSpec('prometheus.PrometheusRuleSpec'),
    'prometheus.PrometheusRuleSpec': { groups: '[]prometheus.RuleGroup' },
    'prometheus.RuleGroup': {
      name: 'string',
      interval: 'string',
      query_offset: 'string',
      labels: '{}any',
      rules: '[]prometheus.Rule',
    },
    'prometheus.Rule': {
      record: 'string',
      alert: 'string',
      expr: 'int-or-string',
      for: 'string',
      keep_firing_for: 'string',
      labels: '{}any',
      annotations: '{}any',
    },

    'prometheus.ServiceMonitor': withSpec('prometheus.ServiceMonitorSpec'),
    'prometheus.ServiceMonitorSpec': { ...SELECTORS, endpoints: '[]prometheus.Endpoint' },
    'prometheus.PodMonitor': withSpec('prometheus.PodMonitorSpec'),
    'prometheus.PodMonitorSpec': { ...SELECTORS, podMetricsEndpoints: '[]prometheus.PodMetricsEndpoint' },
    'prometheus.Endpoint': ENDPOINT,
    'prometheus.PodMetricsEndpoint': { ...ENDPOINT, portNumber: 'int32' },
    'prometheus.NamespaceSelector': { any: 'boolean', matchNames: '[]string' },
    'prometheus.RelabelConfig': {
      action: 'string',
      sourceLabels: '[]string',
      separator: 'string',
      targetLabel: 'string',
      regex: 'string',
      modulus: 'int64',
      replacement: 'string',
    },

    'prometheus.Probe': withSpec('prometheus.ProbeSpec'),
    'prometheus.ProbeSpec': {
      interval: 'string',
      scrapeTimeout: 'string',
      metricRelabelings: RELABELINGS,
      targets: 'prometheus.ProbeTargets',
    },
    'prometheus.ProbeTargets': { staticConfig: 'prometheus.ProbeTarget', ingress: 'prometheus.ProbeTarget' },
    'prometheus.ProbeTarget': { relabelingConfigs: RELABELINGS },
    'prometheus.ScrapeConfig': withSpec('prometheus.ScrapeConfigSpec'),
    'prometheus.ScrapeConfigSpec': { ...BOTH_RELABELINGS, scrapeInterval: 'string', scrapeTimeout: 'string' },

    'prometheus.Prometheus': withSpec('prometheus.PrometheusSpec'),
    'prometheus.PrometheusSpec': SERVER,
    'prometheus.PrometheusAgent': withSpec('prometheus.PrometheusAgentSpec'),
    'prometheus.PrometheusAgentSpec': SERVER,
    'prometheus.RemoteWriteSpec': { writeRelabelConfigs: RELABELINGS },
    'prometheus.ScrapeClass': BOTH_RELABELINGS,
    'prometheus.AlertingSpec': { alertmanagers: '[]prometheus.AlertmanagerEndpoints' },
    'prometheus.AlertmanagerEndpoints': { relabelings: RELABELINGS, alertRelabelings: RELABELINGS },
  },
};
