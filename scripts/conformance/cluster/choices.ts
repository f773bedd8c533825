import { Random } from '../random.ts';

/** What a project may be given to make it fail. Whether it does fail is for the cluster to say. */
export const FAULTS = [
  'limit: default below request',
  'limit: container max',
  'limit: container min',
  'limit: container ratio',
  'limit: Pod max',
  'limit: Pod min',
  'limit: Pod ratio',
  'limit: value not stated',
  'limit: claim size',
  'limit: second range',
  'quota: value not stated',
  'quota: compute',
  'quota: scoped',
  'quota: Pods',
  'quota: objects',
  'quota: ports',
  'quota: storage',
  'quota: device',
  'priority: differs',
  'priority: misspelt',
  'runtime: overhead',
  'runtime: selector',
  'runtime: misspelt',
  'account: missing',
  'Pod Security',
  'policy',
  'selectors',
] as const;
export type Fault = (typeof FAULTS)[number];

/** Above one half, since some projects have no place for their fault. */
const FAULTY_PERCENT = 56;

/** The random choices of one project, and the one fault that it is to get. */
export class Choices extends Random {
  readonly fault: Fault | 'none';
  private isPlanted = false;

  constructor(seed: number) {
    super(seed);
    this.fault = this.chance(FAULTY_PERCENT) ? this.oneOf(FAULTS) : 'none';
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  oneOf<T>(choices: readonly T[]): T {
    const chosen = this.pick(choices);
    if (chosen === undefined) throw new Error('there is nothing to choose from');
    return chosen;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }

  /** Whether the project's fault starts with one of these, and has no place yet. */
  needs(...faults: string[]): boolean {
    return !this.isPlanted && faults.some((fault) => this.fault.startsWith(fault));
  }

  /** True once at most: the caller must then plant the fault. */
  plants(fault: Fault): boolean {
    if (!this.needs(fault)) return false;
    this.isPlanted = true;
    return true;
  }

  /** An upper bound that `value` passes by one step if the fault goes here, and otherwise meets or stays below. */
  ceiling(value: number, step: number, fault: Fault): number {
    if (value >= step && this.plants(fault)) return value - step;
    return this.oneOf([value, value, value + step, value * 2]);
  }

  /** The same for a lower bound. */
  floor(value: number, step: number, fault: Fault): number {
    if (this.plants(fault)) return value + step;
    return this.oneOf([value, value, Math.max(value - step, 0), Math.floor(value / 2)]);
  }
}
