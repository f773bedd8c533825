import type { PodTemplateSpec } from '../../../kube/generated/core-v1.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { podTemplates } from '../../selectors.ts';
import { checkPodSpec } from './spec.ts';

const invalidPod: Rule<PodTemplateSpec> = defineRule<PodTemplateSpec>({
  id: 'builtin/invalid-pod',
  severity: 'error',
  summary: 'A Pod, or the Pod template of a workload, that the API server would refuse.',
  details: 'Covers containers, volumes, scheduling, networking and security settings.',
  upstream: 'kubernetes: pkg/apis/core/validation, ValidatePodCreate and ValidatePodTemplateSpec',
  on: podTemplates(),
  check(template, context): void {
    checkPodSpec(template.at('spec'), context);
  },
});

export const podRules: readonly Rule[] = [invalidPod];
