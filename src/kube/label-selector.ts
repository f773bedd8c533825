import { ownValue } from '../model/json.ts';
import type { LabelSelector, LabelSelectorRequirement } from './generated/meta-v1.ts';

export type Labels = Readonly<Record<string, string>>;

/** An empty selector matches everything. */
export function isEmptySelector({ matchLabels = {}, matchExpressions = [] }: LabelSelector): boolean {
  return Object.keys(matchLabels).length + matchExpressions.length === 0;
}

export function selects({ matchLabels = {}, matchExpressions = [] }: LabelSelector, labels: Labels): boolean {
  return (
    Object.entries(matchLabels).every(([key, value]) => ownValue(labels, key) === value) &&
    matchExpressions.every((requirement) => meetsRequirement(requirement, labels))
  );
}

export function meetsRequirement(
  { key = '', operator, values = [] }: LabelSelectorRequirement,
  labels: Labels,
): boolean {
  const value = ownValue(labels, key);
  if (operator === 'Exists') return value !== undefined;
  if (operator === 'DoesNotExist') return value === undefined;
  const isListed = value !== undefined && values.includes(value);
  return operator === 'In' ? isListed : operator === 'NotIn' && !isListed;
}
