import { LOCAL_CONFIG } from '../kube/kustomization.ts';
import type { Locator } from '../locate/locator.ts';
import type { Trust, Weakening } from '../model/outcome.ts';
import { type Project, SKIP_REASONS } from '../model/project.ts';
import type { Ignore } from '../verdict/ignores.ts';
import { testValuesOf } from './matches.ts';

export function ignoreAsWeakening(ignore: Ignore, locator: Locator, trust: Trust): Weakening {
  const lacksReason = trust === 'facts' && !ignore.hasReason;
  return {
    kind: 'ignore-comment',
    message: `a new comment ignores ${ignore.pattern}${lacksReason ? ', and gives no reason after "--"' : ''}`,
    location: locator.place(ignore.at).location,
    ...(ignore.isDeferred && { deferred: true }),
  };
}

/** What the change keeps from the gate without touching its config. `hidden` files were checked, and still exist. */
export function hidingsOf(before: Project, after: Project, hidden: ReadonlySet<string>, locator: Locator): Weakening[] {
  const reasons = new Map(after.skipped.map(({ file, reason }) => [file, reason]));
  const unchecked = [...hidden].map((file) => {
    const reason = reasons.get(file);
    const message = `this file is no longer checked${reason ? `: ${reason}` : ''}`;
    return { kind: 'hidden', message, location: locator.place({ file }).location };
  });
  const [had, has] = [localMarks(before), localMarks(after)];
  const total = (marks: ReadonlyMap<string, number>): number => [...marks.values()].reduce((sum, one) => sum + one, 0);
  const areNoMore = total(has) <= total(had);
  const isMoved = (file: string): boolean => areNoMore && !before.sources.has(file);
  const marked = [...has]
    .filter(([file, marks]) => marks > (had.get(file) ?? 0) && !hidden.has(file) && !isMoved(file))
    .map(([file]) => {
      const start = after.sources.get(file)?.lastIndexOf(LOCAL_CONFIG) ?? -1;
      const span = start < 0 ? undefined : { start, end: start + LOCAL_CONFIG.length };
      const message = `a new ${LOCAL_CONFIG} annotation keeps an object from the gate`;
      return { kind: 'hidden', message, location: locator.place({ file, span }).location };
    });
  return [...unchecked, ...marked, ...displacedDefaults(before, after, locator)];
}

/** A chart's first test values take the place of its defaults. */
function displacedDefaults(before: Project, after: Project, locator: Locator): Weakening[] {
  const gone = new Set(before.targets.filter(({ type }) => type === 'helm').map(({ name }) => name));
  for (const { name } of after.targets) gone.delete(name);
  return after.targets.flatMap((target) => {
    const values = testValuesOf(target);
    if (!values || !gone.delete(values.defaults)) return [];
    const message = 'with these test values, the chart is no longer checked with its defaults';
    return { kind: 'hidden', message, location: locator.place({ file: values.file }).location };
  });
}

function localMarks({ sources, renderings, skipped }: Project): Map<string, number> {
  const whole = skipped
    .filter(({ reason }) => reason === SKIP_REASONS.localConfig)
    .map(({ file }) => [file, 1] as const);
  const written = [...sources]
    .filter(([file, text]) => !renderings.has(file) && text.includes(LOCAL_CONFIG))
    .map(([file, text]) => [file, text.split(LOCAL_CONFIG).length - 1] as const);
  return new Map([...whole, ...written]);
}
