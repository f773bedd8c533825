import type { PodSecurityContext, PodSpec, SecurityContext } from '../../../kube/generated/core-v1.ts';
import { containersOf } from '../../../kube/pod-templates.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { named, shown } from '../../checks/describe.ts';
import { checkRequiredEnum } from '../../checks/strings.ts';

const LINUX_ONLY = ['appArmorProfile', 'runAsGroup', 'runAsUser', 'seLinuxOptions', 'seccompProfile'] as const;

const LINUX_ONLY_IN_POD: readonly (keyof PodSecurityContext)[] = [
  ...LINUX_ONLY,
  'fsGroup',
  'fsGroupChangePolicy',
  'seLinuxChangePolicy',
  'supplementalGroups',
  'supplementalGroupsPolicy',
];

const LINUX_ONLY_IN_CONTAINER: readonly (keyof SecurityContext)[] = [
  ...LINUX_ONLY,
  'allowPrivilegeEscalation',
  'capabilities',
  'privileged',
  'procMount',
  'readOnlyRootFilesystem',
];

const ALL_OR_NONE =
  "Set it once, in the Pod's securityContext.windowsOptions: it holds for all containers or for none.";

export function checkOperatingSystem(spec: Field<PodSpec>, context: Context): void {
  checkHostProcess(spec, context);
  if (!spec.value?.os) return;
  const os = spec.at('os').at('name');
  checkRequiredEnum(os, ['linux', 'windows'], context);
  const foreign = os.value === 'windows' ? linuxSettings(spec) : windowsSettings(spec);
  for (const field of foreign.filter(({ isSet }) => isSet)) {
    const message = `${field.label} cannot be set in a Pod whose os.name is ${shown(os)}`;
    context.report.forbidden(field, message, `Remove ${field.label}, or correct os.name.`, {
      field: os,
      message: "the Pod's operating system",
    });
  }
}

function linuxSettings(spec: Field<PodSpec>): Field<unknown>[] {
  const security = spec.at('securityContext');
  return [
    spec.at('hostUsers'),
    spec.at('resources'),
    spec.at('shareProcessNamespace'),
    // Of these, the server cannot tell false or an empty list from absence.
    ...[spec.at('hostPID'), spec.at('hostIPC')].filter(({ value }) => value),
    ...[security.at('sysctls')].filter(({ value }) => value?.length),
    ...LINUX_ONLY_IN_POD.map((key) => security.at(key)),
    ...containersOf(spec).flatMap((container) =>
      LINUX_ONLY_IN_CONTAINER.map((key) => container.at('securityContext').at(key)),
    ),
  ];
}

function windowsSettings(spec: Field<PodSpec>): Field<unknown>[] {
  const ofContainers = containersOf(spec).map((container) => container.at('securityContext').at('windowsOptions'));
  return [spec.at('securityContext').at('windowsOptions'), ...ofContainers];
}

/** Either all containers are Windows host processes or none is, and those that are use the node's network. */
function checkHostProcess(spec: Field<PodSpec>, { report }: Context): void {
  const ofPod = spec.at('securityContext').at('windowsOptions').at('hostProcess');
  if (!ofPod.isSet && !containersOf(spec).some(({ value }) => value?.securityContext?.windowsOptions)) return;
  const settings = containersOf(spec).map((container) => {
    const own = container.at('securityContext').at('windowsOptions').at('hostProcess');
    return { container, setting: own.isSet || !ofPod.isSet ? own : ofPod };
  });
  const enabled = settings.find(({ setting }) => setting.value)?.setting;
  const leading = ofPod.isSet ? ofPod : enabled;
  if (!leading) return;

  const odd = settings.filter(({ setting }) => (setting.value ?? false) !== leading.value);
  if (odd.length > 1 && odd.every(({ setting }) => !setting.isSet)) {
    report.invalid(leading, `hostProcess is true here, but not set for ${odd.length} other containers`, ALL_OR_NONE);
    return;
  }
  for (const { container, setting } of odd) {
    const other = ofPod.isSet ? 'the Pod' : 'another container';
    report.invalid(
      setting,
      `hostProcess is ${shown(setting)} for ${named(container.at('name'), 'container')}, but ${shown(leading)} for ${other}`,
      ALL_OR_NONE,
      { field: leading, message: `hostProcess is ${shown(leading)} here` },
    );
  }
  if (odd.length > 0 || !enabled || spec.value?.hostNetwork) return;
  const message = 'a Pod with hostProcess containers needs hostNetwork: true';
  const help = 'Turn hostNetwork on, or hostProcess off.';
  const network = spec.at('hostNetwork');
  report.invalid(network, message, help, { field: enabled, message: 'hostProcess is on' });
}
