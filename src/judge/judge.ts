import { type AdmissionSettings, admit, type CheckedObjects, validateProject } from '../admit/chain.ts';
import { withoutPrecedents } from '../admit/precedents.ts';
import { catalogOf } from '../admit/prepare.ts';
import { Ages } from '../change/age.ts';
import { touchesIn, withCausesMarked } from '../change/causes.ts';
import { changedTargets, withChangedTargetsFirst } from '../change/changed-targets.ts';
import { Coverage } from '../change/coverage.ts';
import { diffOf } from '../change/diff/diff.ts';
import { checkHelmUpgrades } from '../change/helm-upgrades.ts';
import { hidingsOf, ignoreAsWeakening } from '../change/hiding.ts';
import { newIgnores } from '../change/new-ignores.ts';
import { linkToBase, pairTrees } from '../change/pair.ts';
import { checkRemovals, deletionsIn } from '../change/removals.ts';
import { checkStillUsed } from '../change/still-used.ts';
import { compareUnreadValues } from '../change/unread-values.ts';
import { isDefinition } from '../kube/definitions.ts';
import { newestMinorOf, onServer } from '../kube/server.ts';
import { Locator } from '../locate/locator.ts';
import type { Base } from '../model/change.ts';
import { type Finding, INTERNAL_ERROR, type Severity } from '../model/finding.ts';
import { isSameJson } from '../model/json.ts';
import type { Neighbours } from '../model/neighbours.ts';
import type { Comparison, MissingBase, Outcome } from '../model/outcome.ts';
import { isReported, type Project, type Unchecked } from '../model/project.ts';
import { isRemoteFile } from '../model/remote.ts';
import type { Servers } from '../model/server.ts';
import { compareText } from '../model/wording.ts';
import { notFetched } from '../rules/gate/changes.ts';
import { unusedIgnore } from '../rules/gate/ignores.ts';
import { diagnose } from '../verdict/diagnostics.ts';
import { applyFilters, PROJECT_FILTERS } from '../verdict/filters.ts';
import { deferUntrusted, Ignores } from '../verdict/ignores.ts';
import { severityOf } from '../verdict/levels.ts';
import type { LineScope } from '../verdict/scopes.ts';

interface JudgeSettings extends AdmissionSettings, Pick<Comparison, 'scope' | 'trust'>, Pick<LineScope, 'levels'> {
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
  /** A download that the verdict depends on, and that may work on the next try. */
  readonly outage?: Finding;
}

/** What admission found, with what the base says of it. */
interface Assessment extends Pick<Judged, 'project' | 'decoded' | 'findings' | 'outage'> {
  readonly unchecked: readonly Unchecked[];
  readonly byCatalogue: number;
  readonly older: ReadonlySet<Finding>;
  readonly olderCommentFaults?: (faults: readonly Finding[]) => ReadonlySet<Finding>;
  readonly change?: Comparison | MissingBase;
}

type LineReaders = Pick<LineScope, 'locator' | 'ignores'>;

