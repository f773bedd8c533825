import type { ResourceRequirements } from '../../kube/generated/core-v1.ts';
import { MILLI, nanosOf, parseQuantity, roundUp, UNIT } from '../../kube/quantity.ts';
import type { ResourceList } from '../../kube/resource-list.ts';
import {
  canOvercommit,
  containerResourceName,
  HUGE_PAGES,
  isCounted,
  isHugePages,
  type ResourceNames,
  resourceNameHelp,
} from '../../kube/resource-names.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { named, shown } from './describe.ts';
import { checkNotNegativeQuantity } from './quantities.ts';

/** Whether the user wrote the entry and no default did. Unlike a field, an entry that is null counts, as zero. */
export function isListed(entry: Field<string>): boolean {
  return entry.isSet && entry.written !== undefined;
}

/** Checks the names that the user wrote, and returns the entries that have good ones. */
export function checkResourceNames(list: Field<ResourceList>, names: ResourceNames, context: Context): Field<string>[] {
  const good: Field<string>[] = [];
  for (const entry of list.entries().filter(isListed)) {
    const key = entry.asKey();
    const fault = names.faultOf(entry.key);
    if (fault) context.report.invalid(key, `${named(key, 'resource')} ${fault}`, resourceNameHelp(entry.key, names));
    else good.push(entry);
  }
  return good;
}

export function checkResourceAmount(entry: Field<string>, context: Context): void {
  checkNotNegativeQuantity(entry, context);
  if (isCounted(entry.key) && !isWhole(nanosOf(entry.value))) {
    context.report.invalid(entry, `${named(entry)} is not a whole number`, 'This resource comes in whole units only.');
  }
}

export function checkRequirements(
  resources: Field<ResourceRequirements>,
  names: ResourceNames,
  context: Context,
): void {
  if (!resources.isSet) return;
  const limits = resources.at('limits');
  const requests = resources.at('requests');
  const goodLimits = checkAmounts(limits, names, context);
  const goodRequests = checkAmounts(requests, names, context);
  // A name that is wrong may be the one that the checks below would miss.
  const isWellNamed = ({ value = {} }: Field<ResourceList>): boolean =>
    Object.keys(value).every((key) => !names.faultOf(key));
  const hasGoodNames = isWellNamed(limits) && isWellNamed(requests);
  for (const request of goodRequests) {
    const limit = limits.at(request.key);
    if (limit.isSet || hasGoodNames) checkRequest(request, limit, context);
  }
  if (hasGoodNames) checkHugePagesCompany([...goodLimits, ...goodRequests], [limits, requests], context);
}

/** What a runtime adds to each Pod. */
export function checkOverhead(overhead: Field<ResourceList>, context: Context): void {
  if (overhead.isSet)
    checkHugePagesCompany(checkAmounts(overhead, containerResourceName, context), [overhead], context);
}

function checkAmounts(list: Field<ResourceList>, names: ResourceNames, context: Context): Field<string>[] {
  const entries = checkResourceNames(list, names, context);
  for (const entry of entries) {
    checkResourceAmount(entry, context);
    if (isHugePages(entry.key)) checkWholePages(entry, context);
  }
  return entries;
}

function checkWholePages(entry: Field<string>, { report }: Context): void {
  const size = entry.key.slice(HUGE_PAGES.length);
  const page = parseQuantity(size)?.nanos ?? 0n;
  if (page <= 0n || !isWhole(page)) {
    const key = entry.asKey();
    report.invalid(key, `${named(key, 'resource')} does not end in a page size`, 'Write it as in "hugepages-2Mi".');
  } else if (roundUp(nanosOf(entry.value), UNIT) % roundUp(page, UNIT) !== 0n) {
    report.invalid(entry, `${named(entry)} is not a whole number of pages`, `Use a multiple of ${size}.`);
  }
}

function checkRequest(request: Field<string>, limit: Field<string>, { report }: Context): void {
  const excess = nanosOf(request.value) - nanosOf(limit.value);
  const mayBeLess = canOvercommit(request.key);
  if (mayBeLess && (!limit.isSet || excess <= 0n)) return;
  const subject = `the ${request.key} request ${shown(request)}`;
  const related = { field: limit, message: 'the limit' };
  if (mayBeLess) {
    const help = 'Lower the request or raise the limit.';
    report.invalid(request, `${subject} is more than its limit ${shown(limit)}`, help, related);
  } else if (!limit.isSet) {
    const help = 'This resource cannot be overcommitted, so set the same amount under limits.';
    report.required(limit, `${subject} needs a limit`, help, { field: request, message: 'the request' });
  } else if (excess !== 0n) {
    const help = 'This resource cannot be overcommitted, so make the two equal or remove the request.';
    report.invalid(request, `${subject} differs from its limit ${shown(limit)}`, help, related);
  }
}

function checkHugePagesCompany(
  entries: readonly Field<string>[],
  lists: readonly Field<ResourceList>[],
  { report }: Context,
): void {
  const pages = entries.find(({ key }) => isHugePages(key));
  if (!pages || lists.some((list) => list.at('cpu').isSet || list.at('memory').isSet)) return;
  report.forbidden(pages.asKey(), `${pages.key} needs cpu or memory beside it`, 'Add an amount of cpu or memory.');
}

/** The server looks no closer than thousandths. */
function isWhole(nanos: bigint): boolean {
  return roundUp(nanos, MILLI) % UNIT === 0n;
}
