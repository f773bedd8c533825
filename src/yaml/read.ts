import type { Finding, TextSite } from '../model/finding.ts';
import type { Json } from '../model/json.ts';
import type { Span } from '../model/resource.ts';
import { quote } from '../model/wording.ts';
import { readDocument } from './document.ts';
import { Fault } from './faults.ts';
import { shift } from './lines.ts';
import { type Piece, splitDocuments } from './split.ts';
import type { Overwrite } from './value.ts';

export interface YamlDocument {
  /** Its text, with its leading comments and without separators. */
  readonly span: Span;
  /** Undefined where kubectl could not read it; `findings` then holds the one error. */
  readonly value: Json | undefined;
  readonly findings: readonly Finding[];
}

type SiteOf = (span: Span) => TextSite;

/** The documents of a file as kubectl reads them, without the empty ones. */
export function readDocuments(file: string, text: string): YamlDocument[] {
  return splitDocuments(text)
    .map((piece) => readPiece(file, text, piece))
    .filter(({ value, findings }) => value !== null || findings.length > 0);
}

function readPiece(file: string, text: string, { span, syntax, from, fault }: Piece): YamlDocument {
  if (fault) return { span, value: undefined, findings: [syntaxError(fault, { file, span: fault.span })] };
  const siteOf: SiteOf = (relative) => ({ file, span: shift(relative, from) });
  const reading = readDocument(text.slice(from, span.end), syntax);
  if (reading instanceof Fault)
    return { span, value: undefined, findings: [syntaxError(reading, siteOf(reading.span))] };
  const findings = reading.overwrites.map((each) => (each.by === 'merge' ? mergeOverride : duplicateKey)(each, siteOf));
  if (reading.lost) findings.push(lostDocument(siteOf(reading.lost), text.startsWith('...', from + reading.end)));
  return { span, value: reading.value, findings };
}

function syntaxError({ message, help }: Fault, at: TextSite): Finding {
  return { rule: 'yaml/syntax-error', reason: 'invalid', message, help, at };
}

function duplicateKey({ key, earlier, later }: Overwrite, siteOf: SiteOf): Finding {
  return {
    rule: 'yaml/duplicate-key',
    reason: 'duplicate',
    message: `${describeKey(key)} is written again, and kubectl keeps only the last value`,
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
