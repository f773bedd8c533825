import { NOT_FETCHED } from '../fetch/source.ts';
import { inlineSite } from '../locate/helm/tracer.ts';
import type { Finding } from '../model/finding.ts';
import type { Gap } from '../model/project.ts';
import { unknownInput } from '../render/helm/errors.ts';
import type { PlannedTarget } from './targets.ts';

/** Something that reaches a cluster and could not be downloaded, so that nobody knows which CRDs it brings. */
export function unfetchedAmong(gaps: readonly Gap[]): string | undefined {
  return gaps.find(({ causes }) => causes.some(({ rule }) => rule === NOT_FETCHED))?.subject;
}

/** Completes a chart's failure with what only the plan knows: who deploys it, and what else its cluster may have. */
export function asDeployed(
  finding: Finding,
  { unit, inline = [] }: PlannedTarget,
  unfetched: string | undefined,
): Finding {
  const { helmValue, asksForApi, ...rest } = finding;
  if (unit.type !== 'helm') return finding;
  const given = helmValue && inlineSite(inline, helmValue.path, helmValue.isKey);
  const placed = given
    ? { ...rest, at: given.at, helmValue: { ...helmValue, path: given.inText ? helmValue.path : [] } }
    : { ...rest, related: finding.related?.filter(({ at }) => at !== finding.at) };
  if (!asksForApi || unfetched === undefined) return placed;
  return unknownInput(placed, `a template needs an API that may come with ${unfetched}`, unit);
}
