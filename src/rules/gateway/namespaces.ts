import { requirementsOf } from '../../kube/admission/match.ts';
import type { ClusterObjects, Placed } from '../../kube/cluster-objects.ts';
import type { AllowedNamespaces } from '../../kube/ecosystems/gateway-api/kinds.ts';
import type { LabelSelector } from '../../kube/generated/meta-v1.ts';
import { areSurelyApart, landingIn } from '../../kube/landing.ts';
import { maySelectNamespace } from '../../kube/namespace-selection.ts';
import { NAMESPACE_NAME_LABEL } from '../../kube/object-meta.ts';
import type { Field } from '../../model/field.ts';
import { isUnknown } from '../../model/placeholder.ts';
import { listOf, quote } from '../../model/wording.ts';
import { hasStrayKey } from './doubts.ts';

/** Why a Gateway or a listener does not take an object of some namespace. */
export interface Exclusion {
  /** What it takes instead, after a noun: `of the same namespace only`. */
  readonly takes: string;
  readonly help: string;
  readonly field: Field<unknown>;
}

interface Parties {
  readonly child: Placed;
  readonly parent: Placed;
  readonly cluster: ClusterObjects;
}

/** Undefined where the child's namespace is allowed, or may be. `fallback` is the default of `from`. */
export function exclusionBy(
  allowed: Field<AllowedNamespaces>,
  fallback: 'Same' | 'None',
  parties: Parties,
): Exclusion | undefined {
  if (isUnknown(allowed) || hasStrayKey(allowed, 'gateway-api.Namespaces')) return undefined;
  const [own, theirs] = [landingIn(parties.child), landingIn(parties.parent)];
  const from = allowed.at('from').or(fallback);
  const setting = `${allowed.path.at(-2)}.namespaces.from`;
  if (from.value === 'None' && fallback === 'None')
    return {
      takes: 'of no namespace, so this one is not served',
      help: `Set ${setting} to Same, All or Selector.`,
      field: from,
    };
  if (own.name === undefined) return undefined;
  if (from.value === 'Same' && areSurelyApart(own, theirs))
    return {
      takes: `of the same namespace only, and this one is in ${quote(own.name)}`,
      help: `Set ${setting} to All or Selector, or move this object to ${quote(theirs.name ?? '')}.`,
      field: from,
    };
  if (from.value !== 'Selector') return undefined;
  const selector = allowed.at('selector');
  if (!selector.value)
    return {
      takes: 'by a selector, and none is given',
      help: `Add a selector, or set ${setting} to All.`,
      field: from,
    };
  if (maySelectNamespace(selector.value, own.name, parties.child, parties.cluster)) return undefined;
  return {
    takes: `of selected namespaces only, and ${quote(own.name)} is not one`,
    help: helpWithSelector(selector.value, own.name),
    field: selector,
  };
}

function helpWithSelector(selector: LabelSelector, name: string): string {
  const labels = Object.entries(selector.matchLabels ?? {}).map(([key, value]) => quote(`${key}: ${value}`));
  const isByName = requirementsOf(selector).some(({ key }) => key === NAMESPACE_NAME_LABEL);
  if (isByName) return `Have the selector take ${quote(name)} too.`;
  return labels.length === 0 || selector.matchExpressions?.length
    ? 'Give the Namespace the labels that the selector asks for, or widen the selector.'
    : `Label the Namespace ${listOf(labels, 'and')}, or widen the selector.`;
}
