import { type Finding, isFieldSite, pathOfSite, type Site } from '../model/finding.ts';
import { isJsonObject, type Json } from '../model/json.ts';
import { formatPath, type Path, prefixesOf, startsWith, valueAt } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import { quote } from '../model/wording.ts';
import { isError } from '../rules/index.ts';
import { decode } from '../schema/decode.ts';

/** One fault, one finding: of all that is said about one object, drops what only follows from something else. */
export function withoutConsequences(ofDecoding: readonly Finding[], ofRules: readonly Finding[]): Finding[] {
  if (ofRules.length === 0) return [...ofDecoding];
  const followsFromSlip = slipTest(ofDecoding);
  const independent = ofRules.filter((finding) => !followsFromSlip(finding));

  // A warning about a field can wait until the server accepts that field.
  const refused = new Set([...ofDecoding, ...independent].filter(isError).map(placeOf));
  const findings = [
    ...ofDecoding,
    ...independent.filter((finding) => isError(finding) || !refused.has(placeOf(finding))),
  ];

  // A field that is wrong in itself is wrong in any comparison too.
  const ownErrors = new Map<string, Finding>();
  for (const finding of findings.toReversed()) {
    if (!finding.related?.length && isError(finding)) ownErrors.set(keyOf(finding.at), finding);
  }
  return withCausesMerged(
    findings.filter((finding) => sitesOf(finding).every((site) => (ownErrors.get(keyOf(site)) ?? finding) === finding)),
  );
}

/** Where a dropped field leaves an error behind, that error says so, and the warning goes. */
function withCausesMerged(findings: readonly Finding[]): Finding[] {
  const causes = new Map(findings.flatMap((cause) => (cause.explains ? [[formatPath(cause.explains), cause]] : [])));
  const merged = new Set<Finding>();
  const explained = findings.map((finding) => {
    const cause = isError(finding) ? causes.get(placeOf(finding)) : undefined;
    if (!cause) return finding;
    merged.add(cause);
    const related = [{ at: cause.at, message: 'dropped here' }];
    return { ...finding, message: `${finding.message}; ${cause.message}`, help: cause.help, related };
  });
  return explained.filter((finding) => !merged.has(finding));
}

/** A misspelt `image` is one fault, not an unknown field and a missing one. */
function slipTest(ofDecoding: readonly Finding[]): (finding: Finding) => boolean {
  const intended = ofDecoding.flatMap((finding) => (finding.intended ? [finding.intended] : []));
  const absent = new Set(intended.map(formatPath));
  const incomplete = new Set(intended.map((path) => formatPath(path.slice(0, -1))));
  const isAbsent = (path: Path): boolean => prefixesOf(path).some((prefix) => absent.has(formatPath(prefix)));
  const emptied = emptiedMaps(ofDecoding);
  return (finding) =>
    emptied.has(placeOf(finding)) ||
    sitesOf(finding).map(pathOfSite).some(isAbsent) ||
    (finding.reason === 'required' && incomplete.has(placeOf(finding)));
}

/** The maps that the rules find empty, because each of their keys was meant to be another field inside them. */
function emptiedMaps(ofDecoding: readonly Finding[]): Set<string> {
  const keysLeft = new Map<string, number>();
  for (const { at, intended } of ofDecoding) {
    if (!intended || !isFieldSite(at)) continue;
    const path = at.path.slice(0, -1);
    if (!startsWith(intended, path)) continue;
    const map = valueAt(at.resource.written, path);
    const place = formatPath(path);
    keysLeft.set(place, (keysLeft.get(place) ?? (isJsonObject(map) ? Object.keys(map).length : 0)) - 1);
  }
  return new Set([...keysLeft].flatMap(([place, left]) => (left === 0 ? [place] : [])));
}

/** The same for a field's key and its value. */
function placeOf({ at }: Finding): string {
  return formatPath(pathOfSite(at));
}

function sitesOf({ at, related = [] }: Finding): Site[] {
  return [at, ...related.map((other) => other.at)];
}

function keyOf(site: Site): string {
  return `${isFieldSite(site) && site.isKey ? 'key' : 'value'} ${formatPath(pathOfSite(site))}`;
}

/** Says so where a rule's finding is about a zero that the user wrote as null. */
export function explainNulls(findings: readonly Finding[], resource: Resource, minor: number): Finding[] {
  let decoded: Json | undefined;
  const zeroedAt = (site: Site): Path | undefined => {
    if (!isFieldSite(site) || site.isKey) return undefined;
    const path = prefixesOf(site.path).find((prefix) => valueAt(resource.written, prefix) === null);
    if (!path) return undefined;
    decoded ??= withoutDefaults(resource, minor);
    return (valueAt(decoded, path) ?? null) === null ? undefined : path;
  };

  return findings.map((finding) => {
    const own = zeroedAt(finding.at);
    const path = own ?? finding.related?.map(({ at }) => zeroedAt(at)).find(Boolean);
    if (!path) return finding;
    const step = path.at(-1);
    const entry = typeof step === 'number' ? 'the item' : `the key ${quote(String(step))}`;
    return {
      ...finding,
      message: `${finding.message}: ${entry} is null, which the server reads as zero or empty`,
      help: `Remove ${entry}, or give it a value.${own ? ` ${finding.help}` : ''}`,
    };
  });
}

/** Shows which nulls became zeros: those in a map or list do, and a null field stays unset. */
function withoutDefaults(resource: Resource, minor: number): Json {
  const decoded = decode(resource, minor);
  return (decoded.status === 'undecodable' ? undefined : decoded.value) ?? {};
}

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
