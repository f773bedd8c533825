import { isJsonArray, scalarText } from '../model/json.ts';
import { type Path, valueAt } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import { isDefinition } from './definitions.ts';
import { isFreshHook, isHelmHook } from './hooks.ts';

// What Helm, Argo CD and Flux do with an object, as far as its own labels and annotations tell.

const ARGO = 'argocd.argoproj.io';
const FLUX = 'kustomize.toolkit.fluxcd.io';

/** Whether applying `next` sends no update to the object that `previous` made. */
export function escapesUpdate(previous: Resource, next: Resource): boolean {
  return (
    isFreshHook(previous, next) ||
    hasFluxMark(next, 'force', 'enabled') ||
    hasFluxMark(next, 'ssa', 'ifnotpresent', 'ignore') ||
    hasFluxMark(next, 'reconcile', 'disabled') ||
    hasAny(next, `${ARGO}/sync-options`, 'replace=true', 'force=true')
  );
}

/** Whether the object stays on the cluster once its manifest is gone. */
export function escapesPruning(resource: Resource): boolean {
  return (
    hasAny(resource, 'helm.sh/resource-policy', 'keep') ||
    isHelmHook(resource) ||
    hasAny(resource, `${ARGO}/sync-options`, 'prune=false', 'prune=confirm') ||
    hasFluxMark(resource, 'prune', 'disabled') ||
    hasFluxMark(resource, 'reconcile', 'disabled')
  );
}

/** Whether the object stays on the cluster when its HelmRelease or Application is deleted. Marks against pruning do not count. */
export function outlivesDeployer(resource: Resource, deployer: Resource): boolean {
  if (hasAny(resource, 'helm.sh/resource-policy', 'keep') || isHelmHook(resource)) return true;
  if (deployer.id.kind === 'HelmRelease') return false;
  const shared = valueAt(deployer.written, ['spec', 'syncPolicy', 'syncOptions']);
  const options = [
    ...wordsOf(resource, `${ARGO}/sync-options`),
    ...(isJsonArray(shared) ? shared.map((one) => scalarText(one).toLowerCase()) : []),
  ];
  const option = options.find((one) => one.startsWith('delete='));
  return isDefinition(resource) || option === 'delete=false' || option === 'delete=confirm';
}

function hasFluxMark(resource: Resource, name: string, ...values: readonly string[]): boolean {
  const key = `${FLUX}/${name}`;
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
