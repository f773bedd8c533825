import type { Rule } from '../../model/rule.ts';
import { admissionRules } from './admission/index.ts';
import { batchRules } from './batch/index.ts';
import { clusterRules } from './cluster/index.ts';
import { configRules } from './config/index.ts';
import { crdRules } from './crd/index.ts';
import { deviceRules } from './devices/index.ts';
import { invalidEvent } from './event.ts';
import { expressionRules } from './expressions/index.ts';
import { flowControlRules } from './flow-control/index.ts';
import { invalidAnnotation, invalidLabel } from './metadata/labels.ts';
import { invalidMetadata } from './metadata/lifecycle.ts';
import { invalidName } from './metadata/name.ts';
import { networkRules } from './network/index.ts';
import { podRules } from './pod/index.ts';
import { quotaRules } from './quota/index.ts';
import { rbacRules } from './rbac/index.ts';
import { scalingRules } from './scaling/index.ts';
import { schedulingRules } from './scheduling/index.ts';
import { storageRules } from './storage/index.ts';
import { warningRules } from './warnings/index.ts';
import { workloadRules } from './workloads/index.ts';

export const builtinRules: readonly Rule[] = [
  invalidName,
  invalidLabel,
  invalidAnnotation,
  invalidMetadata,
  invalidEvent,
  // Before the Pod's rules, since a workload knows better which restartPolicy to ask for.
  ...workloadRules,
  ...batchRules,
  ...podRules,
  ...admissionRules,
  ...quotaRules,
  ...schedulingRules,
  ...storageRules,
  ...networkRules,
  ...clusterRules,
  ...flowControlRules,
  ...deviceRules,
  ...crdRules,
  ...expressionRules,
  ...scalingRules,
  ...configRules,
  ...rbacRules,
  ...warningRules,
];
