import type { PodTemplateSpec, Service } from '../../../kube/generated/core-v1.ts';
import { hasNodePorts } from '../../../kube/service.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { kind, podTemplates } from '../../selectors.ts';

// What a cluster refuses as it comes, and accepts if it was set up for it.

const FIRST_NODE_PORT = 30_000;
const LAST_NODE_PORT = 32_767;

export const unusualNodePort: Rule<Service> = defineRule({
  id: 'builtin/unusual-node-port',
  severity: 'warning',
  summary: 'A node port outside the default range, 30000 to 32767.',
  details: `The server refuses a \`nodePort\` or \`healthCheckNodePort\` outside its \`--service-node-port-range\`, which no manifest
shows. Turn this rule off for a cluster that has another range.`,
  upstream: 'kubernetes: pkg/registry/core/service/portallocator',
  on: kind('v1/Service'),
  check(service, { report }): void {
    const spec = service.at('spec');
    if (!hasNodePorts(spec.value)) return;
    const ports = spec.at('ports').items();
    for (const port of [...ports.map((item) => item.at('nodePort')), spec.at('healthCheckNodePort')]) {
      if (!port.value || (port.value >= FIRST_NODE_PORT && port.value <= LAST_NODE_PORT)) continue;
      report.invalid(
        port,
        `${named(port)} is outside ${FIRST_NODE_PORT} to ${LAST_NODE_PORT}, the range that a cluster allows by default`,
        'Use a port in that range, or remove it and let the server choose one.',
      );
    }
  },
});

export const priorityWithoutClass: Rule<PodTemplateSpec> = defineRule({
  id: 'builtin/priority-without-class',
  severity: 'warning',
  summary: 'A Pod sets its own priority or preemption policy, and names no PriorityClass.',
  details: `The Priority admission plugin fills in \`priority\` and \`preemptionPolicy\` from the Pod's class, and refuses a Pod that
has other values. Without a class they are 0 and \`PreemptLowerPriority\`, unless the cluster has a \`globalDefault\` class. A
workload with such a template is accepted, and its Pods are refused.`,
  upstream: 'kubernetes: plugin/pkg/admission/priority',
  on: podTemplates(),
  check(template, { report }): void {
    const spec = template.at('spec');
    if (spec.value?.priorityClassName) return;
    const policy = spec.at('preemptionPolicy');
    const field = spec.value?.priority ? spec.at('priority') : policy.value === 'Never' ? policy : undefined;
    if (!field) return;
    report.forbidden(
      field,
      `a Pod with ${named(field)} and no priorityClassName is refused, unless the cluster's default class has the same`,
      'Set this in a PriorityClass, and name that in priorityClassName.',
    );
  },
});
