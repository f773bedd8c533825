import { type FieldSite, type Finding, isFieldSite, pathOfSite } from '../model/finding.ts';
import type { Json } from '../model/json.ts';
import { formatPath, withValueAt } from '../model/path.ts';
import { isUnknownAt } from '../model/placeholder.ts';
import type { Resource } from '../model/resource.ts';
import type { ObjectScope } from './scopes.ts';

/** A trial puts one value in the place of some unknowns. */
interface Trial {
  readonly sites: readonly FieldSite[];
  readonly value: Json;
}

const TRIED_VALUES = [
  ['boolean', true],
  ['boolean', false],
  ['integer', 1],
] as const;

/** Each trial is one more check of the object. Beyond this many of a type, unknowns are only tried all at once. */
const MOST_TRIED_ALONE = 16;

/**
 * The rules take an unknown boolean or integer for unset. This tries values in its place, and notes that a finding
 * rests on it if the finding then goes away.
 */
export function withValuesTried(findings: readonly Finding[], scope: ObjectScope): readonly Finding[] {
  const { resource, ofDecoding } = scope;
  if (!resource.unknowns || findings.length === ofDecoding.size) return findings;
  const before = new Set(findings.filter((finding) => !ofDecoding.has(finding)).map(ruleAndPath));
  const outcomes = trialsOf(resource, [...ofDecoding]).flatMap((trial) => {
    const written = trial.sites.reduce((object, { path }) => withValueAt(object, path, trial.value), resource.written);
    const found = scope.runRules({ ...resource, written });
    const tried = new Set(trial.sites.map(({ path }) => formatPath(path)));
    // A value that is itself refused may hide the other findings, and so proves nothing.
    const isRefused = found.some((one) => !before.has(ruleAndPath(one)) && tried.has(formatPath(pathOfSite(one.at))));
    return isRefused ? [] : [{ sites: trial.sites, left: new Set(found.map(ruleAndPath)) }];
  });
  return findings.map((finding) => {
    const cure = !ofDecoding.has(finding) && outcomes.find(({ left }) => !left.has(ruleAndPath(finding)));
    return cure ? { ...finding, restsOn: [...(finding.restsOn ?? []), ...cure.sites] } : finding;
  });
}

function trialsOf(resource: Resource, ofDecoding: readonly Finding[]): Trial[] {
  return TRIED_VALUES.flatMap(([type, value]) => {
    const sites = ofDecoding.flatMap(({ mismatch, at }) =>
      mismatch?.expected === type && isFieldSite(at) && isUnknownAt(resource, at.path) ? [at] : [],
    );
    const alone = sites.slice(0, MOST_TRIED_ALONE).map((site) => ({ sites: [site], value }));
    return sites.length > 1 ? [...alone, { sites, value }] : alone;
  });
}

export function ruleAndPath({ rule, at }: Finding): string {
  return `${rule} ${formatPath(pathOfSite(at))}`;
}
