import { keepsMeaning } from '../kube/version-meaning.ts';
import { type Finding, isFieldSite } from '../model/finding.ts';
import type { Diagnostic } from '../model/outcome.ts';
import { formatPath } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import { isError } from '../rules/index.ts';

type Recheck = (resource: Resource) => readonly Finding[];

/** One object's findings, less the remedies that would bring a fault of their own. */
export function withSafeRemedies(findings: readonly Finding[], check: Recheck): readonly Finding[] {
  if (!findings.some(({ remedy }) => remedy)) return findings;
  const claims = new Map<string | undefined, number>();
  for (const key of findings.map(newKeyOf)) if (key) claims.set(key, (claims.get(key) ?? 0) + 1);
  return findings.map((finding) =>
    (claims.get(newKeyOf(finding)) ?? 0) > 1 || isUnsafeMove(finding, check)
      ? { ...finding, remedy: undefined }
      : finding,
  );
}

function newKeyOf({ at, remedy }: Finding): string | undefined {
  if (remedy?.type !== 'replace' || !isFieldSite(at) || !at.isKey) return undefined;
  return formatPath([...at.path.slice(0, -1), remedy.to]);
}

function isUnsafeMove({ at, remedy }: Finding, check: Recheck): boolean {
  if (remedy?.type !== 'replace' || !isFieldSite(at) || at.isKey || !isAtVersion({ at })) return false;
  const { resource } = at;
  const apiVersion = remedy.to;
  const moved = { ...resource, id: { ...resource.id, apiVersion }, written: { ...resource.written, apiVersion } };
  return !keepsMeaning(resource) || check(moved).some((found) => isError(found) || isAtVersion(found));
}

function isAtVersion({ at }: Pick<Finding, 'at'>): boolean {
  return isFieldSite(at) && at.path.length === 1 && at.path[0] === 'apiVersion';
}

/** Where several diagnostics would edit the same text, the first keeps its fix, and only if they all agree. */
export function withoutRivalFixes(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const placeOf = ({ location }: Diagnostic): string => `${location.line}:${location.column}:${location.file}`;
  const owners = new Map<string, Diagnostic | undefined>();
  for (const diagnostic of diagnostics.filter(({ fix }) => fix)) {
    const place = placeOf(diagnostic);
    if (!owners.has(place)) owners.set(place, diagnostic);
    else if (owners.get(place)?.fix?.replacement !== diagnostic.fix?.replacement) owners.set(place, undefined);
  }
  return diagnostics.map((diagnostic) =>
    diagnostic.fix && owners.get(placeOf(diagnostic)) !== diagnostic ? { ...diagnostic, fix: undefined } : diagnostic,
  );
}

/** A CRD that only lends its schema may come without its text, and then has no line to point to. */
export function withLocatableRelated(findings: Finding[], { definitions, sources }: Project): Finding[] {
  const textless = new Set(
    [...definitions.named, ...definitions.found].filter(({ origin }) => !sources.has(origin.file)),
  );
  if (textless.size === 0) return findings;
  return findings.map((finding) => ({
    ...finding,
    related: finding.related?.filter(({ at }) => !(isFieldSite(at) && textless.has(at.resource))),
  }));
}
