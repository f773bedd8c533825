import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import type {
  PersistentVolumeClaimSpec,
  PodSpec,
  ResourceQuota,
  ScopedResourceSelectorRequirement,
} from '../generated/core-v1.ts';
import { meetsRequirement } from '../label-selector.ts';
import { isBestEffort } from './pod-totals.ts';

// A quota covers what meets all its scopes. Each function is false where the files do not tell.

type Scope = ScopedResourceSelectorRequirement;

/** A quota that has any covers only Pods or claims. */
export function scopesOf({ spec }: ResourceQuota = {}): Scope[] {
  const plain = spec?.scopes?.map((scopeName) => ({ scopeName, operator: 'Exists' })) ?? [];
  return [...plain, ...(spec?.scopeSelector?.matchExpressions ?? [])];
}

export function coversPod(scopes: readonly Scope[], spec: PodSpec = {}): boolean {
  return scopes.every((scope) => {
    switch (scope.scopeName) {
      case 'Terminating':
        return spec.activeDeadlineSeconds !== undefined;
      case 'NotTerminating':
        return spec.activeDeadlineSeconds === undefined;
      case 'BestEffort':
        return isBestEffort(spec) === true;
      case 'NotBestEffort':
        return isBestEffort(spec) === false;
      case 'PriorityClass':
        return selectsClass(scope, spec.priorityClassName);
      case 'CrossNamespacePodAffinity':
        return looksAcrossNamespaces(spec);
      default:
        return false;
    }
  });
}

export function coversClaim(scopes: readonly Scope[], spec: PersistentVolumeClaimSpec = {}): boolean {
  return scopes.every(
    (scope) => scope.scopeName === 'VolumeAttributesClass' && selectsClass(scope, spec.volumeAttributesClassName),
  );
}

function selectsClass({ operator = '', values = [] }: Scope, name: string = ''): boolean {
  if ([name, ...values].some(mayHoldPlaceholder)) return false;
  return meetsRequirement({ key: 'class', operator, values }, name ? { class: name } : {});
}

function looksAcrossNamespaces({ affinity }: PodSpec): boolean {
  return [affinity?.podAffinity, affinity?.podAntiAffinity]
    .flatMap((terms) => [
      ...(terms?.requiredDuringSchedulingIgnoredDuringExecution ?? []),
      ...(terms?.preferredDuringSchedulingIgnoredDuringExecution?.map((term) => term.podAffinityTerm) ?? []),
    ])
    .some((term) => Boolean(term?.namespaces?.length || term?.namespaceSelector));
}
