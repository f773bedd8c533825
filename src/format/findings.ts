import { SEVERITIES, type Severity } from '../model/finding.ts';
import type { Diagnostic, Location, Outcome } from '../model/outcome.ts';
import type { RuleInfo } from '../model/rule.ts';
import { count, cutShort, someOf } from '../model/wording.ts';

const LONGEST_LINE = 200;
const MOST_TARGETS = 5;
const LINK_TO_MANUAL = /\[([^\]]+)\]\(\.\.\/\.\.\/([\w/-]+\.md)(?:#[\w-]+)?\)/g;

export function formatLocation({ file, line, column, precision }: Location): string {
  return precision === 'file' ? file : `${file}:${line}:${column}`;
}

/** The one line of a chart's or kustomization's output that has the fault, with a Secret's values masked. */
export function renderedLine({ rendered }: Diagnostic): string | undefined {
  const text = rendered?.excerpt.find(({ line }) => line === rendered.location.line)?.text.trim();
  return text && cutShort(text, LONGEST_LINE);
}

/** Errors come first, so that a report that is cut short keeps them. The order within a severity stays. */
export function worstFirst(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return SEVERITIES.flatMap((severity) => diagnostics.filter((diagnostic) => diagnostic.severity === severity));
}

/** `2 errors, 1 notice`. */
export function countBySeverity(findings: readonly { readonly severity: Severity }[]): string {
  return SEVERITIES.flatMap((severity) => {
    const { length } = findings.filter((one) => one.severity === severity);
    return length > 0 ? count(length, severity) : [];
  }).join(', ');
}

/** `for the targets a, b and 3 more`, where a finding has several. */
export function describeSharing(targets: readonly string[], namesAll: boolean = false): string | undefined {
  return targets.length > 1 ? `for the targets ${someOf(targets, namesAll ? Infinity : MOST_TARGETS)}` : undefined;
}

/** A rule's details for a reader outside the manual, where a relative link leads nowhere. The package holds its pages. */
export function standaloneDetails({ details }: RuleInfo): string {
  return details.trim().replace(LINK_TO_MANUAL, '$1 (`docs/$2` in the manifest-gate package)');
}

/** The targets that get no bundle although their errors do not block the change. */
export function targetsWithOlderErrors({ older = [] }: Outcome): Set<string> {
  return new Set(older.flatMap(({ severity, targets }) => (severity === 'error' ? targets : [])));
}
