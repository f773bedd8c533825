import { isForObjects, VALIDATING_POLICIES, type ValidatingPolicy } from '../../kube/ecosystems/kyverno/kinds.ts';
import { defineRule, type Rule } from '../../model/rule.ts';
import { checkAdmissionExpressions } from '../checks/admission-expressions.ts';
import { checkEnum, checkRequired } from '../checks/strings.ts';
import { kind } from '../selectors.ts';

const ACTIONS = ['Deny', 'Warn', 'Audit'];

export const invalidKyvernoPolicy: Rule<ValidatingPolicy> = defineRule({
  id: 'kyverno/invalid-policy',
  severity: 'error',
  summary: 'A ValidatingPolicy that Kyverno refuses.',
  details: `Kyverno compiles a policy as it is applied. It refuses one that matches no resource, and an expression with a fault in its
syntax, variables or types. A condition must be known to give a \`bool\`: \`object.spec.paused\` needs \`== true\`. The actions are \`Deny\`,
\`Warn\` and \`Audit\`: \`Enforce\` is only for a ClusterPolicy.

Kyverno's libraries grow with each release, so an expression is checked only up to a function that Kubernetes does not have.`,
  upstream: 'kyverno: pkg/cel/policies/vpol, Validate',
  on: kind(...VALIDATING_POLICIES),
  check(policy, context): void {
    const spec = policy.at('spec');
    if (!isForObjects(spec.value)) return;
    const help = 'List the resources that the policy judges under matchConstraints.resourceRules.';
    checkRequired(spec.at('matchConstraints').at('resourceRules'), context, help);
    for (const action of spec.at('validationActions').items()) checkEnum(action, ACTIONS, context);
    checkAdmissionExpressions(spec, context, 'kyverno');
  },
});
