import type { ClusterRule } from '../../kube/cluster-objects.ts';
import { listOf, quote } from '../../model/wording.ts';
import { shown } from '../checks/describe.ts';
import { allContexts } from './contexts.ts';
import { type Breach, defineControl, forbidden } from './control.ts';

const TYPES = ['container_t', 'container_init_t', 'container_kvm_t'];
const ENGINE_TYPE_SINCE = 31;

export const seLinux: ClusterRule = defineControl({
  id: 'pod-security/selinux',
  level: 'baseline',
  summary: 'An SELinux user, role or type that could lead out of the container.',
  details: `In \`seLinuxOptions\`, \`user\` and \`role\` must be unset. \`type\` may be \`container_t\`, \`container_init_t\`,
\`container_kvm_t\` or, from v1.31, \`container_engine_t\`.`,
  breaches(spec, { version }): Breach[] {
    const types = version >= ENGINE_TYPE_SINCE ? [...TYPES, 'container_engine_t'] : TYPES;
    return allContexts(spec).flatMap(({ owner, settings }) =>
      (['user', 'role', 'type'] as const).flatMap((key) => {
        const field = settings.at('seLinuxOptions').at(key);
        if (!field.value || (key === 'type' && types.includes(field.value))) return [];
        const help = key === 'type' ? `Remove type, or use ${listOf(types.map(quote), 'or')}.` : `Remove ${key}.`;
        return [forbidden(field, `${owner} sets the SELinux ${key} ${shown(field)}`, help)];
      }),
    );
  },
});
