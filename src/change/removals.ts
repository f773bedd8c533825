import { escapesPruning, isInstalledOnce, mayPrune, readsMarksOf } from '../kube/deploy-marks.ts';
import { deployerOf } from '../kube/deploy-methods.ts';
import { describeDeployingObject, generationOf } from '../kube/deployers.ts';
import { SYNC_OPTIONS } from '../kube/hooks.ts';
import { builtinKind } from '../kube/kinds.ts';
import { groupBy } from '../model/collections.ts';
import type { Deployer } from '../model/deployer.ts';
import { type Finding, isFieldSite, type Site } from '../model/finding.ts';
import { mayShareNamespace } from '../model/neighbours.ts';
import { valueAt } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import { isRemoteFile } from '../model/remote.ts';
import { chartFileIn, sourceOf } from '../model/rendering.ts';
import { describeResource, groupKindKey, hasRandomName, type Resource } from '../model/resource.ts';
import type { Deployment, Target } from '../model/target.ts';
import { listOf, quote } from '../model/wording.ts';
import { isError } from '../rules/index.ts';
import { riskyRemoval } from '../rules/update/removal.ts';
import type { Coverage } from './coverage.ts';
import type { Inventory, InventoryEntry } from './matches.ts';
import type { Pairing, Removal } from './pair.ts';
import { isSameDeployer } from './uninstalls.ts';

/** What deleting an object of each kind does to data. */
export const LOSSES: ReadonlyMap<string, string> = new Map([
  ['/Namespace', 'deletes everything in it'],
  ['apiextensions.k8s.io/CustomResourceDefinition', 'deletes every object of its kind'],
  ['/PersistentVolumeClaim', "may delete its volume's data"],
  ['/PersistentVolume', 'may delete its data'],
  ['apps/StatefulSet', 'deletes its Pods, and may delete their claims'],
]);

/** An object that the cluster loses through the change. */
export interface Deletion {
  readonly entry: InventoryEntry;
  readonly removal: Removal;
  readonly pruner: Deployer | undefined;
  /** It is uninstalled, and the change deploys it again. */
  readonly isStillDeployed: boolean;
  /** What takes it away. */
  readonly at: Site;
}

/** The removed objects that something prunes or uninstalls. */
export function deletionsIn(
  { removals, head: inventories, previous }: Pairing,
  base: Project,
  coverage: Coverage,
): Deletion[] {
  if (removals.length === 0) return [];
  const { project: head, targetPairing } = coverage;
  const arrivals = groupBy(
    inventories.flatMap((to) =>
      to.entries.flatMap((entry) => (previous.has(entry) ? [] : { to, resource: entry.object.resource })),
    ),
    ({ resource: { id } }) => `${id.kind}/${id.name}`,
  );
  // An object whose directory has no manifest left gives no target, and still prunes.
  const deployingObjects = [
    ...targetPairing.head.flatMap(({ deployment }) => deployment?.by ?? []),
    ...head.gaps.flatMap(({ resources = [] }) => resources),
  ];
  const isInDoubt = removalDoubtTest(base, head);
  return removals.flatMap((removal) => {
    const { from, successor } = removal;
    const pruners = prunersOf(removal, deployingObjects);
    return removal.entries.flatMap((entry): Deletion[] => {
      const { resource } = entry.object;
      if (!resource.id.name || isInDoubt(resource, removal)) return [];
      const pruner = pruners.find(
        (one) => !escapesPruning(resource, one) && !(readsMarksOf(one, 'helm') && isInstalledOnce(resource, base)),
      );
      if (!pruner && !entry.isUninstalled) return [];
      const { target } = from.neighbours;
      // The object may only have gained or lost its namespace, or have moved within a cluster.
      const isStillDeployed = arrivals
        .get(`${resource.id.kind}/${resource.id.name}`)
        ?.some(
          ({ to, resource: other }) =>
            !targetPairing.areInOtherClusters(from.installation, to.installation) &&
            mayShareNamespace(namespaceOf(resource, target), namespaceOf(other, to.neighbours.target)),
        );
      if (isStillDeployed && !entry.isUninstalled) return [];
      const at = siteToBlame(entry, successor, base, head);
      return [{ entry, removal, pruner, isStillDeployed: isStillDeployed ?? false, at }];
    });
  });
}

/** Warns of each object that holds data, and that the change takes away. */
export function checkRemovals(deletions: readonly Deletion[]): Finding[] {
  return deletions.flatMap(({ entry, removal: { from, successor }, pruner, isStillDeployed, at }): Finding[] => {
    const { id } = entry.object.resource;
    const loss = LOSSES.get(groupKindKey(id));
    if (!loss) return [];
    const { target, deployment } = from.installation;
    const deleter = entry.isUninstalled ? deployment?.by : undefined;
    const cluster = deployment ? ` from the cluster ${quote(deployment.cluster)}` : '';
    const how = deleter ? `by uninstalling ${describeDeployingObject(deleter)}, and that` : 'and pruning that';
    const again = isStillDeployed ? 'The change deploys it again, but as a new object. ' : '';
    const origin = target.type === 'plain' ? '' : ` It was in the target ${quote(target.name)}.`;
    return [
      {
        rule: riskyRemoval.id,
        reason: 'notFound',
        message: `the change removes ${describeResource(id)}${cluster}${deleter ? ' ' : ', '}${how} ${loss}`,
        help: `${again}${helpFor(deleter, pruner)}${origin}`,
        at,
        target: (successor ?? from).name,
      },
    ];
  });
}

