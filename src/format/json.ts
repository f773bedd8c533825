import { type Diff, hasChanges } from '../model/diff.ts';
import type { Diagnostic, Fix, Outcome } from '../model/outcome.ts';
import type { Target } from '../model/target.ts';
import { unicodeEscape } from './escape.ts';

// `JSON.stringify` lets these through, and a terminal or a workflow's runner would obey them.
const UNSAFE = /[\u007f-\u009f\p{Zl}\p{Zp}\p{Bidi_Control}]|(?<=##)\[/gu;

/** The report that programs read. It may gain fields and must never lose one. Ends with a line break. */
export function formatJson(outcome: Outcome): string {
  return printJson({
    version: 1,
    passed: outcome.passed,
    kubernetesVersion: outcome.kubernetesVersion,
    newestKubernetesVersion: outcome.newestKubernetesVersion,
    shard: outcome.shard,
    summary: outcome.summary,
    findings: outcome.diagnostics.map(describeFinding),
    older: outcome.older?.map(describeFinding),
    change: outcome.change && describeChange(outcome.change),
    fixed: outcome.fixed?.map(describeFix),
    unwritten: outcome.unwritten,
    targets: outcome.targets.map(describeTarget),
    unchecked: outcome.unchecked,
    skipped: outcome.skipped,
  });
}

/** Indented JSON that is harmless in a log, and still parses to the same value. */
export function printJson(value: object): string {
  return `${JSON.stringify(value, undefined, 2).replace(UNSAFE, unicodeEscape)}\n`;
}

function describeChange(change: NonNullable<Outcome['change']>): object {
  if (change.commit === undefined) return { base: null, reason: change.reason };
  const { commit, scope, trust, targets, unchanged, unchecked } = change;
  const weakenings = change.weakenings.map(({ location, ...rest }) => ({ ...rest, ...location }));
  return { base: commit, scope, trust, targets, unchanged, unchecked, weakenings, diff: describeDiff(change.diff) };
}

export function describeDiff(diff: Diff): object {
  const { totals, effects, entries, folded, notCompared } = diff;
  return { hasChanges: hasChanges(diff), totals, effects, entries, folded, notCompared };
}

function describeFinding(diagnostic: Diagnostic): object {
  const { rule, severity, location, reason, message, help, object, path, targets } = diagnostic;
  const related = diagnostic.related.map((other) => ({ ...other.location, message: other.message }));
  const rendered = diagnostic.rendered && describeRendered(diagnostic.rendered);
  const fix = diagnostic.fix && describeFix(diagnostic.fix);
  return { rule, severity, ...location, reason, message, help, object, path, targets, related, rendered, fix };
}

function describeFix({ title, file, line, column, endColumn, replacement }: Fix): object {
  return { title, file, line, column, endColumn, replacement };
}

function describeRendered({ location, excerpt }: NonNullable<Diagnostic['rendered']>): object {
  const { line, column, endColumn } = location;
  return { line, column, endColumn, excerpt };
}

export function describeTarget({ name, type, reason, files, resources }: Target): object {
  return { name, type, reason, files, objects: resources.length };
}
