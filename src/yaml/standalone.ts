import { remembered } from '../model/collections.ts';
import { isJsonObject, isSameJson, type JsonObject } from '../model/json.ts';
import type { Path } from '../model/path.ts';
import { mayHoldPlaceholder } from '../model/placeholder.ts';
import type { Span } from '../model/resource.ts';
import { disguise, reveal, revealText } from './disguise.ts';
import { readDocument } from './document.ts';
import { Fault } from './faults.ts';
import { normalise } from './lines.ts';
import { listItemTexts } from './list-items.ts';
import { writeYaml } from './write.ts';

const FIRST_CONTENT = /^(?![ \t]*(?:#|$))./m;
/** What can end a document early, or start another once line ends are LF. */
const MARKER_OR_ODD_BREAK = /^(?:\.\.\.|---|%)|[\x85\u2028\u2029]/m;
const KEEPS_BLANK_LINES = /[|>][1-9]?\+/;

/** The items of a List share one `Span`, so the List is parsed once, in whatever order they are asked for. */
const itemTexts = new WeakMap<Span, readonly string[]>();

/**
 * Text from which kubectl reads exactly `value`, when it follows a comment line and the next line is `---`. It is the
 * source's own text wherever that will do.
 */
export function standaloneText(text: string, document: Span, within: Path, value: JsonObject): string {
  const source = within.length === 0 ? text.slice(document.start, document.end) : itemText(text, document, within);
  const own = trimBlankLines(normalise(source).text);
  // A byte order mark is part of the first key under a file's opening ---, and nothing under a later one.
  if (within.length === 0 && !source.startsWith('\uFEFF') && isOrdinary(own)) return own;
  return reuse(own, value) ?? reuseWithPlaceholders(own, value) ?? writeYaml(value);
}

function itemText(text: string, document: Span, [field, index, ...deeper]: Path): string {
  if (field !== 'items' || typeof index !== 'number' || deeper.length > 0) return '';
  const texts = remembered(itemTexts, document, () => itemTextsOf(text.slice(document.start, document.end)));
  return texts[index] ?? '';
}

function itemTextsOf(source: string): string[] {
  return mayHoldPlaceholder(source) ? listItemTexts(disguise(source)).map(revealText) : listItemTexts(source);
}

/** A map that starts in the first column and runs to the end reads the same wherever it stands. */
function isOrdinary(text: string): boolean {
  return /[\w"']/.test(FIRST_CONTENT.exec(text)?.[0] ?? '') && !MARKER_OR_ODD_BREAK.test(text);
}

function trimBlankLines(text: string): string {
  let end = text.length;
  if (!KEEPS_BLANK_LINES.test(text)) while (text[end - 2] === '\n') end--;
  return text.slice(0, end).replace(/^\n+/, '');
}

/** The text without what kubectl ignores and with the keys that it lacks, if that reads as the value. */
function reuse(text: string, value: JsonObject): string | undefined {
  const reading = readDocument(text, 'yaml');
  if (reading instanceof Fault || !isJsonObject(reading.value)) return undefined;
  const written = reading.value;
  const missing = Object.entries(value).filter(([key]) => !Object.hasOwn(written, key));
  const prefix = missing.length > 0 ? writeYaml(Object.fromEntries(missing)) : '';
  const candidate = normalise(prefix + text.slice(0, reading.end)).text;
  return readsAs(candidate, value) ? candidate : undefined;
}

/** Writing the value anew would put quotes around `{{NAME}}`, and so turn a number into text. */
function reuseWithPlaceholders(text: string, value: JsonObject): string | undefined {
  const reading = mayHoldPlaceholder(text) ? readDocument(disguise(text), 'yaml') : undefined;
  if (!reading || reading instanceof Fault || reading.lost) return undefined;
  return isSameJson(reveal(reading.value), value) && !MARKER_OR_ODD_BREAK.test(text) ? normalise(text).text : undefined;
}

function readsAs(text: string, value: JsonObject): boolean {
  if (/^---/m.test(text)) return false;
  const reading = readDocument(`#\n${text}`, 'yaml');
  return !(reading instanceof Fault) && !reading.lost && isSameJson(reading.value, value);
}
