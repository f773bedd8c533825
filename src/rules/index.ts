import type { ClusterRule } from '../kube/cluster-objects.ts';
import type { UpdateRule } from '../model/change.ts';
import type { Finding } from '../model/finding.ts';
import type { TargetRule } from '../model/neighbours.ts';
import type { Rule, RuleInfo } from '../model/rule.ts';
import { admissionRules } from './admission/index.ts';
import { applyRules } from './apply/index.ts';
import { argoRules, argoTargetRules } from './argo-cd/index.ts';
import { builtinRules } from './builtin/index.ts';
import { certManagerRules } from './cert-manager/index.ts';
import { customResourceRules } from './crd/index.ts';
import { externalSecretsClusterRules, externalSecretsRules } from './external-secrets/index.ts';
import { fluxBuildRules, fluxClusterRules, fluxTargetRules } from './flux/index.ts';
import { noLongerChecked, notDeployed, notFetched, uncheckedChange } from './gate/changes.ts';
import { unknownCluster } from './gate/config.ts';
import { invalidIgnore, unusedIgnore } from './gate/ignores.ts';
import { loadingRules } from './gate/loading.ts';
import { placeholderRules } from './gate/placeholders.ts';
import { schemaSourceRules } from './gate/schema-sources.ts';
import { gatewayRules } from './gateway/index.ts';
import { helmRules } from './helm/index.ts';
import { ingressRules } from './ingress/index.ts';
import { knativeRules } from './knative/index.ts';
import { knativeUpdateRules } from './knative/updates.ts';
import { invalidKyvernoPolicy } from './kyverno/index.ts';
import { openYurtRules, openYurtTargetRules } from './openyurt/index.ts';
import { openYurtUpdateRules } from './openyurt/updates.ts';
import { orderRules } from './order/index.ts';
import { latePrerequisite } from './order/late-prerequisite.ts';
import { podSecurityControls } from './pod-security/controls.ts';
import { podSecurityRules } from './pod-security/index.ts';
import { anyPolicy, policyRules } from './policy/index.ts';
import { unknownResource } from './policy/unknown-resource.ts';
import { prometheusClusterRules, prometheusRules } from './prometheus/index.ts';
import { duplicateObject, refusedDuplicate } from './refs/duplicates.ts';
import { referenceRules } from './refs/index.ts';
import { renderRules } from './render/index.ts';
import { schemaRules } from './schema/index.ts';
import { builtinUpdateRules } from './update/builtin/index.ts';
import { mayBeRefused } from './update/doubts.ts';
import { nulledField } from './update/nulled-field.ts';
import { removedInUse, riskyRemoval } from './update/removal.ts';
import { failedTransitionRule } from './update/transition-rule.ts';
import { webhookRules, webhookTargetRules } from './webhook/index.ts';
import { yamlRules } from './yaml/index.ts';

/** The rules that admission runs on each decoded object. */
export const objectRules: readonly Rule[] = [
  ...builtinRules,
  ...knativeRules,
  ...openYurtRules(builtinRules),
  ...certManagerRules,
  ...externalSecretsRules,
  ...podSecurityRules,
  ...prometheusRules,
  unknownResource,
  invalidKyvernoPolicy,
];

/** The rules that it runs on each target. */
export const targetRules: readonly TargetRule[] = [
  ...fluxTargetRules,
  ...argoTargetRules,
  ...openYurtTargetRules,
  ...orderRules,
  ...webhookTargetRules,
  duplicateObject,
];

/** The rules that it runs on each cluster. */
export const clusterRules: readonly ClusterRule[] = [
  ...fluxClusterRules,
  latePrerequisite,
  ...admissionRules,
  ...webhookRules,
  ...referenceRules,
  ...externalSecretsClusterRules,
  ...gatewayRules,
  ...ingressRules,
  ...podSecurityControls,
  ...prometheusClusterRules,
];

/** The rules that it runs on each object that differs from the base's. */
export const updateRules: readonly UpdateRule[] = [
  ...builtinUpdateRules,
  ...knativeUpdateRules,
  ...openYurtUpdateRules,
];

/** Every rule, with those whose findings come from reading and decoding. */
export const allRules: readonly RuleInfo[] = [
  ...yamlRules,
  ...schemaRules,
  ...customResourceRules,
  ...objectRules,
  ...targetRules,
  ...clusterRules,
  refusedDuplicate,
  ...applyRules,
  ...updateRules,
  failedTransitionRule,
  nulledField,
  mayBeRefused,
  riskyRemoval,
  removedInUse,
  ...argoRules,
  ...policyRules,
  ...loadingRules,
  noLongerChecked,
  uncheckedChange,
  notDeployed,
  notFetched,
  ...placeholderRules,
  ...schemaSourceRules,
  ...renderRules,
  ...helmRules,
  ...fluxBuildRules,
  unusedIgnore,
  invalidIgnore,
  unknownCluster,
];

const rulesById = new Map(allRules.map((rule) => [rule.id, rule]));

export function ruleInfo(id: string): RuleInfo {
  const rule = rulesById.get(id) ?? (id.startsWith('policy/') ? { ...anyPolicy, id } : undefined);
  if (!rule) throw new Error(`a finding names the unlisted rule ${id}`);
  return rule;
}

/** By the rule's own severity, whatever the user chose. */
export function isError({ rule, isReleaseDependent }: Pick<Finding, 'rule' | 'isReleaseDependent'>): boolean {
  return !isReleaseDependent && ruleInfo(rule).severity === 'error';
}
