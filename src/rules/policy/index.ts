import type { RuleInfo } from '../../model/rule.ts';

/** It stands for one rule for each of the user's policies. No policy can have a name in capitals. */
export const anyPolicy: RuleInfo = {
  id: 'policy/NAME',
  severity: 'error',
  summary: 'An object that fails the ValidatingAdmissionPolicy, or the Kyverno ValidatingPolicy, of this name.',
  details:
    "Each policy that a cluster's targets hold, or that `policies` names, is a rule: `policy/team-label` for the policy `team-label`. The action `Deny` is an error, `Warn` a warning and `Audit` a notice. See [Policies](../../policies.md).",
  upstream: 'https://kubernetes.io/docs/reference/access-authn-authz/validating-admission-policy/',
};

export const notChecked: RuleInfo = {
  id: 'policy/not-checked',
  severity: 'notice',
  summary: 'A policy whose verdict depends on something that only a live cluster has.',
  details:
    "Such as `authorizer`, the caller's identity, params or a Namespace that are not in the repository, or a placeholder. It is reported once for each policy and cause, and the objects count as unchecked. Params and Namespaces can be supplied under `policies`. Kyverno's ClusterPolicies and Policies and Gatekeeper's constraints are never run: one notice for each engine names them.",
};

export const UNKNOWN_RESOURCE = 'policy/unknown-resource';

export const policyRules: readonly RuleInfo[] = [anyPolicy, notChecked];

/** As text, for the config file's JSON Schema. */
export const POLICY_RULE_PATTERN = '^policy/[a-z0-9]([a-z0-9.-]*[a-z0-9])?$';
const POLICY_RULE = new RegExp(POLICY_RULE_PATTERN);

export function ruleOfPolicy(name: string): string {
  return `policy/${name}`;
}

/** Whether an id could be that of a user's policy. */
export function isPolicyRule(id: string): boolean {
  return id !== notChecked.id && id !== UNKNOWN_RESOURCE && POLICY_RULE.test(id);
}
