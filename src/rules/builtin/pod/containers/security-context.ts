import type { PodSpec, SecurityContext } from '../../../../kube/generated/core-v1.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { checkEnum } from '../../../checks/strings.ts';
import { checkAppArmorProfile, checkSeccompProfile, checkUnixId, checkWindowsOptions } from '../security-profiles.ts';

export function checkSecurityContext(security: Field<SecurityContext>, spec: Field<PodSpec>, context: Context): void {
  if (!security.isSet) return;
  checkUnixId(security.at('runAsUser'), context);
  checkUnixId(security.at('runAsGroup'), context);
  checkProcMount(security.at('procMount'), spec.at('hostUsers'), context);
  checkEscalation(security, context);
  checkSeccompProfile(security.at('seccompProfile'), context);
  checkAppArmorProfile(security.at('appArmorProfile'), context);
  checkWindowsOptions(security.at('windowsOptions'), context);
}

function checkProcMount(procMount: Field<string>, hostUsers: Field<boolean>, context: Context): void {
  checkEnum(procMount, ['Default', 'Unmasked'], context);
  if (procMount.value !== 'Unmasked' || hostUsers.value === false) return;
  context.report.invalid(
    procMount,
    'procMount "Unmasked" needs a Pod with a user namespace of its own',
    "Set hostUsers to false in the Pod's spec, or remove procMount.",
    hostUsers.isSet ? { field: hostUsers, message: "the Pod shares the host's users" } : undefined,
  );
}

function checkEscalation(security: Field<SecurityContext>, { report }: Context): void {
  const escalation = security.at('allowPrivilegeEscalation');
  if (escalation.value !== false) return;
  const related = { field: escalation, message: 'escalation is refused here' };
  const help = 'Remove one of the two.';
  if (security.value?.privileged) {
    const message = 'a privileged container cannot have allowPrivilegeEscalation set to false';
    report.invalid(security.at('privileged'), message, help, related);
  }
  // The server looks for this spelling alone, and lets the usual SYS_ADMIN through.
  const added = security.at('capabilities').at('add').items();
  const admin = added.find(({ value }) => value === 'CAP_SYS_ADMIN');
  if (!admin) return;
  report.invalid(
    admin,
    'a container with CAP_SYS_ADMIN cannot have allowPrivilegeEscalation set to false',
    help,
    related,
  );
}
