import { admit, type CheckedObjects, validateProject } from '../admit/chain.ts';
import { withoutPrecedents } from '../admit/precedents.ts';
import { catalogOf } from '../admit/prepare.ts';
import { Ages } from '../change/age.ts';
import { editsByObject, withCausesMarked } from '../change/causes.ts';
import { changedTargets } from '../change/changed-targets.ts';
import { Coverage } from '../change/coverage.ts';
import { diffOf } from '../change/diff/diff.ts';
import { checkHelmUpgrades } from '../change/helm-upgrades.ts';
import { hidingsOf, ignoreAsWeakening } from '../change/hiding.ts';
import { newIgnores } from '../change/new-ignores.ts';
import { linkToBase, pairTrees } from '../change/pair.ts';
import { checkRemovals, deletionsIn } from '../change/removals.ts';
import { checkStillUsed } from '../change/still-used.ts';
import { uncheckedIn } from '../change/unchecked-change.ts';
import { compareUnreadValues } from '../change/unread-values.ts';
import { onServer } from '../kube/server.ts';
import type { Base } from '../model/change.ts';
import type { Finding } from '../model/finding.ts';
import { isReported, type Project } from '../model/project.ts';
import type { Servers } from '../model/server.ts';
import { compareText } from '../model/wording.ts';
import { notFetched } from '../rules/gate/changes.ts';
import { applyFilters, PROJECT_FILTERS } from '../verdict/filters.ts';
import { deferUntrusted } from '../verdict/ignores.ts';
import { severityOf } from '../verdict/levels.ts';
import {
  type Assessment,
  type JudgeSettings,
  type LineReaders,
  lineReadersOf,
  transientOutageIn,
} from './assessment.ts';

/** Admits the change beside its base, and tells the new findings from the older. */
export function assessChange(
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
  const unread = compareUnreadValues(coverage.lowerOnStandIns(admitted.findings), pairing.installations);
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
  const { unchecked, warnings, causes } = uncheckedIn(coverage, pairing.changes, schemaless, told, partlyRead);

  const baseIgnores = lineReadersOf(base.project).ignores;
  const added = newIgnores({ project: base.project, ignores: baseIgnores.all }, { project, ignores: ignores.all });
  deferUntrusted(added, trust);
  const { part } = project;
  const touches = editsByObject(pairing.changes);
  const marked = findings.map((finding) => (older.has(finding) ? finding : withCausesMarked(finding, touches)));
  return {
    project,
    decoded: after.decoded,
    findings: [...marked, ...applyFilters(PROJECT_FILTERS, warnings, project)],
    unchecked: admitted.unchecked,
    byCatalogue: admitted.byCatalogue,
    older,
    outage: transientOutageIn([...causes, ...(scope === 'all' ? project.findings : []), ...admitted.catalogueOutages]),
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
