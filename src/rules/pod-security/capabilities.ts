import type { ClusterRule } from '../../kube/cluster-objects.ts';
import { listOf } from '../../model/wording.ts';
import { shown } from '../checks/describe.ts';
import { containerContexts, isExemptAsWindows } from './contexts.ts';
import { type Breach, defineControl, forbidden, required } from './control.ts';

const RESTRICTED_SINCE = 22;
const RESTRICTED = ['NET_BIND_SERVICE'];
const BASELINE = [
  'AUDIT_WRITE',
  'CHOWN',
  'DAC_OVERRIDE',
  'FOWNER',
  'FSETID',
  'KILL',
  'MKNOD',
  'NET_BIND_SERVICE',
  'SETFCAP',
  'SETGID',
  'SETPCAP',
  'SETUID',
  'SYS_CHROOT',
];

export const capabilities: ClusterRule = defineControl({
  id: 'pod-security/capabilities',
  level: 'baseline',
  summary: 'A container with Linux capabilities that its level does not allow.',
  details: `At the baseline level, a container may add only ${listOf(
    BASELINE.map((name) => `\`${name}\``),
    'and',
  )}.

At the restricted level, from v1.22, it must drop \`ALL\`, in capitals, and may add only \`NET_BIND_SERVICE\`. From v1.25, Windows
Pods are exempt from that.`,
  breaches(spec, standard): Breach[] {
    if (isExemptAsWindows(spec, standard)) return [];
    const isRestricted = standard.level === 'restricted' && standard.version >= RESTRICTED_SINCE;
    const allowed = isRestricted ? RESTRICTED : BASELINE;
    return containerContexts(spec).flatMap(({ owner, settings }) => {
      const ofAdded = settings
        .at('capabilities')
        .at('add')
        .items()
        .filter(({ value }) => value !== undefined && !allowed.includes(value))
        .map((added) =>
          forbidden(
            added,
            `${owner} adds the capability ${shown(added)}`,
            `Remove it. Only ${listOf(allowed, 'and')} may be added.`,
          ),
        );
      const dropped = settings.at('capabilities').at('drop');
      if (!isRestricted || dropped.value?.includes('ALL')) return ofAdded;
      const help = 'Set capabilities.drop to ["ALL"], in capitals, in the container\'s securityContext.';
      return [...ofAdded, required(dropped, `${owner} does not drop "ALL" capabilities`, help)];
    });
  },
});
