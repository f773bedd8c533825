import type { Rule } from '../../../model/rule.ts';
import { invalidDeviceClass } from './device-class.ts';
import { invalidResourceClaim } from './resource-claim.ts';
import { invalidResourceSlice } from './resource-slice.ts';
import { invalidDeviceTaintRule } from './taints.ts';

export const deviceRules: readonly Rule[] = [
  invalidResourceClaim,
  invalidDeviceClass,
  invalidResourceSlice,
  invalidDeviceTaintRule,
];
