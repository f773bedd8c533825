import { SEVERITIES } from '../model/finding.ts';
import type { Diagnostic } from '../model/outcome.ts';

/** For a report that may be cut short. The order within a severity stays. */
export function worstFirst(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return SEVERITIES.flatMap((severity) => diagnostics.filter((diagnostic) => diagnostic.severity === severity));
}
