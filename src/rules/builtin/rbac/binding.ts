import type { RoleBinding, RoleRef, Subject } from '../../../kube/generated/rbac-v1.ts';
import { dnsSubdomain, pathSegment } from '../../../kube/names.ts';
import { RBAC_GROUP, SUBJECT_GROUPS } from '../../../kube/rbac.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { named } from '../../checks/describe.ts';
import { checkEnum, checkFormat, checkRequired, checkRequiredEnum, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';

export const invalidRoleBinding: Rule<RoleBinding> = defineRule<RoleBinding>({
  id: 'builtin/invalid-role-binding',
  severity: 'error',
  summary: 'A RoleBinding or ClusterRoleBinding that the API server would refuse.',
  details: `\`roleRef\` names a ClusterRole or, in a RoleBinding, a Role. A subject is a User, a Group or a ServiceAccount. A
ServiceAccount has no \`apiGroup\`, and in a ClusterRoleBinding it needs a \`namespace\`.`,
  upstream: 'kubernetes: pkg/apis/rbac/validation, ValidateRoleBinding and ValidateClusterRoleBinding',
  on: kind('rbac.authorization.k8s.io/v1/RoleBinding', 'rbac.authorization.k8s.io/v1/ClusterRoleBinding'),
  check(binding, context): void {
    const isClusterWide = binding.resource.id.kind === 'ClusterRoleBinding';
    checkRoleRef(binding.at('roleRef'), isClusterWide, context);
    for (const subject of binding.at('subjects').items()) checkSubject(subject, isClusterWide, context);
  },
});

function checkRoleRef(role: Field<RoleRef>, isClusterWide: boolean, context: Context): void {
  if (!role.isWritten) {
    context.report.required(role, 'roleRef is required', 'Give the kind and name of the role to grant.');
    return;
  }
  const roleKind = role.at('kind');
  if (isClusterWide && roleKind.value === 'Role') {
    const help = 'Refer to a ClusterRole, or make this a RoleBinding.';
    context.report.unsupported(roleKind, 'a ClusterRoleBinding cannot grant a Role', help);
  }
  checkRequiredEnum(roleKind, isClusterWide ? ['ClusterRole'] : ['Role', 'ClusterRole'], context);
  checkEnum(role.at('apiGroup'), [RBAC_GROUP], context);
  checkRequiredFormat(role.at('name'), pathSegment, context, 'role name');
}

function checkSubject(subject: Field<Subject>, isClusterWide: boolean, context: Context): void {
  const subjectKind = subject.at('kind');
  checkRequiredEnum(subjectKind, [...SUBJECT_GROUPS.keys()], context);
  checkRequired(subject.at('name'), context);
  const group = SUBJECT_GROUPS.get(subjectKind.value ?? '');
  const written = subject.at('apiGroup');
  if (group !== undefined && written.value !== group) {
    context.report.unsupported(
      written,
      `${named(written)} is not that of a ${subjectKind.value}`,
      group ? `Use ${quote(group)}, or remove apiGroup.` : 'Remove apiGroup.',
      { field: subjectKind, message: 'the kind' },
    );
  }
  if (subjectKind.value !== 'ServiceAccount') return;
  checkFormat(subject.at('name'), dnsSubdomain, context, 'ServiceAccount name');
  if (isClusterWide) {
    checkRequired(
      subject.at('namespace'),
      context,
      'Set it to the namespace of the ServiceAccount: a ClusterRoleBinding has none to lend.',
    );
  }
}
