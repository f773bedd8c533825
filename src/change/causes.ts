import type { TargetChange } from '../model/change.ts';
import { type Finding, isFieldSite, type Site } from '../model/finding.ts';
import type { Resource } from '../model/resource.ts';

/** Where a finding is on an object that the change leaves alone, its notes say which place the change touches. */
export function withCausesMarked(finding: Finding, touches: ReadonlyMap<Resource, string>): Finding {
  const touchAt = (site: Site): string | undefined => (isFieldSite(site) ? touches.get(site.resource) : undefined);
  const { at, related = [] } = finding;
  if (!isFieldSite(at) || touchAt(at) || !related.some((other) => touchAt(other.at))) return finding;
  return {
    ...finding,
    related: related.map((other) => {
      const touch = touchAt(other.at);
      return touch ? { ...other, message: `${other.message} (the change ${touch} this object)` } : other;
    }),
  };
}

/** What the change does to each object that it touches, as a verb. */
export function editsByObject(changes: readonly TargetChange[]): Map<Resource, string> {
  return new Map<Resource, string>([
    ...changes.flatMap(({ added }) => added.map((resource) => [resource, 'adds'] as const)),
    ...changes.flatMap(({ changed }) => changed.map(({ next }) => [next.resource, 'edits'] as const)),
  ]);
}
