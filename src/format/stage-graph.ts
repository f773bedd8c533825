import type { Dependency, Stage } from '../model/apply-plan.ts';
import { groupBy, remembered } from '../model/collections.ts';
import type { Resource } from '../model/resource.ts';

/** More than this and the arrows of one stage can no longer be followed. */
const MOST_ARROWS = 10;
/** Bounds the search for implied arrows. */
const MOST_LINKS = 100;

/** A stage's objects of one kind. */
export interface KindGroup {
  readonly kind: string;
  readonly resources: Resource[];
}

/** Dependencies with the same two ends. */
interface StageLink<End> {
  readonly from: End;
  readonly to: End;
  readonly roles: Set<string>;
  weight: number;
}

interface StageGraph {
  /** Kinds with the same arrows share a box. */
  readonly boxes: readonly (readonly KindGroup[])[];
  /** Their ends are indexes into `boxes`. */
  readonly arrows: readonly StageLink<number>[];
  /** Whether arrows were left out that no others imply. */
  readonly isCut: boolean;
}

/** A stage by kinds, small enough to read. `dependencies` are those within it. */
export function stageGraph({ resources }: Stage, dependencies: readonly Dependency[]): StageGraph {
  const groups = groupBy(resources, ({ id }) => id.kind);
  const all = linksBetween(dependencies, ({ id }) => id.kind);
  const direct = withoutImplied(all.slice(0, MOST_LINKS));
  let graph = boxed(groups, direct);
  let kept = direct.length;
  while (graph.arrows.length > MOST_ARROWS) graph = boxed(groups, direct.slice(0, --kept));
  return { ...graph, isCut: kept < direct.length || all.length > MOST_LINKS };
}

/** Merges dependencies by their ends, the most frequent first. Those with both ends in one place are left out. */
export function linksBetween<End>(
  dependencies: readonly Dependency[],
  endOf: (resource: Resource) => End,
): StageLink<End>[] {
  const links = new Map<string, StageLink<End>>();
  for (const { first, next, role } of dependencies) {
    const [from, to] = [endOf(first), endOf(next)];
    if (from === to) continue;
    const key = `${from}\0${to}`;
    const link = remembered(links, key, (): StageLink<End> => ({ from, to, roles: new Set(), weight: 0 }));
    link.roles.add(role);
    link.weight++;
  }
  return [...links.values()].sort((left, right) => right.weight - left.weight);
}

/** Counts the boxes on the longest path. Kinds may need one another in a circle, so the search stops when every arrow could have been used. */
export function longestChain(arrows: readonly StageLink<number>[]): number {
  let length = 1;
  for (let last = arrows; last.length > 0 && length <= arrows.length; length++) {
    const ends = new Set(last.map(({ to }) => to));
    last = arrows.filter(({ from }) => ends.has(from));
  }
  return length;
}

/** Drops each link whose ends a longer path joins too. */
function withoutImplied(links: readonly StageLink<string>[]): StageLink<string>[] {
  const kept = new Set(links);
  for (const link of links) {
    kept.delete(link);
    const reached = new Set([link.from]);
    for (const kind of reached) for (const { from, to } of kept) if (from === kind) reached.add(to);
    if (!reached.has(link.to)) kept.add(link);
  }
  return links.filter((link) => kept.has(link));
}

function boxed(
  groups: ReadonlyMap<string, Resource[]>,
  links: readonly StageLink<string>[],
): Omit<StageGraph, 'isCut'> {
  const boxes: KindGroup[][] = [];
  const boxByEnds = new Map<string, number>();
  const boxByKind = new Map<string, number>();
  for (const [kind, resources] of groups) {
    const ends = links.flatMap(({ from, to }) => (from === kind ? [`>${to}`] : to === kind ? [`<${from}`] : []));
    const key = ends.sort().join('\0');
    const box = remembered(boxByEnds, key, () => boxes.push([]) - 1);
    boxByKind.set(kind, box);
    boxes[box]?.push({ kind, resources });
  }
  const arrows = new Map<string, StageLink<number>>();
  for (const link of links) {
    const [from = 0, to = 0] = [boxByKind.get(link.from), boxByKind.get(link.to)];
    const { roles = [], weight = 0 } = arrows.get(`${from} ${to}`) ?? {};
    arrows.set(`${from} ${to}`, { from, to, roles: new Set([...roles, ...link.roles]), weight: weight + link.weight });
  }
  return { boxes, arrows: [...arrows.values()] };
}
