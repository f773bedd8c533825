import { compilePattern } from '../../kube/regex.ts';
import { count, quote } from '../../model/wording.ts';
import type { SchemaNode } from './node.ts';
import { formatOf, type SchemaStandard } from './node.ts';
import { invalidValue, labelOf, subjectOf, type Violation } from './violation.ts';

const INT64_LIMIT = 2 ** 63;
const RELATIVE_TOLERANCE = 2e-9;

/** Whether Go reads the number as an integer. */
export function isInt64(value: number | bigint): boolean {
  return typeof value === 'bigint' || (Number.isInteger(value) && Math.abs(value) < INT64_LIMIT);
}

/** The server lets a fraction pass for a whole number if it is just above one, as after a rounding error. */
export function isNearlyWhole(value: number): boolean {
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return false;
  return Number.isInteger(value) || (value > 1 && value - Math.trunc(value) < RELATIVE_TOLERANCE * value);
}

export function stringViolation(node: SchemaNode, text: string, standard: SchemaStandard): Violation | undefined {
  return lengthViolation(node, text) ?? patternViolation(node, text) ?? formatViolation(node, text, standard);
}

export function numberViolation(node: SchemaNode, value: number | bigint): Violation | undefined {
  return minimumViolation(node, value) ?? maximumViolation(node, value) ?? multipleViolation(node, value);
}

function lengthViolation(node: SchemaNode, text: string): Violation | undefined {
  const { minLength = 0, maxLength } = node.schema;
  if (minLength === 0 && maxLength === undefined) return undefined;
  const { length } = [...text];
  const size = (): string => `${labelOf(node.field)} is ${count(length, 'character')} long`;
  if (maxLength !== undefined && length > maxLength) {
    const help = `Shorten it to ${count(maxLength, 'character')}.`;
    return invalidValue(node, 'tooLong', `${size()}, and the limit is ${maxLength}`, help);
  }
  if (length >= minLength) return undefined;
  const help = `Write at least ${count(minLength, 'character')}.`;
  return invalidValue(node, 'invalid', `${size()}, and the minimum is ${minLength}`, help);
}

function patternViolation(node: SchemaNode, text: string): Violation | undefined {
  const { pattern } = node.schema;
  if (!pattern) return undefined;
  const compiled = compilePattern(pattern);
  // A pattern that does not compile is the definition's fault, and is reported there.
  if ('fault' in compiled || compiled.test(text)) return undefined;
  const message = `${subjectOf(node)} does not match its pattern`;
  return invalidValue(node, 'invalid', message, `Write a value that matches ${quote(pattern)}.`);
}

function formatViolation(node: SchemaNode, text: string, standard: SchemaStandard): Violation | undefined {
  const format = formatOf(node.schema, standard);
  if (!format || format.fits(text, standard.minor)) return undefined;
  const help = `Write it in the form ${quote(format.example)}.`;
  return invalidValue(node, 'invalid', `${subjectOf(node)} is not ${format.noun}`, help);
}

/** To compare a whole number, the server cuts the fraction off the schema's number. */
function operandFor(value: number | bigint, operand: number): number {
  return isInt64(value) ? Math.trunc(operand) : operand;
}

function minimumViolation(node: SchemaNode, value: number | bigint): Violation | undefined {
  const { minimum, exclusiveMinimum } = node.schema;
  if (minimum === undefined) return undefined;
  const least = operandFor(value, minimum);
  if (exclusiveMinimum ? value > least : value >= least) return undefined;
  return exclusiveMinimum
    ? invalidValue(node, 'invalid', `${subjectOf(node)} is not more than ${least}`, `Use a number above ${least}.`)
    : invalidValue(node, 'invalid', `${subjectOf(node)} is less than ${minimum}`, `Use ${minimum} or more.`);
}

function maximumViolation(node: SchemaNode, value: number | bigint): Violation | undefined {
  const { maximum, exclusiveMaximum } = node.schema;
  if (maximum === undefined) return undefined;
  const most = operandFor(value, maximum);
  if (exclusiveMaximum ? value < most : value <= most) return undefined;
  return exclusiveMaximum
    ? invalidValue(node, 'invalid', `${subjectOf(node)} is not less than ${most}`, `Use a number below ${most}.`)
    : invalidValue(node, 'invalid', `${subjectOf(node)} is more than ${maximum}`, `Use ${maximum} or less.`);
}

function multipleViolation(node: SchemaNode, value: number | bigint): Violation | undefined {
  const { multipleOf } = node.schema;
  if (multipleOf === undefined) return undefined;
  const factor = operandFor(value, multipleOf);
  if (factor <= 0) {
    const refused = multipleOf > 0 ? 'every whole number' : 'every number';
    const message = `${subjectOf(node)} meets multipleOf ${multipleOf}, under which the server refuses ${refused}`;
    return invalidValue(node, 'invalid', message, 'Set multipleOf in the schema to 1 or more, or remove it.');
  }
  if (isMultiple(value, factor)) return undefined;
  return invalidValue(
    node,
    'invalid',
    `${subjectOf(node)} is not a multiple of ${factor}`,
    `Use a multiple of ${factor}.`,
  );
}

function isMultiple(value: number | bigint, factor: number): boolean {
  if (typeof value === 'bigint' || isInt64(value)) return BigInt(value) % BigInt(factor) === 0n;
  // The order of the operations decides how the result is rounded, so it is the server's.
  return isNearlyWhole(factor < 1 ? (1 / factor) * value : value / factor);
}
