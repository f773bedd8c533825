import type { Diagnostic } from '../../../src/model/outcome.ts';
import { LEAST_CAUGHT } from '../results.ts';
import type { Failure } from './settle.ts';

/** These say that something went unchecked, or that a later update may fail. Neither reports a failed installation. */
const BESIDE_THE_POINT = /^gate\/|^admission\/no-room-to-update$/;

/** What the cluster did with a project, and what the gate said of it. */
export interface Comparison {
  readonly failures: readonly Failure[];
  readonly diagnostics: readonly Pick<Diagnostic, 'rule' | 'severity'>[];
  /** What its `apply.sh` printed, if that was run and failed. */
  readonly scriptFailure?: string;
}

export type Agreement = 'error' | 'warning' | 'missed' | 'false error' | 'needless warning' | 'clean';

export interface Tally {
  readonly projects: number;
  readonly failing: number;
  readonly errors: number;
  readonly warnings: number;
  readonly sound: number;
  readonly falseErrors: number;
  readonly needlessWarnings: number;
  readonly failedScripts: number;
}

export function agreementOf({ failures, diagnostics }: Comparison): Agreement {
  const fails = failures.length > 0;
  if (diagnostics.some(({ severity }) => severity === 'error')) return fails ? 'error' : 'false error';
  const warnings = diagnostics.filter(({ severity }) => severity === 'warning');
  if (fails) return warnings.some(({ rule }) => !BESIDE_THE_POINT.test(rule)) ? 'warning' : 'missed';
  return warnings.length > 0 ? 'needless warning' : 'clean';
}

export function tally(comparisons: readonly Comparison[]): Tally {
  const agreements = comparisons.map(agreementOf);
  const count = (...sorts: Agreement[]): number => agreements.filter((one) => sorts.includes(one)).length;
  return {
    projects: comparisons.length,
    failing: count('error', 'warning', 'missed'),
    errors: count('error'),
    warnings: count('warning'),
    sound: count('false error', 'needless warning', 'clean'),
    falseErrors: count('false error'),
    needlessWarnings: count('needless warning'),
    failedScripts: comparisons.filter(({ scriptFailure }) => scriptFailure !== undefined).length,
  };
}

export function clusterAgrees(comparisons: readonly Comparison[]): boolean {
  const { projects, failing, errors, warnings, falseErrors, failedScripts } = tally(comparisons);
  return projects > 0 && falseErrors === 0 && failedScripts === 0 && errors + warnings >= failing * LEAST_CAUGHT;
}
