import type { PersistentVolumeClaimSpec, TypedLocalObjectReference, Volume } from '../generated/core-v1.ts';
import { roundUpAmounts } from '../resource-list.ts';
import type { DefaultsTable, Draft } from './table.ts';

export const storageDefaults: DefaultsTable = {
  'v1/PersistentVolume'(volume): void {
    volume.spec ??= {};
    const { spec } = volume;
    spec.persistentVolumeReclaimPolicy ||= 'Retain';
    spec.volumeMode ??= 'Filesystem';
    roundUpAmounts(spec.capacity);
    defaultDrivers(spec);
  },
  'v1/PersistentVolumeClaim'(claim): void {
    claim.spec ??= {};
    defaultClaimSpec(claim.spec);
    mirrorDataSource(claim.spec);
  },
  'storage.k8s.io/v1/StorageClass'(storageClass): void {
    storageClass.reclaimPolicy ??= 'Delete';
    storageClass.volumeBindingMode ??= 'Immediate';
  },
  'storage.k8s.io/v1/CSIDriver'(driver): void {
    driver.spec ??= {};
    const { spec } = driver;
    spec.attachRequired ??= true;
    spec.fsGroupPolicy ??= 'ReadWriteOnceWithFSType';
    spec.podInfoOnMount ??= false;
    spec.requiresRepublish ??= false;
    spec.seLinuxMount ??= false;
    spec.storageCapacity ??= false;
    if (!spec.volumeLifecycleModes?.length) spec.volumeLifecycleModes = ['Persistent'];
  },
};

/** What every claim gets, whether it stands alone or in a template. */
export function defaultClaimSpec(spec: Draft<PersistentVolumeClaimSpec>): void {
  spec.volumeMode ??= 'Filesystem';
  roundUpAmounts(spec.resources?.limits);
  roundUpAmounts(spec.resources?.requests);
}

/** Each of the two fields is filled from the other. Alone, a `dataSource` of a kind that it never supported is dropped. */
function mirrorDataSource(spec: Draft<PersistentVolumeClaimSpec>): void {
  const { dataSource, dataSourceRef } = spec;
  if (dataSourceRef) {
    const { namespace, ...local } = dataSourceRef;
    if (!namespace) spec.dataSource ??= local;
  } else if (dataSource && isClaimOrSnapshot(dataSource)) {
    spec.dataSourceRef = { ...dataSource };
  } else {
    delete spec.dataSource;
  }
}

function isClaimOrSnapshot({ apiGroup, kind }: TypedLocalObjectReference): boolean {
  return apiGroup
    ? apiGroup === 'snapshot.storage.k8s.io' && kind === 'VolumeSnapshot'
    : kind === 'PersistentVolumeClaim';
}

/** The sources that a Pod's volume and a PersistentVolume have in common. */
export function defaultDrivers({ azureDisk, hostPath, iscsi, rbd, scaleIO }: Draft<Volume>): void {
  if (azureDisk) {
    azureDisk.cachingMode ??= 'ReadWrite';
    azureDisk.fsType ??= 'ext4';
    azureDisk.kind ??= 'Shared';
    azureDisk.readOnly ??= false;
  }
  if (hostPath) hostPath.type ??= '';
  if (iscsi) iscsi.iscsiInterface ||= 'default';
  if (rbd) {
    rbd.keyring ||= '/etc/ceph/keyring';
    rbd.pool ||= 'rbd';
    rbd.user ||= 'admin';
  }
  if (scaleIO) {
    scaleIO.fsType ||= 'xfs';
    scaleIO.storageMode ||= 'ThinProvisioned';
  }
}
