import { byteLength } from '../kube/text.ts';
import { count, cutShort } from '../model/wording.ts';
import { withControlsAsSpaces } from './escape.ts';

const LONGEST_TEXT = 2000;
const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** A user's text as inline Markdown that renders as that very text, in a table cell too. Long text is cut short. */
export function markdownText(text: string): string {
  return (
    htmlText(text)
      // The last two would turn an address into a link.
      .replace(/[\\`*_[\]|~$#]|:(?=\/\/)|(?<=www)\./gi, '\\$&')
      // GitHub finds mentions and mail addresses after unescaping, but never across an element.
      .replaceAll('@', '<span>@</span>')
  );
}

/** Text inside an HTML block such as `<summary>`, where Markdown's escapes would show. */
function htmlText(text: string): string {
  const line = withControlsAsSpaces(cutShort(text, LONGEST_TEXT).toWellFormed());
  return line.replace(/[&<>]/g, (character) => ENTITIES[character] ?? character);
}

/** This uses an element, because between backticks `|` cannot be escaped the same way in and out of a table. */
export function markdownCode(text: string): string {
  return `<code>${markdownText(text)}</code>`;
}

/** `label` is Markdown already. */
export function markdownLink(label: string, url: string | undefined): string {
  if (url === undefined) return label;
  return `[${label}](${url.replace(/[\s()<>|\\]/g, percentEncode)})`;
}

function percentEncode(character: string): string {
  return character === '(' || character === ')'
    ? `%${character.charCodeAt(0).toString(16)}`
    : encodeURIComponent(character);
}

/** A block that stays closed until the reader opens it. `title` is plain text, and `body` is Markdown. */
export function folded(title: string, body: string): string {
  return `<details><summary>${htmlText(title)}</summary>\n\n${body}\n</details>\n`;
}

/** As many plain lines as `room` bytes hold, as a list, and a count of the rest. */
export function bulletsWithin(room: number, lines: readonly string[]): string {
  let list = '';
  let free = room;
  for (const [index, line] of lines.entries()) {
    // At the start of an item, a dash or a number would begin another list, and spaces a block of code.
    const item = `- ${markdownText(line.trim()).replace(/^[-+]|(?<=^\d+)[.)]/, '\\$&')}\n`;
    free -= byteLength(item);
    if (free < 0) return `${list}- ${count(lines.length - index, 'more line')}\n`;
    list += item;
  }
  return list;
}

export function tableRow(cells: readonly string[]): string {
  return `| ${cells.join(' | ')} |\n`;
}

export function tableHead(titles: readonly string[]): string {
  return tableRow(titles) + tableRow(titles.map(() => '---'));
}

export function truncationNote(rowsLeftOut: number): string {
  return `\n**This table is truncated:** it leaves out ${count(rowsLeftOut, 'row')}.\n`;
}

/** As many rows as `room` bytes hold, and a count of the rest. */
export function tableWithin(room: number, titles: readonly string[], rows: readonly (readonly string[])[]): string {
  let table = tableHead(titles);
  let free = room;
  for (const [index, cells] of rows.entries()) {
    const row = tableRow(cells);
    free -= byteLength(row);
    if (free < 0) return table + truncationNote(rows.length - index);
    table += row;
  }
  return table;
}
