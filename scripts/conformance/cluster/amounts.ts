import type { JsonObject } from '../../../src/model/json.ts';
import { NODE_DEVICE } from '../../cluster/control-plane.ts';
import type { Choices } from './choices.ts';

const MI = 2 ** 20;
export const GI = 2 ** 30;

export const COMPUTE = ['cpu', 'memory', 'ephemeral-storage'] as const;
export type Compute = (typeof COMPUTE)[number];
export type ResourceName = Compute | typeof NODE_DEVICE;

/** CPU in thousandths, devices in pieces, and the rest in bytes. */
export type Amounts = Partial<Record<ResourceName, number>>;

export const SIDES = ['requests', 'limits'] as const;
export type Side = (typeof SIDES)[number];
export type Requirements = Readonly<Record<Side, Amounts>>;

export const USUAL_AMOUNTS: Readonly<Record<Compute, readonly number[]>> = {
  cpu: [50, 100, 100, 250, 300, 500, 1000, 1500],
  memory: [64 * MI, 128 * MI, 200_000_000, 256 * MI, 512 * MI, GI],
  'ephemeral-storage': [100 * MI, GI, 2 * GI],
};

/** By how much a value is just over a bound. */
export function stepOf(resource: ResourceName | 'storage', choices: Choices): number {
  return resource === 'cpu' || resource === NODE_DEVICE ? 1 : choices.oneOf([1, MI, MI]);
}

/** One of the ways to write the amount. */
export function quantity(resource: string, amount: number, choices: Choices): string | number {
  if (resource === NODE_DEVICE) return amount;
  if (resource === 'cpu') return choices.oneOf([`${amount}m`, `${amount}m`, String(amount / 1000), amount / 1000]);
  const units = Object.entries({ Gi: GI, Mi: MI, M: 1_000_000, Ki: 1024, '': 1 });
  const [suffix, size] = choices.oneOf(units.filter(([, unit]) => amount % unit === 0).slice(0, 2));
  return `${amount / size}${suffix}`;
}

export function quantities(amounts: Amounts, choices: Choices): JsonObject {
  return Object.fromEntries(Object.entries(amounts).map(([name, amount]) => [name, quantity(name, amount, choices)]));
}

export function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
