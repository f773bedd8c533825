import type { PodTemplateSpec } from '../generated/core-v1.ts';
import type { DefaultsTable, Draft } from './table.ts';

export const podDefaults: DefaultsTable = {
  'v1/Pod': defaultPodTemplate,
  'v1/PodTemplate'(object, minor): void {
    object.template ??= {};
    defaultPodTemplate(object.template, minor);
  },
};

export function defaultPodTemplate(template: Draft<PodTemplateSpec>, _minor: number): void {
  template.spec ??= {};
  const { spec } = template;
  spec.dnsPolicy ||= 'ClusterFirst';
  spec.restartPolicy ||= 'Always';
  spec.schedulerName ||= 'default-scheduler';
  spec.securityContext ??= {};
  spec.terminationGracePeriodSeconds ??= 30;
}
