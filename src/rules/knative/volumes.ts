import type { RevisionSpec } from '../../kube/ecosystems/knative/kinds.ts';
import type { KeyToPath, Volume, VolumeProjection } from '../../kube/generated/core-v1.ts';
import { dnsLabel } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { checkExactlyOne } from '../checks/choices.ts';
import { checkUnique } from '../checks/lists.ts';
import { checkNotNegativeQuantity } from '../checks/quantities.ts';
import { checkEnum, checkRequired, checkRequiredFormat } from '../checks/strings.ts';

/** The sources that are off as shipped, each with the feature flag that turns it on. */
export const FLAGGED_SOURCES = [
  ['persistentVolumeClaim', 'persistent-volume-claim'],
  ['hostPath', 'volumes-hostpath'],
  ['csi', 'volumes-csi'],
  ['ephemeral', 'volumes-ephemeral'],
  ['image', 'volumes-image'],
] as const;

const SOURCES = ['configMap', 'secret', 'projected', 'emptyDir', ...FLAGGED_SOURCES.map(([key]) => key)] as const;

export function checkVolumes(spec: Field<RevisionSpec>, context: Context): void {
  const volumes = spec.at('volumes').items();
  for (const volume of volumes) checkVolume(volume, context);
  checkUnique(
    volumes.map((volume) => volume.at('name')),
    context,
    'the volume name',
  );
}

function checkVolume(volume: Field<Volume>, context: Context): void {
  checkRequiredFormat(volume.at('name'), dnsLabel, context);
  checkExactlyOne(volume, SOURCES, context);
  checkItems(volume.at('configMap').at('items'), context);
  checkItems(volume.at('secret').at('items'), context);
  for (const source of volume.at('projected').at('sources').items()) checkProjection(source, context);
  checkEnum(volume.at('emptyDir').at('medium'), ['', 'Memory'], context);
  checkNotNegativeQuantity(volume.at('emptyDir').at('sizeLimit'), context);
  const image = volume.at('image');
  if (image.isSet) checkRequired(image.at('reference'), context);
  checkEnum(image.at('pullPolicy'), ['', 'Always', 'IfNotPresent', 'Never'], context);
}

function checkProjection(source: Field<VolumeProjection>, context: Context): void {
  checkExactlyOne(source, ['configMap', 'secret', 'serviceAccountToken', 'downwardAPI'], context);
  for (const object of [source.at('configMap'), source.at('secret')]) {
    if (object.isSet) checkRequired(object.at('name'), context);
    checkItems(object.at('items'), context);
  }
  const token = source.at('serviceAccountToken');
  if (token.isSet) checkRequired(token.at('path'), context);
  for (const file of source.at('downwardAPI').at('items').items()) {
    checkExactlyOne(file, ['fieldRef', 'resourceFieldRef'], context);
    checkRequired(file.at('path'), context);
  }
}

function checkItems(items: Field<readonly KeyToPath[]>, context: Context): void {
  for (const item of items.items()) {
    checkRequired(item.at('key'), context);
    checkRequired(item.at('path'), context);
  }
}
