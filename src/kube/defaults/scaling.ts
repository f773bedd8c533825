import type { HorizontalPodAutoscaler, HPAScalingPolicy } from '../generated/autoscaling-v2.ts';
import type { DefaultsTable, Draft } from './table.ts';

/** Where an autoscaling/v1 object lists its other metrics. */
export const METRICS_ANNOTATION = 'autoscaling.alpha.kubernetes.io/metrics';
const LIST_OF_OBJECTS = /^\[\s*\{.*\}\s*\]$/s;
const CPU_UTILIZATION = 80;
const WHOLE_FLEET: HPAScalingPolicy = { type: 'Percent', value: 100, periodSeconds: 15 };
const FOUR_PODS: HPAScalingPolicy = { type: 'Pods', value: 4, periodSeconds: 15 };

export const scalingDefaults: DefaultsTable = {
  'autoscaling/v1/HorizontalPodAutoscaler'(autoscaler): void {
    autoscaler.spec = { minReplicas: 1, ...autoscaler.spec };
    const hasMetrics = LIST_OF_OBJECTS.test(autoscaler.metadata?.annotations?.[METRICS_ANNOTATION]?.trim() ?? '');
    if (!hasMetrics) autoscaler.spec.targetCPUUtilizationPercentage ??= CPU_UTILIZATION;
  },
  'autoscaling/v2/HorizontalPodAutoscaler': defaultAutoscaler,
};

function defaultAutoscaler(autoscaler: Draft<HorizontalPodAutoscaler>): void {
  autoscaler.spec = { minReplicas: 1, ...autoscaler.spec };
  const { spec } = autoscaler;
  if (!spec.metrics?.length) {
    const target = { type: 'Utilization', averageUtilization: CPU_UTILIZATION };
    spec.metrics = [{ type: 'Resource', resource: { name: 'cpu', target } }];
  }
  if (!spec.behavior) return;
  const { scaleUp, scaleDown } = spec.behavior;
  spec.behavior = {
    scaleUp: { selectPolicy: 'Max', stabilizationWindowSeconds: 0, policies: [FOUR_PODS, WHOLE_FLEET], ...scaleUp },
    scaleDown: { selectPolicy: 'Max', policies: [WHOLE_FLEET], ...scaleDown },
  };
}
