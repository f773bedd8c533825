import { escapesPruning } from '../kube/deploy-marks.ts';
import { builtinKind } from '../kube/kinds.ts';
import { groupBy } from '../model/collections.ts';
import { type Finding, isFieldSite } from '../model/finding.ts';
import { mayShareNamespace } from '../model/neighbours.ts';
import { formatPath } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import { sourceOf } from '../model/rendering.ts';
import { describeResource, groupKindKey, type Resource, type Target } from '../model/resource.ts';
import { quote } from '../model/wording.ts';
import { isError } from '../rules/index.ts';
import { riskyRemoval } from '../rules/update/removal.ts';
import type { Coverage } from './coverage.ts';
import type { Inventory, InventoryEntry } from './matches.ts';
import type { Pairing, Removal } from './pair.ts';

const LOSSES: ReadonlyMap<string, string> = new Map([
  ['/Namespace', 'deletes everything in it'],
  ['apiextensions.k8s.io/CustomResourceDefinition', 'deletes every object of its kind'],
  ['/PersistentVolumeClaim', "may delete its volume's data"],
  ['/PersistentVolume', 'may delete its data'],
  ['apps/StatefulSet', 'deletes its Pods, and may delete their claims'],
]);
const HELP = `If it is to stay, first deploy it with a mark that keeps it: helm.sh/resource-policy: keep, \
argocd.argoproj.io/sync-options: Prune=false or kustomize.toolkit.fluxcd.io/prune: disabled. Otherwise back up its data.`;

/** Warns of each object that holds data, and that the change takes away. */
export function checkRemovals(
  { removals, head: inventories, previous }: Pairing,
  base: Project,
  coverage: Coverage,
): Finding[] {
  const { project: head, targetPairing } = coverage;
  const arrivals = groupBy(
    inventories.flatMap((to) =>
      to.entries.flatMap((entry) =>
        previous.has(entry) || !lossOf(entry) ? [] : { to, resource: entry.object.resource },
      ),
    ),
    ({ resource: { id } }) => `${id.kind}/${id.name}`,
  );
  const isInDoubt = removalDoubtTest(base, head);
  return removals.flatMap((removal) =>
    removal.entries.flatMap((entry): Finding[] => {
      const { from, heir } = removal;
      const { resource } = entry.object;
      const loss = lossOf(entry);
      if (!loss || isKept(resource, base) || isInDoubt(resource, removal)) return [];
      const { target } = from.neighbours;
      // The object may only have gained or lost its namespace, or have moved within a cluster.
      const isStillDeployed = arrivals
        .get(`${resource.id.kind}/${resource.id.name}`)
        ?.some(
          ({ to, resource: other }) =>
            !targetPairing.areInOtherClusters(from.installation, to.installation) &&
            mayShareNamespace(namespaceOf(resource, target), namespaceOf(other, to.neighbours.target)),
        );
      if (isStillDeployed) return [];
      const { deployment } = from.installation;
      const cluster = deployment ? ` from the cluster ${quote(deployment.cluster)}` : '';
      const message = `the change removes ${describeResource(resource.id)}${cluster}, and pruning that ${loss}`;
      const file = (!heir && deployment?.file) || fileToBlame(resource, heir, base, head);
      const origin = target.type === 'plain' ? '' : ` It was in the target ${quote(target.name)}.`;
      return [
        {
          rule: riskyRemoval.id,
          reason: 'notFound',
          message,
          help: HELP + origin,
          at: { file },
          target: (heir ?? from).name,
        },
      ];
    }),
  );
}

function lossOf({ object: { resource } }: InventoryEntry): string | undefined {
  return resource.id.name ? LOSSES.get(groupKindKey(resource.id)) : undefined;
}

function namespaceOf({ id }: Resource, target: Target): string {
  return builtinKind(id)?.namespaced ? id.namespace || (target.namespace ?? '') : '';
}

function isKept(resource: Resource, { renderings }: Project): boolean {
  const rendering = renderings.get(resource.origin.file);
  // Helm never deletes what it installed from a crds directory.
  const isInstalledOnce =
    rendering?.type === 'helm' && /^(?:[^/]+\/)?(?:charts\/[^/]+\/)*crds\//.test(rendering.printedAs);
  return isInstalledOnce || escapesPruning(resource);
}

/** Whether an object may only seem to be gone: its name is not fixed, or this run did not read all that could hold it. */
function removalDoubtTest(base: Project, head: Project): (resource: Resource, removal: Removal) => boolean {
  const unread = new Set(head.findings.filter(isError).flatMap(({ at }) => (isFieldSite(at) ? [] : at.file)));
  const oldNames = new Set(base.targets.map(({ name }) => name));
  const broken = new Set([
    ...head.targets.flatMap(({ name, files, isUndeployed }) =>
      !isUndeployed && files.some((file) => unread.has(file)) ? name : [],
    ),
    ...head.gaps.flatMap(({ target }) => target ?? []),
  ]);
  const isNewOneBroken = [...broken].some((name) => !oldNames.has(name));
  return ({ random = [] }, { heir }) =>
    (heir ? broken.has(heir.name) : isNewOneBroken) || random.some((path) => formatPath(path) === 'metadata.name');
}

/** The file that held the object, even if it is gone. A chart or kustomization that stays is blamed in its place. */
function fileToBlame(resource: Resource, heir: Inventory | undefined, base: Project, head: Project): string {
  const source = sourceOf(resource, base.renderings);
  const rendering = base.renderings.get(resource.origin.file);
  if (!rendering || !heir) return source;
  const root =
    rendering.type === 'kustomize' ? rendering.kustomization : `${rendering.chart}/Chart.yaml`.replace(/^\.\//, '');
  const candidates = rendering.type === 'helm' ? [source, root] : [root];
  return candidates.find((file) => head.sources.has(file)) ?? source;
}
