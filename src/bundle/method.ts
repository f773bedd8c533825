import { withHooksReadBy } from '../kube/deploy-marks.ts';
import { hooksOf } from '../kube/hooks.ts';
import { overClientSideLimit } from '../kube/object-size.ts';
import type { ScriptMethod } from '../model/bundle.ts';
import type { Field } from '../model/field.ts';
import { kindKey, type Resource } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { serverSideFaults } from '../rules/checks/server-side-apply.ts';

/** This leaves room for a long namespace, and for the annotations that controllers add. */
const SPARE_BYTES = 1024;
const RUN_ONCE_KINDS = new Set(['batch/v1/Job', 'v1/Pod']);

/** Client-side apply takes the most, so it is used wherever it can work. */
export function methodFor(object: Field<unknown>, target: Target): ScriptMethod {
  const { resource } = object;
  if (!resource.id.name) return 'create';
  if (isHookRun(resource, target)) return 'recreate';
  if (!overClientSideLimit(resource, SPARE_BYTES)) return 'apply';
  return serverSideFaults(object).length > 0 ? 'replace' : 'server-side';
}

/** A Job or a Pod that is meant to run on each deployment. It can be neither changed nor restarted. */
export function isHookRun(resource: Resource, { deployers }: Target): boolean {
  return RUN_ONCE_KINDS.has(kindKey(resource.id)) && hooksOf(withHooksReadBy(deployers, resource)).length > 0;
}
