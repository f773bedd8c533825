import type { Resource } from '../model/resource.ts';
import { annotationOf, entriesOf } from './annotations.ts';
import { parseInt64 } from './integer.ts';

export const HELM_HOOK = 'helm.sh/hook';
export const HOOK_WEIGHT = 'helm.sh/hook-weight';
const ARGO_HOOK = 'argocd.argoproj.io/hook';
export const SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';
export const SYNC_WAVE = 'argocd.argoproj.io/sync-wave';

const PHASES: ReadonlyMap<string, number> = new Map([
  ['pre-install', -1],
  ['pre-upgrade', -1],
  ['PreSync', -1],
  ['Sync', 0],
  ['post-install', 1],
  ['post-upgrade', 1],
  ['PostSync', 1],
]);

/** The hooks that no installation or upgrade runs. */
const OTHER_HOOKS: ReadonlyMap<string, string> = new Map([
  ...['test', 'test-success', 'test-failure'].map((hook) => [hook, 'It is a test hook.'] as const),
  ...['pre-delete', 'post-delete', 'PreDelete', 'PostDelete'].map((hook) => [hook, 'It is a delete hook.'] as const),
  ...['pre-rollback', 'post-rollback'].map((hook) => [hook, 'It is a rollback hook.'] as const),
  ['SyncFail', 'It is a hook for a failed sync.'],
  ['Skip', 'Argo CD is told to skip it.'],
]);

export interface Wave {
  /** -1 before the ordinary objects, 0 with them and 1 after them. */
  readonly phase: number;
  readonly number: number;
}

/** Argo CD's own annotation hides Helm's. */
export function hookKeyOf(resource: Resource): string {
  return annotationOf(resource, ARGO_HOOK) === undefined ? HELM_HOOK : ARGO_HOOK;
}

export function hooksOf(resource: Resource): string[] {
  return entriesOf(resource, ARGO_HOOK) ?? entriesOf(resource, HELM_HOOK)?.map((hook) => hook.toLowerCase()) ?? [];
}

/** A hook lives at another time than the objects around it. */
export function isHook(resource: Resource): boolean {
  return hooksOf(resource).some(Boolean);
}

export function isHelmHook(resource: Resource): boolean {
  return entriesOf(resource, HELM_HOOK)?.some(Boolean) ?? false;
}

export function isArgoHook(resource: Resource): boolean {
  return entriesOf(resource, ARGO_HOOK)?.some(Boolean) ?? false;
}

/** Whether an upgrade to `next` skips this hook, or deletes what `previous` made before it creates it anew. */
export function isFreshHook(previous: Resource, next: Resource, isUnderArgo: boolean): boolean {
  // The old policy says what was deleted after the last run, whatever takes its place.
  if (isHook(previous) && deletePoliciesOf(previous).includes('hooksucceeded')) return true;
  // No installation or upgrade made a test or delete hook.
  if (hookKeyOf(previous) === HELM_HOOK && reasonToLeaveOut(previous)) return true;
  // A release that was never upgraded lacks the hooks of an upgrade.
  if (!isHook(next))
    return !isUnderArgo && isHelmHook(previous) && !hooksOf(previous).some((hook) => hook.endsWith('-install'));
  const hooks = hooksOf(next).map((hook) => hook.toLowerCase());
  if (hooks.includes('skip')) return true;
  // Argo CD cannot tell an installation from an upgrade, and runs the hooks of both.
  if (!isUnderArgo && hookKeyOf(next) === HELM_HOOK) {
    if (!hooks.some((hook) => hook.endsWith('-upgrade'))) return true;
    // Helm deletes what has left the release before it runs the later hooks.
    const isDeleted = !isHook(previous) && annotationOf(previous, 'helm.sh/resource-policy') !== 'keep';
    if (isDeleted && !hooks.includes('pre-upgrade')) return true;
  }
  const policies = deletePoliciesOf(next);
  return policies.length === 0 || policies.includes('beforehookcreation');
}

/** Argo CD reads Helm's policies too, which differ from its own only in spelling. */
function deletePoliciesOf(resource: Resource): string[] {
  return [ARGO_HOOK, HELM_HOOK]
    .flatMap((hook) => entriesOf(resource, `${hook}-delete-policy`) ?? [])
    .flatMap((policy) => policy.toLowerCase().replaceAll('-', '') || []);
}

export function reasonToLeaveOut(resource: Resource): string | undefined {
  const hooks = hooksOf(resource);
  if (hooks.some((hook) => PHASES.has(hook))) return undefined;
  return hooks.map((hook) => OTHER_HOOKS.get(hook)).find(Boolean);
}

/** The annotation that numbers an object within its phase. Helm weighs only hooks. */
export function waveKeyOf(resource: Resource): string {
  const isWeighed = annotationOf(resource, SYNC_WAVE) === undefined && hooksOf(resource).length > 0;
  return isWeighed ? HOOK_WEIGHT : SYNC_WAVE;
}

/** An object is applied once, so a hook of several phases runs in the first. */
export function waveOf(resource: Resource): Wave {
  const phases = hooksOf(resource).flatMap((hook) => PHASES.get(hook) ?? []);
  return {
    phase: phases.length > 0 ? phases.reduce((left, right) => Math.min(left, right)) : 0,
    number: parseInt64(annotationOf(resource, waveKeyOf(resource)) ?? '') ?? 0,
  };
}

export function compareWaves(left: Wave, right: Wave): number {
  return left.phase - right.phase || left.number - right.number;
}

export function hasWave(resource: Resource): boolean {
  return isForArgo(resource) || annotationOf(resource, HELM_HOOK) !== undefined;
}

export function isForArgo(resource: Resource): boolean {
  return annotationOf(resource, SYNC_WAVE) !== undefined || annotationOf(resource, ARGO_HOOK) !== undefined;
}
