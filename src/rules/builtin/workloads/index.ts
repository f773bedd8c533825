import type { Rule } from '../../../model/rule.ts';
import { unusableClaimTemplate } from './claim-templates.ts';
import { invalidControllerRevision } from './controller-revision.ts';
import { invalidDaemonSet } from './daemon-set.ts';
import { invalidDeployment } from './deployment.ts';
import { invalidReplicaSet, invalidReplicationController } from './replica-set.ts';
import { invalidStatefulSet } from './stateful-set.ts';
import { unusableStatefulSetName } from './stateful-set-name.ts';

export const workloadRules: readonly Rule[] = [
  invalidDeployment,
  invalidReplicaSet,
  invalidReplicationController,
  invalidDaemonSet,
  invalidStatefulSet,
  unusableStatefulSetName,
  unusableClaimTemplate,
  invalidControllerRevision,
];
