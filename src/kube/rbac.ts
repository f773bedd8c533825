export const RBAC_GROUP = 'rbac.authorization.k8s.io';

/** The kinds that a binding can grant a role to, each with its API group. */
export const SUBJECT_GROUPS: ReadonlyMap<string, string> = new Map([
  ['ServiceAccount', ''],
  ['User', RBAC_GROUP],
  ['Group', RBAC_GROUP],
]);
