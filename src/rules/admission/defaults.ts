import type { LimitDefaults, Side } from '../../kube/admission/limit-defaults.ts';
import type { AdmittedPod } from '../../kube/admission/workload-pods.ts';
import type { Placed } from '../../kube/cluster-objects.ts';
import type { Container, LimitRange, PodSpec } from '../../kube/generated/core-v1.ts';
import { nanosOf } from '../../kube/quantity.ts';
import { containerTotals } from '../../kube/resource-list.ts';
import { canOvercommit, isHugePages } from '../../kube/resource-names.ts';
import type { Field } from '../../model/field.ts';
import { quote } from '../../model/wording.ts';
import { admittedContainers, amountIn, formatAmount, mayHideAmount, NOUNS, sourceOf } from './amounts.ts';
import { nameOf, type Refusal } from './refusal.ts';

interface Clash extends Pick<Refusal, 'field' | 'fault' | 'help'> {
  /** The field of the LimitRange. */
  readonly given: Field<string>;
}

/** The server validates a Pod after the defaults are filled in. */
export function clashingDefaults({ pod, defaults }: AdmittedPod, ranges: readonly Placed<LimitRange>[]): Refusal[] {
  const spec = pod.at('spec');
  const clashes = [
    ...admittedContainers(spec).flatMap((container) => inContainer(container, defaults)),
    ...inWholePod(spec, defaults),
  ];
  return clashes.flatMap(({ given, ...clash }): Refusal[] => {
    if ([spec, ...ranges.map(({ field }) => field)].some((field) => mayHideAmount(field, given.key))) return [];
    const cause = ranges.find(({ field }) => field.resource === given.resource);
    return [{ ...clash, reason: 'forbidden', cause, related: { field: given, message: 'the default' } }];
  });
}

function givenTo(
  container: Field<Container>,
  side: Side,
  name: string,
  defaults: LimitDefaults,
): Field<string> | undefined {
  return sourceOf(container, side, name).written === undefined ? defaults[side].get(name) : undefined;
}

function inContainer(container: Field<Container>, defaults: LimitDefaults): Clash[] {
  const noun = `container ${quote(container.value?.name ?? '')}`;
  const requests = container.at('resources').at('requests');
  return requests.entries().flatMap((request): Clash | [] => {
    const name = request.key;
    const limit = amountIn(container, 'limits', name);
    const given = givenTo(container, 'limits', name, defaults) ?? givenTo(container, 'requests', name, defaults);
    if (!given) return [];
    const from = `from ${nameOf(given)}`;
    const excess = nanosOf(request.value) - nanosOf(limit.value);
    if (!limit.isSet && !canOvercommit(name)) {
      const fault = `${noun} gets a ${name} request ${from} and has no limit, which this resource needs`;
      return { given, field: limit, fault, help: 'Give the LimitRange a default limit of the same amount.' };
    }
    if (limit.isSet && (canOvercommit(name) ? excess > 0n : excess !== 0n)) {
      const relation = excess > 0n ? 'below' : 'not the same as';
      const fault = `${noun} gets a ${name} limit of ${limit.value} ${from}, which is ${relation} its request of ${request.value}`;
      return { given, field: request, fault, help: `Set resources.limits.${name} too, or change the default.` };
    }
    if (!isHugePages(name) || requests.at('cpu').isSet || requests.at('memory').isSet) return [];
    const fault = `${noun} gets ${name} ${from}, which needs cpu or memory beside it`;
    return { given, field: requests, fault, help: 'Add a request for cpu or memory.' };
  });
}

function inWholePod(spec: Field<PodSpec>, defaults: LimitDefaults): Clash[] {
  if (!spec.value?.resources) return [];
  const clashOn = (side: Side, bound: Field<string>): Clash | [] => {
    const name = bound.key;
    const isSummed = side === 'requests' || isHugePages(name);
    const containers = isSummed ? admittedContainers(spec) : spec.at('containers').items();
    const given = containers.map((container) => givenTo(container, side, name, defaults)).find(Boolean);
    const need = isSummed ? (containerTotals(spec.value, side).get(name) ?? 0n) : nanosOf(given?.value);
    if (!given || need <= nanosOf(bound.value)) return [];
    const theirs = isSummed ? `its containers' ${side} come to` : 'a container has a limit of';
    return {
      given,
      field: sourceOf(spec, side, name),
      fault: `the Pod's ${name} ${NOUNS[side]} is ${bound.value}, and with the default of ${nameOf(given)} ${theirs} ${formatAmount(name, need)}`,
      help: `Set resources.${side}.${name} in each container, or raise the Pod's.`,
    };
  };
  return (['limits', 'requests'] as const).flatMap((side) =>
    spec
      .at('resources')
      .at(side)
      .entries()
      .flatMap((bound) => clashOn(side, bound)),
  );
}
