import type { PodSpec } from '../../../../kube/generated/core-v1.ts';
import { formatQuantity, nanosOf } from '../../../../kube/quantity.ts';
import { containerTotals } from '../../../../kube/resource-list.ts';
import { isHugePages, podResourceName } from '../../../../kube/resource-names.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { shown } from '../../../checks/describe.ts';
import { checkRequirements, isListed } from '../../../checks/resources.ts';

export function checkPodResources(spec: Field<PodSpec>, context: Context): void {
  const resources = spec.at('resources');
  if (!resources.isSet) return;
  if (resources.value?.claims) {
    const help = 'List the claims in the resources of the containers that use them.';
    context.report.forbidden(resources.at('claims'), 'a Pod as a whole cannot have claims', help);
  }
  checkRequirements(resources, podResourceName, context);
  checkTotals(spec, checkContainerLimits(spec, context), context);
}

/** Returns the resources of which one container may use more than the whole Pod. */
function checkContainerLimits(spec: Field<PodSpec>, { report }: Context): Set<string> {
  const podLimits = spec.at('resources').at('limits');
  const containers = spec.at('containers').items();
  const exceeded = new Set<string>();
  for (const limit of containers.flatMap((container) => container.at('resources').at('limits').entries())) {
    const podLimit = podLimits.at(limit.key);
    if (!isListed(podLimit) || exceeded.has(limit.key) || nanosOf(limit.value) <= nanosOf(podLimit.value)) continue;
    exceeded.add(limit.key);
    report.invalid(
      limit,
      `the container's ${limit.key} limit ${shown(limit)} is more than the Pod's, ${shown(podLimit)}`,
      "Lower the container's limit or raise the Pod's.",
      { field: podLimit, message: "the Pod's limit" },
    );
  }
  return exceeded;
}

function checkTotals(spec: Field<PodSpec>, reported: Set<string>, { report }: Context): void {
  const requests = spec.at('resources').at('requests');
  const limits = spec.at('resources').at('limits');
  for (const [name, total] of containerTotals(spec.value, 'limits')) {
    if (isHugePages(name)) checkTotal('limit', total, limits.at(name), 'limit');
  }
  for (const [name, total] of containerTotals(spec.value, 'requests')) {
    const request = requests.at(name);
    // A request that the server filled in follows the containers, and so it is the limit that holds them.
    if (isListed(request)) checkTotal('request', total, request, 'request');
    else if (request.isSet) checkTotal('request', total, limits.at(name), 'limit');
  }

  function checkTotal(summed: string, total: bigint, bound: Field<string>, noun: string): void {
    if (!isListed(bound) || reported.has(bound.key) || total <= nanosOf(bound.value)) return;
    reported.add(bound.key);
    const sum = formatQuantity(total);
    report.invalid(
      bound,
      `the Pod's ${bound.key} ${noun} ${shown(bound)} is less than its containers' ${summed}s, which come to ${sum}`,
      `Raise it to at least ${sum}, or lower the containers' ${summed}s.`,
    );
  }
}
