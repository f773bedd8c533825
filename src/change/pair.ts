import type { ClusterObjects } from '../kube/cluster-objects.ts';
import type { Move, TargetChange } from '../model/change.ts';
import { groupBy } from '../model/collections.ts';
import { Neighbours } from '../model/neighbours.ts';
import { chartFileIn } from '../model/rendering.ts';
import type { Coverage } from './coverage.ts';
import { isSameObject } from './identity.ts';
import { gainsDeployer, type Installation, type TargetPairing } from './installations.ts';
import {
  type AdmittedProject,
  chartFileOf,
  type Inventory,
  type InventoryEntry,
  inventoriesOf,
  Matches,
} from './matches.ts';
import { successions } from './successors.ts';
import { uninstalledBy } from './uninstalls.ts';

/** The objects that an installation of the base loses. */
export interface Removal {
  readonly from: Inventory;
  /** What it has become. Absent where it is gone. */
  readonly successor: Inventory | undefined;
  readonly entries: readonly InventoryEntry[];
}

export interface Pairing {
  readonly base: readonly Inventory[];
  readonly head: readonly Inventory[];
  /** The base's installation for each of the change's that has one. */
  readonly installations: ReadonlyMap<Installation, Installation>;
  /** The base's entry for each of the change's that has one. */
  readonly previous: ReadonlyMap<InventoryEntry, InventoryEntry>;
  readonly removals: readonly Removal[];
  /** One for each installation of the change, and then one with no objects for each that is gone. */
  readonly changes: readonly TargetChange[];
}

/** Pairs objects by identity within a target, so that a moved file is no change. */
export function pairTrees(before: AdmittedProject, after: AdmittedProject, coverage: Coverage): Pairing {
  const { targetPairing } = coverage;
  const base = inventoriesOf(before, targetPairing.base, uninstalledBy(coverage, before.project));
  const head = inventoriesOf(after, targetPairing.head);
  const matches = new Matches();
  const earlier = new Map<Installation | undefined, Inventory>(base.map((from) => [from.installation, from]));
  for (const to of head) {
    const from = earlier.get(targetPairing.previous.get(to.installation));
    if (from) matches.join(from, to);
  }
  for (const { from, to } of successions(base, head, matches, targetPairing)) matches.join(from, to);

  const moves = movesOf(base, head, matches, targetPairing);
  const hadDeployers = base.some(({ installation }) => installation.deployment);
  const changes = new Map(head.map((to) => [to, changeOf(to, matches, moves, coverage, hadDeployers)]));
  const isTakenOver = takeoverTest(head, matches);
  const removals: Removal[] = [];
  for (const from of base) {
    const successor = matches.successors.get(from);
    const entries = matches
      .unpairedIn(from)
      .filter((entry) => !coverage.isLost(from.name, entry.file) && !isTakenOver(entry, from));
    if (entries.length === 0) continue;
    removals.push({ from, successor, entries });
    const removed = entries.map(({ object }) => object.resource);
    const change = successor && changes.get(successor);
    if (successor && change) changes.set(successor, { ...change, removed: [...change.removed, ...removed] });
    else {
      const neighbours = new Neighbours({ ...from.neighbours.target, files: [], resources: [] }, []);
      changes.set(from, { neighbours, added: [], changed: [], moved: [], removed });
    }
  }
  return {
    base,
    head,
    installations: targetPairing.previous,
    previous: matches.previous,
    changes: [...changes.values()],
    removals,
  };
}

/**
 * Whether an object of a target with no deployer is unpaired only because Flux or Argo CD now deploys its files. The
 * deployment may continue another target, or give a chart other values and another release name.
 */
