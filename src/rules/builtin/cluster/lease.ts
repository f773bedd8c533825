import type { Lease, LeaseSpec } from '../../../kube/generated/coordination-v1.ts';
import { qualifiedName } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
import { checkEnum, checkFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';

export const invalidLease: Rule<Lease> = defineRule({
  id: 'builtin/invalid-lease',
  severity: 'error',
  summary: 'A Lease that the API server would refuse.',
  details: 'A Lease lasts at least a second, and its count of transitions is not negative.',
  upstream: 'kubernetes: pkg/apis/coordination/validation, ValidateLease',
  on: kind('coordination.k8s.io/v1/Lease'),
  check(lease, context): void {
    checkAtLeast(lease.at('spec').at('leaseDurationSeconds'), 1, context);
    checkAtLeast(lease.at('spec').at('leaseTransitions'), 0, context);
    checkStrategy(lease.at('spec'), context);
  },
});

function checkStrategy(spec: Field<LeaseSpec>, context: Context): void {
  const strategy = spec.at('strategy');
  // A strategy with a domain is somebody's own.
  if (strategy.value?.includes('/')) checkFormat(strategy, qualifiedName, context);
  else checkEnum(strategy, ['OldestEmulationVersion'], context);
  if (spec.value?.preferredHolder && !strategy.value)
    context.report.forbidden(spec.at('preferredHolder'), 'preferredHolder needs a strategy', 'Set strategy too.');
}
