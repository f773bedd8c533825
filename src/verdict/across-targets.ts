import type { ClusterObjects } from '../kube/cluster-objects.ts';
import { Presence } from '../kube/cluster-presence.ts';
import { type Finding, isFieldSite, sitesOf } from '../model/finding.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { severityOf } from './levels.ts';

/** The findings on one member of a cluster. */
export interface MemberScope {
  readonly cluster: ClusterObjects;
  readonly holder: Neighbours;
}

/** A finding that rests on another target's object is only as sure as it is that both reach the cluster. */
export function settleAcrossTargets(
  findings: readonly Finding[],
  { cluster, holder }: MemberScope,
): readonly Finding[] {
  if (cluster.members.length < 2) return findings;
  const presence = Presence.in(cluster);
  return findings.flatMap((finding) => {
    const { at, restsOn = [] } = finding;
    const foreign = [...sitesOf(finding).filter(isFieldSite), ...restsOn]
      .map(({ resource }) => ({ resource, holders: presence.holdersOf(resource) }))
      .filter(({ holders }) => holders.length > 0 && !holders.includes(holder));
    if (foreign.length === 0 || !isFieldSite(at)) return finding;
    const parties = [{ resource: at.resource, holders: [holder] }, ...foreign];
    if (parties.some(({ resource, holders }) => holders.every((one) => presence.isBystander(one, resource)))) return [];
    const doubts = parties.map(({ holders }) => holders.map((one) => presence.doubtAbout(one)));
    const [doubt] = doubts.find((all) => !all.includes(undefined)) ?? [];
    if (!doubt || severityOf(finding) !== 'error') return finding;
    return { ...finding, severity: 'warning', help: `${finding.help} It does not block, since ${doubt}.` };
  });
}
