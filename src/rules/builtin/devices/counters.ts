import type { Counter, Device, ResourceSliceSpec } from '../../../kube/generated/resource-v1.ts';
import { dnsLabel } from '../../../kube/names.ts';
import { hasReached } from '../../../kube/server.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkAtMostOne } from '../../checks/choices.ts';
import { named } from '../../checks/describe.ts';
import { checkMaxItems, checkUnique } from '../../checks/lists.ts';
import { checkFormat, checkRequiredFormat } from '../../checks/strings.ts';

/** Until then, counters were in the slice of the devices that use them. */
const OWN_SLICES_SINCE = 35;
const MOST = { sets: 8, setsOfDevice: 2, counters: 32 } as const;

type Counters = Field<Readonly<Record<string, Counter>>>;

/** The counters that the partitions of one device share. */
export function checkCounters(spec: Field<ResourceSliceSpec>, context: Context): void {
  const sets = spec.at('sharedCounters');
  const consumers = spec
    .at('devices')
    .items()
    .filter(({ value }) => value?.consumesCounters?.length);
  if (!sets.isSet && consumers.length === 0) return;
  checkSets(
    sets.items().map((set) => [set.at('name'), set.at('counters')]),
    context,
  );
  for (const device of consumers) {
    const uses = device.at('consumesCounters').items();
    checkSets(
      uses.map((use) => [use.at('counterSet'), use.at('counters')]),
      context,
    );
  }
  if (hasReached(context.minor, OWN_SLICES_SINCE)) {
    checkAtMostOne([sets, spec.at('devices')], context);
    checkMaxItems(sets, MOST.sets, context);
    for (const device of consumers) checkMaxItems(device.at('consumesCounters'), MOST.setsOfDevice, context);
  } else {
    for (const device of consumers) checkDeclared(device, spec, context);
  }
}

function checkSets(sets: readonly (readonly [Field<string>, Counters])[], context: Context): void {
  for (const [name, counters] of sets) {
    checkRequiredFormat(name, dnsLabel, context);
    if (counters.entries().length === 0) context.report.required(counters, 'there is no counter', 'List at least one.');
    checkMaxItems(counters, MOST.counters, context);
    for (const counter of counters.entries()) checkFormat(counter.asKey(), dnsLabel, context, 'counter');
  }
  checkUnique(
    sets.map(([name]) => name),
    context,
    'counter set',
  );
}

function checkDeclared(device: Field<Device>, spec: Field<ResourceSliceSpec>, { report }: Context): void {
  const help = 'Add it to sharedCounters, or name one that is there.';
  for (const use of device.at('consumesCounters').items()) {
    const name = use.at('counterSet');
    const set = spec.value?.sharedCounters?.find((one) => one.name === name.value);
    const [first] = spec.at('sharedCounters').items();
    const related = first && { field: first.at('name'), message: 'the first set' };
    if (!set) report.notFound(name, `this slice has no ${named(name, 'counter set')}`, help, related);
    const counters = use.at('counters').entries();
    for (const counter of counters.filter(({ key }) => set && !Object.hasOwn(set.counters ?? {}, key)))
      report.notFound(counter.asKey(), `the set has no ${named(counter.asKey(), 'counter')}`, help);
  }
}
