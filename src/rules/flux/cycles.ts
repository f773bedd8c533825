import type { ClusterObjects, ClusterRule } from '../../kube/cluster-objects.ts';
import { isReconciled, specAt } from '../../kube/flux-references.ts';
import { describeResource, type Resource } from '../../model/resource.ts';
import { compareText, quote } from '../../model/wording.ts';
import { cycleThrough, deadlocksAmong } from '../../order/deadlocks.ts';
import { type Moment, type RolloutWait, rolloutOf } from '../../order/rollout.ts';

const MOST_STEPS = 8;

export const waitCycle: ClusterRule = {
  id: 'flux/dependency-cycle',
  severity: 'error',
  summary: 'Flux Kustomizations or HelmReleases that wait for one another.',
  details: `Flux starts on an object only once all in its \`dependsOn\` are ready. A Kustomization with \`wait\` is ready only once all that it
deploys is, and one with \`healthChecks\` once those are. So it must not wait for a child that depends on it. The message shows the cycle.

It is a warning where the cycle stops only a new cluster, because an object waits for one that it brings itself, and where one
of the objects is suspended. An entry with a \`readyExpr\` is not counted.`,
  upstream: 'fluxcd/kustomize-controller, fluxcd/helm-controller: internal/controller',
  check(cluster, within): void {
    if (!cluster.members.some(({ target }) => target.resources.some(namesOthers))) return;
    const holders = new Map(cluster.members.map((holder) => [holder.target.name, holder]));
    const moments = rolloutOf([{ name: cluster.name ?? '', members: cluster.members.map(({ target }) => target) }]);
    const lasting = deadlocksAmong(moments, (cause) => cause !== 'usual' && cause !== 'creation');
    const told = new Set(lasting.flat());
    const atFirst = deadlocksAmong(moments, (cause) => cause !== 'usual').filter(
      (waits) => !waits.some((wait) => told.has(wait)),
    );
    const guessed = guessedDeployersIn(cluster);
    for (const deadlock of [...lasting, ...atFirst]) {
      const start = waitToBlame(deadlock);
      const holder = holders.get(start?.next.object?.holder.name ?? '');
      if (!start?.field || !holder) continue;
      const cycle = cycleThrough(start, deadlock);
      const isLasting = told.has(start);
      // A parent that was not rendered may turn `wait` off.
      const isInDoubt = cycle.some(
        ({ cause, next: { object } }) =>
          object &&
          (specAt(object.resource, 'suspend').written === true || (cause === 'wait' && guessed.has(object.resource))),
      );
      const fate = isLasting ? 'never becomes ready' : 'never becomes ready on a new cluster';
      const message = `${nameOf(start.next)} ${fate}: it ${describeCycle(cycle)}`;
      const report = within(holder).reportAs(isLasting && !isInDoubt ? 'error' : 'warning');
      report.invalid(start.field, message, helpFor(cycle));
    }
  },
};

function namesOthers(resource: Resource): boolean {
  return isReconciled(resource) && ['dependsOn', 'healthChecks'].some((key) => specAt(resource, key).isSet);
}

function guessedDeployersIn({ members }: ClusterObjects): Set<Resource> {
  return new Set(
    members.flatMap(({ target }) => target.deployers.flatMap(({ by, isGuessed }) => (isGuessed && by) || [])),
  );
}

/** The choice goes by name, so that moving a file does not move the finding. */
function waitToBlame(deadlock: readonly RolloutWait[]): RolloutWait | undefined {
  const rankOf = ({ cause }: RolloutWait): number => Number(cause !== 'dependsOn');
  return deadlock
    .filter(({ cause, field }) => field && cause !== 'wait')
    .sort((left, right) => rankOf(left) - rankOf(right) || compareText(nameOf(left.next), nameOf(right.next)))[0];
}

function nameOf({ object, target = '' }: Moment): string {
  return object ? describeResource(object.resource.id) : `the target ${quote(target)}`;
}

function describeCycle(cycle: readonly RolloutWait[]): string {
  const steps = cycle.filter(({ cause }) => cause !== 'own').map(describeWait);
  if (steps.length === 1 && cycle[0]?.cause === 'dependsOn') return 'names itself in dependsOn';
  if (steps.length > MOST_STEPS)
    steps.splice(
      MOST_STEPS - 2,
      steps.length - MOST_STEPS + 1,
      `leads through ${steps.length - MOST_STEPS} more to one`,
    );
  return steps.join(', which ');
}

function describeWait({ cause, first, next, field }: RolloutWait): string {
  const name = nameOf(first);
  if (cause === 'dependsOn') return `depends on ${name}`;
  if (cause === 'wait') return `has wait: true and deploys ${name}`;
  if (cause === 'healthChecks') return `has a health check on ${name}`;
  if (field) return `has a health check on an object of ${name}`;
  return next.object ? `is in ${name}` : `is deployed by ${name}`;
}

function helpFor(cycle: readonly RolloutWait[]): string {
  const waiter = cycle.find(({ cause }) => cause === 'wait');
  return `Remove one of these dependencies${waiter ? `, or turn wait off in ${nameOf(waiter.next)}` : ''}.`;
}
