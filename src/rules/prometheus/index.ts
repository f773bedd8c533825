import type { ClusterRule } from '../../kube/cluster-objects.ts';
import type { Rule } from '../../model/rule.ts';
import {
  experimentalPromql,
  failingExpression,
  invalidExpression,
  logQuery,
  notChecked,
  removedFunction,
} from './expressions.ts';
import { invalidRule } from './groups.ts';
import { utf8Name } from './names.ts';
import { missingPort } from './ports.ts';
import { invalidRelabeling } from './relabelings.ts';
import { failingTemplate, invalidTemplate } from './templates.ts';
import { timeoutOverInterval } from './timeouts.ts';
import { unknownName } from './unknown-names.ts';

export const prometheusRules: readonly Rule[] = [
  invalidRule,
  invalidExpression,
  experimentalPromql,
  removedFunction,
  failingExpression,
  logQuery,
  notChecked,
  invalidTemplate,
  failingTemplate,
  unknownName,
  invalidRelabeling,
  utf8Name,
];

export const prometheusClusterRules: readonly ClusterRule[] = [timeoutOverInterval, missingPort];
