import type { FieldDiff } from '../../model/diff.ts';
import { isJsonArray, isJsonObject, type Json } from '../../model/json.ts';
import { count, cutShort } from '../../model/wording.ts';
import { readsAsString } from '../../yaml/scalars.ts';
import { align, type Edit } from './compare.ts';
import { printable } from './hidden.ts';

const CONTEXT = 2;
const MOST_LINES = 1000;
const LONGEST_LINE = 300;
/** How much of a long line is shown before its first difference. */
const LEAD = 40;
const NEEDS_NO_QUOTES = /^(?:[\w/$(\ufdd0]|--?\w)(?:[^\p{Cc}]*[^\s:])?$/u;

export function fieldDiffOf({ path, before, after, order }: Edit): FieldDiff {
  const presence = before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
  const isText = [before, after].every((one) => one === undefined || typeof one === 'string');
  const isByLine = isText && [before, after].some((one) => typeof one === 'string' && one.includes('\n'));
  const [old = [], next = []] = [before, after].map((value) => {
    if (value === undefined) return [];
    return isByLine ? String(value).split('\n') : yamlLines(value);
  });
  // A line break at the end of a text starts no line, unless only one side has it.
  if (isByLine && [old, next].every((lines) => !lines.at(-1))) for (const lines of [old, next]) lines.pop();
  const lines = changedLines(old, next);
  if (lines.length > MOST_LINES)
    lines.splice(MOST_LINES, Infinity, `#${count(lines.length - MOST_LINES, 'more line')}`);
  return {
    path: cutShort(printable(path), LONGEST_LINE),
    type: order ? 'reordered' : presence,
    lines: order ? ['#the order changes', ...lines] : lines,
  };
}

function changedLines(before: readonly string[], after: readonly string[]): string[] {
  const runs = align(before, after);
  return runs.flatMap((run, index) => {
    if (!('same' in run)) {
      const { removed, added } = run;
      return [
        ...removed.map((line, place) => `-${shown(line, added[place])}`),
        ...added.map((line, place) => `+${shown(line, removed[place])}`),
      ];
    }
    const context = (lines: readonly string[]): string[] => lines.map((line) => ` ${shown(line)}`);
    if (index === 0) return context(run.same.slice(-CONTEXT));
    if (index === runs.length - 1) return context(run.same.slice(0, CONTEXT));
    const skipped = run.same.length - 2 * CONTEXT;
    if (skipped < 2) return context(run.same);
    const gap = `#${count(skipped, 'unchanged line')}`;
    return [...context(run.same.slice(0, CONTEXT)), gap, ...context(run.same.slice(-CONTEXT))];
  });
}

/** A long line is cut to the part where it first differs from its other version. */
function shown(line: string, other: string = ''): string {
  const [text, rival] = [printable(line), printable(other)];
  if (Math.max(text.length, rival.length) <= LONGEST_LINE) return text;
  let same = 0;
  while (same < text.length && text[same] === rival[same]) same++;
  const rest = same > LONGEST_LINE / 2 && text !== rival ? `…${text.slice(same - LEAD).toWellFormed()}` : text;
  return cutShort(rest, LONGEST_LINE);
}

/** YAML for people to read: it has few quotes, and text keeps its lines. */
function yamlLines(value: Json): string[] {
  const lines: string[] = [];
  const write = (member: Json, lead: string, indent: string, isUnderKey: boolean): void => {
    const entries = isJsonArray(member) || isJsonObject(member) ? Object.entries(member) : [];
    if (entries.length === 0) {
      const isBlock = typeof member === 'string' && member.includes('\n');
      lines.push(lead + (isBlock ? (member.endsWith('\n') ? '|' : '|-') : scalar(member)));
      for (const line of isBlock ? member.replace(/\n$/, '').split('\n') : []) lines.push(indent + line);
      return;
    }
    if (isUnderKey) lines.push(lead.trimEnd());
    for (const [index, [key, inner]] of entries.entries()) {
      const start = index === 0 && !isUnderKey ? lead : indent;
      write(
        inner,
        isJsonArray(member) ? `${start}- ` : `${start}${scalar(key)}: `,
        `${indent}  `,
        !isJsonArray(member),
      );
    }
  };
  write(value, '', '', false);
  return lines;
}

function scalar(value: Json): string {
  if (typeof value === 'object' && value !== null) return isJsonArray(value) ? '[]' : '{}';
  if (typeof value !== 'string') return String(value);
  const isPlain = NEEDS_NO_QUOTES.test(value) && !/: | #/.test(value) && readsAsString(value);
  return isPlain ? value : JSON.stringify(value);
}
