import { admit, validateProject } from '../admit/chain.ts';
import { catalogOf } from '../admit/prepare.ts';
import { withChangedTargetsFirst } from '../change/changed-targets.ts';
import { isDefinition } from '../kube/definitions.ts';
import { newestMinorOf, onServer } from '../kube/server.ts';
import type { Base } from '../model/change.ts';
import type { Severity } from '../model/finding.ts';
import { isSameJson } from '../model/json.ts';
import { failsCheck, type MissingBase, type Outcome } from '../model/outcome.ts';
import { isReported, type Project } from '../model/project.ts';
import { isRemoteFile } from '../model/remote.ts';
import { unusedIgnore } from '../rules/gate/ignores.ts';
import { diagnose } from '../verdict/diagnostics.ts';
import { deferUntrusted } from '../verdict/ignores.ts';
import {
  type Assessment,
  type JudgeSettings,
  type LineReaders,
  lineReadersOf,
  transientOutageIn,
} from './assessment.ts';

export interface Judged extends Pick<Assessment, 'project' | 'decoded' | 'findings' | 'outage'> {
  readonly outcome: Outcome;
  /** The base's project, where there is one. */
  readonly base?: Project;
}

/** Takes what was read to the verdict: admission, the comparison with the base, and the filters of lines. */
export async function judge(loaded: Project, settings: JudgeSettings, base?: Base | MissingBase): Promise<Judged> {
  const lines = lineReadersOf(loaded);
  let assessed: Assessment;
  if (base?.commit === undefined) assessed = onServer(settings, () => assessAlone(loaded, lines, settings, base));
  else {
    // A run with no base starts sooner without the code that compares.
    const { assessChange } = await import('./assess-change.ts');
    assessed = onServer(settings, () => assessChange(loaded, lines, settings, base));
  }
  const { project, findings, unchecked, change, outage } = assessed;
  const scope = { ...lines, project, levels: settings.levels, older: assessed.older };
  const { diagnostics, older } = diagnose(findings, scope, assessed.olderCommentFaults);

  const { part } = project;
  const decoded = assessed.decoded.filter(({ target }) => isReported(part, [target.name]));
  const targets = decoded.map(({ target }) => ({
    ...target,
    files: target.files.filter((file) => !isRemoteFile(file)),
  }));
  const skipped = isReported(part, []) ? project.skipped : [];
  const total = (severity: Severity): number => diagnostics.filter((found) => found.severity === severity).length;
  const summary = {
    files: new Set(targets.flatMap(({ files }) => files)).size,
    objects: new Set(targets.flatMap(({ resources }) => resources)).size,
    unchecked: unchecked.reduce((sum, { objects }) => sum + objects, 0),
    byCatalogue: assessed.byCatalogue,
    skipped: skipped.length,
    ignored: lines.ignores.silenced,
    errors: total('error'),
    warnings: total('warning'),
    notices: total('notice'),
  };
  const outcome = {
    passed: !diagnostics.some((diagnostic) => failsCheck(diagnostic, settings.failOn)),
    kubernetesVersion: `1.${settings.minor}`,
    ...(newestMinorOf(settings) > settings.minor && { newestKubernetesVersion: `1.${newestMinorOf(settings)}` }),
    summary,
    diagnostics: withChangedTargetsFirst(diagnostics, change),
    targets,
    skipped,
    unchecked,
    ...(change && { older, change }),
    ...(part.shard && { shard: { index: part.shard.index, total: part.shard.total } }),
  };
  return { outcome, project, base: base?.commit === undefined ? undefined : base.project, decoded, findings, outage };
}

function assessAlone(
  project: Project,
  { ignores }: LineReaders,
  settings: JudgeSettings,
  missing?: MissingBase,
): Assessment {
  // Only the base could tell which comments are old, so each is taken for a new one.
  if (missing) deferUntrusted(ignores.all, settings.trust);
  const validated = validateProject(project, catalogOf(project), settings, new Map());
  const admitted = admit(validated);
  const outage = transientOutageIn(admitted.findings);
  return { ...admitted, outage, project, decoded: validated.decoded, older: new Set(), change: missing };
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
