import { ownValue } from '../model/json.ts';
import type { Path } from '../model/path.ts';

/** What has taken the place of a field of an older API version. */
export interface Successor {
  /** The field to write today, relative to the same object. */
  readonly path: Path;
  /** What to write, where the field's name does not say it all. */
  readonly phrase?: string;
}

type FormerFields = Readonly<Record<string, Successor>>;

const target = (field: string, type: string): Successor => ({
  path: ['target'],
  phrase: `target.${field}, with target.type "${type}"`,
});
const METRIC_NAME: Successor = { path: ['metric'], phrase: 'metric.name' };
const METRIC_SELECTOR: Successor = { path: ['metric'], phrase: 'metric.selector' };
const AVERAGE_VALUE = target('averageValue', 'AverageValue');
const RESOURCE_METRIC: FormerFields = {
  targetAverageUtilization: target('averageUtilization', 'Utilization'),
  targetAverageValue: AVERAGE_VALUE,
};
const inEachVersion = (field: string): Successor => ({
  path: ['versions', 0, field],
  phrase: `${field} in each item of versions`,
});

/** By the name of today's type, and then by the former field. */
const FORMER_FIELDS: Readonly<Record<string, FormerFields>> = {
  ContainerResourceMetricSource: RESOURCE_METRIC,
  CustomResourceConversion: {
    conversionReviewVersions: { path: ['webhook'], phrase: 'webhook.conversionReviewVersions' },
    webhookClientConfig: { path: ['webhook'], phrase: 'webhook.clientConfig' },
  },
  CustomResourceDefinitionSpec: {
    additionalPrinterColumns: inEachVersion('additionalPrinterColumns'),
    subresources: inEachVersion('subresources'),
    validation: inEachVersion('schema'),
    version: { path: ['versions'], phrase: 'versions, a list in which each item has a name' },
  },
  Endpoint: { topology: { path: ['zone'], phrase: 'zone and nodeName' } },
  ExternalMetricSource: {
    metricName: METRIC_NAME,
    metricSelector: METRIC_SELECTOR,
    targetAverageValue: AVERAGE_VALUE,
    targetValue: target('value', 'Value'),
  },
  HorizontalPodAutoscalerSpec: {
    targetCPUUtilizationPercentage: { path: ['metrics'], phrase: 'metrics, with a Resource metric for "cpu"' },
  },
  IngressBackend: {
    serviceName: { path: ['service'], phrase: 'service.name' },
    servicePort: { path: ['service'], phrase: 'service.port.number or service.port.name' },
  },
  IngressSpec: { backend: { path: ['defaultBackend'] } },
  LimitedPriorityLevelConfiguration: { assuredConcurrencyShares: { path: ['nominalConcurrencyShares'] } },
  ObjectMetricSource: {
    averageValue: AVERAGE_VALUE,
    metricName: METRIC_NAME,
    selector: METRIC_SELECTOR,
    targetValue: target('value', 'Value'),
  },
  PodResourceClaim: {
    source: { path: ['resourceClaimName'], phrase: 'resourceClaimName or resourceClaimTemplateName, beside name' },
  },
  PodsMetricSource: { metricName: METRIC_NAME, selector: METRIC_SELECTOR, targetAverageValue: AVERAGE_VALUE },
  ResourceMetricSource: RESOURCE_METRIC,
};

/** For a field that a built-in type such as `IngressBackend` once had. */
export function successorOf(type: string, field: string): Successor | undefined {
  return ownValue(ownValue(FORMER_FIELDS, type) ?? {}, field);
}
