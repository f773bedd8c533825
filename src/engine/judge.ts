import type { Severity } from '../model/finding.ts';
import type { Outcome, Summary } from '../model/outcome.ts';
import type { Project } from '../model/project.ts';
import { checkProject } from './check-project.ts';
import { diagnose } from './diagnose.ts';
import type { Levels } from './levels.ts';
import { unverifiedRelease } from './unverified-release.ts';

export interface Standards extends Levels {
  readonly minor: number;
  readonly failOn: 'error' | 'warning' | 'never';
}

/** From what was read to the verdict. */
export function judge(project: Project, standards: Standards): Outcome {
  const { targets, skipped } = project;
  const { findings, unchecked } = checkProject(project, standards.minor);
  const notices = unverifiedRelease(project, standards.minor);
  const { diagnostics, ignored } = diagnose([...findings, ...notices], project, standards);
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
  return { passed: blocking === 0, kubernetesVersion, summary, diagnostics, targets, skipped, unchecked };
}
