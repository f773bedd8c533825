import type { ClusterRule } from '../../kube/cluster-objects.ts';
import { clusterIpConflict, crdNameConflict, defaultPriorityConflict, nodePortConflict } from './conflicts.ts';
import { missingAccount } from './missing-account.ts';
import { missingKey } from './missing-key.ts';
import { missingPort } from './missing-port.ts';
import { misspeltName, wrongKind, wrongNamespace } from './names.ts';
import { twoOwners } from './owners.ts';
import { unmatchedSelector } from './selectors.ts';
import { missingTargetPort } from './target-port.ts';

export const referenceRules: readonly ClusterRule[] = [
  twoOwners,
  nodePortConflict,
  clusterIpConflict,
  defaultPriorityConflict,
  crdNameConflict,
  misspeltName,
  wrongNamespace,
  wrongKind,
  missingAccount,
  missingKey,
  missingPort,
  missingTargetPort,
  unmatchedSelector,
];
