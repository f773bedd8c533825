import type { Container, Volume } from '../../../../kube/generated/core-v1.ts';
import { dnsLabel } from '../../../../kube/names.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context, RelatedField } from '../../../../model/rule.ts';
import { nearest } from '../../../../model/spelling.ts';
import { quote } from '../../../../model/wording.ts';
import { named } from '../../../checks/describe.ts';
import { checkRequired } from '../../../checks/strings.ts';
import type { Attachments } from './mounts.ts';

/** Keeps the search for a slip linear in the size of the Pod. */
const MOST_CANDIDATES = 50;

/** A volume that containers can name. */
export interface Supply {
  readonly name: Field<string>;
  readonly isClaim: boolean;
  readonly isEmptyDir?: boolean;
}

/** Each mount, device and file of variables must name one of the `supplies`. */
export function checkReferences(
  attachments: readonly Attachments[],
  supplies: readonly Supply[],
  volumes: Field<readonly Volume[]>,
  context: Context,
): void {
  const byName = new Map(supplies.map((supply) => [supply.name.value, supply]));
  const deviceNames = attachments.flatMap(({ devices }) => devices.map((device) => device.at('name')));
  const fileNames = attachments.flatMap(({ container }) => envFileVolumesOf(container));
  const mountNames = attachments.flatMap(({ mounts }) => mounts.map((mount) => mount.at('name')));
  const names = [...mountNames, ...deviceNames, ...fileNames];
  for (const name of names) checkRequired(name, context, "Name one of the Pod's volumes.");
  // Where two volumes share a name, one of them is likely the missing one, and neither is surely the one meant.
  if (byName.size < supplies.length) return;

  const used = new Set(names.map(({ value }) => value));
  const unused = supplies.map(({ name }) => name).filter(({ value }) => !value || !used.has(value));
  const candidates = unused.slice(0, MOST_CANDIDATES);
  const reported = new Set<string>();
  for (const name of names) {
    if (!name.value || byName.has(name.value) || reported.has(name.value)) continue;
    reported.add(name.value);
    reportMissing(name, candidates, volumes, context);
  }
  for (const name of deviceNames) checkBlockSource(name, byName.get(name.value), context);
  for (const name of fileNames) checkEnvFileSource(name, byName.get(name.value), context);
}

/** The `volumeName` of each `fileKeyRef`. */
export function envFileVolumesOf(container: Field<Container>): Field<string>[] {
  if (!container.value?.env?.some(({ valueFrom }) => valueFrom?.fileKeyRef)) return [];
  const files = container
    .at('env')
    .items()
    .map((variable) => variable.at('valueFrom').at('fileKeyRef'));
  return files.flatMap((file) => (file.isSet ? file.at('volumeName') : []));
}

function reportMissing(
  name: Field<string>,
  unused: readonly Field<string>[],
  volumes: Field<readonly Volume[]>,
  { report }: Context,
): void {
  const meant = nearest(
    name.value ?? '',
    unused.map(({ value = '' }) => value),
  );
  const suspect = unused.find(({ value = '' }) => (meant ? value === meant : dnsLabel.faultOf(value)));
  const related: RelatedField = suspect
    ? { field: suspect, message: 'no container uses this volume' }
    : { field: volumes, message: volumes.isSet ? "the Pod's volumes" : 'the Pod has no volumes' };
  const help = meant ? `Did you mean ${quote(meant)}?` : "Add it to the Pod's volumes, or name one that is there.";
  report.notFound(name, `the Pod has no ${named(name, 'volume')}`, help, related);
}

function checkBlockSource(name: Field<string>, supply: Supply | undefined, { report }: Context): void {
  if (!supply || supply.isClaim) return;
  report.invalid(
    name,
    `${named(name, 'volume')} cannot be a block device`,
    'Use a persistentVolumeClaim or ephemeral volume, or move it to volumeMounts.',
    { field: supply.name, message: 'the volume' },
  );
}

function checkEnvFileSource(name: Field<string>, supply: Supply | undefined, { report }: Context): void {
  if (!supply || supply.isEmptyDir) return;
  const help = 'Name an emptyDir volume, into which an init container writes the file.';
  report.invalid(name, `${named(name, 'volume')} is no emptyDir`, help, { field: supply.name, message: 'the volume' });
}
