import type { Diagnostic, Outcome } from '../model/outcome.ts';

/** A finding in a file that many targets share names those first that the change alters. */
export function withChangedTargetsFirst(
  diagnostics: readonly Diagnostic[],
  change: Outcome['change'],
): readonly Diagnostic[] {
  if (change?.commit === undefined) return diagnostics;
  const changed = new Set(change.targets.map(({ name }) => name));
  const changedFirst = (left: string, right: string): number => Number(changed.has(right)) - Number(changed.has(left));
  return diagnostics.map((one) => ({ ...one, targets: one.targets.toSorted(changedFirst) }));
}
