import { type Answer, type Answers, inEachRelease } from '../kube/server.ts';
import { describeReleases } from '../kube/versions.ts';
import { groupBy } from '../model/collections.ts';
import { type Finding, INTERNAL_ERROR, isFieldSite } from '../model/finding.ts';
import { formatPath } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import { severityOf } from './levels.ts';

type Verdict = Answer<readonly Finding[]>;

/** What holds of `judge` for all the releases that the server may be of. */
export function acrossReleases(minor: number, judge: (minor: number) => readonly Finding[]): readonly Finding[] {
  return settleByReleases(inEachRelease(minor, judge));
}

/** An object keeps its errors where every release refuses it. What only some refuse is a warning that names them. */
export function settleByReleases(verdicts: readonly Verdict[]): readonly Finding[] {
  if (verdicts.length < 2) return verdicts[0]?.value ?? [];
  const grouped = verdicts.map(({ value }) => groupBy(value, subjectOf));
  const subjects = new Set(grouped.flatMap((bySubject) => [...bySubject.keys()]));
  return [...subjects].flatMap((subject) =>
    settle(verdicts.map((verdict, index) => ({ ...verdict, value: grouped[index]?.get(subject) ?? [] }))),
  );
}

/** The answers with the fewest errors, oldest first. */
export function mostLenient<T>(answers: Answers<T>, findingsOf: (value: T) => readonly Finding[]): Answer<T>[] {
  return fewestErrors(answers, ({ value }) => findingsOf(value));
}

function fewestErrors<T>(items: readonly T[], findingsOf: (item: T) => readonly Finding[]): T[] {
  const counts = items.map((item) => findingsOf(item).filter(isRefusal).length);
  const least = Math.min(...counts);
  return items.filter((_, index) => counts[index] === least);
}

function settle(verdicts: readonly Verdict[]): Finding[] {
  const refusals = groupBy(
    verdicts.flatMap((verdict) => verdict.value.filter(isRefusal).map((finding) => ({ finding, verdict }))),
    ({ finding }) => `${finding.rule} ${finding.target ?? ''} ${placeOf(finding)}`,
  );
  const faults = [...refusals.values()].map((all) => {
    const by = [...new Set(all.map(({ verdict }) => verdict))];
    const findings = all.flatMap(({ finding, verdict }) => (verdict === by[0] ? finding : []));
    return { findings, by, isCertain: by.length === verdicts.length || findings[0]?.rule === INTERNAL_ERROR };
  });
  // Each release may refuse the object for a reason of its own. Then the reason that most of them have counts.
  const isRefusedByAll = verdicts.every(({ value }) => value.some(isRefusal));
  const [widest] = faults.toReversed().sort((left, right) => minorsOf(right.by).length - minorsOf(left.by).length);
  const decisive = isRefusedByAll && !faults.some(({ isCertain }) => isCertain) ? widest : undefined;
  // A later release's deprecations are no concern of a cluster that may be older.
  const [advisor] = fewestErrors(verdicts, ({ value }) => value);
  const advice = groupBy(advisor?.value.filter((one) => !isRefusal(one)) ?? [], placeOf);
  const settled = faults.flatMap((fault) => {
    if (fault.isCertain) return fault.findings;
    return fault.findings.map((finding) => {
      // Where the other releases warn of the same thing, users know it by that rule, and may have silenced it.
      const twin = advice.get(placeOf(finding))?.find(({ message }) => message === finding.message);
      advice.delete(placeOf(finding));
      return refusedBy(minorsOf(fault.by), fault === decisive ? finding : (twin ?? finding), fault === decisive);
    });
  });
  return [...settled, ...[...advice.values()].flat()];
}

function refusedBy(minors: readonly number[], finding: Finding, isDecisive: boolean): Finding {
  const message = `${finding.message}; ${describeReleases(minors)} ${minors.length > 1 ? 'refuse' : 'refuses'} this`;
  if (isDecisive) return { ...finding, message: `${message}, and the other releases refuse the object too` };
  return { ...finding, message, severity: 'warning', isReleaseDependent: true };
}

function minorsOf(verdicts: readonly Verdict[]): number[] {
  return verdicts.flatMap(({ first, last }) => Array.from({ length: last - first + 1 }, (_, index) => first + index));
}

function isRefusal(finding: Finding): boolean {
  return severityOf(finding) === 'error';
}

function subjectOf({ at }: Finding): Resource | string {
  return isFieldSite(at) ? at.resource : at.file;
}

function placeOf({ at }: Finding): string {
  return isFieldSite(at) ? formatPath(at.path) : String(at.span?.start);
}
