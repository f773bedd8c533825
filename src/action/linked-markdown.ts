import { posix } from 'node:path';
import { formatMarkdown, type MarkdownOptions } from '../format/markdown.ts';
import type { Diagnostic, Location, Outcome } from '../model/outcome.ts';
import type { WorkflowEvent } from './event.ts';
import type { PlaceOf } from './places.ts';

/** The report with each line as GitHub numbers it, linked to the commit that has it. */
export function linkedMarkdown(
  outcome: Outcome,
  placeOf: PlaceOf,
  { repositoryUrl }: WorkflowEvent,
  options: Omit<MarkdownOptions, 'linkTo'>,
): string {
  const links = new Map<Location, string>();
  const move = <T extends { readonly location: Location }>(item: T): T => {
    const place = placeOf(item.location);
    if (!place) return item;
    const { path, line, commit, renamedTo } = place;
    const file = renamedTo ? posix.join(item.location.file, posix.relative(renamedTo, path)) : item.location.file;
    const location = { ...item.location, file, line };
    const address = path.toWellFormed().split('/').map(encodeURIComponent).join('/');
    const anchor = location.precision === 'file' ? '' : `#L${line}`;
    if (commit && repositoryUrl) links.set(location, `${repositoryUrl}/blob/${commit}/${address}${anchor}`);
    return { ...item, location };
  };
  const moveWhole = (one: Diagnostic): Diagnostic => ({ ...move(one), related: one.related.map(move) });
  const { diagnostics, older, change } = outcome;
  const moved = {
    ...outcome,
    diagnostics: diagnostics.map(moveWhole),
    older: older?.map(move),
    change: change?.commit === undefined ? change : { ...change, weakenings: change.weakenings.map(move) },
  };
  return formatMarkdown(moved, { ...options, linkTo: (location) => links.get(location) });
}
