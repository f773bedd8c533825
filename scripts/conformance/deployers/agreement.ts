import type { Diagnostic } from '../../../src/model/outcome.ts';
import type { DeployerTrial } from './round.ts';

/** Refusals that come from what else the cluster holds or how it was started, which no offline check can know. */
const ABOUT_THE_CLUSTER =
  /already allocated|not in the valid range|does not match the current range|not configured on this cluster|when serviceAccountName is not set/;

/** What the gate must give, going by the programs' replies. */
export type Wanted = 'error' | 'warning' | 'no error' | 'error by design' | 'unknown';
export type Agreement = 'agrees' | 'false error' | 'missed refusal' | 'warning for a refusal' | 'missed warning';

type Replies = Pick<DeployerTrial, 'replies' | 'tolerated' | 'after'>;
type Reported = Pick<Diagnostic, 'rule' | 'severity'>;

export function wantedFor({ replies, tolerated, after }: Replies): Wanted {
  const refusals = replies.flatMap(({ refusal }) => refusal ?? []);
  if (refusals.some((refusal) => ABOUT_THE_CLUSTER.test(refusal))) return 'unknown';
  // `flux diff` does not read `spec.force`, so it cannot tell what the controller would do.
  if (after.flux?.force) return 'unknown';
  if (refusals.length === replies.length) return 'error';
  if (tolerated) return 'error by design';
  return refusals.length > 0 ? 'warning' : 'no error';
}

/** A warning counts only if it is about the manifests, and its rule says nothing of the `unedited` repository. */
export function agreementOf(trial: Replies, reported: readonly Reported[], unedited: readonly Reported[]): Agreement {
  const hasError = reported.some(({ severity }) => severity === 'error');
  const hasWarning = reported.some(
    ({ severity, rule }) =>
      severity === 'warning' && !rule.startsWith('gate/') && !unedited.some((older) => older.rule === rule),
  );
  switch (wantedFor(trial)) {
    case 'unknown':
      return 'agrees';
    case 'error':
    case 'error by design':
      return hasError ? 'agrees' : hasWarning ? 'warning for a refusal' : 'missed refusal';
    case 'warning':
      return hasError ? 'false error' : hasWarning ? 'agrees' : 'missed warning';
    case 'no error':
      return hasError ? 'false error' : 'agrees';
  }
}
