import type { TargetRule } from '../../model/neighbours.ts';
import { clusterIpConflict, crdNameConflict, defaultPriorityConflict, nodePortConflict } from './conflicts.ts';
import { duplicateObject } from './duplicates.ts';
import { missingKey } from './missing-key.ts';
import { missingPort } from './missing-port.ts';
import { misspeltName, wrongKind, wrongNamespace } from './names.ts';
import { unmatchedSelector } from './selectors.ts';
import { missingTargetPort } from './target-port.ts';

export const referenceRules: readonly TargetRule[] = [
  duplicateObject,
  nodePortConflict,
  clusterIpConflict,
  defaultPriorityConflict,
  crdNameConflict,
  misspeltName,
  wrongNamespace,
  wrongKind,
  missingKey,
  missingPort,
  missingTargetPort,
  unmatchedSelector,
];
