import { Locator } from '../../locate/locator.ts';
import type { Base } from '../../model/change.ts';
import type { Finding } from '../../model/finding.ts';
import type { TargetOptions } from '../../model/neighbours.ts';
import type { Comparison } from '../../model/outcome.ts';
import { type CheckedObjects, checkProject } from '../check-project.ts';
import { type History, ignoreFaults } from '../diagnosis/diagnose.ts';
import { countsAtOnce, ignoresIn } from '../ignores.ts';
import { unverifiedRelease } from '../unverified-release.ts';
import { Ages } from './age.ts';
import type { Coverage } from './coverage.ts';
import { hidingsOf, ignoreAsWeakening } from './hiding.ts';
import type { Tree } from './inventory.ts';
import { newIgnores } from './new-ignores.ts';
import type { Pairing } from './pair.ts';
import { pairTrees } from './pair.ts';
import { changedTargets } from './summary.ts';

export interface Terms extends TargetOptions, Pick<Comparison, 'scope' | 'trust'> {
  readonly minor: number;
}

export interface Compared {
  readonly pairing: Pairing;
  readonly history: Omit<History, 'older'>;
  readonly comparison: Omit<Comparison, 'unchecked'>;
  /** Those of the change's findings that the base has too. Ask once. */
  olderAmong(findings: readonly Finding[]): ReadonlySet<Finding>;
}

/** All that follows from having a base. */
export function compare(head: Tree, base: Base, coverage: Coverage, terms: Terms, shared: CheckedObjects): Compared {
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
