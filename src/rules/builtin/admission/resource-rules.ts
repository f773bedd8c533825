import type { NamedRuleWithOperations } from '../../../kube/generated/admissionregistration-v1.ts';
import { pathSegment } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { shown } from '../../checks/describe.ts';
import { repeats } from '../../checks/lists.ts';
import { checkEnum, checkFormat, checkRequired } from '../../checks/strings.ts';
import { checkStandsAlone, checkWildcardList, reportOverlap } from '../../checks/wildcards.ts';

type Words = Field<readonly string[]>;

/** A rule that says which requests a webhook or a policy sees. Only a policy's can have `resourceNames`. */
export function checkResourceRule(rule: Field<NamedRuleWithOperations>, context: Context): void {
  const { apiGroups, apiVersions, operations, resources } = rule.value ?? {};
  if (!(apiGroups || apiVersions || operations || resources)) {
    const help = 'Give it apiGroups, apiVersions, operations and resources, or remove it.';
    context.report.required(rule, `${rule.label} does not say which requests it matches`, help);
    return;
  }
  checkWildcardList(rule.at('apiGroups'), 'List API groups, such as "apps", "" for the core group, or "*".', context);
  checkWildcardList(rule.at('apiVersions'), 'List versions, such as "v1", or "*".', context);
  for (const version of rule.at('apiVersions').items()) {
    checkRequired(version, context, 'Write a version, such as "v1", or "*".');
  }
  checkWildcardList(rule.at('operations'), 'List "CREATE", "UPDATE", "DELETE" or "CONNECT", or "*".', context);
  for (const operation of rule.at('operations').items()) checkOperation(operation, context);
  checkResources(rule.at('resources'), context);
  checkResourceNames(rule.at('resourceNames'), context);
  checkEnum(rule.at('scope'), ['Cluster', 'Namespaced', '*'], context);
}

function checkOperation(operation: Field<string>, context: Context): void {
  if (operation.value?.toUpperCase() === 'PATCH') {
    const help = 'Use "UPDATE": admission sees a patch as an update.';
    context.report.unsupported(operation, `${shown(operation)} is not an operation that admission sees`, help);
  } else {
    checkEnum(operation, ['CREATE', 'UPDATE', 'DELETE', 'CONNECT', '*'], context);
  }
}

function checkResources(list: Words, context: Context): void {
  const help = 'Name resources in the plural, such as "pods" or "pods/exec", or use "*".';
  checkRequired(list, context, help);
  const entries = list.items().filter((entry) => checkRequired(entry, context, help));
  if (list.value?.includes('*/*')) {
    checkStandsAlone(list, '*/*', context);
    return;
  }

  // The server minds the order: it takes ["pods", "*"], and refuses ["*", "pods"].
  const wildcard = entries.find(({ value }) => value === '*');
  const lastPlain = entries.findLast(({ value }) => !value?.includes('/'));
  if (wildcard && lastPlain && lastPlain.value !== '*') reportOverlap(list, wildcard, lastPlain, context);
  checkSubresources(entries, context);
}

/** A subresource cannot follow a wildcard that covers it. */
function checkSubresources(entries: readonly Field<string>[], context: Context): void {
  const earlier = new Map<string, Field<string>>();
  for (const entry of entries) {
    const text = entry.value ?? '';
    const slash = text.indexOf('/');
    if (slash < 0) continue;
    const cover = earlier.get(`${text.slice(0, slash)}/*`) ?? earlier.get(`*${text.slice(slash)}`);
    if (cover) reportOverlap(entry, cover, entry, context);
    earlier.set(text, entry);
  }
}

function checkResourceNames(names: Words, context: Context): void {
  for (const name of names.items()) checkFormat(name, pathSegment, context, 'resource name');
  // Unlike in most lists, an empty name counts as a repeat too.
  for (const [repeat, first] of repeats(names.items(), ({ value }) => value)) {
    context.report.duplicate(repeat, `resource name ${shown(repeat)} is listed twice`, 'Remove one of the two.', {
      field: first,
      message: 'first listed here',
    });
  }
}
