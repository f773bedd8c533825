import type { Stage, Wait } from '../model/apply-plan.ts';
import type { Resource } from '../model/resource.ts';
import { type OrderNode, topologicalOrder } from './graph.ts';
import { GATEKEEPER_KINDS } from './kind-order.ts';
import type { BreakCause } from './link.ts';

/** The first of a stage's causes names it. */
const CAUSES: ReadonlyMap<BreakCause, { readonly name: string; readonly reason: string }> = new Map([
  ['hook', { name: 'after-hooks', reason: 'the Jobs of earlier hooks must be complete' }],
  ['wave', { name: 'next-wave', reason: 'the earlier sync wave must be ready' }],
  ['backend', { name: 'after-backends', reason: 'the backend of a webhook or an API must be rolled out' }],
  [
    'own-registration',
    {
      name: 'webhooks',
      reason: 'a backend that edits its own webhooks must be created, though it cannot be ready without them',
    },
  ],
  ['api', { name: 'api-objects', reason: 'the APIService of its objects must be available' }],
  ['definition', { name: 'custom-resources', reason: 'the CRDs of its objects must be served' }],
  ['depends-on', { name: 'dependents', reason: 'what its objects depend on must be ready' }],
]);

/** The number of each node's stage, by rank. */
type StageNumbers = Int32Array;

/** The level of a barrier with no object behind it. */
const NEVER = 2 ** 31 - 1;

interface OpenStage {
  readonly resources: Resource[];
  readonly waits: Wait[];
  readonly causes: Set<BreakCause>;
}

/** Each object goes in the first stage that can take it, which gives the fewest stages. */
export function earliestStages(nodes: readonly OrderNode[]): Stage[] {
  const levels = new Int32Array(nodes.length);
  let last = 0;
  for (const node of topologicalOrder(nodes)) {
    levels[node.rank] = earliestLevel(node, levels);
    if (node.resource) last = Math.max(last, levelOf(node, levels));
  }
  for (const { resource, outgoing, rank } of nodes) {
    // A gatekeeper that nothing needs goes last, since it could only refuse what follows it.
    if (resource && outgoing.length === 0 && GATEKEEPER_KINDS.includes(resource.id.kind)) levels[rank] = last;
  }
  return stagesOf(
    topologicalOrder(nodes.toSorted((left, right) => levelOf(left, levels) - levelOf(right, levels))),
    levels,
  );
}

/** Divides an order that must stay as it is into stages. Every edge runs forwards in it. */
export function stagesInOrder(order: readonly OrderNode[]): Stage[] {
  const levels = new Int32Array(order.length);
  let current = 0;
  for (const node of order) {
    if (node.resource) current = Math.max(current, earliestLevel(node, levels));
    levels[node.rank] = node.resource ? current : earliestLevel(node, levels);
  }
  return stagesOf(order, levels);
}

function levelOf({ rank }: OrderNode, levels: StageNumbers): number {
  return levels[rank] ?? 0;
}

function earliestLevel({ incoming }: OrderNode, levels: StageNumbers): number {
  return incoming.reduce(
    (level, { from, link }) => Math.max(level, levelOf(from, levels) + (link.stageBreak ? 1 : 0)),
    0,
  );
}

function stagesOf(order: readonly OrderNode[], levels: StageNumbers): Stage[] {
  const due = dueLevels(order, levels);
  const stages: OpenStage[] = [];
  const stageAt = (level: number): OpenStage => (stages[level] ??= { resources: [], waits: [], causes: new Set() });
  for (const node of order) {
    const { resource } = node;
    if (!resource) continue;
    stageAt(levelOf(node, levels)).resources.push(resource);
    let wait: { readonly level: number; readonly until: Wait['until'] } | undefined;
    for (const { to, link } of node.outgoing) {
      const level = levelOf(to, due);
      if (!link.stageBreak || level === NEVER) continue;
      stageAt(level).causes.add(link.stageBreak.cause);
      if (link.stageBreak.until && level < (wait?.level ?? NEVER)) wait = { level, until: link.stageBreak.until };
    }
    if (wait) stageAt(wait.level).waits.push({ until: wait.until, resource });
  }
  return stages.map(({ resources, waits, causes }) => ({ ...titleOf(causes, stages.length), resources, waits }));
}

/** A barrier is due with the first object behind it, so that nothing is waited for earlier than it is needed. */
function dueLevels(order: readonly OrderNode[], levels: StageNumbers): StageNumbers {
  const due = levels.slice();
  for (const { resource, rank, outgoing } of order.toReversed()) {
    if (!resource) due[rank] = outgoing.reduce((level, { to }) => Math.min(level, levelOf(to, due)), NEVER);
  }
  return due;
}

function titleOf(causes: ReadonlySet<BreakCause>, stages: number): Pick<Stage, 'name' | 'reason'> {
  const titles = [...CAUSES].filter(([cause]) => causes.has(cause)).map(([, title]) => title);
  if (!titles[0]) return { name: stages > 1 ? 'base' : 'objects', reason: 'It is the first stage.' };
  return { name: titles[0].name, reason: `First ${titles.map(({ reason }) => reason).join(', and ')}.` };
}
