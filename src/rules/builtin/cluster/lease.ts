import type { Lease } from '../../../kube/generated/coordination-v1.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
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
  },
});
