import type { Field } from '../../model/field.ts';
import { ownValue } from '../../model/json.ts';
import { kindKey } from '../../model/resource.ts';
import { admissionDefaults } from './admission.ts';
import { batchDefaults } from './batch.ts';
import { clusterDefaults } from './cluster.ts';
import { configDefaults } from './config.ts';
import { crdDefaults } from './crd.ts';
import { deviceDefaults } from './devices.ts';
import { flowControlDefaults } from './flow-control.ts';
import { networkDefaults } from './network.ts';
import { podDefaults } from './pod.ts';
import { quotaDefaults } from './quota.ts';
import { rbacDefaults } from './rbac.ts';
import { scalingDefaults } from './scaling.ts';
import { schedulingDefaults } from './scheduling.ts';
import { storageDefaults } from './storage.ts';
import type { DefaultsTable } from './table.ts';
import { workloadDefaults } from './workloads.ts';

const DEFAULTS: DefaultsTable = {
  ...admissionDefaults,
  ...clusterDefaults,
  ...deviceDefaults,
  ...flowControlDefaults,
  ...networkDefaults,
  ...podDefaults,
  ...quotaDefaults,
  ...schedulingDefaults,
  ...storageDefaults,
  ...crdDefaults,
  ...workloadDefaults,
  ...batchDefaults,
  ...scalingDefaults,
  ...configDefaults,
  ...rbacDefaults,
};

/** Changes a decoded copy into the object that the server would validate. */
export function applyDefaults(object: Field<unknown>, minor: number): void {
  const defaulter = ownValue(DEFAULTS, kindKey(object.resource.id));
  defaulter?.(object.value as never, minor);
}
