import { operatorWebhooksFor } from '../kube/admission/operator-webhooks.ts';
import { isSent } from '../kube/admission/stored.ts';
import { type ClusterObjects, placedIn } from '../kube/cluster-objects.ts';
import { Presence } from '../kube/cluster-presence.ts';
import { groupBy } from '../model/collections.ts';
import { type Finding, isFieldSite } from '../model/finding.ts';
import type { Neighbours } from '../model/neighbours.ts';
import type { Resource } from '../model/resource.ts';
import { ruleInfo } from '../rules/index.ts';
import { settleAcrossTargets } from './across-targets.ts';
import { settleAlternatives } from './alternatives.ts';
import type { ClustersScope } from './scopes.ts';

/** What an operator's webhook refuses is an error in the targets whose cluster is shown to have that webhook. */
export function settleByOperatorWebhooks(
  findings: readonly Finding[],
  { clusters }: ClustersScope,
): readonly Finding[] {
  return findings.flatMap((finding) => {
    const { rule, at, severity } = finding;
    if (severity || !isFieldSite(at) || !ruleInfo(rule).isRefusedByWebhook) return finding;
    const verdicts = clusters.flatMap((cluster) =>
      Presence.in(cluster)
        .holdersOf(at.resource)
        .map((holder) => ({ target: holder.target.name, refusal: refusalOf(finding, at.resource, cluster, holder) })),
    );
    if (!verdicts.some(({ refusal }) => refusal)) return finding;
    return [...groupBy(verdicts, ({ target }) => target)].map(([target, ofTarget]) => ({
      ...(ofTarget.find(({ refusal }) => refusal)?.refusal ?? finding),
      target,
    }));
  });
}

function refusalOf(
  finding: Finding,
  resource: Resource,
  cluster: ClusterObjects,
  holder: Neighbours,
): Finding | undefined {
  const field = holder.objects.find((object) => object.resource === resource);
  const object = field && placedIn(holder, field);
  if (!object || !isSent(object)) return undefined;
  const refusals = operatorWebhooksFor(cluster, object).map(({ field: { resource: configuration, path } }): Finding => {
    const webhook = { at: { resource: configuration, path }, message: 'the webhook that refuses it' };
    return { ...finding, severity: 'error', related: [...(finding.related ?? []), webhook] };
  });
  const scope = { cluster, holder };
  return settleAlternatives(settleAcrossTargets(refusals, scope), scope).find(({ severity }) => severity === 'error');
}
