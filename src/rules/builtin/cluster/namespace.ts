import type { Namespace } from '../../../kube/generated/core-v1.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { kind } from '../../selectors.ts';
import { checkFinalizer } from '../metadata/lifecycle.ts';

export const invalidNamespace: Rule<Namespace> = defineRule({
  id: 'builtin/invalid-namespace',
  severity: 'error',
  summary: 'A Namespace that the API server would refuse.',
  details:
    "A finalizer in `spec.finalizers` needs a domain, as in `example.com/cleanup`, unless it is one of Kubernetes' own.",
  upstream: 'kubernetes: pkg/apis/core/validation, ValidateNamespace',
  on: kind('v1/Namespace'),
  check(namespace, context): void {
    for (const finalizer of namespace.at('spec').at('finalizers').items()) checkFinalizer(finalizer, context);
  },
});
