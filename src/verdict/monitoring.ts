import { operatorWebhooksFor } from '../kube/admission/operator-webhooks.ts';
import { type ClusterObjects, type Placed, placedIn } from '../kube/cluster-objects.ts';
import { Presence } from '../kube/cluster-presence.ts';
import { likelihoodOf, SERVER_SIDE_METHODS } from '../kube/deploy-methods.ts';
import { PROMETHEUS_RULE } from '../kube/ecosystems/prometheus/kinds.ts';
import { monitoringSetupOf } from '../kube/ecosystems/prometheus/setup.ts';
import { scriptVariableIn } from '../kube/ecosystems/prometheus/variables.ts';
import { type FieldSite, type Finding, isFieldSite } from '../model/finding.ts';
import { formatPath, valueAt } from '../model/path.ts';
import { groupOf, kindKey } from '../model/resource.ts';
import { quote } from '../model/wording.ts';
import { experimentalPromql, logQuery, notChecked, removedFunction } from '../rules/prometheus/expressions.ts';
import { utf8Name } from '../rules/prometheus/names.ts';
import type { ClustersScope } from './scopes.ts';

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
    if (!rule.startsWith('prometheus/')) return finding;
    const own = destinationsOf(at, clusters).filter(
      ({ object }) => (target ?? object.holder.target.name) === object.holder.target.name,
    );
    const variable = variableAt(finding, at, own);
    if (variable) return asNotChecked(finding, variable);
    // An error is a refusal by the operator's webhook, whoever was meant to read the object.
    return severity !== 'error' && own.length > 0 && own.every((one) => isTakenAt(one, rule)) ? [] : finding;
  });
}

/** Flux's escape counts too, unless Flux is known to deploy the object, since reading has then done what Flux does. */
function variableAt(
  { reason, substring }: Finding,
  { resource, path, isKey }: FieldSite,
  destinations: readonly Destination[],
): string | undefined {
  const value = isKey ? path.at(-1) : valueAt(resource.written, path);
  if (typeof value !== 'string' || (reason !== 'invalid' && reason !== 'unsupported')) return undefined;
  const deployments = destinations.flatMap(({ object }) => object.holder.target.deployments ?? []);
  const isUnderFlux = deployments.some(({ by }) => groupOf(by.id.apiVersion).endsWith('.fluxcd.io'));
  return scriptVariableIn(value, substring) ?? (isUnderFlux ? undefined : /^\$\$\w+/.exec(substring ?? '')?.[0]);
}

function asNotChecked({ at, substring, repeats, target }: Finding, variable: string): Finding {
  const message = `${quote(variable)} looks like text that a tool replaces, so this value was not checked`;
  const help = 'If nothing replaces it before the object is applied, the value is invalid. Write what it stands for.';
  return { rule: notChecked.id, reason: 'unsupported', message, help, at, substring, repeats, target };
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
  // The webhook has a parser of its own, whatever reads the object after it.
  const hasWebhook = operatorWebhooksFor(cluster, object).length > 0;
  if (setup.isVictoriaMetrics && !hasWebhook) return true;
  switch (rule) {
    case logQuery.id:
      return setup.feedsLoki;
    case experimentalPromql.id:
      return setup.hasExperimentalPromql || (setup.feedsMimir && !hasWebhook);
    case removedFunction.id:
      return setup.major === 2;
    case utf8Name.id:
      return (setup.major ?? 0) >= 3 && (setup.hasUtf8Webhook || !hasWebhook);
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
