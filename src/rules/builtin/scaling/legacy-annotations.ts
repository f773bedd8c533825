import { METRICS_ANNOTATION } from '../../../kube/defaults/scaling.ts';
import type {
  CrossVersionObjectReference,
  HorizontalPodAutoscalerBehavior,
  HPAScalingRules,
  MetricSpec,
  MetricTarget,
} from '../../../kube/generated/autoscaling-v2.ts';
import type { Field } from '../../../model/field.ts';
import { parseEmbedded, type Shape } from '../../../schema/embedded-json.ts';

// An autoscaling/v1 object carries the fields of v2 in annotations. The server passes over one that does not parse.

type Annotations = Field<Readonly<Record<string, string>>>;

/** Each sort of source has some of these. */
interface OldSource {
  readonly name?: string;
  readonly container?: string;
  readonly metricName?: string;
  readonly target?: CrossVersionObjectReference;
  readonly targetValue?: string;
  readonly averageValue?: string;
  readonly targetAverageValue?: string;
  readonly targetAverageUtilization?: number;
}

type OldMetric = { readonly type?: string } & { readonly [Key in Exclude<keyof MetricSpec, 'type'>]?: OldSource };

const RESOURCE: Shape<OldSource> = {
  name: 'string',
  targetAverageUtilization: 'int32',
  targetAverageValue: 'quantity',
};

const METRIC: Shape<OldMetric> = {
  type: 'string',
  resource: RESOURCE,
  containerResource: { ...RESOURCE, container: 'string' },
  pods: { metricName: 'string', targetAverageValue: 'quantity' },
  object: {
    metricName: 'string',
    target: { apiVersion: 'string', kind: 'string', name: 'string' },
    targetValue: 'quantity',
    averageValue: 'quantity',
  },
  external: { metricName: 'string', targetValue: 'quantity', targetAverageValue: 'quantity' },
};

const RULES: Shape<HPAScalingRules> = {
  stabilizationWindowSeconds: 'int32',
  selectPolicy: 'string',
  policies: [{ type: 'string', value: 'int32', periodSeconds: 'int32' }],
  tolerance: 'quantity',
};

export function annotatedMetrics(annotations: Annotations): Field<readonly MetricSpec[]> {
  const annotation = annotations.at(METRICS_ANNOTATION);
  return annotation.with(parseEmbedded<OldMetric[]>(annotation.value ?? '[]', [METRIC])?.map(converted));
}

export function annotatedBehavior(annotations: Annotations): Field<HorizontalPodAutoscalerBehavior> {
  const annotation = annotations.at('autoscaling.alpha.kubernetes.io/behavior');
  const shape = { scaleUp: RULES, scaleDown: RULES };
  return annotation.with(parseEmbedded<HorizontalPodAutoscalerBehavior>(annotation.value ?? '{}', shape));
}

/** A Pods or Object metric always has its amount, which is zero where it was left out. */
function converted({ type, resource, containerResource, pods, object, external }: OldMetric): MetricSpec {
  return {
    type,
    resource: resource && { name: resource.name, target: targetOf(resource) },
    containerResource: containerResource && { ...containerResource, target: targetOf(containerResource) },
    pods: pods && { metric: { name: pods.metricName }, target: targetOf({ targetAverageValue: '0', ...pods }) },
    object: object && {
      describedObject: object.target ?? {},
      metric: { name: object.metricName },
      target: targetOf({ targetValue: '0', ...object }),
    },
    external: external && { metric: { name: external.metricName }, target: targetOf(external) },
  };
}

/** The checks go by the amounts, so any valid type will do. */
function targetOf(source: OldSource): MetricTarget {
  return {
    type: 'Value',
    value: source.targetValue,
    averageValue: source.targetAverageValue ?? source.averageValue,
    averageUtilization: source.targetAverageUtilization,
  };
}