/** Takes what was read to the verdict: admission, the comparison with the base, and the filters of lines. */
export function judge(loaded: Project, settings: JudgeSettings, base?: Base | MissingBase): Judged {
  const lines = lineReadersOf(loaded);
  const assessed = onServer(settings, () =>
    base?.commit === undefined
      ? assessAlone(loaded, lines, settings, base)
      : assessChange(loaded, lines, settings, base),
  );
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
  const failures = { error: summary.errors, warning: summary.errors + summary.warnings, never: 0 }[settings.failOn];
  const outcome = {
    // An internal error is no verdict on the files, so no setting lets it pass.
    passed: failures === 0 && !diagnostics.some(({ rule }) => rule === INTERNAL_ERROR),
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

function lineReadersOf(project: Project): LineReaders {
  const locator = new Locator(project);
  return { locator, ignores: new Ignores(project, locator) };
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
  const outage = passingOutageIn(admitted.findings);
  return { ...admitted, outage, project, decoded: validated.decoded, older: new Set(), change: missing };
}

function assessChange(
  loaded: Project,
  { locator, ignores }: LineReaders,
  settings: JudgeSettings,
  base: Base,
): Assessment {
  const { scope, trust } = settings;
  const coverage = new Coverage(base, loaded, trust);
  const { project } = coverage;
  const cache: CheckedObjects = new Map();
  const after = validateProject(project, catalogOf(loaded), settings, cache);
  const before = validateProject(base.project, catalogOf(base.project), settings, cache);
  linkToBase(after.clusters, before.clusters);
  const pairing = pairTrees(before, after, coverage);
  const admitted = admit(withoutPrecedents(after, base.project), pairing.changes, base.project);
  const ofHelm = checkHelmUpgrades({
    before,
    after,
    pairing,
    targetPairing: coverage.targetPairing,
    minor: settings.minor,
  });
  const deletions = deletionsIn(pairing, base.project, coverage);
  const stillUsed = checkStillUsed(deletions, pairing.changes, before, after);
  const unread = compareUnreadValues(admitted.findings, pairing.installations);
  const findings = [
    ...unread.findings,
    ...applyFilters(PROJECT_FILTERS, [...ofHelm, ...stillUsed], project),
    ...checkRemovals(deletions),
  ];

  const ages = new Ages(base.project, project, pairing);
  const olderAmong = (own: readonly Finding[], findInBase: () => readonly Finding[]): Set<Finding> =>
    scope === 'all' || own.length === 0 ? new Set() : ages.olderAmong(own, findInBase());
  // What only the change's release refuses is new, so the base is judged by its own release and gates.
  const { minor, isMinorStated, featureGates, clusterServers } = base.servers;
  const ofBaseConfig = { ...settings, minor, isMinorStated, featureGates, clusterServers };
  let ofBase: readonly Finding[] | undefined;
  const admitBase = (): readonly Finding[] => (ofBase ??= admit(before).findings);
  const older = olderAmong(findings, () => {
    if (identityOf(base.servers) === identityOf(settings)) return admitBase();
    return onServer(ofBaseConfig, () => admit(validateProject(base.project, before.catalog, ofBaseConfig, cache)))
      .findings;
  });
  if (scope !== 'all') for (const finding of unread.older) older.add(finding);
  const isTelling = (finding: Finding): boolean =>
    severityOf(finding) === 'error' || (finding.rule === notFetched.id && severityOf(finding) === 'warning');
  const told = findings.filter((finding) => isTelling(finding) && !older.has(finding));
  const { schemaless, partlyRead } = after.unchecked;
  const { unchecked, warnings, causes } = coverage.uncheckedIn(pairing.changes, schemaless, told, partlyRead);

  const baseIgnores = lineReadersOf(base.project).ignores;
  const added = newIgnores({ project: base.project, ignores: baseIgnores.all }, { project, ignores: ignores.all });
  deferUntrusted(added, trust);
  const { part } = project;
  const touches = touchesIn(pairing.changes);
  const marked = findings.map((finding) => (older.has(finding) ? finding : withCausesMarked(finding, touches)));
  return {
    project,
    decoded: after.decoded,
    findings: [...marked, ...applyFilters(PROJECT_FILTERS, warnings, project)],
    unchecked: admitted.unchecked,
    byCatalogue: admitted.byCatalogue,
    older,
    outage: passingOutageIn([...causes, ...(scope === 'all' ? project.findings : []), ...admitted.catalogueOutages]),
    olderCommentFaults: (faults) => olderAmong(faults, () => baseIgnores.faults(admitBase())),
    change: {
      commit: base.commit,
      scope,
      trust,
      targets: changedTargets(pairing).filter(({ name }) => isReported(part, [name])),
      diff: diffOf({
        base: base.project,
        head: project,
        pairing,
        coverage,
        deletions,
        decrypted: base.decrypted ?? [],
        minor: settings.minor,
      }),
      weakenings: [
        ...base.weakenings,
        ...hidingsOf(base.project, project, base.hidden, locator),
        ...added.map((ignore) => ignoreAsWeakening(ignore, locator, trust)),
      ],
      unchecked,
      ...(!part.shard && part.leftOut.size > 0 && { unchanged: [...part.leftOut].sort(compareText) }),
    },
  };
}

function identityOf({ minor, isMinorStated, featureGates, clusterServers }: Servers): string {
  return JSON.stringify([minor, isMinorStated, featureGates, clusterServers]);
}

function passingOutageIn(findings: readonly Finding[]): Finding | undefined {
  return findings.find(({ outage }) => outage === 'passing');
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
