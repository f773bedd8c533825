import { escapesPruning } from '../../kube/deploy-marks.ts';
import { type Finding, isFieldSite } from '../../model/finding.ts';
import { groupBy } from '../../model/maps.ts';
import { mayShareNamespace } from '../../model/neighbours.ts';
import { formatPath } from '../../model/path.ts';
import type { Project } from '../../model/project.ts';
import { sourceOf } from '../../model/rendering.ts';
import { describeResource, groupKindKey, type Resource, type Target } from '../../model/resource.ts';
import { quote } from '../../model/wording.ts';
import { isError } from '../../rules/index.ts';
import { riskyRemoval } from '../../rules/update/removal.ts';
import type { Coverage } from './coverage.ts';

const LOSSES: ReadonlyMap<string, string> = new Map([
  ['/Namespace', 'deletes everything in it'],
  ['apiextensions.k8s.io/CustomResourceDefinition', 'deletes every object of its kind'],
  ['/PersistentVolumeClaim', "may delete its volume's data"],
  ['/PersistentVolume', 'may delete its data'],
  ['apps/StatefulSet', 'deletes its Pods, and may delete their claims'],
]);
const HELP = `If it is to stay, first deploy it with a mark that keeps it: helm.sh/resource-policy: keep, \
argocd.argoproj.io/sync-options: Prune=false or kustomize.toolkit.fluxcd.io/prune: disabled. Otherwise back up its data.`;

/** An object that holds data, in one of its targets. */
interface Holder {
  readonly resource: Resource;
  readonly target: Target;
  readonly loss: string;
}

/** Warns of each object that holds data, and that the change takes away. */
export function checkRemovals(base: Project, head: Project, coverage: Coverage): Finding[] {
  const [before, after] = [holdersIn(base), holdersIn(head)];
  const isInDoubt = doubtsIn(base, head, coverage);
  const targets = new Map(head.targets.map((target) => [target.name, target]));
  return [...before].flatMap(([name, earlier]) => {
    const later = after.get(name) ?? [];
    const [old, current] = [byTarget(earlier), byTarget(later)];
    const arrivals = later.filter((holder) => !old.get(holder.target.name)?.some((other) => mayBeOne(holder, other)));
    return earlier.flatMap((holder): Finding[] => {
      const { resource, target, loss } = holder;
      const heirs = [...(current.get(target.name) ?? []), ...arrivals];
      if (heirs.some((heir) => mayBeOne(holder, heir)) || isKept(resource, base) || isInDoubt(holder)) return [];
      const message = `the change removes ${describeResource(resource.id)}, and pruning that ${loss}`;
      const file = placeOf(holder, targets.get(target.name), base, head);
      const from = target.type === 'plain' ? '' : ` It was in the target ${quote(target.name)}.`;
      return [
        { rule: riskyRemoval.id, reason: 'notFound', message, help: HELP + from, at: { file }, target: target.name },
      ];
    });
  });
}

/** By kind and name. */
function holdersIn({ targets }: Project): Map<string, Holder[]> {
  const holders = targets.flatMap((target) =>
    target.resources.flatMap((resource) => {
      const loss = LOSSES.get(groupKindKey(resource.id));
      return loss && resource.id.name ? { resource, target, loss } : [];
    }),
  );
  return groupBy(holders, ({ resource: { id } }) => `${id.kind}/${id.name}`);
}

function byTarget(holders: readonly Holder[]): Map<string, Holder[]> {
  return groupBy(holders, ({ target }) => target.name);
}

function mayBeOne(one: Holder, other: Holder): boolean {
  const isNamespaced = ['PersistentVolumeClaim', 'StatefulSet'].includes(one.resource.id.kind);
  return !isNamespaced || mayShareNamespace(namespaceOf(one), namespaceOf(other));
}

function namespaceOf({ resource, target }: Holder): string {
  return resource.id.namespace || (target.namespace ?? '');
}

function isKept(resource: Resource, { renderings }: Project): boolean {
  const rendering = renderings.get(resource.origin.file);
  // Helm never deletes what it installed from a crds directory.
  const isInstalledOnce =
    rendering?.type === 'helm' && /^(?:[^/]+\/)?(?:charts\/[^/]+\/)*crds\//.test(rendering.printedAs);
  return isInstalledOnce || escapesPruning(resource);
}

/** Whether an object may only seem to be gone: its name is not fixed, or this run did not read all that could hold it. */
function doubtsIn(base: Project, head: Project, coverage: Coverage): (holder: Holder) => boolean {
  const unread = new Set(head.findings.filter(isError).flatMap(({ at }) => (isFieldSite(at) ? [] : at.file)));
  const [names, oldNames] = [head, base].map(({ targets }) => new Set(targets.map(({ name }) => name)));
  const broken = new Set([
    ...head.targets.flatMap(({ name, files }) => (files.some((file) => unread.has(file)) ? name : [])),
    ...head.gaps.flatMap(({ target }) => target ?? []),
  ]);
  const isNewOneBroken = [...broken].some((name) => !oldNames?.has(name));
  return ({ resource, target }) =>
    broken.has(target.name) ||
    coverage.isLost(target.name, sourceOf(resource, base.renderings)) ||
    (!names?.has(target.name) && isNewOneBroken) ||
    (resource.random ?? []).some((path) => formatPath(path) === 'metadata.name');
}

/** The file that held it, even if that is gone, unless a chart or kustomization is left that no longer gives it. */
function placeOf({ resource }: Holder, target: Target | undefined, base: Project, head: Project): string {
  const source = sourceOf(resource, base.renderings);
  const rendering = base.renderings.get(resource.origin.file);
  if (!rendering || !target) return source;
  const root =
    rendering.type === 'kustomize' ? rendering.kustomization : `${rendering.chart}/Chart.yaml`.replace(/^\.\//, '');
  const candidates = rendering.type === 'helm' ? [source, root] : [root];
  return candidates.find((file) => head.sources.has(file)) ?? source;
}