function takeoverTest(
  head: readonly Inventory[],
  matches: Matches,
): (entry: InventoryEntry, from: Inventory) => boolean {
  const deployed = head.filter(({ installation }) => installation.deployment);
  const charts = new Set(
    deployed.flatMap(({ neighbours: { target } }) => (target.type === 'helm' ? (chartFileOf(target) ?? []) : [])),
  );
  const keyOf = ({ file, object }: InventoryEntry): string =>
    [file, object.resource.id.kind, object.resource.id.name].join('\n');
  const given = groupBy(
    deployed.flatMap(({ entries }) => entries),
    keyOf,
  );
  return (entry, from) => {
    const { target, deployment } = from.installation;
    if (deployment) return false;
    const successor = matches.successors.get(from)?.installation;
    // A chart's defaults are named for its directory.
    if (target.type === 'helm') return (!successor || !!successor.deployment) && charts.has(chartFileIn(target.name));
    // Overlays share the files of their base.
    const buildsIt = ({ installation: to }: InventoryEntry): boolean =>
      to.deployment?.directory === target.name || target.files.every((file) => to.target.files.includes(file));
    return given.get(keyOf(entry))?.some((other) => target.type === 'plain' || buildsIt(other)) ?? false;
  };
}

function changeOf(
  { neighbours, entries, installation }: Inventory,
  { previous, doubtful }: Matches,
  moves: ReadonlyMap<InventoryEntry, Move>,
  coverage: Coverage,
  hadDeployers: boolean,
): TargetChange {
  if (coverage.standsIn(installation)) return { neighbours, added: [], changed: [], moved: [], removed: [] };
  const isAdded = (entry: InventoryEntry): boolean => {
    const before = previous.get(entry);
    if (!before) return !coverage.lacksBase(entry.target, entry.file);
    // Where Flux or Argo CD was in use, what they did not deploy is not likely to be in the cluster.
    const isNewlyDeployed = hadDeployers && gainsDeployer(before.installation, installation);
    return isNewlyDeployed && isSameObject(before.object.resource, entry.object.resource);
  };
  const added = entries.filter(isAdded).map(({ object }) => object.resource);
  const changed = entries.flatMap((entry) => {
    const [before, next] = [previous.get(entry), entry.object];
    if (!before || isSameObject(before.object.resource, next.resource)) return [];
    return [{ previous: before.object, next, ...(doubtful.has(entry) && { from: before.target }) }];
  });
  return { neighbours, added, changed, moved: entries.flatMap((entry) => moves.get(entry) ?? []), removed: [] };
}

/** Finds the unpaired objects that leave just one target, and join just one other with an edit. */
function movesOf(
  base: readonly Inventory[],
  head: readonly Inventory[],
  matches: Matches,
  targetPairing: TargetPairing,
): Map<InventoryEntry, Move> {
  const [leaving, joining] = [base, head].map((all) =>
    groupBy(
      all.flatMap((one) => matches.storedIn(one)),
      ({ identity }) => identity,
    ),
  );
  const moves = new Map<InventoryEntry, Move>();
  for (const [identity, [to, rival]] of joining ?? []) {
    const [from, other] = leaving?.get(identity) ?? [];
    if (!from || other || rival || targetPairing.areApart(from.installation, to.installation)) continue;
    if (!isSameObject(from.object.resource, to.object.resource))
      moves.set(to, { previous: from.object, next: to.object, from: from.target });
  }
  return moves;
}

/** Gives each cluster of the change the base's of the same name, and each target by itself the same target. */
export function linkToBase(clusters: readonly ClusterObjects[], ofBase: readonly ClusterObjects[]): void {
  const keyOf = ({ name, members }: ClusterObjects): string => name ?? `\0${members[0]?.target.name}`;
  const earlier = groupBy(ofBase, keyOf);
  for (const cluster of clusters) {
    const candidates = earlier.get(keyOf(cluster)) ?? [];
    // Several roots can deploy to one name.
    const names = new Set(candidates.length > 1 ? cluster.members.map(({ target }) => target.name) : []);
    cluster.base =
      candidates.find(({ members }) => members.some(({ target }) => names.has(target.name))) ?? candidates[0];
  }
}
