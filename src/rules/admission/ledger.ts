import { runsAsHook } from '../../kube/admission/past-runs.ts';
import { scopesOf } from '../../kube/admission/quota-scopes.ts';
import { IN_EVERY_NAMESPACE } from '../../kube/admission/quota-usage.ts';
import { namespaceKey } from '../../kube/admission/stored.ts';
import type { Placed } from '../../kube/cluster-objects.ts';
import { Presence } from '../../kube/cluster-presence.ts';
import type { ResourceQuota } from '../../kube/generated/core-v1.ts';
import { nanosOf } from '../../kube/quantity.ts';
import type { Field } from '../../model/field.ts';
import { formatAmount, mayHideAmount } from './amounts.ts';
import { type Charge, chargesIn } from './charges.ts';
import { type AdmissionScope, nameOf } from './refusal.ts';

/** One bound of a quota, with all that counts against it. */
export interface Ledger {
  readonly quota: Placed<ResourceQuota>;
  readonly bound: Field<string>;
  readonly hard: bigint;
  /** What every namespace has of it, and the name of that object. */
  readonly given: { readonly amount: bigint; readonly name: string } | undefined;
  readonly entries: readonly Entry[];
}

export interface Entry {
  readonly charge: Charge;
  readonly each: bigint;
  /** How many there are at least, and how many are asked for at first. */
  readonly least: number;
  readonly initial: number;
  /** A `job` ends and leaves its room to others. What is `occasional` comes at a time of its own, as a hook does. */
  readonly stay: 'lasting' | 'job' | 'occasional';
}

export function ledgersIn(admission: AdmissionScope): Ledger[] {
  const charges = chargesIn(admission);
  const presence = Presence.in(admission.cluster);
  return admission.stored.all('v1/ResourceQuota').flatMap((quota) => {
    const bounds = quota.field.at('spec').at('hard').entries();
    return bounds
      .filter(({ key }) => !mayHideAmount(quota.field, key))
      .map((bound) => {
        const entries = (charges.get(namespaceKey(quota)) ?? []).flatMap((charge) => {
          // A file that nothing deploys takes no room from another target.
          const isApart = charge.owner.holder !== quota.holder && !presence.isShared(charge.owner);
          const each = isApart ? 0n : charge.amountUnder(quota.field, bound.key);
          return each > 0n && !IN_EVERY_NAMESPACE.has(identityOf(charge)) ? entryOf(charge, each) : [];
        });
        return { quota, bound, hard: nanosOf(bound.value), given: givenUnder(quota.field, bound.key), entries };
      });
  });
}

/** With as many of each as are asked for at first. */
export function totalOf({ given }: Ledger, entries: readonly Entry[]): bigint {
  return entries.reduce((sum, { each, initial }) => sum + each * BigInt(initial), given?.amount ?? 0n);
}

export function amountOf({ bound }: Ledger, nanos: bigint): string {
  return formatAmount(bound.key, nanos);
}

/** `the 4 that ResourceQuota "team" allows`. */
export function allowance({ quota, bound }: Ledger): string {
  return `the ${bound.value} that ${nameOf(quota.field)} allows`;
}

function identityOf({ owner }: Charge): string {
  const { kind, name } = owner.field.resource.id;
  return `${kind} ${name}`;
}

function givenUnder(quota: Field<ResourceQuota>, key: string): Ledger['given'] {
  if (scopesOf(quota.value).length > 0) return undefined;
  const [name, usage] = [...IN_EVERY_NAMESPACE].find(([, one]) => one.has(key)) ?? [];
  return name ? { name, amount: usage?.get(key) ?? 0n } : undefined;
}

function entryOf(charge: Charge, each: bigint): Entry {
  const { owner, pod, made, isPerPod } = charge;
  const { kind } = owner.field.resource.id;
  const count = pod?.count;
  const isHeldBack = count?.least === 0 && ['paused', 'suspend'].includes(count.leastAt.key);
  const once = made && isHeldBack ? 0 : 1;
  const [least, initial] = count && isPerPod ? [count.least, count.initial] : [once, once];
  const isOccasional = runsAsHook(owner) || (made !== undefined && kind === 'CronJob');
  return {
    charge,
    each,
    least,
    initial,
    stay: isOccasional ? 'occasional' : made && kind === 'Job' ? 'job' : 'lasting',
  };
}
