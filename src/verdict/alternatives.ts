import { type ClusterObjects, placedIn } from '../kube/cluster-objects.ts';
import { Presence } from '../kube/cluster-presence.ts';
import { isUnnamed } from '../kube/deploy-methods.ts';
import { Field } from '../model/field.ts';
import { type Finding, fileOf, isFieldSite, sitesOf } from '../model/finding.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { areInOtherEnvironments, areInOtherSamples, areOtherVersions, isSampleOrFixture } from '../model/path-hints.ts';
import { describeResource, type Resource } from '../model/resource.ts';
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

function doubtBetween(subject: Resource, cause: Resource, { cluster, holder }: MemberScope): string | undefined {
  if (subject === cause) return undefined;
  const holders = Presence.in(cluster).holdersOf(cause);
  const isOwn = holders.includes(holder);
  if (isOwn) return isGroupedByGuess(holder) && areForOtherUses(subject, cause) ? apart(subject, cause) : undefined;
  const own = looseStartOf(holder, cluster);
  if (!own) return undefined;
  const doubts = holders.map((other) => {
    const start = looseStartOf(other, cluster);
    if (!start || start.origin.file === own.origin.file) return undefined;
    // Environments can share a cluster, but one hardly sets the rules of another's namespace.
    const namespace = namespaceOf(subject, holder);
    const reachesIn = namespace !== '' && [namespace, ''].includes(namespaceOf(cause, other));
    const areRivals = describeResource(own.id) === describeResource(start.id);
    return areRivals || (reachesIn && areForOtherUses(own, start)) ? apart(own, start) : undefined;
  });
  return doubts.includes(undefined) ? undefined : doubts[0];
}

function isGroupedByGuess({ target: { type, listedIn, deployments, isClusterStart } }: Neighbours): boolean {
  return type === 'plain' && !listedIn && !deployments && !isClusterStart;
}

/** The Flux or Argo CD object that leads to a target, if it lies among plain files that nothing deploys. */
function looseStartOf(holder: Neighbours, cluster: ClusterObjects): Resource | undefined {
  const passed = new Set([holder]);
  for (const one of passed) {
    const [deployment, another] = cluster.deploymentsOf(one);
    const parent = Presence.in(cluster).memberNamed(deployment?.parent);
    if (!parent || another) return undefined;
    if (isGroupedByGuess(parent)) return deployment?.by;
    passed.add(parent);
  }
  return undefined;
}

function areForOtherUses({ origin: one }: Resource, { origin: other }: Resource): boolean {
  return areInOtherSamples(one.file, other.file) || areInOtherEnvironments(one.file, other.file);
}

function namespaceOf(resource: Resource, holder: Neighbours): string {
  return placedIn(holder, new Field(resource, resource.written)).namespace;
}

function apart(one: Resource, other: Resource): string {
  return `${one.origin.file} and ${other.origin.file} may not be applied together`;
}