/** Those that may delete what an installation loses. The base's settings count too, since they may be read first. */
function prunersOf({ from, successor }: Removal, deployingObjects: readonly Resource[]): Deployer[] {
  const { target, deployment } = from.installation;
  if (!deployment) return target.deployers.filter(mayPrune);
  const { by } = deployment;
  const candidates = successor ? [successor.installation.deployment?.by ?? []].flat() : deployingObjects;
  const current = candidates.filter((other) => isSameDeployer(by, other));
  if (current.length > 0) return [by, ...current].map(deployerOf).filter(mayPrune);
  // Deleting a HelmRelease or an Application prunes nothing: it uninstalls, or leaves all as it is.
  if (by.id.kind !== 'Kustomization') return [];
  const policy = valueAt(by.written, ['spec', 'deletionPolicy']) ?? 'MirrorPrune';
  return [deployerOf(by)].filter((one) => (policy === 'MirrorPrune' ? mayPrune(one) : policy !== 'Orphan'));
}

function helpFor(deleter: Resource | undefined, pruner: Deployer | undefined): string {
  const marks = deleter || (pruner && readsMarksOf(pruner, 'helm')) ? ['helm.sh/resource-policy: keep'] : [];
  if (deleter?.id.kind === 'Application') marks.push(`${SYNC_OPTIONS}: Delete=false`);
  if (!deleter && pruner && readsMarksOf(pruner, 'argo-cd')) marks.push(`${SYNC_OPTIONS}: Prune=false`);
  if (!deleter && pruner && readsMarksOf(pruner, 'flux')) marks.push('kustomize.toolkit.fluxcd.io/prune: disabled');
  if (deleter && generationOf(deleter)) marks.push('preserveResourcesOnDeletion in the ApplicationSet');
  return `If it is to stay, first deploy it with a mark that keeps it: ${listOf(marks, 'or')}. Otherwise back up its data.`;
}

function namespaceOf({ id }: Resource, target: Target): string {
  return builtinKind(id)?.namespaced ? id.namespace || (target.namespace ?? '') : '';
}

/** Whether an object may only seem to be gone: its name is not fixed, or this run did not read all that could hold it. */
export function removalDoubtTest(base: Project, head: Project): (resource: Resource, removal: Removal) => boolean {
  const unread = new Set(head.findings.filter(isError).flatMap(({ at }) => (isFieldSite(at) ? [] : at.file)));
  const oldNames = new Set(base.targets.map(({ name }) => name));
  const broken = new Set([
    ...head.targets.flatMap(({ name, files, isUndeployed }) =>
      !isUndeployed && files.some((file) => unread.has(file)) ? name : [],
    ),
    ...head.gaps.flatMap(({ target }) => target ?? []),
  ]);
  const isNewOneBroken = [...broken].some((name) => !oldNames.has(name));
  return (resource, { successor }) =>
    (successor ? broken.has(successor.name) : isNewOneBroken) || hasRandomName(resource);
}

/** A download has no line to edit, so the version that no longer gives the object stands for it. */
function siteToBlame(entry: InventoryEntry, successor: Inventory | undefined, base: Project, head: Project): Site {
  const { deployment, target } = entry.installation;
  const next = successor?.installation;
  if (deployment && (!next || entry.isUninstalled) && !isRemoteFile(deployment.file))
    return { file: (!head.sources.has(deployment.file) && next?.deployment?.file) || deployment.file };
  const file = fileToBlame(entry.object.resource, successor, base, head);
  if (!isRemoteFile(file)) return { file };
  const own = firstOwnFile(next?.deployment, head) ?? firstOwnFile(deployment, base) ?? target.files[0];
  return next?.target.remotes?.[0]?.askedBy ?? { file: own ?? target.name };
}

/** The nearest file of the user's among those that lead to a deployment. */
function firstOwnFile(deployment: Deployment | undefined, { targets }: Project): string | undefined {
  const passed = new Set<Deployment>();
  let current = deployment;
  while (current && isRemoteFile(current.file) && !passed.has(current)) {
    const { parent } = current;
    passed.add(current);
    current = targets.find(({ name }) => name === parent)?.deployments?.[0];
  }
  return current?.file;
}

/** The file that held the object, even if it is gone. A chart or kustomization that stays is blamed in its place. */
function fileToBlame(resource: Resource, successor: Inventory | undefined, base: Project, head: Project): string {
  const source = sourceOf(resource, base.renderings);
  const rendering = base.renderings.get(resource.origin.file);
  if (!rendering || !successor) return source;
  const root = rendering.type === 'kustomize' ? rendering.kustomization : chartFileIn(rendering.chart);
  const candidates = rendering.type === 'helm' ? [source, root] : [root];
  return candidates.find((file) => head.sources.has(file)) ?? source;
}
