import type { ClusterRule } from '../../kube/cluster-objects.ts';
import { shown } from '../checks/describe.ts';
import { containerContexts, isExemptAsWindows, isExemptInUserNamespace } from './contexts.ts';
import { type Breach, defineControl, forbidden, required } from './control.ts';

export const privileged: ClusterRule = defineControl({
  id: 'pod-security/privileged',
  level: 'baseline',
  summary: 'A privileged container.',
  details: '`securityContext.privileged` must be unset or false.',
  breaches: (spec) =>
    containerContexts(spec).flatMap(({ owner, settings }) => {
      const field = settings.at('privileged');
      return field.value ? [forbidden(field, `${owner} is privileged`, 'Remove privileged, or set it to false.')] : [];
    }),
});

export const privilegeEscalation: ClusterRule = defineControl({
  id: 'pod-security/privilege-escalation',
  level: 'restricted',
  since: 8,
  summary: 'A container that may gain privileges.',
  details:
    'Each container must set `securityContext.allowPrivilegeEscalation` to false. From v1.25, Windows Pods are exempt.',
  breaches(spec, standard): Breach[] {
    if (isExemptAsWindows(spec, standard)) return [];
    const help = "Set allowPrivilegeEscalation to false in the container's securityContext.";
    return containerContexts(spec).flatMap(({ owner, settings }) => {
      const field = settings.at('allowPrivilegeEscalation');
      if (field.value === false) return [];
      return [(field.isSet ? forbidden : required)(field, `${owner} allows privilege escalation`, help)];
    });
  },
});

export const procMount: ClusterRule = defineControl({
  id: 'pod-security/proc-mount',
  level: 'baseline',
  summary: 'A container that unmasks `/proc`.',
  details: `\`securityContext.procMount\` must be unset or \`Default\`. From v1.35, the baseline level allows any value in a Pod with
\`hostUsers: false\`.`,
  breaches(spec, standard): Breach[] {
    if (standard.level === 'baseline' && isExemptInUserNamespace(spec, standard)) return [];
    return containerContexts(spec).flatMap(({ owner, settings }) => {
      const field = settings.at('procMount');
      if (!field.isSet || field.value === 'Default') return [];
      return [
        forbidden(field, `${owner} has the procMount ${shown(field)}`, 'Remove procMount, or set it to "Default".'),
      ];
    });
  },
});
