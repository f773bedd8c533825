import type { Comparison, Diagnostic, Outcome } from '../../model/outcome.ts';
import type { Project } from '../../model/project.ts';
import { claimsOf, type Share } from '../../model/shard.ts';
import { invalidIgnore, unusedIgnore } from '../../rules/gate/ignores.ts';
import { passes, type Standards, totalsOf } from '../judge.ts';

/** Whether objects may have gone from one target to another. Only the whole of both trees can pair those. */
export function mayCrossShards(base: Project, head: Project, { change }: Outcome): boolean {
  const differ = (one: readonly string[] = [], other: readonly string[] = []): boolean =>
    one.join('\n') !== other.join('\n');
  const namesIn = ({ targets }: Project): string[] => targets.map(({ name }) => name);
  const hasMoved = ([file, names]: [string, readonly string[]]): boolean =>
    differ(names, base.share?.homes.get(file) ?? names);
  return (
    differ(base.share?.dealt, head.share?.dealt) ||
    differ(namesIn(base), namesIn(head)) ||
    [...(head.share?.homes ?? [])].some(hasMoved) ||
    (change?.commit !== undefined && hasLosses(change))
  );
}

function hasLosses({ targets, weakenings }: Comparison): boolean {
  return targets.some(({ removed }) => removed.length > 0) || weakenings.some(({ kind }) => kind === 'hidden');
}

/** What one shard reports. Its findings come from `whole` where that had to be judged. */
export function outcomeOfShard(share: Share, own: Outcome, failOn: Standards['failOn'], whole?: Outcome): Outcome {
  const claims = claimsOf(share, own.targets);
  const isReported = ({ rule, targets, location }: Diagnostic): boolean => {
    if (whole) return claims(targets);
    // A comment in a file that is shared may silence something in another shard.
    if (rule === unusedIgnore.id) return targets.length > 0 && !share.foreignFiles.has(location.file);
    return rule !== invalidIgnore.id || targets.length > 0;
  };
  const { diagnostics: all, older, change } = whole ?? own;
  const diagnostics = all.filter(isReported);
  const skipped = claims([]) ? own.skipped : [];
  const summary = { ...own.summary, ...totalsOf(diagnostics), skipped: skipped.length };
  return {
    ...own,
    passed: passes(diagnostics, failOn),
    summary,
    diagnostics,
    skipped,
    older: older?.filter(isReported),
    change:
      change?.commit === undefined
        ? change
        : { ...change, targets: change.targets.filter(({ name }) => claims([name])) },
    shard: { index: share.index, total: share.total },
  };
}
