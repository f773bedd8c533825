import type { CrossVersionObjectReference } from '../../../kube/generated/autoscaling-v2.ts';
import { pathSegment } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import { groupOf } from '../../../model/resource.ts';
import type { Context } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkRequired, checkRequiredFormat } from '../../checks/strings.ts';

const API_VERSION_CHECKED_SINCE = 34;
const API_VERSION_HELP = 'Set it to the apiVersion of the object, as in "apps/v1".';

export function checkReference(reference: Field<CrossVersionObjectReference>, context: Context): void {
  if (!checkRequired(reference, context, 'Give the apiVersion, kind and name of an object.')) return;
  checkRequiredFormat(reference.at('kind'), pathSegment, context);
  checkRequiredFormat(reference.at('name'), pathSegment, context);
  const apiVersion = reference.at('apiVersion');
  if (context.minor >= API_VERSION_CHECKED_SINCE && /\/.*\//s.test(apiVersion.value ?? '')) {
    context.report.invalid(apiVersion, `${named(apiVersion)} contains more than one "/"`, API_VERSION_HELP);
  }
}

/** Nothing in the core group can be scaled but a ReplicationController. */
export function checkScaleTarget(target: Field<CrossVersionObjectReference>, context: Context): void {
  checkReference(target, context);
  const { kind, apiVersion = '' } = target.value ?? {};
  if (context.minor < API_VERSION_CHECKED_SINCE || !kind || kind === 'ReplicationController' || groupOf(apiVersion))
    return;
  const field = target.at('apiVersion').restingOn(target.at('kind'));
  if (checkRequired(field, context, API_VERSION_HELP)) {
    const related = { field: target.at('kind'), message: 'the kind to scale' };
    context.report.invalid(field, `${named(field)} names no API group`, API_VERSION_HELP, related);
  }
}
