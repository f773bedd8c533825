import type { CSIPersistentVolumeSource, PersistentVolumeSpec } from '../../../../kube/generated/core-v1.ts';
import { dnsLabel, dnsSubdomain } from '../../../../kube/names.ts';
import { csiDriverName } from '../../../../kube/storage-names.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { checkFormat, checkRequired, checkRequiredFormat } from '../../../checks/strings.ts';
import { checkIscsiInterface } from './block.ts';
import { checkHostPath, checkNodePath } from './node.ts';
import { SHARED_SOURCES } from './shared.ts';
import { checkFilled, checkSource, type SourceTable } from './table.ts';

/** The server does not look at `nodeStageSecretRef`. */
const CSI_SECRETS = [
  'controllerPublishSecretRef',
  'controllerExpandSecretRef',
  'nodePublishSecretRef',
  'nodeExpandSecretRef',
] as const;

const SOURCES: SourceTable<PersistentVolumeSpec> = {
  hostPath: checkHostPath,
  ...SHARED_SOURCES,
  local: (source, context) => checkNodePath(source.at('path'), context),
  csi: checkCsi,
};

/** The server overlooks a `flexVolume` as a second source beside one of these. */
const ACCEPTED_BESIDE_FLEX = [
  'awsElasticBlockStore',
  'cephfs',
  'cinder',
  'fc',
  'flocker',
  'gcePersistentDisk',
  'glusterfs',
  'hostPath',
  'iscsi',
  'nfs',
  'quobyte',
  'rbd',
] as const;

/** The source of a PersistentVolume of the given name. */
export function checkPersistentSource(spec: Field<PersistentVolumeSpec>, name: Field<string>, context: Context): void {
  if (spec.value?.flexVolume && ACCEPTED_BESIDE_FLEX.some((key) => spec.at(key).isSet)) {
    const { flexVolume, ...others } = SOURCES;
    flexVolume?.(spec.at('flexVolume'), context);
    checkSource(spec, others, context);
  } else if (!checkSource(spec, SOURCES, context)) {
    const help = 'Say where the data is, with one of csi, nfs, local, hostPath or another source.';
    context.report.required(spec, 'the volume has no source', help);
  }
  checkIscsiInterface(spec.at('iscsi'), name, context);
  checkReferences(spec, context);
}

/** A PersistentVolume has no namespace, so its references say more than a Pod's do. */
function checkReferences(spec: Field<PersistentVolumeSpec>, context: Context): void {
  checkFilled(spec.at('iscsi').at('secretRef'), ['name'], context);
  checkFilled(spec.at('cinder').at('secretRef'), ['namespace'], context);
  checkFilled(spec.at('storageos').at('secretRef'), ['namespace'], context);
  checkFormat(spec.at('glusterfs').at('endpointsNamespace'), dnsLabel, context);
  const namespace = spec.at('azureFile').at('secretNamespace');
  if (namespace.isSet) checkRequired(namespace, context, "Name the Secret's namespace, or remove the field.");
}

function checkCsi(source: Field<CSIPersistentVolumeSource>, context: Context): void {
  checkRequiredFormat(source.at('driver'), csiDriverName, context);
  checkRequired(source.at('volumeHandle'), context, 'Set it to the ID by which the driver knows the volume.');
  for (const secret of CSI_SECRETS.map((key) => source.at(key)).filter(({ isSet }) => isSet)) {
    checkRequiredFormat(secret.at('name'), dnsSubdomain, context);
    checkRequiredFormat(secret.at('namespace'), dnsLabel, context);
  }
}
