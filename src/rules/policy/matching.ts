import { isNeverIntercepted, type Match, matchRules, matchSelectors } from '../../kube/admission/match.ts';
import { knownLabelsOf } from '../../kube/admission/request.ts';
import { hasKnownNamespace } from '../../kube/admission/stored.ts';
import type { MatchResources, NamedRuleWithOperations } from '../../kube/generated/admissionregistration-v1.ts';
import type { Admission } from './admission.ts';
import type { BoundPolicy } from './bindings.ts';
import type { KyvernoTerms } from './kyverno.ts';
import { hasStandInNamespace, missingNamespace, NO_NAMESPACE } from './views.ts';

export interface Reach {
  /** Why the policy may not apply after all. */
  readonly doubt: string | undefined;
  /** The only doubt is whether a selector exempts the namespace: one with no labels of note is not exempt. */
  readonly isUnlessExempt: boolean;
  /** It names another version of the kind, and would see the object converted to that. */
  readonly isConverted: boolean;
}

type Test = [match: Match, doubt: string, isExemption?: boolean];

/** Undefined where the policy or its binding certainly leaves the request alone. */
export function reachOf(bound: BoundPolicy, admission: Admission): Reach | undefined {
  const constraints = bound.policy.value?.spec?.matchConstraints;
  if (!constraints?.resourceRules?.length || isNeverIntercepted(admission.request)) return undefined;
  const doubts: string[] = [];
  let exemptions = 0;
  const ofBinding = bound.kyverno
    ? testsOfKyverno(bound.kyverno, bound.isNamed, admission)
    : testsOf(bound.binding?.value?.spec?.matchResources ?? {}, admission);
  for (const tests of [testsOf(constraints, admission), ofBinding]) {
    for (const [match, doubt, isExemption] of tests) {
      if (match === 'no') return undefined;
      if (match === 'yes') continue;
      doubts.push(doubt);
      if (isExemption) exemptions++;
    }
  }
  return {
    doubt: doubts[0],
    isUnlessExempt: exemptions > 0 && exemptions === doubts.length,
    isConverted: matchNamedRules(constraints.resourceRules, 'Exact', admission) === 'no',
  };
}

function* testsOf(criteria: MatchResources, admission: Admission): Generator<Test> {
  const { resourceRules = [], excludeResourceRules = [], matchPolicy, namespaceSelector, objectSelector } = criteria;
  const { request, arrival } = admission;
  const ofRules = admission.isNameKnown
    ? `it depends on the CRD of ${request.kind}, which is not here`
    : 'it depends on a name that is chosen at deployment';
  if (resourceRules.length > 0) yield [matchNamedRules(resourceRules, matchPolicy, admission), ofRules];
  const exclusion = matchNamedRules(excludeResourceRules, matchPolicy, admission);
  if (exclusion !== 'no') yield [exclusion === 'yes' ? 'no' : 'unknown', ofRules];
  const namespaceLabels = { labels: request.namespaceLabels?.labels ?? {}, isComplete: true };
  yield [
    matchSelectors({ namespaceSelector }, request),
    request.namespace ? missingNamespace(request.namespace) : NO_NAMESPACE,
    matchSelectors({ namespaceSelector }, { ...request, namespaceLabels }) === 'yes',
  ];
  // Taking a label off does not get an update past a selector.
  const labels = [request.objectLabels, ...(arrival.previous ? [knownLabelsOf(arrival.previous)] : [])];
  const matches = labels.map((objectLabels) => matchSelectors({ objectSelector }, { ...request, objectLabels }));
  if (!matches.includes('yes'))
    yield [matches.includes('unknown') ? 'unknown' : 'no', 'it selects by a label that is a placeholder'];
}

function* testsOfKyverno(
  { home, installation }: KyvernoTerms,
  isNamed: boolean,
  admission: Admission,
): Generator<Test> {
  const { request, holder } = admission;
  if (home) {
    const isStandIn = hasStandInNamespace(home.field.resource, home.holder.target);
    const own = hasKnownNamespace(home) && !isStandIn ? home.namespace : '';
    if (request.isNamespaced === false) yield ['no', ''];
    else if (own && request.namespace) yield [own === request.namespace ? 'yes' : 'no', ''];
    // Two that name no namespace go to the same one, if they are applied together.
    else if (own || request.namespace || !(isNamed || home.holder === holder)) yield ['unknown', NO_NAMESPACE];
  }
  if (installation) {
    const doubt = request.namespace ? missingNamespace(request.namespace) : NO_NAMESPACE;
    yield [installation.judges(request, admission.identities), doubt, true];
  }
}

function matchNamedRules(
  rules: readonly NamedRuleWithOperations[],
  matchPolicy: string | undefined,
  { request, isNameKnown }: Admission,
): Match {
  const match = matchRules(rules, matchPolicy, request);
  if (match !== 'no' || isNameKnown) return match;
  const forAnyName = rules.map((rule) => ({ ...rule, resourceNames: [] }));
  return matchRules(forAnyName, matchPolicy, request) === 'no' ? 'no' : 'unknown';
}
