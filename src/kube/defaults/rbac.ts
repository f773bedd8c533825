import type { RoleBinding } from '../generated/rbac-v1.ts';
import { RBAC_GROUP, SUBJECT_GROUPS } from '../rbac.ts';
import type { DefaultsTable, Draft } from './table.ts';

export const rbacDefaults: DefaultsTable = {
  'rbac.authorization.k8s.io/v1/ClusterRoleBinding': defaultBinding,
  'rbac.authorization.k8s.io/v1/RoleBinding': defaultBinding,
};

function defaultBinding(binding: Draft<RoleBinding>): void {
  binding.roleRef ??= {};
  binding.roleRef.apiGroup ||= RBAC_GROUP;
  for (const subject of binding.subjects ?? []) subject.apiGroup ||= SUBJECT_GROUPS.get(subject.kind ?? '') ?? '';
}
