import { type CheckedObjects, checkProject } from '../admit/project.ts';
import { unverifiedRelease } from '../admit/unchecked.ts';
import { Locator } from '../locate/locator.ts';
import type { Base } from '../model/change.ts';
import { groupBy } from '../model/collections.ts';
import type { Finding } from '../model/finding.ts';
import type { TargetOptions } from '../model/neighbours.ts';
import type { ChangedTarget, Comparison } from '../model/outcome.ts';
import { describeResource, type Resource } from '../model/resource.ts';
import { compareText } from '../model/wording.ts';
import { type BaseVerdicts, ignoreFaults } from '../verdict/diagnose.ts';
import { countsAtOnce, ignoresIn } from '../verdict/ignores.ts';
import { Ages } from './age.ts';
import type { Coverage } from './coverage.ts';
import { hidingsOf, ignoreAsWeakening } from './hiding.ts';
import type { AdmittedProject } from './matches.ts';
import { newIgnores } from './new-ignores.ts';
import { type Pairing, pairTrees } from './pair.ts';

export interface ComparisonSettings extends TargetOptions, Pick<Comparison, 'scope' | 'trust'> {
  readonly minor: number;
}

interface Compared {
  readonly pairing: Pairing;
  readonly history: Omit<BaseVerdicts, 'older'>;
  readonly comparison: Omit<Comparison, 'unchecked'>;
  /** Those of the change's findings that the base has too. Ask once. */
  olderAmong(findings: readonly Finding[]): ReadonlySet<Finding>;
}

/** All that follows from having a base. */
export function compareWithBase(
  head: AdmittedProject,
  base: Base,
  coverage: Coverage,
  terms: ComparisonSettings,
  shared: CheckedObjects,
): Compared {
  const { minor, scope, trust } = terms;
  const { project, commit, hidden } = base;
  const checked = checkProject(project, minor, terms, shared);
  const pairing = pairTrees({ project, decoded: checked.decoded }, head, coverage);

  const locator = new Locator(head.project);
  const added = newIgnores(
    { project, ignores: ignoresIn(project, new Locator(project)).all },
    { project: head.project, ignores: ignoresIn(head.project, locator).all },
  );
  const weakenings = [
    ...base.weakenings,
    ...hidingsOf(project, head.project, hidden, locator),
    ...added.map((ignore) => ignoreAsWeakening(ignore, locator, trust)),
  ];

  const ages = new Ages(project, head.project, pairing);
  const olderAmong = (findings: readonly Finding[], remembered: () => readonly Finding[]): Set<Finding> => {
    if (scope === 'all' || findings.length === 0) return new Set();
    ages.remember(remembered());
    return new Set(findings.filter((finding) => ages.isOlder(finding)));
  };
  // What only another release refuses is new, so the base is judged by its own.
  const findingsOfBase = (): Finding[] => [
    ...(base.minor === minor ? checked : checkProject(project, base.minor, terms)).findings,
    ...unverifiedRelease(project, base.minor),
  ];
  const distrusted = new Set(added.flatMap((ignore) => (countsAtOnce(ignore, trust) ? [] : ignore.id)));
  return {
    pairing,
    olderAmong: (findings) => olderAmong(findings, findingsOfBase),
    history: {
      isTrusted: ({ id }) => !distrusted.has(id),
      olderIgnoreFaults: (faults) => olderAmong(faults, () => ignoreFaults(checked.findings, project)),
    },
    comparison: { commit, scope, trust, targets: changedTargets(pairing), weakenings },
  };
}

/** The targets whose objects the change alters. One that only has another name is not among them. */
function changedTargets({ base, head, previous, changes }: Pairing): ChangedTarget[] {
  const baseNames = new Set(base.map(({ name }) => name));
  const byName = groupBy(head, ({ name }) => name);
  const altered = changes.filter(({ added, changed, removed }) => added.length + changed.length + removed.length > 0);
  return [...groupBy(altered, ({ neighbours }) => neighbours.target.name)]
    .map(([name, all]): ChangedTarget => {
      const entries = byName.get(name)?.flatMap((inventory) => inventory.entries);
      const origins = new Set(entries?.flatMap((entry) => previous.get(entry)?.target ?? []));
      const presence = baseNames.has(name) || origins.size > 0 ? 'changed' : 'added';
      return {
        name,
        status: entries ? presence : 'removed',
        formerly: [...origins].filter((origin) => origin !== name).sort(compareText),
        added: namesOf(all.flatMap(({ added }) => added)),
        changed: namesOf(all.flatMap(({ changed }) => changed.map(({ next }) => next.resource))),
        removed: namesOf(all.flatMap(({ removed }) => removed)),
      };
    })
    .sort((left, right) => compareText(left.name, right.name));
}

function namesOf(resources: readonly Resource[]): string[] {
  return [...new Set(resources)].map(({ id }) => describeResource(id)).sort(compareText);
}
