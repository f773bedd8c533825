import type { ClusterObjects } from '../kube/cluster-objects.ts';
import type { TargetChange } from '../model/change.ts';
import { remembered } from '../model/collections.ts';
import { type Finding, fileOf, isFieldSite, siteKey } from '../model/finding.ts';
import type { Neighbours, TargetContext, TargetOptions } from '../model/neighbours.ts';
import type { Resource } from '../model/resource.ts';
import { clusterRules, targetRules } from '../rules/index.ts';
import type { Catalog } from '../schema/custom/catalog.ts';
import { applyFilters, CLUSTER_FILTERS, TARGET_FILTERS } from '../verdict/filters.ts';
import { previousFinder } from './previous.ts';
import { failedOnTarget, reportInto } from './report.ts';
import { admitUpdate } from './update.ts';

type Settings = TargetOptions & { readonly minor: number };

/** Runs the rules that judge an object by the others in its target, and by those in its cluster. */
export function checkTogether(
  clusters: readonly ClusterObjects[],
  catalog: Catalog,
  settings: Settings,
  changes?: readonly TargetChange[],
): Finding[] {
  const previousIn = previousFinder(changes);
  const byTarget = new Map<Neighbours, Finding[]>();
  const findingsOf = (holder: Neighbours): Finding[] => remembered(byTarget, holder, () => []);
  for (const holder of new Set(clusters.flatMap(({ members }) => members))) {
    for (const rule of targetRules) {
      try {
        rule.check(
          holder,
          contextOf(rule.id, findingsOf(holder), settings, (object) => previousIn(holder, object)),
        );
      } catch (error) {
        findingsOf(holder).push(failedOnTarget(error, rule.id, holder.target));
      }
    }
  }
  for (const cluster of clusters) {
    for (const [holder, found] of checkCluster(cluster, settings, previousIn))
      for (const finding of applyFilters(CLUSTER_FILTERS, found, { cluster, holder })) findingsOf(holder).push(finding);
  }
  return [...byTarget].flatMap(([neighbours, findings]) => {
    const { target } = neighbours;
    const lookUp = catalog.within(target);
    return applyFilters(TARGET_FILTERS, withoutRepeats(findings), {
      neighbours,
      checkUpdate: (pair) => admitUpdate(pair, target, settings.minor, lookUp(pair.next.resource.id)),
    }).map((finding) => ({ ...finding, target: target.name }));
  });
}

function checkCluster(
  cluster: ClusterObjects,
  settings: Settings,
  previousIn: ReturnType<typeof previousFinder>,
): Map<Neighbours, Finding[]> {
  const byTarget = new Map<Neighbours, Finding[]>();
  const findingsOf = (holder: Neighbours): Finding[] => remembered(byTarget, holder, () => []);
  for (const rule of clusterRules) {
    const contexts = new Map<Neighbours, TargetContext>();
    try {
      rule.check(cluster, (holder) =>
        remembered(contexts, holder, () =>
          contextOf(rule.id, findingsOf(holder), settings, (object) => previousIn(holder, object)),
        ),
      );
    } catch (error) {
      const first = cluster.members.find(({ objects }) => objects.length > 0);
      if (!first) throw error;
      findingsOf(first).push(failedOnTarget(error, rule.id, first.target));
    }
  }
  return byTarget;
}

function contextOf(
  rule: string,
  findings: Finding[],
  settings: Settings,
  previousOf: TargetContext['previousOf'],
): TargetContext {
  return {
    report: reportInto(findings, rule),
    reportAs: (severity) => reportInto(findings, rule, severity),
    previousOf,
    minor: settings.minor,
    ordering: settings,
    podSecurity: settings.podSecurity,
  };
}

/** A target that is in several clusters can have the same fault in each. With another cause, it has another age. */
function withoutRepeats(findings: readonly Finding[]): Finding[] {
  const seen = new Map<Resource, Set<string>>();
  return findings.filter(({ rule, severity, at, message, related = [] }) => {
    if (!isFieldSite(at)) return true;
    const told = remembered(seen, at.resource, () => new Set<string>());
    const key = [rule, severity, siteKey(at), message, ...related.map((other) => fileOf(other.at))].join('\n');
    return !told.has(key) && told.add(key);
  });
}
