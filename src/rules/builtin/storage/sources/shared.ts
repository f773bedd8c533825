import type {
  AzureDiskVolumeSource,
  FlexVolumeSource,
  FlockerVolumeSource,
  NFSVolumeSource,
  PersistentVolumeSpec,
  QuobyteVolumeSource,
  StorageOSVolumeSource,
  Volume,
} from '../../../../kube/generated/core-v1.ts';
import { dnsLabel } from '../../../../kube/names.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { quote } from '../../../../model/wording.ts';
import { checkAtMostOne } from '../../../checks/choices.ts';
import { named, shown } from '../../../checks/describe.ts';
import { checkRange } from '../../../checks/numbers.ts';
import { checkByteLength, checkEnum, checkOptionalFormat, checkRequiredFormat } from '../../../checks/strings.ts';
import { checkFibreChannel, checkIscsi } from './block.ts';
import { checkFilled, needs, type SourceTable } from './table.ts';

type SharedSources = Pick<Volume, Exclude<keyof Volume & keyof PersistentVolumeSpec, 'csi'>>;

const HIGHEST_PARTITION = 255;
const TENANT_BYTE_LIMIT = 64;
const HOST_AND_PORT = /^(\[[^[\]]*\]|[^:[\]]*):[^:[\]]*$/;
const RESERVED_OPTION = /^([^/]*\.)?(kubernetes|k8s)\.io(\/|$)/i;

/** The storage systems that a Pod and a PersistentVolume can both name, with what holds for either. */
export const SHARED_SOURCES: SourceTable<SharedSources> = {
  gcePersistentDisk(source, context): void {
    checkFilled(source, ['pdName'], context);
    checkRange(source.at('partition'), 0, HIGHEST_PARTITION, context);
  },
  awsElasticBlockStore(source, context): void {
    checkFilled(source, ['volumeID'], context);
    checkRange(source.at('partition'), 0, HIGHEST_PARTITION, context);
  },
  nfs: checkNfs,
  iscsi: checkIscsi,
  glusterfs: needs('endpoints', 'path'),
  flocker: checkFlocker,
  rbd: needs('monitors', 'image'),
  cinder(source, context): void {
    checkFilled(source, ['volumeID'], context);
    checkFilled(source.at('secretRef'), ['name'], context);
  },
  cephfs: needs('monitors'),
  quobyte: checkQuobyte,
  fc: checkFibreChannel,
  flexVolume: checkFlex,
  azureFile: needs('secretName', 'shareName'),
  vsphereVolume: needs('volumePath'),
  photonPersistentDisk: needs('pdID'),
  portworxVolume: needs('volumeID'),
  azureDisk: checkAzureDisk,
  storageos: checkStorageOs,
  scaleIO: needs('gateway', 'system', 'volumeName'),
};

function checkNfs(source: Field<NFSVolumeSource>, context: Context): void {
  checkFilled(source, ['server', 'path'], context);
  const path = source.at('path');
  if (path.value && !path.value.startsWith('/')) {
    context.report.invalid(path, `${named(path)} is not absolute`, 'Start the exported path with "/".');
  }
}

function checkFlocker(source: Field<FlockerVolumeSource>, context: Context): void {
  const name = source.at('datasetName');
  const given = [name, source.at('datasetUUID')].filter(({ value }) => value);
  if (given.length === 0) {
    context.report.required(source, 'flocker needs datasetName or datasetUUID', 'Set exactly one of them.');
  }
  if (name.value?.includes('/')) context.report.invalid(name, `${named(name)} contains "/"`, 'Remove the "/".');
  checkAtMostOne(given, context);
}

function checkQuobyte(source: Field<QuobyteVolumeSource>, context: Context): void {
  checkFilled(source, ['registry', 'volume'], context);
  checkByteLength(source.at('tenant'), TENANT_BYTE_LIMIT, context);
  const registry = source.at('registry');
  if (registry.value?.split(',').some((address) => !HOST_AND_PORT.test(address))) {
    const help = 'Write "host:port", with commas between several.';
    context.report.invalid(registry, `${named(registry)} is not a list of hosts with their ports`, help);
  }
}

function checkFlex(source: Field<FlexVolumeSource>, context: Context): void {
  checkFilled(source, ['driver'], context);
  for (const option of source.at('options').entries()) {
    if (!RESERVED_OPTION.test(option.key)) continue;
    const help = 'Use a key outside kubernetes.io and k8s.io.';
    context.report.invalid(option.asKey(), `option ${quote(option.key)} is in a reserved domain`, help);
  }
}

function checkAzureDisk(source: Field<AzureDiskVolumeSource>, context: Context): void {
  const kind = source.at('kind');
  const uri = source.at('diskURI');
  checkFilled(source, ['diskName', 'diskURI'], context);
  checkEnum(source.at('cachingMode'), ['None', 'ReadOnly', 'ReadWrite'], context);
  checkEnum(kind, ['Shared', 'Dedicated', 'Managed'], context);

  const start = kind.value === 'Managed' ? '/subscriptions/' : 'https://';
  if (!uri.value || uri.value.startsWith(start)) return;
  context.report.invalid(
    uri,
    `${named(uri)} does not start with ${quote(start)}`,
    'Use a resource ID ("/subscriptions/…") with kind "Managed", and the URL of a blob with any other kind.',
    { field: kind, message: kind.isWritten ? `the kind is ${shown(kind)}` : 'no kind is set' },
  );
}

function checkStorageOs(source: Field<StorageOSVolumeSource>, context: Context): void {
  checkRequiredFormat(source.at('volumeName'), dnsLabel, context);
  checkOptionalFormat(source.at('volumeNamespace'), dnsLabel, context);
  checkFilled(source.at('secretRef'), ['name'], context);
}
