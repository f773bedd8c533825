import { isInstalledOnce, outlivesDeployer } from '../kube/deploy-marks.ts';
import { groupBy } from '../model/collections.ts';
import type { Field } from '../model/field.ts';
import { stringifyJson } from '../model/json.ts';
import type { Neighbours } from '../model/neighbours.ts';
import type { Project } from '../model/project.ts';
import { isRemoteFile } from '../model/remote.ts';
import { sourceOf } from '../model/rendering.ts';
import type { Target } from '../model/target.ts';
import type { Catalog, Lookup } from '../schema/custom/catalog.ts';
import { identityOf, storageKey } from './identity.ts';
import { gainsDeployer, type Installation } from './installations.ts';

/** A project with its targets' objects as the rules saw them. */
export interface AdmittedProject {
  readonly project: Project;
  readonly catalog: Catalog;
  readonly decoded: readonly Neighbours[];
}

/** An object as one target deploys it. */
export interface InventoryEntry {
  readonly object: Field<unknown>;
  readonly target: string;
  readonly installation: Installation;
  readonly identity: string;
  readonly lookup: Lookup | undefined;
  /** The user's file that it came from. */
  readonly file: string;
  /** It is deleted along with its deploying object, so that nothing can update it. */
  readonly isUninstalled: boolean;
}

/** The objects of one installation. */
export interface Inventory {
  readonly name: string;
  readonly installation: Installation;
  readonly neighbours: Neighbours;
  readonly entries: readonly InventoryEntry[];
  /** The identities that no other target on the same cluster would have. Many bring their own Namespace. */
  readonly exclusive: ReadonlySet<string>;
  /** The chart's `Chart.yaml`, where the gate guessed its environments. Its defaults are then a guess too. */
  readonly guessedChart?: string;
}

export function inventoriesOf(
  { project, catalog, decoded }: AdmittedProject,
  installations: readonly Installation[],
  uninstalled: ReadonlySet<Installation> = new Set(),
): Inventory[] {
  const byTarget = new Map(decoded.map((neighbours) => [neighbours.target, neighbours]));
  const guessed = new Set(project.targets.filter(({ environmentFile }) => environmentFile).map(chartFileOf));
  return installations.flatMap((installation) => {
    const { target } = installation;
    const neighbours = byTarget.get(target);
    if (!neighbours) return [];
    const lookUp = catalog.within(target);
    const deleter = uninstalled.has(installation) ? installation.deployment?.by : undefined;
    const entries = neighbours.objects.map((object): InventoryEntry => {
      const { resource } = object;
      const lookup = lookUp(resource.id);
      const file = sourceOf(resource, project.renderings);
      const identity = identityOf(resource, target, lookup);
      const isUninstalled = !!deleter && !outlivesDeployer(resource, deleter) && !isInstalledOnce(resource, project);
      return { object, target: target.name, installation, identity, lookup, file, isUninstalled };
    });
    const exclusive = entries.filter(
      ({ object: { resource } }) => resource.id.name && resource.id.kind !== 'Namespace',
    );
    return {
      name: target.name,
      installation,
      neighbours,
      entries,
      ...(!target.deployments && guessed.has(chartFileOf(target)) && { guessedChart: chartFileOf(target) }),
      exclusive: new Set(exclusive.map(({ identity }) => identity)),
    };
  });
}

/** Targets that define the same object go to different clusters. */
export function areAlternatives(one: Inventory, other: Inventory): boolean {
  const [fewer, more] = one.exclusive.size < other.exclusive.size ? [one, other] : [other, one];
  return one !== other && [...fewer.exclusive].some((identity) => more.exclusive.has(identity));
}

/** Which object of the base each of the change's takes the place of. */
export class Matches {
  readonly previous = new Map<InventoryEntry, InventoryEntry>();
  /** Paired between a chart's test values and others, a deployment and defaults, or across a namespace, so that they may be no update. */
  readonly doubtful = new Set<InventoryEntry>();
  /** For a target of the base: the first of the change that it was joined with. */
  readonly successors = new Map<Inventory, Inventory>();
  private readonly paired = new Set<InventoryEntry>();
  /** The charts whose guessed targets have given way to a deployment. No object is removed with those. */
  private readonly superseded = new Set<string | undefined>();

