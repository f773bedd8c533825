import type { ClusterRule } from '../../kube/cluster-objects.ts';
import { allContexts, firstWithout, isExemptInUserNamespace } from './contexts.ts';
import { type Breach, defineControl, forbidden, required } from './control.ts';

const EXEMPTION = 'From v1.35, a Pod with `hostUsers: false` is exempt.';

export const runAsNonRoot: ClusterRule = defineControl({
  id: 'pod-security/run-as-non-root',
  level: 'restricted',
  summary: 'A container that is not kept from running as root.',
  details: `\`securityContext.runAsNonRoot\` must be true for the Pod or for every container, and false for none. ${EXEMPTION}`,
  breaches(spec, standard): Breach[] {
    if (isExemptInUserNamespace(spec, standard)) return [];
    const ofWritten = allContexts(spec).flatMap(({ owner, settings }) => {
      const field = settings.at('runAsNonRoot');
      return field.value === false ? [forbidden(field, `${owner} may run as root`, 'Set runAsNonRoot to true.')] : [];
    });
    const lacking = firstWithout(spec, 'runAsNonRoot');
    if (!lacking) return ofWritten;
    const help = "Set runAsNonRoot to true in the Pod's securityContext, or in that of every container.";
    return [...ofWritten, required(spec.at('securityContext').at('runAsNonRoot'), `${lacking} may run as root`, help)];
  },
});

export const runAsUser: ClusterRule = defineControl({
  id: 'pod-security/run-as-user',
  level: 'restricted',
  since: 23,
  summary: 'A Pod or a container that asks for user 0.',
  details: `From v1.23, \`securityContext.runAsUser\` must not be 0. ${EXEMPTION}`,
  breaches(spec, standard): Breach[] {
    if (isExemptInUserNamespace(spec, standard)) return [];
    return allContexts(spec).flatMap(({ owner, settings }) => {
      const field = settings.at('runAsUser');
      const help = 'Set runAsUser to another user, such as 65532, or remove it.';
      return field.value === 0 ? [forbidden(field, `${owner} runs as user 0`, help)] : [];
    });
  },
});
