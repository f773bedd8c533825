import type { Path } from '../../model/path.ts';
import { Exhausted } from './failure.ts';

/** A path, held from its end so that a step down costs the same at any depth. */
export interface Trail {
  readonly above?: Trail;
  readonly step?: string | number;
}

/** The evaluation under way. Values work when they are read, so they find it here instead of being handed it. */
export interface Meter {
  readonly minor: number;
  readonly isKyverno: boolean;
  readonly budget: { steps: number };
  readonly reads: Trail[];
  /** What has been paid for once, and is free from then on. */
  readonly paid: Set<unknown>;
  readonly depth: number;
  spent: number;
}

/** The server's limit on the cost of one expression. Everything that allocates pays, so this bounds memory too. */
const STEPS_PER_EXPRESSION = 1_000_000;
const CHARACTERS_PER_STEP = 10;
const DEEPEST = 100;

let active: Meter | undefined;

export function withMeter<T>(
  minor: number,
  budget: Meter['budget'],
  reads: Trail[],
  work: () => T,
  isKyverno: boolean = false,
): T {
  const outer = active;
  const depth = (outer?.depth ?? 0) + 1;
  if (depth > DEEPEST) throw new Exhausted(`its variables depend on one another more than ${DEEPEST} levels deep`);
  active = { minor, isKyverno, budget, reads, paid: new Set(), depth, spent: 0 };
  try {
    return work();
  } finally {
    active = outer;
    if (outer) for (const read of reads) outer.reads.push(read);
  }
}

export function meter(): Meter {
  if (!active) throw new Error('a CEL value was read outside an evaluation');
  return active;
}

export function spend(steps: number): void {
  const current = meter();
  const isTooMuch = current.spent + steps > STEPS_PER_EXPRESSION;
  if (isTooMuch) throw new Exhausted(`it takes more than ${STEPS_PER_EXPRESSION} steps`);
  if (steps > current.budget.steps) throw new Exhausted('the expressions for this object take too many steps in all');
  current.spent += steps;
  current.budget.steps -= steps;
}

export function spendOnText(length: number): void {
  spend(Math.floor(length / CHARACTERS_PER_STEP));
}

/** True only once for each thing in each evaluation. */
export function isFirstUse(thing: unknown): boolean {
  const { paid } = meter();
  return paid.size < paid.add(thing).size;
}

export function pathOf(trail: Trail): Path {
  const steps: (string | number)[] = [];
  for (let at: Trail | undefined = trail; at?.step !== undefined; at = at.above) steps.push(at.step);
  return steps.reverse();
}
