import type { Field } from '../../model/field.ts';
import type { Reason, TypeMismatch } from '../../model/finding.ts';
import { type Json, stringifyJson } from '../../model/json.ts';
import type { Path } from '../../model/path.ts';
import type { Remedy } from '../../model/remedy.ts';
import type { RelatedField } from '../../model/rule.ts';
import { cutShort, quote } from '../../model/wording.ts';
import type { Node } from './node.ts';
import { isSecret } from './secrecy.ts';

/** One way in which a value breaks its schema. The caller chooses the rule to report it under. */
export interface Violation {
  readonly type: 'unknown-field' | 'wrong-type' | 'invalid-value';
  readonly reason: Reason;
  readonly field: Field<unknown>;
  readonly message: string;
  readonly help: string;
  readonly related?: RelatedField;
  /** For a misspelt or misplaced key: where it was meant to be. */
  readonly intended?: Path;
  readonly remedy?: Remedy;
  readonly mismatch?: TypeMismatch;
}

const LONGEST_SHOWN = 80;
const LONGEST_AUTHORS_TEXT = 400;

export function invalidValue({ field }: Node, reason: Reason, message: string, help: string): Violation {
  return { type: 'invalid-value', reason, field, message, help };
}

/** A node as the subject of a message: `size 12`, or only `ports` for a list or a map. */
export function subjectOf(node: Node): string {
  const { field, value } = node;
  const isShown = (typeof value !== 'object' || value === null) && !isSecret(node);
  return isShown ? `${labelOf(field)} ${show(value)}` : labelOf(field);
}

/** Users choose these keys, so one may be empty or hold a line break. */
export function labelOf({ label }: Field<unknown>): string {
  return /^[!-~]{1,80}$/.test(label) ? label : quote(label);
}

export function show(value: Json): string {
  if (typeof value === 'string') return quote(value);
  return cutShort(stringifyJson(value), LONGEST_SHOWN);
}

/** A CRD's own message or expression, fit to end one of ours: on one line, and with no full stop. */
export function authorsText(text: string): string {
  return cutShort(text.replaceAll(/[\s\p{Cc}]+/gu, ' ').trim(), LONGEST_AUTHORS_TEXT).replace(/\.{1,3}$/, '');
}
