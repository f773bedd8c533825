import type { Container, VolumeDevice, VolumeMount } from '../../../../kube/generated/core-v1.ts';
import { relativePath } from '../../../../kube/names.ts';
import { nodePath } from '../../../../kube/storage-names.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { checkAtMostOne } from '../../../checks/choices.ts';
import { named } from '../../../checks/describe.ts';
import { checkUnique } from '../../../checks/lists.ts';
import { checkEnum, checkFormat, checkRequired } from '../../../checks/strings.ts';

/** What one container attaches. */
export interface Attachments {
  readonly container: Field<Container>;
  readonly mounts: readonly Field<VolumeMount>[];
  readonly devices: readonly Field<VolumeDevice>[];
}

/** All that can be said without the Pod's volumes. */
export function checkAttachments({ container, mounts, devices }: Attachments, context: Context): void {
  for (const mount of mounts) {
    checkRequired(mount.at('mountPath'), context, 'Say where the volume appears in the container, as in "/data".');
    checkSubPath(mount, context);
    checkPropagation(mount.at('mountPropagation'), container, context);
    checkRecursiveReadOnly(mount, context);
    for (const option of mount.at('bindMountOptions').items())
      checkEnum(option, ['nodev', 'noexec', 'nosuid'], context);
  }
  const devicePaths = devices.map((device) => device.at('devicePath'));
  for (const path of devicePaths) {
    checkRequired(path, context, 'Say where the device appears in the container, as in "/dev/xvda".');
    checkFormat(path, nodePath, context);
  }
  checkUnique([...mounts.map((mount) => mount.at('mountPath')), ...devicePaths], context);
  checkDeviceNames(devices, mounts, context);
}

function checkSubPath(mount: Field<VolumeMount>, context: Context): void {
  const paths = [mount.at('subPath'), mount.at('subPathExpr')].filter(({ value }) => value);
  checkAtMostOne(paths, context);
  for (const path of paths) checkFormat(path, relativePath, context);
}

function checkPropagation(propagation: Field<string>, container: Field<Container>, context: Context): void {
  checkEnum(propagation, ['None', 'HostToContainer', 'Bidirectional'], context);
  const privileged = container.at('securityContext').at('privileged');
  if (propagation.value !== 'Bidirectional' || privileged.value) return;
  context.report.forbidden(
    propagation,
    `${named(propagation)} needs a privileged container`,
    'Use "HostToContainer", or set securityContext.privileged to true.',
    { field: privileged, message: 'the container is not privileged' },
  );
}

function checkRecursiveReadOnly(mount: Field<VolumeMount>, context: Context): void {
  const recursive = mount.at('recursiveReadOnly');
  checkEnum(recursive, ['Disabled', 'IfPossible', 'Enabled'], context);
  if (recursive.value !== 'IfPossible' && recursive.value !== 'Enabled') return;
  const readOnly = mount.at('readOnly');
  const propagation = mount.at('mountPropagation');
  if (!readOnly.value) {
    context.report.forbidden(recursive, `${named(recursive)} needs a read-only mount`, 'Set readOnly to true.', {
      field: readOnly,
      message: 'the mount is writable',
    });
  } else if (propagation.isSet && propagation.value !== 'None') {
    const message = `${named(recursive)} cannot be used with ${named(propagation)}`;
    context.report.forbidden(recursive, message, 'Remove one of the two.', {
      field: propagation,
      message: 'the propagation',
    });
  }
}

function checkDeviceNames(
  devices: readonly Field<VolumeDevice>[],
  mounts: readonly Field<VolumeMount>[],
  context: Context,
): void {
  const names = devices.map((device) => device.at('name'));
  checkUnique(names, context, 'volume');
  const mounted = new Map(mounts.map((mount) => [mount.value?.name, mount.at('name')]));
  for (const name of names) {
    const mount = name.value ? mounted.get(name.value) : undefined;
    if (!mount) continue;
    context.report.invalid(
      name,
      `${named(name, 'volume')} is both mounted and used as a block device`,
      'List it in volumeMounts or in volumeDevices, not in both.',
      { field: mount, message: 'mounted here' },
    );
  }
}
