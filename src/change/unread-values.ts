import { type ChartSettings, isUnreadIn, setsNothing, type UnreadValue } from '../model/chart-release.ts';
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
      const reported = { unread: before.unread.filter(({ isDeclared }) => !isDeclared) };
      for (const one of after.unread ?? []) {
        const { path, finding } = one;
        if (isUnreadIn(reported, path)) old.add(finding.unread);
        const message = droppedSince(before, after, one);
        const unread = finding.unread && { ...finding.unread, wasRead: true };
        if (message) dropped.set(finding.unread, { ...finding, message, unread, target: target.name });
      }
    }
  }
  const kept = findings.filter(({ unread }) => !dropped.has(unread));
  return { findings: [...kept, ...dropped.values()], older: new Set(kept.filter(({ unread }) => old.has(unread))) };
}

/** The message for a value that the base set too, and that its chart read. */
function droppedSince(before: ChartSettings, after: ChartSettings, unread: UnreadValue): string | undefined {
  const { path, subchart, isDeclared, isDefault } = unread;
  const [was, is] = [before, after].map(({ members }) => members?.get(subchart));
  const wasSet = before.layers.some(({ value }) => !setsNothing(valueAt(value, path)));
  if (!was || !is || !wasSet || isDefault || isUnreadIn(before, path)) return undefined;
  const isBump = was.version !== is.version;
  if (isDeclared && !isBump) return undefined;
  const earlier = isBump ? `version ${was.version} read` : 'it read before this change';
  return `the chart ${quote(is.name)} no longer reads the value ${formatPath(path)}, which ${earlier}`;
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
