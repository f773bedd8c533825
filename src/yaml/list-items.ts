import { lineStart, normalise } from './lines.ts';
import type { ListNode } from './nodes.ts';
import { isJson } from './split.ts';
import { parseTree } from './tree.ts';

/**
 * The text of each item of a readable List, moved to the first column. An item may depend on the rest of the List, so
 * the caller must check what its text reads as.
 */
export function listItemTexts(source: string): string[] {
  const { text } = normalise(source);
  const { root, end } = parseTree(text, isJson(source) ? 'json' : 'yaml');
  if (root.type !== 'map') return [];
  const index = root.entries.findLastIndex(({ key }) => key.type === 'scalar' && key.text === 'items');
  const list = root.entries[index]?.value;
  if (list?.type !== 'list') return [];
  if (text[list.start] === '[') return list.items.map((item) => bracketedItem(text.slice(item.start, item.end)));
  const nextKey = root.entries[index + 1]?.key;
  return dashedItems(text, list, nextKey ? lineStart(text, nextKey.start) : end);
}

/** The closing bracket shows how far the item is indented. */
function bracketedItem(text: string): string {
  return dedent(text, text.slice(text.lastIndexOf('\n') + 1).search(/[^ ]/));
}

/** An item runs from the comments right above its dash to those above the next. */
function dashedItems(text: string, list: ListNode, end: number): string[] {
  const start = lineStart(text, list.start);
  const column = list.start - start;
  const items: string[][] = [];
  const lines = text.slice(start, end).replace(/\n$/, '').split('\n');
  let current = commentsAtEnd(text.slice(0, start).split('\n').slice(0, -1), column);
  for (const line of lines) {
    const isDash = line[column] === '-' && line.search(/[^ ]/) === column;
    if (isDash) {
      current = commentsAtEnd(current, column);
      items.push(current);
    }
    if (!isDash) current.push(line);
    else if (line.trim() !== '-') current.push(line.replace('-', ' '));
  }
  return items.map((item) => {
    const margin = item.find((line) => /^ *[^ #]/.test(line))?.search(/[^ ]/) ?? 0;
    return dedent(`${item.join('\n')}\n`, margin);
  });
}

/** Takes from the lines the comments that end them, unless those are indented into the item above. */
function commentsAtEnd(lines: string[], column: number): string[] {
  const isOuterComment = (line: string): boolean => /^ *#/.test(line) && line.indexOf('#') <= column;
  return lines.splice(lines.findLastIndex((line) => !isOuterComment(line)) + 1);
}

function dedent(text: string, margin: number): string {
  return text.replace(/(?<=^|\n) +/g, (spaces) => spaces.slice(Math.max(0, margin)));
}
