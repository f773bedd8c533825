import { withoutInvalidFields } from '../admit/consequences.ts';
import { checkPolicyUpdates } from '../admit/policies.ts';
import { type CheckedObjects, checkProject, type Judgement } from '../admit/project.ts';
import { INTERNAL_ERROR } from '../admit/report.ts';
import { inSourceTerms } from '../admit/substituted.ts';
import { unverifiedRelease } from '../admit/unchecked.ts';
import { type ComparisonSettings, compareWithBase } from '../change/compare.ts';
import { Coverage } from '../change/coverage.ts';
import { checkChanges } from '../change/updates.ts';
import { isDefinition } from '../kube/definitions.ts';
import type { Base } from '../model/change.ts';
import type { Finding, Severity } from '../model/finding.ts';
import { isSameJson } from '../model/json.ts';
import type { Neighbours } from '../model/neighbours.ts';
import type { Comparison, Diagnostic, MissingBase, Outcome, Summary } from '../model/outcome.ts';
import type { Project } from '../model/project.ts';
import { isReported } from '../model/project.ts';
import { compareText } from '../model/wording.ts';
import { unusedIgnore } from '../rules/gate/ignores.ts';
import { ruleInfo } from '../rules/index.ts';
import { type BaseVerdicts, diagnose } from '../verdict/diagnose.ts';
import { countsAtOnce } from '../verdict/ignores.ts';
import type { Levels } from '../verdict/levels.ts';

export interface JudgeSettings extends ComparisonSettings {
  /** The change's own and, where they may not be loosened, the base's. The strictest counts. */
  readonly levels: readonly Levels[];
  readonly failOn: 'error' | 'warning' | 'never';
}

export interface Judged {
  readonly outcome: Outcome;
  readonly project: Project;
  /** The base's project, where there is one. */
  readonly base?: Project;
  /** Each target's objects as the rules saw them. */
  readonly decoded: readonly Neighbours[];
  /** Before the user's severities and ignore comments. */
  readonly findings: readonly Finding[];
}

/** From what was read to the verdict. */
export function judge(loaded: Project, standards: JudgeSettings, base?: Base | MissingBase): Judged {
  const against =
    base?.commit === undefined ? undefined : { base, coverage: new Coverage(base, loaded, standards.trust) };
  const project = against?.coverage.project ?? loaded;
  const { part } = project;
  const targets = project.targets.filter(({ name }) => isReported(part, [name]));
  const skipped = isReported(part, []) ? project.skipped : [];
  const shared: CheckedObjects = new Map();
  const own = checkProject(project, standards.minor, standards, base && shared);
  const { findings, unchecked, decoded } = own;
  const judged = against
    ? judgeChange(own, against.base, against.coverage, standards, shared)
    : judgeAlone(own, project, standards, base?.commit === undefined ? base : undefined);
  const { diagnostics, older, ignored } = diagnose(judged.findings, project, standards.levels, judged.history);
  const { change } = judged;

  const summary: Summary = {
    files: new Set(targets.flatMap(({ files }) => files)).size,
    objects: new Set(targets.flatMap(({ resources }) => resources)).size,
    unchecked: unchecked.reduce((sum, { objects }) => sum + objects, 0),
    skipped: skipped.length,
    ignored,
    ...totalsOf(diagnostics),
  };
  const kubernetesVersion = `1.${standards.minor}`;
  return {
    outcome: {
      passed: passes(diagnostics, standards.failOn),
      kubernetesVersion,
      summary,
      diagnostics,
      targets,
      skipped,
      unchecked,
      ...(change && { older, change }),
      ...(part.shard && { shard: { index: part.shard.index, total: part.shard.total } }),
    },
    project,
    base: against?.base.project,
    decoded: decoded.filter(({ target }) => isReported(part, [target.name])),
    findings,
  };
}

/** The findings of a run, with what a base tells of them. */
interface Weighed {
  readonly findings: readonly Finding[];
  readonly history?: BaseVerdicts;
  readonly change?: Comparison | MissingBase;
}

function judgeAlone(
  { findings }: Judgement,
  project: Project,
  { minor, trust }: JudgeSettings,
  change?: MissingBase,
): Weighed {
  // Only the base could tell which comments are old, so each is taken for a new one.
  const history: BaseVerdicts = {
    isTrusted: (ignore) => countsAtOnce(ignore, trust),
    older: new Set(),
    olderIgnoreFaults: () => new Set(),
  };
  return { findings: [...findings, ...unverifiedRelease(project, minor)], history: change && history, change };
}

function judgeChange(
  own: Judgement,
  base: Base,
  coverage: Coverage,
  terms: ComparisonSettings,
  shared: CheckedObjects,
): Weighed {
  const { project } = coverage;
  const { minor } = terms;
  const compared = compareWithBase({ project, decoded: own.decoded }, base, coverage, terms, shared);
  const findings = [
    ...own.findings,
    ...withoutInvalidFields(checkChanges(compared.pairing, minor, base, coverage), own.findings),
    ...checkPolicyUpdates(compared.pairing.changes, project, minor, own.findings),
    ...unverifiedRelease(project, minor),
  ];
  const older = compared.olderAmong(findings);
  const blocking = findings.filter(
    (one) => (one.severity ?? ruleInfo(one.rule).severity) === 'error' && !older.has(one),
  );
  const { unchecked, warnings } = coverage.uncheckedIn(compared.pairing.changes, own.schemaless, blocking);
  return {
    findings: [...findings, ...inSourceTerms([...warnings], project.targets)],
    history: { ...compared.history, older },
    change: {
      ...compared.comparison,
      targets: compared.comparison.targets.filter(({ name }) => isReported(project.part, [name])),
      unchecked,
      ...(!project.part.shard &&
        project.part.leftOut.size > 0 && { unchanged: [...project.part.leftOut].sort(compareText) }),
    },
  };
}

function totalsOf(diagnostics: readonly Diagnostic[]): Pick<Summary, 'errors' | 'warnings' | 'notices'> {
  const total = (severity: Severity): number => diagnostics.filter((found) => found.severity === severity).length;
  return { errors: total('error'), warnings: total('warning'), notices: total('notice') };
}

/** An internal error is no verdict on the files, so no setting lets it pass. */
function passes(diagnostics: readonly Diagnostic[], failOn: JudgeSettings['failOn']): boolean {
  const { errors, warnings } = totalsOf(diagnostics);
  const failures = { error: errors, warning: errors + warnings, never: 0 }[failOn];
  return failures === 0 && !diagnostics.some(({ rule }) => rule === INTERNAL_ERROR);
}

/** Whether the targets that a run left out could alter its outcome after all. */
export function mayReachLeftOut(head: Project, base: Project | undefined, { diagnostics, change }: Outcome): boolean {
  if (head.part.leftOut.size === 0) return false;
  // An ignore comment in a shared file may silence something in a target that was not judged.
  if (diagnostics.some(({ rule, location }) => rule === unusedIgnore.id && head.leftOutFiles.has(location.file)))
    return true;
  if (!base || change?.commit === undefined) return false;
  if (change.weakenings.some(({ kind }) => kind === 'hidden')) return true;
  // A removed object may have gone to another shard's target, and a CRD may serve an unchanged one.
  if (head.part.shard) return change.targets.some(({ removed }) => removed.length > 0);
  const [before, after] = [base, head].map(({ targets }) =>
    targets.flatMap(({ name, resources }) => resources.filter(isDefinition).map(({ written }) => [name, written])),
  );
  return !isSameJson(before, after);
}
