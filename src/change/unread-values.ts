import { type ChartSettings, isUnreadIn } from '../model/chart-release.ts';
import type { Finding } from '../model/finding.ts';
import { formatPath, valueAt } from '../model/path.ts';
import { quote } from '../model/wording.ts';
import type { Installation } from './installations.ts';

/** What the base says of the values that nothing reads. */
interface UnreadSinceBase {
  /** All the findings, with those on values that the base's chart read saying so. */
  readonly findings: Finding[];
  /** Those on values that had no effect in the base either. A bump or an edit beside them does not make them new. */
  readonly older: ReadonlySet<Finding>;
}

/** `previous` has the base's installation for each of the change's. */
export function compareUnreadValues(
  findings: readonly Finding[],
  previous: ReadonlyMap<Installation, Installation>,
): UnreadSinceBase {
  const dropped = new Map<Finding['unread'], Finding>();
  const old = new Set<Finding['unread']>();
  for (const [{ target }, from] of previous) {
    for (const after of target.chartSettings ?? []) {
      const before = counterpartOf(after, target.chartSettings ?? [], from.target.chartSettings ?? []);
      if (!before?.unread) continue;
      for (const { path, finding } of after.unread ?? []) {
        if (!before.layers.some(({ value }) => valueAt(value, path) !== undefined)) continue;
        if (isUnreadIn(before, path)) {
          // A key that the base's chart still declared had no finding there.
          if (before.unread.some((one) => !one.isDeclared && isUnreadIn({ unread: [one] }, path)))
            old.add(finding.unread);
        } else if (finding.unread) {
          const earlier =
            before.version === after.version ? 'it read before this change' : `version ${before.version} read`;
          const message = `the chart ${quote(after.chart)} no longer reads the value ${formatPath(path)}, which ${earlier}`;
          const unread = { ...finding.unread, wasRead: true };
          dropped.set(finding.unread, { ...finding, message, unread, target: target.name });
        }
      }
    }
  }
  const kept = findings.filter(({ unread }) => !dropped.has(unread));
  return { findings: [...kept, ...dropped.values()], older: new Set(kept.filter(({ unread }) => old.has(unread))) };
}

/** A kustomization may have several charts, and one of them more than once. */
function counterpartOf(
  settings: ChartSettings,
  after: readonly ChartSettings[],
  before: readonly ChartSettings[],
): ChartSettings | undefined {
  const isSameChart = ({ chart }: ChartSettings): boolean => chart === settings.chart;
  return before.filter(isSameChart)[after.filter(isSameChart).indexOf(settings)];
}
