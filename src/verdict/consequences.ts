import { append, groupBy, remembered } from '../model/collections.ts';
import type { FieldSite } from '../model/finding.ts';
import { type Finding, isFieldSite, pathOfSite, SEVERITIES, type Site, siteKey, sitesOf } from '../model/finding.ts';
import { isJsonObject } from '../model/json.ts';
import { formatPath, type Path, prefixesOf, startsWith, valueAt } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import { quote } from '../model/wording.ts';
import { isError, ruleInfo } from '../rules/index.ts';
import { type Decoded, decode } from '../schema/decode.ts';
import type { ObjectScope, PlacedFinding } from './scopes.ts';

const CONTAINER_LISTS = new Set<unknown>(['containers', 'initContainers', 'ephemeralContainers']);

/** Of all that is said about one object, drops what only follows from something else. */
export function withoutConsequences(all: readonly Finding[], { ofDecoding }: ObjectScope): readonly Finding[] {
  if (all.length === ofDecoding.size) return all;
  const followsFromTypo = typoTest([...ofDecoding]);
  const independent = all.filter((finding) => ofDecoding.has(finding) || !followsFromTypo(finding));

  // A warning about a field can wait until the server accepts that field.
  const refused = new Set(independent.filter(isError).map(placeOf));
  const findings = independent.filter((one) => ofDecoding.has(one) || isError(one) || !refused.has(placeOf(one)));

  // A field that is wrong in itself is wrong in any comparison too.
  const ownErrors = new Map<string, Finding>();
  for (const finding of findings.toReversed()) {
    if (!finding.related?.length && isError(finding) && isFieldSite(finding.at))
      ownErrors.set(siteKey(finding.at), finding);
  }
  const isSecondary = (finding: Finding): boolean =>
    sitesOf(finding).some((site) => isFieldSite(site) && (ownErrors.get(siteKey(site)) ?? finding) !== finding);
  return withCausesMerged(findings.filter((finding) => !isSecondary(finding)));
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
function typoTest(ofDecoding: readonly Finding[]): (finding: Finding) => boolean {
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

/** A field's key and its value have the same place. */
function placeOf({ at }: Finding): string {
  return formatPath(pathOfSite(at));
}

/** Explains a rule's finding about a zero that the user wrote as null. */
export function explainNulls(findings: readonly Finding[], { resource, minor, ofDecoding }: ObjectScope): Finding[] {
  // Decoding without defaults shows which nulls became zeros: those in a map or list do, and a null field stays unset.
  let decoded: Decoded | undefined;
  const zeroedAt = (site: Site): Path | undefined => {
    if (!isFieldSite(site) || site.isKey) return undefined;
    const path = prefixesOf(site.path).find((prefix) => valueAt(resource.written, prefix) === null);
    if (!path) return undefined;
    decoded ??= decode(resource, minor);
    return decoded.status === 'undecodable' || (valueAt(decoded.value ?? {}, path) ?? null) === null ? undefined : path;
  };

  return findings.map((finding) => {
    if (ofDecoding.has(finding)) return finding;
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

/** An item that lacks what the one above it has, and repeats none of its keys, is often the rest of that one. */
export function explainStrayDashes(findings: readonly Finding[]): Finding[] {
  return findings.map((finding) => {
    const { at, reason, help } = finding;
    if (reason !== 'required' || !isFieldSite(at)) return finding;
    const [index, key] = at.path.slice(-2);
    if (typeof index !== 'number' || index === 0 || typeof key !== 'string') return finding;
    const [above, own] = [index - 1, index].map((one) => valueAt(at.resource.written, [...at.path.slice(0, -2), one]));
    if (!isJsonObject(above) || !isJsonObject(own) || !Object.hasOwn(above, key)) return finding;
    const keys = Object.keys(own);
    if (keys.length === 0 || keys.some((one) => Object.hasOwn(above, one))) return finding;
    return { ...finding, help: `${help} If this line goes on from the item above, remove its dash instead.` };
  });
}

/** Whether the server would refuse the value even in a new object. */
export function isValidityError(finding: Finding): boolean {
  return /^(builtin|crd|schema)\//.test(finding.rule) && isError(finding);
}

/** Drops what the update rules say of a field that is invalid by itself, or is missing only because it is misspelt. */
export function withoutInvalidUpdates(findings: readonly Finding[]): Finding[] {
  const invalid = new Map<Resource, Set<string>>();
  for (const { at, intended } of findings.filter(isValidityError)) {
    if (!isFieldSite(at)) continue;
    const places = invalid.get(at.resource) ?? new Set<string>();
    invalid.set(at.resource, places.add(formatPath(at.path)).add(formatPath(intended ?? at.path)));
  }
  return findings.filter(({ rule, at }) => {
    if (!rule.startsWith('update/') || !isFieldSite(at)) return true;
    return !prefixesOf(at.path).some((prefix) => invalid.get(at.resource)?.has(formatPath(prefix)));
  });
}

/**
 * The rules of a target see its objects without their misspelt and misplaced keys. This drops what they say of the
 * fields that were meant. An older misspelling does not fail the run, so it hides only older findings.
 */
export function withoutMisspeltFields(all: readonly PlacedFinding[]): PlacedFinding[] {
  const typos = new Map<Resource, Map<string, { isOlder?: boolean; isInherited: boolean }[]>>();
  return all.filter(({ finding, severity, isOlder }) => {
    const { at, intended, target, reason, restsOn = [] } = finding;
    const isMeant = ({ resource, path }: FieldSite): boolean =>
      prefixesOf(path)
        .flatMap((prefix) => typos.get(resource)?.get(formatPath(prefix)) ?? [])
        .some((typo) => (isOlder || !typo.isOlder) && (reason === 'required' || !typo.isInherited));
    if (target !== undefined && [...sitesOf(finding).filter(isFieldSite), ...restsOn].some(isMeant)) return false;
    // The chain of admission lists an object's own findings before those of its targets.
    if (severity === 'error' && intended && isFieldSite(at)) {
      const places = remembered(typos, at.resource, () => new Map());
      append(places, formatPath(intended), { isOlder, isInherited: false });
      // A security setting that a container lacks may be asked of its Pod, from which it would inherit.
      const list = intended.indexOf('securityContext') - 2;
      if (CONTAINER_LISTS.has(intended[list]))
        append(places, formatPath(intended.toSpliced(list, 2)), { isOlder, isInherited: true });
    }
    return true;
  });
}

/** Drops a finding whose rule yields to another that tells the fault, if that one counts as much. */
export function withoutRestatements(all: readonly PlacedFinding[]): PlacedFinding[] {
  const byObject = groupBy(all, ({ finding: { at } }) => (isFieldSite(at) ? at.resource : undefined));
  return all.filter(({ finding: { rule, at }, severity, isOlder }) => {
    const { yieldsTo } = ruleInfo(rule);
    if (!yieldsTo || !isFieldSite(at)) return true;
    const tellsIt = (other: PlacedFinding): boolean =>
      yieldsTo.includes(other.finding.rule) &&
      startsWith(at.path, pathOfSite(other.finding.at)) &&
      SEVERITIES.indexOf(other.severity) <= SEVERITIES.indexOf(severity) &&
      (isOlder || !other.isOlder);
    return !byObject.get(at.resource)?.some(tellsIt);
  });
}
