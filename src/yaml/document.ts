import type { Json } from '../model/json.ts';
import type { Span } from '../model/resource.ts';
import { Fault, type FaultName } from './faults.ts';
import { lineEnd, lineStart, normalise, normalisedText, withPlainBreaks } from './lines.ts';
import { findJoinedObjects, type JoinedObjects } from './lost-objects.ts';
import { readQuickly } from './quick.ts';
import { COPIED_VALUES, VALUES } from './quick-builders.ts';
import type { Syntax } from './split.ts';
import { parseTree } from './tree.ts';
import { buildValue, type Overwrite } from './value.ts';

/** What kubectl makes of one document. Offsets count from the start of its text. */
export interface Reading {
  readonly value: Json;
  readonly overwrites: readonly Overwrite[];
  /** Where kubectl stops reading. */
  readonly end: number;
  /** The first line after `end` that is more than a comment or a marker. */
  readonly lost?: Span;
  readonly joined?: JoinedObjects;
}

const FORBIDDEN_CHARACTER = /[^\t\n\x20-\x7e\x85\xa0-\ufffd]/;
const CONTENT_LINE = /^(?![ \t]*(?:#|$)|(?:\.\.\.|---)[ \t]*(?:#|$)|%(?:YAML|TAG)[ \t])[ \t]*(.+)/m;
const CONFLICT_MARKER = /^<{7} /m;

/** Faults that have a cause of their own, even on a line that holds a template. */
const SPECIFIC: ReadonlySet<FaultName> = new Set([
  'tab',
  'control',
  'nul',
  'escape',
  'surrogate',
  'tooDeep',
  'tooLarge',
]);

/** The text of one document to its value. */
export function readDocument(original: string, syntax: Syntax): Reading | Fault {
  const text = normalisedText(original);
  const value = readQuickly(text, syntax, text === original ? VALUES : COPIED_VALUES);
  return value === undefined ? readTree(original, syntax, parseTree) : { value, overwrites: [], end: original.length };
}

/** The long way, which can point at a fault or at what kubectl drops. */
export function readTree(original: string, syntax: Syntax, parse: typeof parseTree): Reading | Fault {
  const { text, toOriginal } = normalise(original);
  try {
    if (syntax === 'yaml') checkCharacters(text);
    const { root, end } = parse(text, syntax);
    const { value, overwrites } = buildValue(root);
    const lost = findLost(text, end);
    const joined = overwrites.length > 0 ? findJoinedObjects(root) : undefined;
    return {
      value,
      overwrites: overwrites.map((each) => ({
        ...each,
        earlier: toOriginal(each.earlier),
        later: toOriginal(each.later),
      })),
      end: end < text.length ? toOriginal({ start: end, end }).end : original.length,
      lost: lost && toOriginal(lost),
      ...(joined && { joined: { ...joined, earlier: toOriginal(joined.earlier), later: toOriginal(joined.later) } }),
    };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const { cause, span } = likeliestCause(error, text);
    const { start, end } = toOriginal(span);
    return new Fault(cause, start, end);
  }
}

function checkCharacters(text: string): void {
  const offset = text.search(FORBIDDEN_CHARACTER);
  if (offset !== -1) throw new Fault(text[offset] === '\0' ? 'nul' : 'control', offset);
}

function findLost(text: string, end: number): Span | undefined {
  const match = CONTENT_LINE.exec(withPlainBreaks(text.slice(end)));
  if (!match) return undefined;
  const lineEndsAt = end + match.index + match[0].length;
  return { start: lineEndsAt - (match[1]?.length ?? 0), end: lineEndsAt };
}

/** Conflict markers and templates break the syntax in many ways, none of which is worth explaining. */
function likeliestCause(fault: Fault, text: string): Fault {
  const conflict = text.search(CONFLICT_MARKER);
  if (conflict !== -1) return new Fault('conflict', conflict, conflict + 7);
  if (SPECIFIC.has(fault.cause)) return fault;
  const start = lineStart(text, fault.span.start);
  const upToBraces = /^[^"'#]*?\{\{/.exec(text.slice(start, lineEnd(text, start)))?.[0].length;
  return upToBraces ? new Fault('template', start + upToBraces - 2, start + upToBraces) : fault;
}
