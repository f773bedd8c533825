import type { PodTemplateSpec } from '../../../kube/generated/core-v1.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { podTemplates } from '../../selectors.ts';
import { checkPod, checkTemplate } from './template.ts';
import { unusablePodTemplate } from './unusable-template.ts';

const invalidPod: Rule<PodTemplateSpec> = defineRule<PodTemplateSpec>({
  id: 'builtin/invalid-pod',
  severity: 'error',
  summary: 'A Pod, or the Pod template of a workload, that the API server would refuse.',
  details: `Covers everything in a Pod's spec: containers with their ports, variables, probes and resources; volumes and mounts;
affinity, tolerations and topology spread; DNS; security contexts, host namespaces and \`os\`; and resource claims. It also covers a
template's labels and annotations, and the annotations that the server reads, such as those for AppArmor and seccomp.

What depends on the cluster is not judged: whether privileged containers are allowed, and whether the service account, priority class
or runtime class exists. A fault that the server finds only once a controller makes a Pod is \`builtin/unusable-pod-template\`.`,
  upstream: 'kubernetes: pkg/apis/core/validation, ValidatePodCreate and ValidatePodTemplateSpec',
  on: podTemplates(),
  check(template, context): void {
    if (template.resource.id.kind === 'Pod') checkPod(template, context);
    else checkTemplate(template, context);
  },
});

export const podRules: readonly Rule[] = [invalidPod, unusablePodTemplate];
