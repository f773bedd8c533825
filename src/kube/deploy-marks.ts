import type { Deployer, Method } from '../model/deployer.ts';
import { isJsonObject, objectOrEmpty } from '../model/json.ts';
import { type Path, valueAt } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import { isDefinition } from './definitions.ts';
import { isUnnamed, syncOptionsOf } from './deploy-methods.ts';
import { KUSTOMIZE_GROUP } from './deployers.ts';
import { isFreshHook, isHelmHook, isHook, reasonToLeaveOut, SYNC_OPTIONS } from './hooks.ts';

// What Helm, Argo CD and Flux do with an object, as far as its labels and annotations and their own settings tell.

type MarkReader = 'helm' | 'flux' | 'argo-cd';

/** Where nothing names the deployer, a mark is evidence of its reader. */
export function readsMarksOf(deployer: Deployer, reader: MarkReader): boolean {
  return isUnnamed(deployer) || deployer.methods.some((method) => method.startsWith(reader));
}

/** The object without the hooks and waves that none of its deployers reads. Argo CD reads Helm's too. */
export function withHooksReadBy(deployers: readonly Deployer[], resource: Resource): Resource {
  const { written } = resource;
  const metadata = objectOrEmpty(written.metadata);
  if (!isJsonObject(metadata.annotations) || deployers.some((one) => readsMarksOf(one, 'argo-cd'))) return resource;
  const isHelm = deployers.some((one) => readsMarksOf(one, 'helm'));
  const annotations = Object.fromEntries(
    Object.entries(metadata.annotations).filter(([key]) => isHelm && key.startsWith('helm.sh/')),
  );
  return { ...resource, written: { ...written, metadata: { ...metadata, annotations } } };
}

/** Whether an installation or an upgrade sends the object to the server at all. */
export function isSentBy(deployer: Deployer, resource: Resource): boolean {
  const isSkipped = isIgnoredByFlux(resource) && readsMarksOf(deployer, 'flux');
  return !isSkipped && !reasonToLeaveOut(withHooksReadBy([deployer], resource));
}

/** Whether any of a target's deployers does. A test hook, for one, is rendered and never reaches the cluster. */
export function isSentByAny(deployers: readonly Deployer[], resource: Resource): boolean {
  return deployers.length === 0 || deployers.some((deployer) => isSentBy(deployer, resource));
}

function isIgnoredByFlux(resource: Resource): boolean {
  return hasFluxMark(resource, 'ssa', 'ignore') || hasFluxMark(resource, 'reconcile', 'disabled');
}

/** Flux does not wait for the health of an object that it skipped. */
export function mayBeSkippedByFlux(resource: Resource): boolean {
  return isIgnoredByFlux(resource) || hasFluxMark(resource, 'ssa', 'ifnotpresent');
}

/** Whether it leaves what others have written in an object, or never makes the object its own. */
export function sharesWillingly(deployer: Deployer, resource: Resource): boolean {
  const options = [
    ...wordsOf(resource, SYNC_OPTIONS),
    ...(deployer.by ? syncOptionsOf(deployer.by) : []).map((one) => one.toLowerCase()),
  ];
  // These two are how Argo CD is given a partial manifest.
  const isPatch = options.includes('serversideapply=true') && options.includes('validate=false');
  return (
    !isSentBy(deployer, resource) ||
    isHook(withHooksReadBy([deployer], resource)) ||
    (readsMarksOf(deployer, 'flux') && hasFluxMark(resource, 'ssa', 'merge', 'ifnotpresent')) ||
    (readsMarksOf(deployer, 'argo-cd') && isPatch)
  );
}

/** Whether no refused update can come of applying `next`: what `previous` made is left alone, or made anew. */
export function escapesUpdate(previous: Resource, next: Resource, method: Method, deployer: Deployer): boolean {
  const read = (resource: Resource): Resource => withHooksReadBy([deployer], resource);
  return (
    !isSentBy(deployer, next) ||
    isFreshHook(read(previous), read(next), method.startsWith('argo-cd')) ||
    (readsMarksOf(deployer, 'flux') && escapesFluxUpdate(previous, next, deployer)) ||
    (readsMarksOf(deployer, 'argo-cd') && isForcedByArgo(next, method))
  );
}

/** Whether it deletes the object and creates it anew where the server refuses the update. */
export function isReplacedWhenRefused(previous: Resource, next: Resource, deployer: Deployer): boolean {
  return (
    (readsMarksOf(deployer, 'flux') &&
      isForcedByFlux(previous, next, deployer) &&
      !hasFluxMark(next, 'ssa', 'ifnotpresent')) ||
    (readsMarksOf(deployer, 'argo-cd') && deployer.methods.some((method) => isForcedByArgo(next, method)))
  );
}

function escapesFluxUpdate(previous: Resource, next: Resource, deployer: Deployer): boolean {
  return isForcedByFlux(previous, next, deployer) || hasFluxMark(next, 'ssa', 'ifnotpresent');
}

