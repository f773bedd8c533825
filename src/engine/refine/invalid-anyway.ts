import { type Finding, isFieldSite } from '../../model/finding.ts';
import { formatPath, prefixesOf } from '../../model/path.ts';
import type { Resource } from '../../model/resource.ts';
import { isError } from '../../rules/index.ts';

/** The families whose errors mean that the server would refuse the value even in a new object. */
export const OF_VALIDITY: RegExp = /^(builtin|crd|schema)\//;

/** Drops what the update rules say of a field that is invalid by itself, or is missing only because it is misspelt. */
export function withoutInvalidFields(ofUpdates: readonly Finding[], ofObjects: readonly Finding[]): readonly Finding[] {
  if (ofUpdates.length === 0) return ofUpdates;
  const invalid = new Map<Resource, Set<string>>();
  for (const { rule, at, intended } of ofObjects) {
    if (!isFieldSite(at) || !OF_VALIDITY.test(rule) || !isError({ rule })) continue;
    const places = invalid.get(at.resource) ?? new Set<string>();
    invalid.set(at.resource, places.add(formatPath(at.path)).add(formatPath(intended ?? at.path)));
  }
  return ofUpdates.filter(({ rule, at }) => {
    if (!rule.startsWith('update/') || !isFieldSite(at)) return true;
    return !prefixesOf(at.path).some((prefix) => invalid.get(at.resource)?.has(formatPath(prefix)));
  });
}
