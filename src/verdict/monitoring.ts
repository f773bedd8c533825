import { operatorWebhooksFor } from '../kube/admission/operator-webhooks.ts';
import { type ClusterObjects, type Placed, placedIn } from '../kube/cluster-objects.ts';
import { Presence } from '../kube/cluster-presence.ts';
import { likelihoodOf, SERVER_SIDE_METHODS } from '../kube/deploy-methods.ts';
import { PROMETHEUS_RULE } from '../kube/ecosystems/prometheus/kinds.ts';
import { monitoringSetupOf } from '../kube/ecosystems/prometheus/setup.ts';
import { type FieldSite, type Finding, isFieldSite } from '../model/finding.ts';
import { formatPath, valueAt } from '../model/path.ts';
import { kindKey } from '../model/resource.ts';
import { experimentalPromql, logQuery, removedFunction } from '../rules/prometheus/expressions.ts';
import { utf8Name } from '../rules/prometheus/names.ts';
import type { ClustersScope } from './limit-defaults.ts';

interface Destination {
  readonly cluster: ClusterObjects;
  readonly object: Placed;
}

const RULE_LABELS = /^spec\.groups\[\d+\]\.rules\[\d+\]\.(?:labels|annotations)$/;

/** Weighs the findings on the Prometheus operator's kinds by the programs that the cluster has to read them. */
export function settleByMonitoringSetup(findings: readonly Finding[], { clusters }: ClustersScope): readonly Finding[] {
  return findings.flatMap((finding) => {
    const { rule, at, severity, target } = finding;
    if (!isFieldSite(at)) return finding;
    if (rule === 'crd/wrong-type' && isUnquotedLabel(at))
      return settleUnquotedLabel(finding, destinationsOf(at, clusters));
    // An error is a refusal by the operator's webhook, whoever was meant to read the object.
    if (!rule.startsWith('prometheus/') || severity === 'error') return finding;
    const own = destinationsOf(at, clusters).filter(
      ({ object }) => (target ?? object.holder.target.name) === object.holder.target.name,
    );
    return own.length > 0 && own.every((destination) => isTakenAt(destination, rule)) ? [] : finding;
  });
}

function destinationsOf({ resource }: FieldSite, clusters: readonly ClusterObjects[]): Destination[] {
  return clusters.flatMap((cluster) =>
    Presence.in(cluster)
      .holdersOf(resource)
      .flatMap((holder) =>
        holder.objects.filter((one) => one.resource === resource).map((one) => placedIn(holder, one)),
      )
      .map((object) => ({ cluster, object })),
  );
}

function isTakenAt({ cluster, object }: Destination, rule: string): boolean {
  const setup = monitoringSetupOf(cluster);
  if (setup.isVictoriaMetrics) return true;
  switch (rule) {
    case logQuery.id:
      return setup.feedsLoki;
    case experimentalPromql.id:
      return setup.hasExperimentalPromql || setup.feedsMimir;
    case removedFunction.id:
      return setup.major === 2;
    case utf8Name.id:
      return (setup.major ?? 0) >= 3 && (setup.hasUtf8Webhook || operatorWebhooksFor(cluster, object).length === 0);
    default:
      return false;
  }
}

function isUnquotedLabel({ resource, path }: FieldSite): boolean {
  if (kindKey(resource.id) !== PROMETHEUS_RULE || !RULE_LABELS.test(formatPath(path.slice(0, -1)))) return false;
  return typeof valueAt(resource.written, path) !== 'object';
}

/** The operator's mutating webhook quotes such a value before the CRD sees it. Server-side apply refuses it before that. */
function settleUnquotedLabel(finding: Finding, destinations: readonly Destination[]): Finding | Finding[] {
  const outcomes = destinations.map(({ cluster, object: { field, holder } }) => {
    const { hasMutatingWebhook, hasOperator } = monitoringSetupOf(cluster);
    const { level } = likelihoodOf(holder.target, (method) => SERVER_SIDE_METHODS.includes(method), field.resource);
    if (level === 'certain' || (hasOperator && !hasMutatingWebhook)) return 'refused';
    return hasMutatingWebhook && level === 'never' ? 'mended' : 'open';
  });
  if (outcomes.includes('refused')) return finding;
  if (!outcomes.includes('open')) return [];
  const help = `${finding.help} The operator's mutating webhook may do that for you, but not under server-side apply.`;
  return { ...finding, severity: 'warning', help };
}
