import { doubtBetween, isGroupedByGuess } from '../kube/alternative-files.ts';
import { isUnnamed } from '../kube/deploy-methods.ts';
import { type Finding, fileOf, isFieldSite, sitesOf } from '../model/finding.ts';
import { areOtherVersions, isSampleOrFixture } from '../model/path-hints.ts';
import { duplicateObject, refusedDuplicate } from '../rules/refs/duplicates.ts';
import type { MemberScope } from './across-targets.ts';
import { severityOf } from './levels.ts';
import type { TargetScope } from './scopes.ts';

/**
 * That plain files are applied together is a guess, unless something deploys them or the config file lists them. Where
 * the files speak against it, one does not make an error of another.
 */
export function settleAlternatives(findings: readonly Finding[], scope: MemberScope): readonly Finding[] {
  return findings.map((finding) => {
    const { at, restsOn = [] } = finding;
    if (!isFieldSite(at) || severityOf(finding) !== 'error') return finding;
    const [doubt] = [...sitesOf(finding).filter(isFieldSite), ...restsOn].flatMap(
      ({ resource }) => doubtBetween(at.resource, resource, scope) ?? [],
    );
    if (!doubt) return finding;
    const help = `${finding.help} It does not block, since ${doubt}. If they are, list them as one target in the config file.`;
    return { ...finding, severity: 'warning', help };
  });
}

/**
 * Releases that lie side by side define the same objects on purpose, and so do the files in a directory of samples or
 * fixtures. Where samples share only one object, it may still be a slip.
 */
export function settleAlternativeDefinitions(
  findings: readonly Finding[],
  { neighbours }: TargetScope,
): readonly Finding[] {
  if (!isGroupedByGuess(neighbours) || !neighbours.target.deployers.every(isUnnamed)) return findings;
  const among = (areAlternatives: (one: string, other: string) => boolean): Set<Finding> =>
    new Set(
      findings.filter((finding) => {
        if (finding.rule !== duplicateObject.id && finding.rule !== refusedDuplicate.id) return false;
        const [one = '', other = one] = sitesOf(finding).map(fileOf);
        return one !== other && areAlternatives(one, other);
      }),
    );
  const ofVersions = among(areOtherVersions);
  const ofSamples = among((one, other) => isSampleOrFixture(one) && isSampleOrFixture(other));
  return findings.map((finding) => {
    if (!ofVersions.has(finding) && !ofSamples.has(finding)) return finding;
    const what = ofVersions.has(finding) ? 'versions of one manifest' : 'separate samples or fixtures';
    const help = `These files look like ${what}, so this does not block. If they are applied together, keep one definition.`;
    return { ...finding, help, severity: ofVersions.has(finding) || ofSamples.size > 1 ? 'notice' : 'warning' };
  });
}
