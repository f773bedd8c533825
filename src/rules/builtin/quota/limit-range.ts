import type { LimitRange, LimitRangeItem } from '../../../kube/generated/core-v1.ts';
import { qualifiedName } from '../../../kube/names.ts';
import { MILLI, nanosOf, UNIT } from '../../../kube/quantity.ts';
import { anyResourceName, canOvercommit, containerResourceName } from '../../../kube/resource-names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named, shown } from '../../checks/describe.ts';
import { checkUnique, repeats } from '../../checks/lists.ts';
import { checkResourceNames, isListed } from '../../checks/resources.ts';
import { checkFormat, checkRequiredEnum } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';

const BOUNDS = ['min', 'max', 'maxLimitRequestRatio'] as const;
const DEFAULTS = ['default', 'defaultRequest'] as const;
type Column = (typeof BOUNDS)[number] | (typeof DEFAULTS)[number];

/** What must not hold of one resource's amounts. The first column is the one that is blamed. */
const DISORDERS: readonly (readonly [Column, 'more' | 'less', Column])[] = [
  ['min', 'more', 'max'],
  ['default', 'more', 'max'],
  ['defaultRequest', 'less', 'min'],
  ['default', 'less', 'min'],
  ['defaultRequest', 'more', 'max'],
  ['defaultRequest', 'more', 'default'],
];

export const invalidLimitRange: Rule<LimitRange> = defineRule<LimitRange>({
  id: 'builtin/invalid-limit-range',
  severity: 'error',
  summary: 'A LimitRange that the API server would refuse.',
  details: `Each type appears once. For each resource the amounts rise from \`min\` through \`defaultRequest\` and \`default\` to
\`max\`, and \`maxLimitRequestRatio\` lies between 1 and \`max\` divided by \`min\`. The type \`Pod\` takes no defaults, and
\`PersistentVolumeClaim\` needs a \`min\` or a \`max\` for storage. For huge pages and extended resources, the default request equals
the default limit.`,
  upstream: 'kubernetes: pkg/apis/core/validation, ValidateLimitRange',
  on: kind('v1/LimitRange'),
  check(range, context): void {
    const items = range.at('spec').at('limits').items();
    const types = items.map((item) => item.at('type'));
    for (const type of types) checkType(type, context);
    checkUnique(types, context);
    // What an entry may hold depends on its type, which in a repeat is in doubt.
    const repeated = new Set(repeats(items, ({ value }) => value?.type).map(([repeat]) => repeat));
    for (const item of items) if (!repeated.has(item)) checkItem(item, context);
  },
});

function checkType(type: Field<string>, context: Context): void {
  if (type.value?.includes('/')) checkFormat(type, qualifiedName, context);
  else checkRequiredEnum(type, ['Container', 'Pod', 'PersistentVolumeClaim'], context);
}

function checkItem(item: Field<LimitRangeItem>, context: Context): void {
  const type = item.value?.type;
  if (type === 'Pod') checkNoDefaults(item, context);
  const columns = type === 'Pod' ? BOUNDS : [...BOUNDS, ...DEFAULTS];
  const names = type === 'Pod' || type === 'Container' ? containerResourceName : anyResourceName;
  const entries = columns.flatMap((column) => checkResourceNames(item.at(column), names, context));
  if (type === 'PersistentVolumeClaim') checkStorageBound(item, context);
  for (const name of new Set(entries.map(({ key }) => key))) {
    if (!checkOrder(item, name, columns, context)) continue;
    checkRatio(item, name, context);
    if (type !== 'Pod' && !canOvercommit(name)) checkEqualDefaults(item, name, context);
  }
}

function checkNoDefaults(item: Field<LimitRangeItem>, { report }: Context): void {
  const given = DEFAULTS.map((column) => item.at(column)).find((list) => list.entries().length > 0);
  if (!given) return;
  const help = 'Put default and defaultRequest in an entry of the type "Container".';
  const related = { field: item.at('type'), message: 'the type' };
  report.forbidden(given, `limits of the type "Pod" cannot have a ${given.label}`, help, related);
}

function checkStorageBound(item: Field<LimitRangeItem>, { report }: Context): void {
  const bounds = [...item.at('min').entries(), ...item.at('max').entries()];
  // A misspelt name has its own finding.
  if (bounds.some(({ key }) => key === 'storage' || anyResourceName.faultOf(key))) return;
  const message = 'limits of the type "PersistentVolumeClaim" need a bound on storage';
  report.required(item, message, 'Set min.storage or max.storage.');
}

/** Returns whether the amounts are in order. Those that the server filled in are copies, and add nothing. */
function checkOrder(item: Field<LimitRangeItem>, name: string, columns: readonly Column[], context: Context): boolean {
  for (const [column, relation, otherColumn] of DISORDERS) {
    const amount = item.at(column).at(name);
    const other = item.at(otherColumn).at(name);
    if (!columns.includes(column) || !isListed(amount) || !isListed(other)) continue;
    const excess = nanosOf(amount.value) - nanosOf(other.value);
    if (relation === 'more' ? excess <= 0n : excess >= 0n) continue;
    context.report.invalid(
      amount,
      `${named(amount, `${column} ${name}`)} is ${relation} than ${named(other, otherColumn)}`,
      'Keep the amounts in the order min, defaultRequest, default, max.',
      { field: other, message: `the ${otherColumn}` },
    );
    return false;
  }
  return true;
}

function checkRatio(item: Field<LimitRangeItem>, name: string, { report }: Context): void {
  const ratio = item.at('maxLimitRequestRatio').at(name);
  const min = item.at('min').at(name);
  const max = item.at('max').at(name);
  if (!ratio.isSet) return;
  const subject = `the ${name} ratio ${shown(ratio)}`;
  if (nanosOf(ratio.value) < UNIT) {
    report.invalid(ratio, `${subject} is less than 1`, 'Use 1 or more, since a limit is never below its request.');
  } else if (min.isSet && max.isSet && millisOf(ratio) / 1000 > millisOf(max) / millisOf(min)) {
    report.invalid(
      ratio,
      `${subject} is more than max ${shown(max)} divided by min ${shown(min)}`,
      'Lower the ratio, or widen the range from min to max.',
      { field: max, message: 'the max' },
    );
  }
}

function checkEqualDefaults(item: Field<LimitRangeItem>, name: string, { report }: Context): void {
  const request = item.at('defaultRequest').at(name);
  const limit = item.at('default').at(name);
  if (!request.isSet || !limit.isSet || nanosOf(request.value) === nanosOf(limit.value)) return;
  const source = isListed(limit) ? 'default' : 'max';
  report.invalid(
    request,
    `${named(request, `defaultRequest ${name}`)} differs from ${named(limit, source)}`,
    'This resource cannot be overcommitted, so set default and defaultRequest to the same amount.',
    { field: item.at(source).at(name), message: 'the default limit' },
  );
}

/** In floating point, which is how the server divides. */
function millisOf(amount: Field<string>): number {
  return Number(nanosOf(amount.value) / MILLI);
}
