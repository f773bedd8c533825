import { type Finding, isFieldSite, type Site } from '../model/finding.ts';
import { formatPath, type Path } from '../model/path.ts';
import { ruleInfo } from '../rules/index.ts';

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
  return findings.filter((finding) =>
    sitesOf(finding).every((site) => (ownErrors.get(keyOf(site)) ?? finding) === finding),
  );
}

/** A misspelt `image` is one fault, not an unknown field and a missing one. */
function slipTest(ofDecoding: readonly Finding[]): (finding: Finding) => boolean {
  const intended = ofDecoding.flatMap((finding) => (finding.intended ? [finding.intended] : []));
  const absent = new Set(intended.map(formatPath));
  const incomplete = new Set(intended.map((path) => formatPath(path.slice(0, -1))));
  const isAbsent = (path: Path): boolean => path.some((_, index) => absent.has(formatPath(path.slice(0, index + 1))));
  return (finding) =>
    sitesOf(finding).map(pathOf).some(isAbsent) || (finding.reason === 'required' && incomplete.has(placeOf(finding)));
}

function isError({ rule }: Finding): boolean {
  return ruleInfo(rule).severity === 'error';
}

/** The same for a field's key and its value. */
function placeOf({ at }: Finding): string {
  return formatPath(pathOf(at));
}

function sitesOf({ at, related = [] }: Finding): Site[] {
  return [at, ...related.map((other) => other.at)];
}

function pathOf(site: Site): Path {
  return isFieldSite(site) ? site.path : [];
}

function keyOf(site: Site): string {
  return `${isFieldSite(site) && site.isKey ? 'key' : 'value'} ${formatPath(pathOf(site))}`;
}
