import type { PodSecurityContext, PodSpec } from '../../../kube/generated/core-v1.ts';
import { type Format, wordFault } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { named } from '../../checks/describe.ts';
import { checkGated } from '../../checks/gates.ts';
import { checkUnique } from '../../checks/lists.ts';
import { checkEnum, checkRequiredFormat } from '../../checks/strings.ts';
import { checkAppArmorProfile, checkSeccompProfile, checkUnixId, checkWindowsOptions } from './security-profiles.ts';

const sysctlName: Format = {
  help: 'Use a name such as "net.core.somaxconn": at most 253 lower-case letters, digits, "-" and "_", in parts joined by "." or "/".',
  faultOf(text): string | undefined {
    const badJoint = /[./][./_-]|[_-][./]/.exec(text)?.[0];
    const alphabet = { longest: 253, outside: /[^a-z0-9_./-]/u, first: /[a-z0-9]/, last: /[a-z0-9]/ };
    return wordFault(text, alphabet) ?? (badJoint && `contains ${quote(badJoint)}`);
  },
};

/** The sysctls that would change the node itself if the Pod shared that namespace with it. */
const NAMESPACED_SYSCTLS = [
  ['hostNetwork', /^net[./]/],
  ['hostIPC', /^fs([./])mqueue\1|^kernel[./](sem|shm(all|max|mni|_rmid_forced)?|msg(max|mnb|mni)?)$/],
] as const;

export function checkPodSecurityContext(spec: Field<PodSpec>, context: Context): void {
  const security = spec.at('securityContext');
  const groups = security.at('supplementalGroups').items();
  for (const id of [security.at('runAsUser'), security.at('runAsGroup'), security.at('fsGroup'), ...groups]) {
    checkUnixId(id, context);
  }
  checkEnum(security.at('fsGroupChangePolicy'), ['Always', 'OnRootMismatch'], context);
  checkEnum(security.at('supplementalGroupsPolicy'), ['Merge', 'Strict'], context);
  checkSeLinuxChangePolicy(security, context);
  checkSeccompProfile(security.at('seccompProfile'), context);
  checkAppArmorProfile(security.at('appArmorProfile'), context);
  checkWindowsOptions(security.at('windowsOptions'), context);
  if (security.value?.sysctls) checkSysctls(spec, context);
}

function checkSeLinuxChangePolicy(security: Field<PodSecurityContext>, context: Context): void {
  const policy = security.at('seLinuxChangePolicy');
  checkEnum(policy, ['Recursive', 'MountOption'], context);
  if (policy.value === 'MountOption') checkGated(policy, 'SELinuxMount', 'Use "Recursive"', context);
}

function checkSysctls(spec: Field<PodSpec>, context: Context): void {
  const names = spec
    .at('securityContext')
    .at('sysctls')
    .items()
    .map((sysctl) => sysctl.at('name'));
  for (const name of names) checkRequiredFormat(name, sysctlName, context, 'sysctl');
  checkUnique(names, context, 'sysctl');
  for (const [key, pattern] of NAMESPACED_SYSCTLS) {
    const shared = spec.at(key);
    if (!shared.value) continue;
    for (const name of names.filter(({ value = '' }) => pattern.test(value))) {
      context.report.forbidden(
        name,
        `${named(name, 'sysctl')} cannot be set with ${key}, since it would change the node`,
        `Remove the sysctl, or turn ${key} off.`,
        { field: shared, message: `${key} is on` },
      );
    }
  }
}
