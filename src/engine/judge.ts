import type { Base } from '../model/change.ts';
import type { Finding, Severity } from '../model/finding.ts';
import type { Neighbours } from '../model/neighbours.ts';
import type { Outcome, Summary } from '../model/outcome.ts';
import type { Ordering } from '../model/plan.ts';
import type { Project } from '../model/project.ts';
import { checkProject } from './check-project.ts';
import { checkChanges } from './check-update.ts';
import { diagnose } from './diagnose.ts';
import type { Levels } from './levels.ts';
import { changesBetween } from './pair.ts';
import { unverifiedRelease } from './unverified-release.ts';

export interface Standards extends Levels, Ordering {
  readonly minor: number;
  readonly failOn: 'error' | 'warning' | 'never';
}

export interface Judged {
  readonly outcome: Outcome;
  /** Each target's objects as the rules saw them. */
  readonly decoded: readonly Neighbours[];
  /** Before the user's severities and ignore comments. */
  readonly findings: readonly Finding[];
}

/** From what was read to the verdict. */
export function judge(project: Project, standards: Standards, base?: Base): Judged {
  const { targets, skipped } = project;
  const { findings, unchecked, decoded } = checkProject(project, standards.minor, standards);
  const before = base && checkProject(base.project, standards.minor, standards);
  const ofUpdates =
    base && before ? checkChanges(changesBetween(before.decoded, decoded), standards.minor, base.project, project) : [];
  const notices = unverifiedRelease(project, standards.minor);
  const { diagnostics, ignored } = diagnose([...findings, ...ofUpdates, ...notices], project, standards);
  const total = (severity: Severity): number => diagnostics.filter((found) => found.severity === severity).length;
  const summary: Summary = {
    files: new Set(targets.flatMap(({ files }) => files)).size,
    objects: new Set(targets.flatMap(({ resources }) => resources)).size,
    unchecked: unchecked.reduce((sum, { objects }) => sum + objects, 0),
    skipped: skipped.length,
    ignored,
    errors: total('error'),
    warnings: total('warning'),
    notices: total('notice'),
  };
  const blocking = { error: summary.errors, warning: summary.errors + summary.warnings, never: 0 }[standards.failOn];
  const kubernetesVersion = `1.${standards.minor}`;
  return {
    outcome: { passed: blocking === 0, kubernetesVersion, summary, diagnostics, targets, skipped, unchecked },
    decoded,
    findings,
  };
}
