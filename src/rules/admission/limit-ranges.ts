import { type AskedClaim, storageRequestOf } from '../../kube/admission/claims.ts';
import { itemsOfType, type Side } from '../../kube/admission/limit-defaults.ts';
import { totalsForLimits } from '../../kube/admission/pod-totals.ts';
import type { AdmittedPod } from '../../kube/admission/workload-pods.ts';
import type { Placed } from '../../kube/cluster-objects.ts';
import type { Container, LimitRange, LimitRangeItem, PodSpec } from '../../kube/generated/core-v1.ts';
import { MILLI, nanosOf } from '../../kube/quantity.ts';
import type { Field } from '../../model/field.ts';
import { quote } from '../../model/wording.ts';
import { admittedContainers, amountIn, formatAmount, mainSourceOf, mayHideAmount, NOUNS, sourceOf } from './amounts.ts';
import { nameOf, type Refusal } from './refusal.ts';

/** A container or a Pod, as a LimitRange weighs it. */
interface Weighed {
  readonly type: 'Container' | 'Pod';
  /** `container "web"`. */
  readonly noun: string;
  amountOf(side: Side, name: string): bigint | undefined;
  fieldOf(side: Side, name: string): Field<unknown>;
  /** Says where an amount that is not written comes from. */
  originOf(side: Side, name: string): string;
}

type Breach = Pick<Refusal, 'field' | 'reason' | 'fault' | 'help'>;
type Bound = 'min' | 'max' | 'maxLimitRequestRatio';

const BOUNDS: readonly Bound[] = ['min', 'max', 'maxLimitRequestRatio'];

export function outsideRanges(admitted: AdmittedPod, ranges: readonly Placed<LimitRange>[]): Refusal[] {
  const spec = admitted.pod.at('spec');
  const isKnown = (name: string): boolean =>
    ![spec, ...ranges.map(({ field }) => field)].some((field) => mayHideAmount(field, name));
  const subjects = [...admittedContainers(spec).map((one) => weighContainer(one, admitted)), weighPod(spec)];
  return ranges.flatMap((cause) =>
    subjects.flatMap((subject) =>
      itemsOfType(cause.field, subject.type).flatMap((item) =>
        BOUNDS.flatMap((type) =>
          boundsOf(item, type).flatMap((bound) => {
            const breach = isKnown(bound.key) && breachOf(type, bound, subject, nameOf(cause.field));
            return breach ? { ...breach, cause, related: { field: bound, message: 'the bound' } } : [];
          }),
        ),
      ),
    ),
  );
}

/** A claim is held by its request alone, and by no ratio. */
export function claimOutsideRanges({ claim }: AskedClaim, ranges: readonly Placed<LimitRange>[]): Refusal[] {
  const field = storageRequestOf(claim);
  if (!field.isSet || mayHideAmount(claim, 'storage')) return [];
  return ranges.flatMap((cause) =>
    itemsOfType(cause.field, 'PersistentVolumeClaim').flatMap((item) =>
      (['min', 'max'] as const).flatMap((type): Refusal[] =>
        boundsOf(item, type).flatMap((bound) => {
          const request = claim.at('spec').at('resources').at('requests').at(bound.key);
          if (mayHideAmount(cause.field, bound.key)) return [];
          const common = { cause, field: request, related: { field: bound, message: 'the bound' } };
          const setter = `${nameOf(cause.field)} sets for a claim`;
          if (!request.isSet) {
            const fault = `this claim has no ${bound.key} request to meet the bound that ${setter}`;
            return { ...common, reason: 'required', fault, help: `Remove ${bound.key} from that bound.` };
          }
          if (!isBeyond(type, nanosOf(request.value), bound)) return [];
          const fault = `the ${bound.key} request of ${request.value} is ${beyond(type, bound)} that ${setter}`;
          return { ...common, reason: 'forbidden', fault, help: helpFor(type, bound) };
        }),
      ),
    ),
  );
}

function boundsOf(item: Field<LimitRangeItem>, type: Bound): Field<string>[] {
  return item.at(type).entries();
}

