import type {
  MatchResources,
  NamedRuleWithOperations,
  ValidatingWebhook,
} from '../generated/admissionregistration-v1.ts';
import type { LabelSelector, LabelSelectorRequirement } from '../generated/meta-v1.ts';
import { meetsRequirement } from '../label-selector.ts';
import type { GroupVersion } from './api-resources.ts';
import type { AdmissionRequest, KnownLabels } from './request.ts';

/** `unknown` where it depends on something that only the cluster has. */
export type Match = 'yes' | 'no' | 'unknown';

/** The server keeps these from every webhook and policy, so that a broken one can be repaired. */
const NEVER_INTERCEPTED: ReadonlySet<string> = new Set([
  'MutatingAdmissionPolicy',
  'MutatingAdmissionPolicyBinding',
  'MutatingWebhookConfiguration',
  'ValidatingAdmissionPolicy',
  'ValidatingAdmissionPolicyBinding',
  'ValidatingWebhookConfiguration',
]);

export function isNeverIntercepted({ group, kind }: Pick<AdmissionRequest, 'group' | 'kind'>): boolean {
  return group === 'admissionregistration.k8s.io' && NEVER_INTERCEPTED.has(kind);
}

/** Whether the server calls a webhook, mutating or validating, for the request. */
export function matchWebhook(webhook: ValidatingWebhook, request: AdmissionRequest): Match {
  if (isNeverIntercepted(request)) return 'no';
  const rules = matchRules(webhook.rules ?? [], webhook.matchPolicy, request);
  if (rules === 'no') return 'no';
  return all([rules, matchSelectors(webhook, request), webhook.matchConditions?.length ? 'unknown' : 'yes']);
}

/** Whether any of a webhook's `rules`, or of a policy's `resourceRules`, covers the request. */
export function matchRules(
  rules: readonly NamedRuleWithOperations[],
  matchPolicy: string | undefined,
  request: AdmissionRequest,
): Match {
  let match: Match = 'no';
  for (const rule of rules) {
    if (!coversResource(rule, request)) continue;
    const ofRule = all([matchVersion(rule, matchPolicy, request), matchScope(rule, request)]);
    if (ofRule === 'yes') return 'yes';
    if (ofRule === 'unknown') match = 'unknown';
  }
  return match;
}

export function matchSelectors(
  { objectSelector = {}, namespaceSelector = {} }: Pick<MatchResources, 'objectSelector' | 'namespaceSelector'>,
  { objectLabels, namespaceLabels, isNamespaced }: AdmissionRequest,
): Match {
  const namespace = namespaceLabels ? matchLabels(namespaceSelector, namespaceLabels) : 'yes';
  const mayEscapeSelector = namespace === 'no' && isNamespaced === undefined;
  return all([matchLabels(objectSelector, objectLabels), mayEscapeSelector ? 'unknown' : namespace]);
}

export function requirementsOf({ matchLabels = {}, matchExpressions = [] }: LabelSelector): LabelSelectorRequirement[] {
  const equalities = Object.entries(matchLabels).map(([key, value]) => ({ key, operator: 'In', values: [value] }));
  return [...equalities, ...matchExpressions];
}

export function matchLabels(selector: LabelSelector, { labels, isComplete }: KnownLabels): Match {
  return all(
    requirementsOf(selector).map((requirement) => {
      if (!isComplete && !Object.hasOwn(labels, requirement.key ?? '')) return 'unknown';
      return meetsRequirement(requirement, labels) ? 'yes' : 'no';
    }),
  );
}

/** `*` leaves out subresources, while `pods/*` takes in Pods themselves. */
function coversResource(
  { operations, resources = [], resourceNames = [] }: NamedRuleWithOperations,
  { operation, resource, subresource, name }: AdmissionRequest,
): boolean {
  const patterns = [resource, '*'].flatMap((main) => [subresource ? `${main}/${subresource}` : main, `${main}/*`]);
  return (
    lists(operations, operation) &&
    resources.some((pattern) => patterns.includes(pattern)) &&
    (resourceNames.length === 0 || resourceNames.includes(name))
  );
}

function matchVersion(
  { apiGroups, apiVersions }: NamedRuleWithOperations,
  matchPolicy: string | undefined,
  request: AdmissionRequest,
): Match {
  const isListed = ({ group, version }: GroupVersion): boolean =>
    lists(apiGroups, group) && lists(apiVersions, version);
  if (isListed(request)) return 'yes';
  if (matchPolicy === 'Exact') return 'no';
  if (request.equivalents) return request.equivalents.some(isListed) ? 'yes' : 'no';
  return lists(apiGroups, request.group) ? 'unknown' : 'no';
}

function matchScope({ scope = '*' }: NamedRuleWithOperations, { isNamespaced }: AdmissionRequest): Match {
  if (scope === '*') return 'yes';
  if (isNamespaced === undefined) return 'unknown';
  return scope === (isNamespaced ? 'Namespaced' : 'Cluster') ? 'yes' : 'no';
}

function lists(values: readonly string[] | undefined, value: string): boolean {
  return values?.some((each) => each === value || each === '*') ?? false;
}

function all(matches: readonly Match[]): Match {
  if (matches.includes('no')) return 'no';
  return matches.includes('unknown') ? 'unknown' : 'yes';
}
