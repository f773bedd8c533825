import type { TargetRule } from '../../model/neighbours.ts';
import { invalidApplyBefore } from './apply-before.ts';
import { beforePrerequisite } from './before-prerequisite.ts';
import { dependencyCycle, invalidDependsOn, missingDependency } from './depends-on.ts';
import { misorderedFile } from './file-order.ts';
import { invalidWave } from './wave.ts';

export const orderRules: readonly TargetRule[] = [
  dependencyCycle,
  invalidDependsOn,
  missingDependency,
  invalidApplyBefore,
  invalidWave,
  beforePrerequisite,
  misorderedFile,
];