function weighContainer(container: Field<Container>, { defaults }: AdmittedPod): Weighed {
  return {
    type: 'Container',
    noun: `container ${quote(container.value?.name ?? '')}`,
    amountOf(side, name): bigint | undefined {
      const { value } = amountIn(container, side, name);
      return value === undefined ? undefined : nanosOf(value);
    },
    fieldOf: (side, name) => sourceOf(container, side, name),
    originOf(side, name): string {
      if (amountIn(container, side, name).isWritten) return '';
      if (sourceOf(container, side, name).isWritten) return ' (from its limit)';
      const given = defaults[side].get(name);
      return given ? ` (the default of ${nameOf(given)})` : '';
    },
  };
}

function weighPod(spec: Field<PodSpec>): Weighed {
  return {
    type: 'Pod',
    noun: 'the Pod as a whole',
    amountOf: (side, name) => totalsForLimits(spec.value, side).get(name),
    fieldOf: (side, name) => mainSourceOf(spec, side, name),
    originOf: () => '',
  };
}

function breachOf(type: Bound, bound: Field<string>, subject: Weighed, range: string): Breach | undefined {
  const name = bound.key;
  const setter = `${range} sets for a ${subject.type === 'Pod' ? 'Pod' : 'container'}`;
  const has = (side: Side): string =>
    `a ${name} ${NOUNS[side]} of ${formatAmount(name, subject.amountOf(side, name) ?? 0n)}${subject.originOf(side, name)}`;
  const isRatio = type === 'maxLimitRequestRatio';
  const sides: readonly Side[] = type === 'max' ? ['limits', 'requests'] : ['requests', 'limits'];
  const lacking = sides.slice(0, isRatio ? 2 : 1).find((side) => {
    const amount = subject.amountOf(side, name);
    return amount === undefined || (isRatio && amount === 0n);
  });
  if (lacking) {
    const need = isRatio ? 'ratio' : type === 'min' ? 'minimum' : 'maximum';
    return {
      field: subject.fieldOf(lacking, name),
      reason: 'required',
      fault: `${subject.noun} has no ${name} ${NOUNS[lacking]}, which the ${need} that ${setter} calls for`,
      help: `Set resources.${lacking}.${name}${isRatio ? ' above zero' : ''}, or give the LimitRange a default.`,
    };
  }
  if (isRatio) {
    const [request = 1n, limit = 0n] = sides.map((side) => subject.amountOf(side, name));
    // The server divides in floating point, and so refuses some ratios that are exactly the bound.
    if ((Number(limit / MILLI) / Number(request / MILLI)) * 1000 <= Number(nanosOf(bound.value) / MILLI))
      return undefined;
    const [ofLimit, ofRequest] = [subject.fieldOf('limits', name), subject.fieldOf('requests', name)];
    return {
      field: ofLimit.isWritten ? ofLimit : ofRequest,
      reason: 'forbidden',
      fault: `${subject.noun} has ${has('limits')} and ${has('requests')}, beyond the ratio of ${bound.value} that ${setter}`,
      help: 'Raise the request or lower the limit.',
    };
  }
  const side = sides.find((one) => isBeyond(type, subject.amountOf(one, name), bound));
  return (
    side && {
      field: subject.fieldOf(side, name),
      reason: 'forbidden',
      fault: `${subject.noun} has ${has(side)}, ${beyond(type, bound)} that ${setter}`,
      help: helpFor(type, bound),
    }
  );
}

function isBeyond(type: 'min' | 'max', amount: bigint | undefined, bound: Field<string>): boolean {
  return amount !== undefined && (type === 'min' ? amount < nanosOf(bound.value) : amount > nanosOf(bound.value));
}

function beyond(type: 'min' | 'max', { value }: Field<string>): string {
  return type === 'min' ? `below the minimum of ${value}` : `above the maximum of ${value}`;
}

function helpFor(type: 'min' | 'max', { value }: Field<string>): string {
  return type === 'min'
    ? `Ask for at least ${value}, or lower the minimum.`
    : `Ask for at most ${value}, or raise the maximum.`;
}