/** Flux looks for the mark of force on the stored object too. */
function isForcedByFlux(previous: Resource, next: Resource, { by }: Deployer): boolean {
  return (
    valueAt(by?.written ?? {}, ['spec', 'force']) === true ||
    [previous, next].some((resource) => hasFluxMark(resource, 'force', 'enabled'))
  );
}

/** Only the object's own option counts. Server-side apply has no force, and a replacement spares what holds others. */
function isForcedByArgo(resource: Resource, method: Method): boolean {
  if (!hasAny(resource, SYNC_OPTIONS, 'force=true') || method === 'argo-cd-server-side') return false;
  return method !== 'argo-cd-replace' || !(isDefinition(resource) || resource.id.kind === 'Namespace');
}

/** Whether it deletes, or may delete, the objects that leave its target. */
export function mayPrune(deployer: Deployer): boolean {
  const setting = (...path: string[]): unknown => valueAt(deployer.by?.written ?? {}, ['spec', ...path]);
  if (isUnnamed(deployer) || readsMarksOf(deployer, 'helm')) return true;
  if (readsMarksOf(deployer, 'flux')) return setting('prune') !== false;
  if (!readsMarksOf(deployer, 'argo-cd') || (deployer.by && syncOptionsOf(deployer.by).includes('Prune=false')))
    return false;
  // Whoever starts a sync by hand chooses whether it prunes.
  const isAutomated = setting('syncPolicy', 'automated') && setting('syncPolicy', 'automated', 'enabled') !== false;
  return !isAutomated || Boolean(setting('syncPolicy', 'automated', 'prune'));
}

/** Whether the object stays on the cluster once its manifest is gone, though its deployer prunes. */
export function escapesPruning(resource: Resource, deployer: Deployer): boolean {
  return (
    isHook(withHooksReadBy([deployer], resource)) ||
    (readsMarksOf(deployer, 'helm') && hasAny(resource, 'helm.sh/resource-policy', 'keep')) ||
    (readsMarksOf(deployer, 'argo-cd') && hasAny(resource, SYNC_OPTIONS, 'prune=false', 'prune=confirm')) ||
    (readsMarksOf(deployer, 'flux') && (hasFluxMark(resource, 'prune', 'disabled') || !isSentBy(deployer, resource)))
  );
}

/** Whether the object stays on the cluster when its HelmRelease or Application is deleted. Marks against pruning do not count. */
export function outlivesDeployer(resource: Resource, deployer: Resource): boolean {
  if (hasAny(resource, 'helm.sh/resource-policy', 'keep') || isHelmHook(resource)) return true;
  if (deployer.id.kind === 'HelmRelease') return false;
  const options = [...wordsOf(resource, SYNC_OPTIONS), ...syncOptionsOf(deployer).map((one) => one.toLowerCase())];
  const option = options.find((one) => one.startsWith('delete='));
  return isDefinition(resource) || option === 'delete=false' || option === 'delete=confirm';
}

/** Helm installs what is in a chart's `crds/` apart from the release, and never deletes it. */
export function isInstalledOnce({ origin }: Resource, { renderings }: Pick<Project, 'renderings'>): boolean {
  const rendering = renderings.get(origin.file);
  return rendering?.type === 'helm' && /^(?:[^/]+\/)?(?:charts\/[^/]+\/)*crds\//.test(rendering.printedAs);
}

function hasFluxMark(resource: Resource, name: string, ...values: readonly string[]): boolean {
  const key = `${KUSTOMIZE_GROUP}/${name}`;
  return [...wordsOf(resource, key), ...wordsOf(resource, key, 'labels')].some((word) => values.includes(word));
}

function hasAny(resource: Resource, annotation: string, ...values: readonly string[]): boolean {
  return wordsOf(resource, annotation).some((word) => values.includes(word));
}

function wordsOf({ written }: Resource, key: string, block: string = 'annotations'): string[] {
  const path: Path = ['metadata', block, key];
  const text = valueAt(written, path);
  return typeof text === 'string' ? text.split(',').flatMap((word) => word.trim().toLowerCase() || []) : [];
}

/** By the start of a method's name. */
const ADDED_KEYS: readonly (readonly [program: string, keys: readonly string[]])[] = [
  ['flux', ['kustomize.toolkit.fluxcd.io/name', 'kustomize.toolkit.fluxcd.io/namespace']],
  ['helm', ['app.kubernetes.io/managed-by', 'meta.helm.sh/release-name', 'meta.helm.sh/release-namespace']],
  ['argo-cd', ['app.kubernetes.io/instance', 'argocd.argoproj.io/tracking-id']],
];

const OF_HELM_RELEASE = ['helm.toolkit.fluxcd.io/name', 'helm.toolkit.fluxcd.io/namespace'];

/** The labels and annotations by which a deployer may mark what it applies as its own. */
export function keysAddedBy({ methods, isHelmRelease }: Deployer): string[] {
  return [
    ...ADDED_KEYS.flatMap(([program, keys]) => (methods.some((method) => method.startsWith(program)) ? keys : [])),
    ...(isHelmRelease ? OF_HELM_RELEASE : []),
  ];
}
