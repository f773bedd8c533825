import type {
  AppArmorProfile,
  SeccompProfile,
  WindowsSecurityContextOptions,
} from '../../../kube/generated/core-v1.ts';
import { dnsSubdomain, relativePath, trimmedText } from '../../../kube/names.ts';
import { APP_ARMOR_NAME_BYTE_LIMIT } from '../../../kube/pod-annotations.ts';
import { windowsUserName } from '../../../kube/windows-user.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkRange } from '../../checks/numbers.ts';
import { checkByteLength, checkFormat, checkRequired, checkRequiredEnum } from '../../checks/strings.ts';

// Each check passes over a field that is not set.

const PROFILE_TYPES = ['RuntimeDefault', 'Localhost', 'Unconfined'];
const CREDENTIAL_SPEC_BYTE_LIMIT = 64 * 1024;

export function checkUnixId(id: Field<number>, context: Context): void {
  checkRange(id, 0, 2 ** 31 - 1, context);
}

export function checkSeccompProfile(profile: Field<SeccompProfile>, context: Context): void {
  checkProfileType(profile, context);
  if (profile.value?.type === 'Localhost') checkFormat(profile.at('localhostProfile'), relativePath, context);
}

export function checkAppArmorProfile(profile: Field<AppArmorProfile>, context: Context): void {
  checkProfileType(profile, context);
  const name = profile.at('localhostProfile');
  if (profile.value?.type !== 'Localhost' || !name.isSet) return;
  checkRequired(name, context, 'Name a profile that is loaded on the node.');
  checkFormat(name, trimmedText, context);
  checkByteLength(name, APP_ARMOR_NAME_BYTE_LIMIT, context);
}

function checkProfileType(profile: Field<SeccompProfile | AppArmorProfile>, context: Context): void {
  if (!profile.isSet) return;
  const type = profile.at('type');
  const local = profile.at('localhostProfile');
  const related = { field: type, message: 'the type' };
  checkRequiredEnum(type, PROFILE_TYPES, context);
  if (type.value === 'Localhost' && !local.isSet) {
    const help = 'Name a profile on the node, or use the type "RuntimeDefault".';
    context.report.required(local, `${named(type)} needs a localhostProfile`, help, related);
  } else if (type.value !== 'Localhost' && local.isSet) {
    const help = 'Remove it, or use the type "Localhost".';
    context.report.forbidden(local, `${named(type)} takes no localhostProfile`, help, related);
  }
}

export function checkWindowsOptions(options: Field<WindowsSecurityContextOptions>, context: Context): void {
  checkFormat(options.at('gmsaCredentialSpecName'), dnsSubdomain, context);
  checkFormat(options.at('runAsUserName'), windowsUserName, context);
  const credentials = options.at('gmsaCredentialSpec');
  if (!credentials.isSet) return;
  checkRequired(credentials, context, 'Fill it in, or remove it.');
  checkByteLength(credentials, CREDENTIAL_SPEC_BYTE_LIMIT, context);
}
