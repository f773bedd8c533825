import type { ClusterRule } from '../../kube/cluster-objects.ts';
import { hasReached } from '../../kube/server.ts';
import { listOf } from '../../model/wording.ts';
import { shown } from '../checks/describe.ts';
import { type Breach, defineControl, forbidden } from './control.ts';

/** With the version that first allows each. */
const SAFE_SYSCTLS: ReadonlyMap<string, number> = new Map([
  ['kernel.shm_rmid_forced', 0],
  ['net.ipv4.ip_local_port_range', 0],
  ['net.ipv4.ip_local_reserved_ports', 27],
  ['net.ipv4.ip_unprivileged_port_start', 0],
  ['net.ipv4.ping_group_range', 0],
  ['net.ipv4.tcp_fin_timeout', 29],
  ['net.ipv4.tcp_keepalive_intvl', 29],
  ['net.ipv4.tcp_keepalive_probes', 29],
  ['net.ipv4.tcp_keepalive_time', 29],
  ['net.ipv4.tcp_notsent_lowat', 37],
  ['net.ipv4.tcp_rmem', 32],
  ['net.ipv4.tcp_slow_start_after_idle', 37],
  ['net.ipv4.tcp_syncookies', 0],
  ['net.ipv4.tcp_wmem', 32],
]);

const LISTED = [...SAFE_SYSCTLS].map(([name, since]) => `- \`${name}\`${since > 0 ? `, from v1.${since}` : ''}`);

export const sysctls: ClusterRule = defineControl({
  id: 'pod-security/sysctls',
  level: 'baseline',
  summary: 'A sysctl that could affect other Pods on the node.',
  details: `Only these may be set, and only with dots in their names:\n\n${LISTED.join('\n')}`,
  breaches(spec, { version }): Breach[] {
    const names = spec
      .at('securityContext')
      .at('sysctls')
      .items()
      .map((sysctl) => sysctl.at('name'));
    return names.flatMap((name) => {
      const since = SAFE_SYSCTLS.get(name.value ?? '');
      if (!name.value || (since !== undefined && hasReached(version, since))) return [];
      const help =
        since === undefined
          ? `Remove it. Only ${listOf(safeIn(version), 'and')} may be set.`
          : `Remove it. It is allowed from v1.${since} of the standards, and v1.${version} applies here.`;
      return [forbidden(name, `the Pod sets the sysctl ${shown(name)}`, help)];
    });
  },
});

function safeIn(version: number): string[] {
  return [...SAFE_SYSCTLS].flatMap(([name, since]) => (since <= version ? [name] : []));
}
