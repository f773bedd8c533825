import type { Finding, TextSite } from '../model/finding.ts';
import type { Json } from '../model/json.ts';
import type { Span } from '../model/resource.ts';
import { quote } from '../model/wording.ts';
import { readDocument } from './document.ts';
import { Fault } from './faults.ts';
import { describeInvisible, invisibleCause, misplacedInvisibles } from './invisible.ts';
import { shift, withPlainBreaks } from './lines.ts';
import { holdsObject, type JoinedObjects } from './lost-objects.ts';
import { type Piece, type Syntax, splitDocuments } from './split.ts';
import type { Overwrite } from './value.ts';

export interface YamlDocument {
  /** Its text, with its leading comments and without separators. */
  readonly span: Span;
  /** Undefined where kubectl could not read it, or would lose an object in it; `findings` then holds the one error. */
  readonly value: Json | undefined;
  readonly findings: readonly Finding[];
}

export const LOST_OBJECT = 'yaml/lost-object';
/** Pasted text has one on every line. */
const MOST_INVISIBLES = 3;

type SiteOf = (span: Span) => TextSite;

/** The documents of a file as kubectl reads them, without the empty ones. */
export function readDocuments(file: string, text: string): YamlDocument[] {
  return splitDocuments(text)
    .map((piece) => readPiece(file, text, piece))
    .filter(({ value, findings }) => value !== null || findings.length > 0);
}

function readPiece(file: string, text: string, { span, syntax, from, fault, isDropped }: Piece): YamlDocument {
  const unread = (finding: Finding): YamlDocument => ({ span, value: undefined, findings: [finding] });
  if (fault) return unread(syntaxError(fault, { file, span: fault.span }));
  if (isDropped) return unread(lostToLineEnds({ file, span: { start: from, end: from + 1 } }));
  const siteOf: SiteOf = (relative) => ({ file, span: shift(relative, from) });
  const source = text.slice(from, span.end);
  const brokenAt = (offset: number): Finding => ({
    ...invisibleCharacter(source, offset, siteOf),
    rule: 'yaml/syntax-error',
  });
  const reading = readDocument(source, syntax);
  if (reading instanceof Fault) {
    const cause = invisibleCause(source, reading);
    if (cause === undefined) return unread(syntaxError(reading, siteOf(reading.span)));
    return unread(brokenAt(cause));
  }
  // What kubectl makes of the two is neither, and may hold a Secret's data under another kind.
  if (reading.joined) return unread(joinedObjects(reading.joined, syntax, siteOf));
  const findings = reading.overwrites.map((each) => (each.by === 'merge' ? mergeOverride : duplicateKey)(each, siteOf));
  const invisibles = syntax === 'yaml' ? misplacedInvisibles(source) : [];
  // After the first colon, one turns the start of the document into text, and the rest is dropped.
  if (invisibles[0] !== undefined && reading.lost && typeof reading.value === 'string')
    return unread(brokenAt(invisibles[0]));
  for (const offset of invisibles.slice(0, MOST_INVISIBLES)) findings.push(invisibleCharacter(source, offset, siteOf));
  if (reading.lost) findings.push(lostText(source, reading.end, reading.lost, siteOf));
  return { span, value: reading.value, findings };
}

function syntaxError({ message, help }: Fault, at: TextSite): Finding {
  return { rule: 'yaml/syntax-error', reason: 'invalid', message, help, at };
}

function invisibleCharacter(source: string, offset: number, siteOf: SiteOf): Finding {
  return {
    rule: 'yaml/invisible-character',
    reason: 'invalid',
    message: `${describeInvisible(source.charAt(offset))} stands here, which YAML reads as text and not as a space`,
    help: 'Replace it with an ordinary space or remove it, here and on any other line. If it belongs to a value, put the value in quotes.',
    at: siteOf({ start: offset, end: offset + 1 }),
  };
}

function joinedObjects({ earlier, later, areItems }: JoinedObjects, syntax: Syntax, siteOf: SiteOf): Finding {
  const inYaml = areItems ? 'Start this item with a dash.' : 'Put a --- line before this object.';
  return {
    rule: LOST_OBJECT,
    reason: 'duplicate',
    message: 'another object starts here with nothing to part it from the one above, which kubectl never applies',
    help: syntax === 'json' ? 'Give each object its own pair of braces.' : inYaml,
    at: siteOf(later),
    related: [{ at: siteOf(earlier), message: 'this object is lost' }],
  };
}

function lostToLineEnds(at: TextSite): Finding {
  return {
    rule: LOST_OBJECT,
    reason: 'invalid',
    message:
      'kubectl never applies this object, because the --- above is among line ends (CR, NEL, LS or PS) that it does not split at',
    help: 'Save the file with LF line ends.',
    at,
  };
}

/** `end` is where kubectl stops reading, and `lost` the first line of content after it. */
function lostText(source: string, end: number, lost: Span, siteOf: SiteOf): Finding {
  const at = siteOf(lost);
  const rest = withPlainBreaks(source.slice(end));
  const separator = rest.search(/^---/m);
  if (separator !== -1 && holdsObject(rest.slice(separator))) return lostToLineEnds(at);
  const isAfterMarker = rest.startsWith('...');
  if (isAfterMarker || !holdsObject(rest)) return lostDocument(at, isAfterMarker);
  return {
    rule: LOST_OBJECT,
    reason: 'invalid',
    message: 'kubectl never applies this object, because no --- parts it from the document above',
    help: 'Put a --- line before this object.',
    at,
  };
}

function duplicateKey({ key, path, earlier, later }: Overwrite, siteOf: SiteOf): Finding {
  return {
    keyPath: [...path, key],
    rule: 'yaml/duplicate-key',
    reason: 'duplicate',
    message: `${describeKey(key)} is written again, and only the last value counts`,
    help: ['apiVersion', 'kind'].includes(key)
      ? 'If a new object starts here, put a --- line before it. Otherwise remove one of the two.'
      : 'Remove one of the two, or join their values under one key.',
    at: siteOf(later),
    related: [{ at: siteOf(earlier), message: 'this value is dropped' }],
  };
}

function mergeOverride({ key, earlier, later }: Overwrite, siteOf: SiteOf): Finding {
  return {
    rule: 'yaml/merge-override',
    reason: 'duplicate',
    message: `the value of ${describeKey(key)} is dropped, because kubectl lets the << after it override it`,
    help: 'Move the << above the keys that should win.',
    at: siteOf(earlier),
    related: [{ at: siteOf(later), message: 'this merge sets the same key' }],
  };
}

function lostDocument(at: TextSite, isAfterMarker: boolean): Finding {
  return {
    rule: 'yaml/lost-document',
    reason: 'invalid',
    message: isAfterMarker
      ? 'kubectl ignores everything between the ... above and the next ---'
      : 'the document above has ended, and kubectl ignores everything from here to the next ---',
    help: isAfterMarker
      ? 'Replace the ... with ---.'
      : 'Put a --- line before this if it is another document; otherwise line it up with the first key of the document.',
    at,
  };
}

/** A missing space joins a value to its key, and the value may be a Secret's. */
function describeKey(key: string): string {
  return /[:=]/.test(key) ? 'this key' : `key ${quote(key)}`;
}
