import { givesDefault, type WantedDefault } from '../kube/admission/limit-defaults.ts';
import { type AskedPod, podsAskedIn } from '../kube/admission/workload-pods.ts';
import type { ClusterObjects } from '../kube/cluster-objects.ts';
import { isHugePages } from '../kube/resource-names.ts';
import { groupBy } from '../model/collections.ts';
import { type Finding, isFieldSite } from '../model/finding.ts';
import { formatPath } from '../model/path.ts';
import { kindKey, type Resource } from '../model/resource.ts';
import { defaultsDoubt } from '../rules/admission/pods.ts';
import { isAppliedFirst, nameOf } from '../rules/admission/refusal.ts';
import type { ClustersScope } from './scopes.ts';

const AMOUNT = /^spec\.(?:containers|initContainers)\[\d+\]\.resources\.(?:limits|requests)$/;

/** A bare Pod is validated once it has a LimitRange's defaults. A workload's template gets none, and must do without. */
export function settleByLimitRanges(
  findings: readonly Finding[],
  { clusters, minor }: ClustersScope,
): readonly Finding[] {
  if (!findings.some(lackIn)) return findings;
  const placed = clusters.flatMap((cluster) => podsAskedIn(cluster, minor).map((pod) => ({ pod, cluster })));
  const byObject = groupBy(placed, ({ pod }) => pod.owner.field.resource);
  return findings.flatMap((finding) => {
    const lack = lackIn(finding);
    const places = lack && byObject.get(lack.resource);
    if (!places) return finding;
    const verdicts = places.map(({ pod, cluster }) => ({
      target: pod.owner.holder.target.name,
      left: leftOf(finding, lack.wanted, pod, cluster),
    }));
    if (verdicts.every(({ left }) => left === finding)) return finding;
    return [...groupBy(verdicts, ({ target }) => target)].flatMap(([target, ofTarget]) => {
      const worst = ofTarget.find(({ left }) => left === finding) ?? ofTarget.find(({ left }) => left);
      return worst?.left ? { ...worst.left, target } : [];
    });
  });
}

/** What would mend a container's request that needs a limit, or its huge pages that need cpu or memory. */
function lackIn({ rule, reason, at }: Finding): { resource: Resource; wanted: WantedDefault } | undefined {
  if (rule !== 'builtin/invalid-pod' || !isFieldSite(at)) return undefined;
  const { resource, path } = at;
  if (kindKey(resource.id) !== 'v1/Pod' || !AMOUNT.test(formatPath(path.slice(0, -1)))) return undefined;
  const name = String(path.at(-1));
  if (reason === 'required') return { resource, wanted: { side: 'limits', names: [name] } };
  // A default limit is the default request too.
  const wanted = { side: 'requests', names: ['cpu', 'memory'] } as const;
  return reason === 'forbidden' && isHugePages(name) ? { resource, wanted } : undefined;
}

function leftOf(finding: Finding, wanted: WantedDefault, pod: AskedPod, cluster: ClusterObjects): Finding | undefined {
  const givers = pod.ranges.filter(({ field }) => givesDefault(field, wanted));
  if (givers.some((giver) => !isAppliedFirst(pod.owner, giver, cluster))) return undefined;
  const doubt = givers[0]
    ? `${nameOf(givers[0].field)} has a default for it, but is applied after this Pod.`
    : defaultsDoubt(pod.owner, cluster, wanted);
  return doubt ? { ...finding, severity: 'warning', help: `${finding.help} ${doubt}` } : finding;
}
