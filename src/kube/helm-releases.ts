import type { Deployer, Method } from '../model/deployer.ts';
import type { Severity } from '../model/finding.ts';
import type { Json } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { entriesOf } from './annotations.ts';
import { likelihoodOf } from './deploy-methods.ts';
import { HELM_HOOK } from './hooks.ts';

export const HELM_DELETE_POLICY = 'helm.sh/hook-delete-policy';

export function isHelmMethod(method: Method): boolean {
  return method === 'helm-3' || method === 'helm-4';
}

/** The severity of what Helm refuses of a chart. Undefined where no deployer of the target does. */
export function severityUnderHelm(
  target: Target,
  refuses: (deployer: Deployer, method: Method) => boolean = () => true,
): Severity | undefined {
  if (target.type !== 'helm') return undefined;
  const { level } = likelihoodOf(target, (method, deployer) => isHelmMethod(method) && refuses(deployer, method));
  return level === 'never' ? undefined : level === 'certain' ? 'error' : 'warning';
}

/** A HelmRelease's setting for one of its actions. */
export function releaseSetting({ by }: Deployer, action: 'install' | 'upgrade', key: string): Json | undefined {
  return by && valueAt(by.written, ['spec', action, key]);
}

/** The events at which Helm runs an object as a hook. It never reads Argo CD's annotation. */
export function helmEventsOf(resource: Resource): string[] {
  return entriesOf(resource, HELM_HOOK)?.map((event) => event.toLowerCase()) ?? [];
}

/** Whether a hook is still in the cluster after it has succeeded. */
export function outlivesItsRun(hook: Resource): boolean {
  return !isExpiringJob(hook) && !helmDeletePoliciesOf(hook).includes('hook-succeeded');
}

export function isExpiringJob({ id, written }: Resource): boolean {
  return id.kind === 'Job' && valueAt(written, ['spec', 'ttlSecondsAfterFinished']) !== undefined;
}

export function helmDeletePoliciesOf(hook: Resource): string[] {
  return entriesOf(hook, HELM_DELETE_POLICY)?.map((policy) => policy.toLowerCase()) ?? ['before-hook-creation'];
}