  /** Pairs the entries of two targets that have no partner yet, the surest first. */
  join(from: Inventory, to: Inventory): void {
    if (!this.successors.has(from)) this.successors.set(from, to);
    const replacesGuess = from.guessedChart !== undefined && to.installation.deployment !== undefined;
    const lostDeployer =
      from.installation.deployment && !to.installation.deployment && to.neighbours.target.type !== 'plain';
    // A file for a region comes on top of its environment's, or goes. Nobody knows which of the two is installed.
    const isLayerOf = (one: Inventory, other: Inventory): boolean =>
      one.name !== other.name && other.neighbours.target.files.includes(one.neighbours.target.environmentFile ?? '');
    const isDoubtful =
      isLayerOf(from, to) ||
      isLayerOf(to, from) ||
      replacesGuess ||
      lostDeployer ||
      !testValuesOf(from.neighbours.target) !== !testValuesOf(to.neighbours.target);
    const isAdopted = gainsDeployer(from.installation, to.installation);
    // An object that both trees share need not be written out to be compared.
    const namesakes = groupBy([...from.entries, ...to.entries], ({ identity }) => identity);
    const sameTextIfNeeded = (entry: InventoryEntry): string => {
      const [one, other, third] = namesakes.get(entry.identity) ?? [];
      return !third && one?.object.resource === other?.object.resource ? entry.identity : sameText(entry);
    };
    for (const keyOf of [sameTextIfNeeded, sameFile, sameName, ...(isAdopted ? [sameButForNamespace] : [])]) {
      const wanting = this.unpairedIn(to);
      if (wanting.length === 0) break;
      // A target with no deployer may only stand in for one that could not be followed.
      const stored = to.installation.deployment ? this.storedIn(from) : this.unpairedIn(from);
      const spare = groupBy(stored.reverse(), keyOf);
      spare.delete(undefined);
      for (const entry of wanting) {
        const match = spare.get(keyOf(entry))?.pop();
        if (!match) continue;
        this.previous.set(entry, match);
        // Without a namespace, kubectl used that of its context, which is `default` unless somebody chose another.
        const isInOtherNamespace = match.identity !== entry.identity && namespaceOf(entry) !== 'default';
        if (isDoubtful || isInOtherNamespace) this.doubtful.add(entry);
        this.paired.add(entry).add(match);
      }
    }
    if (replacesGuess) this.superseded.add(from.guessedChart);
  }

  unpairedIn({ entries, guessedChart }: Inventory): InventoryEntry[] {
    return this.superseded.has(guessedChart) ? [] : entries.filter((entry) => !this.paired.has(entry));
  }

  /** The unpaired entries that the change may still find in the cluster. */
  storedIn(inventory: Inventory): InventoryEntry[] {
    return this.unpairedIn(inventory).filter(({ isUninstalled }) => !isUninstalled);
  }
}

/** Tells duplicates apart, and is all that pairs objects with no name, which are created anew each time. */
export function sameText({ identity, object }: InventoryEntry): string {
  return identity + stringifyJson(object.resource.written);
}

function sameFile(entry: InventoryEntry): string | undefined {
  return sameName(entry)?.concat(entry.file);
}

function sameName({ identity, object }: InventoryEntry): string | undefined {
  return object.resource.id.name ? identity : undefined;
}

/** Pairs an object that names no namespace with the one that a deployer puts in its own. */
function sameButForNamespace(entry: InventoryEntry): string | undefined {
  const { id } = entry.object.resource;
  const isOpen = entry.installation.deployment || namespaceOf(entry) === '';
  return id.name && isOpen ? storageKey({ ...id, namespace: '' }) + entry.file : undefined;
}

function namespaceOf({ object, installation }: InventoryEntry): string {
  return object.resource.id.namespace || (installation.target.namespace ?? '');
}

export function chartFileOf({ files }: Target): string | undefined {
  return files
    .filter((file) => /(?:^|\/)Chart\.yaml$/.test(file) && !isRemoteFile(file))
    .sort((left, right) => left.length - right.length)[0];
}

const TEST_TARGET = /^(?:(.*)\/)?ci\/[^/]+$/;

/** Where a chart's `ci/*-values.yaml` file made this target: that file, and the target of the chart's defaults. */
export function testValuesOf({ name, type, files }: Target): { file: string; defaults: string } | undefined {
  const [match, file] = [TEST_TARGET.exec(name), `${name}-values.yaml`];
  return match && type === 'helm' && files.includes(file) ? { file, defaults: match[1] ?? '.' } : undefined;
}
