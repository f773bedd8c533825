import type { Field } from '../../model/field.ts';
import type { Container, LimitRange, LimitRangeItem, PodSpec } from '../generated/core-v1.ts';
import { nanosOf } from '../quantity.ts';

export type Side = 'requests' | 'limits';

/** The amounts that a container gets where it names none, each as the field of the LimitRange that gives it. */
export type LimitDefaults = Readonly<Record<Side, ReadonlyMap<string, Field<string>>>>;

/** A default for any one of these resources. */
export interface WantedDefault {
  readonly side: Side;
  readonly names: readonly string[];
}

const SIDES: readonly Side[] = ['requests', 'limits'];
/** The settings that give a default, the strongest first. */
const SOURCES = { requests: ['defaultRequest', 'default', 'max', 'min'], limits: ['default', 'max'] } as const;
/** More ranges that disagree than this are tried with each of them first, and not in every order. */
const MOST_PERMUTED = 4;

export function itemsOfType(range: Field<LimitRange>, type: string): Field<LimitRangeItem>[] {
  return range
    .at('spec')
    .at('limits')
    .items()
    .filter(({ value }) => value?.type === type);
}

export function givesDefault(range: Field<LimitRange>, { side, names }: WantedDefault): boolean {
  return itemsOfType(range, 'Container').some((item) => names.some((name) => defaultsOf(item)[side].has(name)));
}

/** The first range to give a default wins, and the server reads them in no fixed order. Each outcome is here once. */
export function possibleDefaults(ranges: readonly Field<LimitRange>[]): LimitDefaults[] {
  const distinct = withoutEquals(ranges.flatMap((range) => itemsOfType(range, 'Container')).map(defaultsOf));
  return withoutEquals(ordersOf(distinct).map(joined));
}

export function withLimitDefaults(spec: PodSpec, defaults: LimitDefaults): PodSpec {
  if (defaults.requests.size + defaults.limits.size === 0) return spec;
  const filled = (container: Container): Container => {
    const resources = { ...container.resources };
    for (const side of SIDES.filter((one) => defaults[one].size > 0)) {
      const amounts = [...defaults[side]].map(([name, { value = '0' }]) => [name, value]);
      resources[side] = { ...Object.fromEntries(amounts), ...resources[side] };
    }
    return { ...container, resources };
  };
  const { containers = [], initContainers } = spec;
  return {
    ...spec,
    containers: containers.map(filled),
    ...(initContainers && { initContainers: initContainers.map(filled) }),
  };
}

function defaultsOf(item: Field<LimitRangeItem>): LimitDefaults {
  const ofSide = (side: Side): Map<string, Field<string>> => {
    const sources = SOURCES[side].map((key) => item.at(key));
    const amounts = item.at(SOURCES[side][0]).entries();
    const writtenFor = ({ key }: Field<string>): Field<string> | undefined =>
      sources.map((source) => source.at(key)).find(({ isWritten }) => isWritten);
    return new Map(amounts.map((amount) => [amount.key, writtenFor(amount) ?? amount]));
  };
  return { requests: ofSide('requests'), limits: ofSide('limits') };
}

function joined(order: readonly LimitDefaults[]): LimitDefaults {
  const ofSide = (side: Side): Map<string, Field<string>> =>
    new Map(order.toReversed().flatMap((one) => [...one[side]]));
  return { requests: ofSide('requests'), limits: ofSide('limits') };
}

function ordersOf<T>(items: readonly T[]): T[][] {
  if (items.length < 2) return [[...items]];
  return items.flatMap((first, index) => {
    const rest = items.toSpliced(index, 1);
    return (items.length > MOST_PERMUTED ? [rest] : ordersOf(rest)).map((order) => [first, ...order]);
  });
}

function withoutEquals(all: readonly LimitDefaults[]): LimitDefaults[] {
  const textOf = (defaults: LimitDefaults): string =>
    SIDES.flatMap((side) => [...defaults[side]].map(([name, { value }]) => `${side} ${name} ${nanosOf(value)}`))
      .sort()
      .join();
  return [...new Map(all.toReversed().map((one) => [textOf(one), one])).values()].reverse();
}
