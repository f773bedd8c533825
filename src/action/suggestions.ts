import { markdownCode, markdownText } from '../format/markdown-text.ts';
import { groupBy } from '../model/collections.ts';
import type { Diagnostic, Fix } from '../model/outcome.ts';
import { sha256 } from '../trees/paths.ts';
import { type GitHub, type PullRequest, writeOnce } from './github.ts';
import { readPatch } from './patch.ts';
import type { PlaceOf } from './places.ts';

/** One review holds no more than this. The next run posts the rest. */
const MOST_SUGGESTIONS = 50;
const LONGEST_LINE = 10_000;

interface Suggestion {
  readonly path: string;
  readonly line: number;
  /** What the line must be in the diff. */
  readonly lineText: string;
  /** The body's first line. It has no line number, so that it survives a push that moves the line. */
  readonly marker: string;
  readonly body: string;
}

type Fixable = Diagnostic & { readonly fix: Fix };

/** Merges the fixes on each line of the head, since GitHub applies only one suggestion to a line. */
export function planSuggestions(diagnostics: readonly Diagnostic[], placeOf: PlaceOf): Suggestion[] {
  const fixable = diagnostics.filter((one): one is Fixable => one.fix !== undefined);
  const byLine = groupBy(fixable, ({ fix }) => `${fix.line} ${fix.file}`);
  return [...byLine.values()].flatMap((all) => {
    const [first] = all;
    const place = first && placeOf(first.location);
    if (!place || place.nearest !== undefined || first.fix.lineText.length > LONGEST_LINE) return [];
    const { lineText } = first.fix;
    const fixed = applyFixes(lineText, all);
    const identity = JSON.stringify([place.path, first.object, first.path, fixed.trim()]);
    const marker = `<!-- manifest-gate suggestion ${sha256(identity).slice(0, 16)} -->`;
    const titles = all.map(({ fix, rule }) => `${markdownText(fix.title)} (${markdownCode(rule)})`).join('<br>');
    const fence = '`'.repeat(Math.max(2, ...(fixed.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
    const body = `${marker}\n${titles}\n\n${fence}suggestion\n${fixed}\n${fence}`;
    return [{ path: place.path, line: place.line, lineText, marker, body }];
  });
}

function applyFixes(lineText: string, all: readonly Fixable[]): string {
  const byColumn = new Map(all.map(({ fix }) => [fix.column, fix]));
  return [...byColumn.values()]
    .sort((left, right) => right.column - left.column)
    .reduce((text, fix) => text.slice(0, fix.column - 1) + fix.replacement + text.slice(fix.endColumn - 1), lineText);
}

export async function postSuggestions(
  github: GitHub,
  { number, head, isOurs }: PullRequest,
  suggestions: readonly Suggestion[],
): Promise<void> {
  const { pulls } = github.rest;
  const pull = { ...github.repo, pull_number: number };
  const notPosted = async (some: readonly Suggestion[]): Promise<Suggestion[]> => {
    const all = await github.paginate(pulls.listReviewComments, { ...pull, per_page: 100 });
    const markers = new Set(all.filter(isOurs).map(({ body }) => body.split(/\r?\n/, 1)[0]));
    return some.filter(({ marker }) => !markers.has(marker));
  };
  const fresh = await notPosted(suggestions);
  if (fresh.length === 0) return;
  const files = await github.paginate(pulls.listFiles, { ...pull, per_page: 100 });
  const diff = new Map(files.map(({ filename, patch = '' }) => [filename, readPatch(patch).shown]));
  // One comment outside the diff fails the whole review. The text differs where an earlier step has edited the file.
  const due = fresh
    .filter(({ path, line, lineText }) => diff.get(path)?.get(line)?.replace(/\r$/, '') === lineText)
    .slice(0, MOST_SUGGESTIONS);
  if (due.length === 0) return;
  const comments = due.map(({ path, line, body }) => ({ path, line, body, side: 'RIGHT' }));
  const body = 'Manifest Gate found one safe edit for each of these lines.';
  await writeOnce(
    () => pulls.createReview({ ...pull, commit_id: head, event: 'COMMENT', body, comments }),
    async () => (await notPosted(due)).length === 0,
  );
}
