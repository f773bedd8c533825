import { keepsMeaning } from '../kube/version-meaning.ts';
import { groupBy } from '../model/collections.ts';
import { type Finding, isFieldSite } from '../model/finding.ts';
import { formatPath } from '../model/path.ts';
import { isError } from '../rules/index.ts';
import type { ObjectScope, PlacedFinding } from './scopes.ts';

/** Takes away the remedies that would bring a fault of their own: a key that another claims, or an unsafe version. */
export function withSafeRemedies(findings: readonly Finding[], scope: ObjectScope): Finding[] {
  const claims = new Map<string | undefined, number>();
  for (const key of findings.map(newKeyOf)) if (key) claims.set(key, (claims.get(key) ?? 0) + 1);
  return findings.map((finding) =>
    (claims.get(newKeyOf(finding)) ?? 0) > 1 || isUnsafeMove(finding, scope)
      ? { ...finding, remedy: undefined }
      : finding,
  );
}

function newKeyOf({ at, remedy }: Finding): string | undefined {
  if (remedy?.type !== 'replace' || !isFieldSite(at) || !at.isKey) return undefined;
  return formatPath([...at.path.slice(0, -1), remedy.to]);
}

function isUnsafeMove({ at, remedy }: Finding, { recheck }: ObjectScope): boolean {
  if (remedy?.type !== 'replace' || !isFieldSite(at) || at.isKey || !isAtVersion({ at })) return false;
  const { resource } = at;
  const apiVersion = remedy.to;
  const moved = { ...resource, id: { ...resource.id, apiVersion }, written: { ...resource.written, apiVersion } };
  return !keepsMeaning(resource) || recheck(moved).some((found) => isError(found) || isAtVersion(found));
}

function isAtVersion({ at }: Pick<Finding, 'at'>): boolean {
  return isFieldSite(at) && at.path.length === 1 && at.path[0] === 'apiVersion';
}

/** Where several findings would edit the same text, the first keeps its fix, and only if they all agree. */
export function withoutRivalFixes(all: readonly PlacedFinding[]): PlacedFinding[] {
  const rivals = groupBy(
    all.filter(({ fix }) => fix),
    ({ placement: { location }, isOlder }) => [!isOlder, location.line, location.column, location.file].join(':'),
  );
  const kept = new Set(
    [...rivals.values()].flatMap(([first, ...others]) =>
      others.every(({ fix }) => fix?.replacement === first.fix?.replacement) ? first : [],
    ),
  );
  return all.map((one) => (kept.has(one) ? one : { ...one, fix: undefined }));
}
