import type { Base } from '../model/change.ts';
import type { Finding, Severity } from '../model/finding.ts';
import type { Neighbours } from '../model/neighbours.ts';
import type { Diagnostic, MissingBase, Outcome, Summary } from '../model/outcome.ts';
import type { Project } from '../model/project.ts';
import { compare, type Terms } from './change/compare.ts';
import { checkChanges } from './check-changes.ts';
import { checkPolicyUpdates } from './check-policies.ts';
import { type CheckedObjects, checkProject } from './check-project.ts';
import { diagnose, type History } from './diagnosis/diagnose.ts';
import type { Levels } from './diagnosis/levels.ts';
import { withoutInvalidFields } from './refine/invalid-anyway.ts';
import { unverifiedRelease } from './unverified-release.ts';

export interface Standards extends Levels, Terms {
  readonly failOn: 'error' | 'warning' | 'never';
}

export interface Judged {
  readonly outcome: Outcome;
  /** Each target's objects as the rules saw them. */
  readonly decoded: readonly Neighbours[];
  /** Before the user's severities and ignore comments. */
  readonly findings: readonly Finding[];
}

const NO_TRUST: History = {
  isTrusted: () => false,
  olderFindings: () => new Set(),
  olderIgnoreFaults: () => new Set(),
};

/** From what was read to the verdict. */
export function judge(project: Project, standards: Standards, base?: Base | MissingBase): Judged {
  const { targets, skipped } = project;
  const shared: CheckedObjects = new Map();
  const { findings, unchecked, decoded } = checkProject(project, standards.minor, standards, base && shared);
  const compared =
    base?.commit === undefined ? undefined : { base, ...compare({ project, decoded }, base, standards, shared) };
  const ofUpdates = compared ? checkChanges(compared.changes, standards.minor, compared.base, project) : [];
  const ofPolicies = compared ? checkPolicyUpdates(compared.changes, project, standards.minor, findings) : [];
  const notices = unverifiedRelease(project, standards.minor);
  // Only the base could tell which comments to trust.
  const history = compared?.history ?? (base && standards.trust === 'base' ? NO_TRUST : undefined);
  const { diagnostics, older, ignored } = diagnose(
    [...findings, ...withoutInvalidFields(ofUpdates, findings), ...ofPolicies, ...notices],
    project,
    standards,
    history,
  );
  const summary: Summary = {
    files: new Set(targets.flatMap(({ files }) => files)).size,
    objects: new Set(targets.flatMap(({ resources }) => resources)).size,
    unchecked: unchecked.reduce((sum, { objects }) => sum + objects, 0),
    skipped: skipped.length,
    ignored,
    ...totalsOf(diagnostics),
  };
  const kubernetesVersion = `1.${standards.minor}`;
  const change = base?.commit === undefined ? base : compared?.comparison;
  return {
    outcome: {
      passed: passes(summary, standards.failOn),
      kubernetesVersion,
      summary,
      diagnostics,
      targets,
      skipped,
      unchecked,
      ...(change && { older, change }),
    },
    decoded,
    findings,
  };
}

export function totalsOf(diagnostics: readonly Diagnostic[]): Pick<Summary, 'errors' | 'warnings' | 'notices'> {
  const total = (severity: Severity): number => diagnostics.filter((found) => found.severity === severity).length;
  return { errors: total('error'), warnings: total('warning'), notices: total('notice') };
}

export function passes({ errors, warnings }: Summary, failOn: Standards['failOn']): boolean {
  return { error: errors, warning: errors + warnings, never: 0 }[failOn] === 0;
}
