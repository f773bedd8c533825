import { isSent } from '../../kube/admission/stored.ts';
import { type AskedPod, podsAskedIn } from '../../kube/admission/workload-pods.ts';
import { DEFAULT_PREEMPTION, SYSTEM_PREFIX, SYSTEM_PRIORITIES } from '../../kube/priority.ts';
import { nanosOf } from '../../kube/quantity.ts';
import type { ResourceList } from '../../kube/resource-list.ts';
import { ownValue } from '../../model/json.ts';
import { listOf, quote } from '../../model/wording.ts';
import { named, shown } from '../checks/describe.ts';
import { obstacleToNodes } from '../checks/label-demands.ts';
import { type AdmissionScope, nameOf, type Refusal } from './refusal.ts';

export function priorityRefusals(asked: AskedPod): Refusal[] {
  const spec = asked.template.at('spec');
  const name = spec.at('priorityClassName');
  const system = SYSTEM_PRIORITIES.get(name.value ?? '');
  if (system === undefined && name.value?.startsWith(SYSTEM_PREFIX)) {
    const fault = `${named(name)} names a class that cannot exist, since only the two built-in ones start with "${SYSTEM_PREFIX}"`;
    const help = `Use ${listOf([...SYSTEM_PRIORITIES.keys()].map(quote), 'or')}, or a class of your own.`;
    return [{ field: name, reason: 'forbidden', fault, help }];
  }
  const [priority, policy] = [spec.at('priority'), spec.at('preemptionPolicy')];
  const cause = (priority.isSet || policy.isSet) && system === undefined ? asked.priorityClass : undefined;
  if (!cause && system === undefined) return [];
  const owner = cause ? `${name.value ? '' : 'the default '}${nameOf(cause.field)}` : quote(name.value ?? '');
  return [
    { field: priority, own: cause?.field.at('value'), wanted: system ?? cause?.field.value?.value ?? 0 },
    {
      field: policy,
      own: cause?.field.at('preemptionPolicy'),
      wanted: cause?.field.value?.preemptionPolicy ?? DEFAULT_PREEMPTION,
    },
  ]
    .filter(({ field, wanted }) => field.isSet && field.value !== wanted)
    .map(({ field, own, wanted }) => ({
      field,
      reason: 'forbidden',
      fault: `${named(field)} differs from the ${wanted} of ${owner}`,
      help: `Remove ${field.key}: the server fills it in from the class.`,
      cause,
      related: own && { field: own, message: "the class's" },
    }));
}

export function runtimeRefusals(asked: AskedPod): Refusal[] {
  const spec = asked.template.at('spec');
  const [name, overhead] = [spec.at('runtimeClassName'), spec.at('overhead')];
  const hasOverhead = Object.keys(overhead.value ?? {}).length > 0;
  const help = 'Remove overhead: the server fills it in from the RuntimeClass.';
  if (!name.isSet && hasOverhead)
    return [{ field: overhead, reason: 'forbidden', fault: 'overhead is set without a runtimeClassName', help }];
  const cause = asked.runtimeClass;
  if (!cause) return [];
  const refusals: Refusal[] = [];
  const fixed = cause.field.at('overhead').at('podFixed');
  if (
    hasOverhead &&
    !isSameAmounts(overhead.value, fixed.value) &&
    !overhead.resource.unknowns &&
    !fixed.resource.unknowns
  ) {
    const fault = `overhead differs from that of ${nameOf(cause.field)}${fixed.isSet ? '' : ', which has none'}`;
    refusals.push({
      field: overhead,
      reason: 'forbidden',
      fault,
      help,
      cause,
      related: { field: fixed, message: "the class's" },
    });
  }
  for (const field of spec.at('nodeSelector').entries()) {
    const own = cause.field.at('scheduling').at('nodeSelector').at(field.key);
    if (!own.isSet || own.value === field.value) continue;
    refusals.push({
      field,
      reason: 'forbidden',
      fault: `the node selector wants ${field.key} to be ${shown(field)}, and ${nameOf(cause.field)} wants ${shown(own)}`,
      help: 'Remove this entry, or use a RuntimeClass for those nodes.',
      cause,
      related: { field: own, message: "the class's" },
    });
  }
  return refusals;
}

/** The plugin holds the class's node selector only against the Pod's, so the scheduler meets any other contradiction. */
export function reportUnplaceable(admission: AdmissionScope): void {
  for (const asked of podsAskedIn(admission.cluster, admission.minor)) {
    const selector = asked.runtimeClass?.field.at('scheduling').at('nodeSelector');
    if (!selector?.isSet) continue;
    const spec = asked.template.at('spec');
    const obstacle = obstacleToNodes(spec, selector);
    // A Pod that is refused, or that contradicts itself, has a finding already.
    if (!obstacle || obstacleToNodes(spec) || runtimeRefusals(asked).length > 0 || !isSent(asked.owner)) continue;
    admission.report(asked.owner, {
      field: obstacle.field,
      reason: 'forbidden',
      fault: `with the node selector of ${nameOf(selector)}, no node can take this Pod: ${obstacle.fault}`,
      help: 'Change this demand, or use a RuntimeClass for those nodes.',
      related: {
        field: obstacle.other?.resource === selector.resource ? obstacle.other : selector,
        message: "the class's",
      },
      severity: 'warning',
    });
  }
}

function isSameAmounts(one: ResourceList = {}, other: ResourceList = {}): boolean {
  return Object.keys({ ...one, ...other }).every((name) => {
    const [left, right] = [ownValue(one, name), ownValue(other, name)];
    return left !== undefined && right !== undefined && nanosOf(left) === nanosOf(right);
  });
}
