import type { ClusterRule } from '../../kube/cluster-objects.ts';
import { capabilities } from './capabilities.ts';
import { hostNamespaces, hostPorts, hostProbes, hostProcess } from './host.ts';
import { privileged, privilegeEscalation, procMount } from './privileges.ts';
import { appArmor, seccomp } from './profiles.ts';
import { seLinux } from './selinux.ts';
import { sysctls } from './sysctls.ts';
import { runAsNonRoot, runAsUser } from './users.ts';
import { volumeTypes } from './volumes.ts';

/** The Pod Security Standards. */
export const podSecurityControls: readonly ClusterRule[] = [
  hostNamespaces,
  hostPorts,
  hostProbes,
  hostProcess,
  privileged,
  capabilities,
  volumeTypes,
  appArmor,
  seLinux,
  procMount,
  seccomp,
  sysctls,
  privilegeEscalation,
  runAsNonRoot,
  runAsUser,
];
