import type { TargetRule } from '../../model/neighbours.ts';
import { duplicateObject, nodePortConflict } from './duplicates.ts';
import { missingKey } from './missing-key.ts';
import { missingPort } from './missing-port.ts';
import { misspeltName, wrongKind, wrongNamespace } from './names.ts';
import { unmatchedSelector } from './selectors.ts';
import { missingTargetPort } from './target-port.ts';

export const referenceRules: readonly TargetRule[] = [
  duplicateObject,
  nodePortConflict,
  misspeltName,
  wrongNamespace,
  wrongKind,
  missingKey,
  missingPort,
  missingTargetPort,
  unmatchedSelector,
];
