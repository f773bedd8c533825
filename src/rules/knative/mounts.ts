import type { RevisionSpec } from '../../kube/ecosystems/knative/kinds.ts';
import type { Container, Volume, VolumeMount } from '../../kube/generated/core-v1.ts';
import { containersOf } from '../../kube/pod-templates.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { named } from '../checks/describe.ts';
import { checkUnique } from '../checks/lists.ts';
import { checkEnum, checkRequired } from '../checks/strings.ts';

const RESERVED_PATHS: readonly string[] = ['/', '/dev', '/dev/log'];

type Volumes = ReadonlyMap<string | undefined, Volume>;

export function volumesByName(spec: Field<RevisionSpec>): Volumes {
  return new Map(spec.value?.volumes?.map((volume) => [volume.name, volume]));
}

/** Knative makes a mount of any other volume read-only, except in an init container. */
export function isWritable(volume: Volume | undefined): boolean {
  return Boolean(volume?.emptyDir ?? volume?.persistentVolumeClaim ?? volume?.ephemeral);
}

export function checkMounts(spec: Field<RevisionSpec>, context: Context): void {
  const volumes = volumesByName(spec);
  for (const container of spec.at('containers').items()) checkContainerMounts(container, volumes, false, context);
  for (const container of spec.at('initContainers').items()) checkContainerMounts(container, volumes, true, context);

  const mounts = containersOf(spec).flatMap((container) => container.value?.volumeMounts ?? []);
  const mounted = new Set(mounts.map(({ name }) => name));
  // A misspelt name is one fault, and is reported at the mount.
  if (mounts.some(({ name }) => !volumes.has(name))) return;
  for (const volume of spec.at('volumes').items()) {
    const name = volume.at('name');
    if (!name.value || mounted.has(name.value)) continue;
    context.report.invalid(name, `no container mounts ${named(name, 'the volume')}`, 'Mount it, or remove it.');
  }
}

function checkContainerMounts(container: Field<Container>, volumes: Volumes, isInit: boolean, context: Context): void {
  const mounts = container.at('volumeMounts').items();
  for (const mount of mounts) {
    checkVolumeOf(mount, volumes, isInit, context);
    checkEnum(mount.at('mountPropagation'), ['None', 'HostToContainer'], context);
  }
  const paths = mounts.flatMap((mount) => usablePath(mount.at('mountPath'), context) ?? []);
  checkUnique(paths, context);
}

function checkVolumeOf(mount: Field<VolumeMount>, volumes: Volumes, isInit: boolean, context: Context): void {
  const name = mount.at('name');
  if (!checkRequired(name, context)) return;
  const volume = volumes.get(name.value);
  if (!volume) {
    context.report.notFound(name, `there is no ${named(name, 'volume')}`, 'Add it to volumes, or correct the name.');
  } else if (!mount.value?.readOnly && (volume.persistentVolumeClaim?.readOnly || (isInit && !isWritable(volume)))) {
    const message = `${named(name, 'the volume')} can only be mounted read-only`;
    context.report.invalid(mount.at('readOnly'), message, 'Set readOnly to true.');
  }
}

/** The path without `.`, `..` and spare slashes, unless it is refused. */
function usablePath(path: Field<string>, context: Context): Field<string> | undefined {
  if (!checkRequired(path, context)) return undefined;
  if (!path.value?.startsWith('/')) {
    context.report.invalid(path, `${named(path)} is not absolute`, 'Start it with "/".');
    return undefined;
  }
  const segments: string[] = [];
  for (const segment of path.value.split('/')) {
    if (segment === '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  const normal = `/${segments.join('/')}`;
  if (!RESERVED_PATHS.includes(normal)) return path.with(normal);
  context.report.forbidden(path, `${named(path)} is reserved by Knative`, 'Mount the volume elsewhere.');
  return undefined;
}
