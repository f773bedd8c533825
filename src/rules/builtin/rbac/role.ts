import type { ClusterRole, PolicyRule } from '../../../kube/generated/rbac-v1.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkLabelSelector } from '../../checks/label-selector.ts';
import { checkRequired } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';

export const invalidRole: Rule<ClusterRole> = defineRule<ClusterRole>({
  id: 'builtin/invalid-role',
  severity: 'error',
  summary: 'A Role or ClusterRole that the API server would refuse.',
  details: `Each rule needs \`verbs\`, and either \`apiGroups\` with \`resources\` or, in a ClusterRole only, \`nonResourceURLs\`. An
\`aggregationRule\` needs at least one selector. Whether you may grant what the role holds depends on the cluster, so it is not judged.`,
  upstream: 'kubernetes: pkg/apis/rbac/validation, ValidateRole and ValidateClusterRole',
  on: kind('rbac.authorization.k8s.io/v1/Role', 'rbac.authorization.k8s.io/v1/ClusterRole'),
  check(role, context): void {
    for (const rule of role.at('rules').items()) checkPolicyRule(rule, context);
    if (!role.value?.aggregationRule) return;
    const selectors = role.at('aggregationRule').at('clusterRoleSelectors');
    checkRequired(selectors, context, 'List at least one selector, or remove aggregationRule.');
    for (const selector of selectors.items()) checkLabelSelector(selector, context);
  },
});

function checkPolicyRule(rule: Field<PolicyRule>, context: Context): void {
  checkRequired(rule.at('verbs'), context, 'List what the rule allows, as in [get, list].');
  if (rule.value?.nonResourceURLs?.length) {
    checkUrlRule(rule, context);
  } else if (rule.value?.apiGroups?.length || rule.value?.resources?.length) {
    checkRequired(rule.at('apiGroups'), context, 'List the groups of the resources. The core group is written [""].');
    checkRequired(rule.at('resources'), context, 'List what the rule is about, as in [pods].');
  } else {
    context.report.required(rule, 'the rule does not say what it is about', 'Set apiGroups and resources.');
  }
}

function checkUrlRule(rule: Field<PolicyRule>, { report }: Context): void {
  const urls = rule.at('nonResourceURLs');
  const other = [rule.at('resources'), rule.at('apiGroups'), rule.at('resourceNames')].find(
    ({ value }) => value?.length,
  );
  if (rule.resource.id.kind === 'Role') {
    report.forbidden(
      urls,
      'a Role cannot grant nonResourceURLs, which are in no namespace',
      'Move them to a ClusterRole.',
    );
  } else if (other) {
    report.forbidden(urls, `nonResourceURLs cannot share a rule with ${other.label}`, 'Split the rule in two.', {
      field: other,
      message: `${other.label} is set here`,
    });
  }
}
