import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { compilePattern } from '../../kube/regex.ts';
import { recasing } from '../../model/finding.ts';
import { canonicalJson, isJsonArray, isJsonObject, isSameJson, type Json, type JsonObject } from '../../model/json.ts';
import { nearest } from '../../model/spelling.ts';
import { count, listOf, quote } from '../../model/wording.ts';
import {
  formatOf,
  hasFormat,
  itemNodes,
  itemSchema,
  memberNode,
  memberSchema,
  membersOf,
  propertySchema,
  type SchemaNode,
  typesOf,
  type ValidationMode,
} from './node.ts';
import { wrongType } from './shapes.ts';
import { invalidValue, labelOf, show, subjectOf, type Violation } from './violation.ts';

const MOST_LISTED_CHOICES = 12;
const MOST_LISTED_ALTERNATIVES = 4;

const INT64_LIMIT = 2 ** 63;
const RELATIVE_TOLERANCE = 2e-9;

/** Holds a value, and all in it, to the keywords of OpenAPI. A value is blamed for the first that it breaks. */
export function constraintViolations(node: SchemaNode, mode: ValidationMode): Violation[] {
  const mismatch = typeViolation(node, mode);
  if (mismatch) return [mismatch];
  const own = enumViolation(node) ?? boundsViolation(node, mode);
  const inner = innerViolations(node, mode);
  if (own) return [own, ...inner];
  // A value with a fault inside would fail the alternatives too. The server tries none on a null.
  return inner.length > 0 || node.value === null ? inner : combinedViolations(node, mode);
}

/** The items of a `set` must differ, and those of a `map` must differ in their keys. */
export function repeatedItems(list: SchemaNode): Violation[] {
  const type = list.schema['x-kubernetes-list-type'];
  if (type !== 'set' && type !== 'map') return [];
  const keys = type === 'map' ? list.schema['x-kubernetes-list-map-keys'] : undefined;
  const firsts = new Map<string, SchemaNode>();
  const violations: Violation[] = [];
  for (const item of itemNodes(list)) {
    if (keys && !isJsonObject(item.value)) continue;
    const identity = canonicalJson(keys ? keys.map((key) => memberNode(item, key).value) : item.value);
    const first = firsts.get(identity);
    if (first) violations.push(repeatViolation(item, first, keys));
    else firsts.set(identity, item);
  }
  return violations;
}

function repeatViolation(item: SchemaNode, first: SchemaNode, keys: readonly string[] | undefined): Violation {
  const identity = keys?.map((key) => subjectOf(memberNode(item, key)));
  const message = identity
    ? `${labelOf(item.field)} repeats ${listOf(identity, 'and')}`
    : `${subjectOf(item)} repeats an earlier item`;
  const related = { field: first.field, message: 'first used here' };
  return { ...invalidValue(item, 'duplicate', message, 'Change or remove one of the two.'), related };
}

function typeViolation(node: SchemaNode, mode: ValidationMode): Violation | undefined {
  const { value, schema } = node;
  const types = typesOf(schema, mode);
  if (value === null) {
    if (types.length === 0 || schema.nullable) return undefined;
    const message = `${labelOf(node.field)} is null, and its schema is not nullable`;
    return { ...invalidValue(node, 'invalid', message, 'Give it a value, or remove it.'), type: 'wrong-type' };
  }
  if (types.some((type) => hasType(value, type))) return undefined;
  if (!hasFormat(schema, mode)) return types.length === 0 ? undefined : wrongType(node);

  // With a format, the server takes any string or list unless it wants a number, and with no type it takes nothing else.
  const wantsNumber = types.includes('integer') || types.includes('number');
  if (!wantsNumber && (typeof value === 'string' || isJsonArray(value))) return undefined;
  if (types.length > 0) return wrongType(node);
  const message = `${subjectOf(node)} is not a string, which a schema with a format and no type asks for`;
  return invalidValue(node, 'invalid', message, 'Write a string, or remove the format from the schema.');
}

function hasType(value: Json, type: string): boolean {
  if (type === 'integer') {
    return typeof value === 'bigint' || (typeof value === 'number' && (isInt64(value) || isNearlyWhole(value)));
  }
  if (type === 'array') return isJsonArray(value);
  if (type === 'object') return isJsonObject(value);
  return typeof value === type || (type === 'number' && typeof value === 'bigint');
}

function enumViolation(node: SchemaNode): Violation | undefined {
  const { value, schema } = node;
  if (!schema.enum?.length || schema.enum.some((choice) => isChoice(value, choice))) return undefined;
  const words = schema.enum.filter((choice) => typeof choice === 'string');
  const meant = typeof value === 'string' ? nearest(value, words) : undefined;
  const remedy = typeof value === 'string' ? recasing(value, words) : undefined;
  const listed = schema.enum.slice(0, MOST_LISTED_CHOICES).map(show);
  if (schema.enum.length > listed.length)
    listed.push(`one of the ${schema.enum.length - listed.length} others in the schema`);
  const help = meant === undefined ? `Use ${listOf(listed, 'or')}.` : `Did you mean ${quote(meant)}?`;
  return { ...invalidValue(node, 'unsupported', `${subjectOf(node)} is not supported`, help), remedy };
}

/** The server converts the value to the choice's type first, which cuts off a fraction and fails for a null. */
function isChoice(value: Json, choice: Json): boolean {
  if (typeof value === 'number' && Math.trunc(value) === choice) return true;
  return value !== null && isSameJson(value, choice);
}

function boundsViolation(node: SchemaNode, mode: ValidationMode): Violation | undefined {
  const { value, schema } = node;
  if (typeof value === 'string') {
    return lengthViolation(node, value) ?? patternViolation(node, value) ?? formatViolation(node, value, mode);
  }
  if (typeof value === 'number' || typeof value === 'bigint') return numberViolation(node, value);
  if (isJsonArray(value)) return sizeViolation(node, value.length, schema.minItems, schema.maxItems);
  if (!isJsonObject(value)) return undefined;
  return sizeViolation(node, Object.keys(value).length, schema.minProperties, schema.maxProperties);
}

function innerViolations(node: SchemaNode, mode: ValidationMode): Violation[] {
  const { value, schema } = node;
  const check = (child: SchemaNode): Violation[] => constraintViolations(child, mode);
  if (isJsonArray(value)) return itemSchema(schema) ? itemNodes(node).flatMap(check) : [];
  if (!isJsonObject(value)) return [];
  const described = membersOf(node).filter(({ field }) => memberSchema(schema, field.key));
  return [...missingMembers(node, value), ...forbiddenMembers(node), ...described.flatMap(check)];
}

function combinedViolations(node: SchemaNode, mode: ValidationMode): Violation[] {
  const { allOf = [], anyOf = [], oneOf = [], not } = node.schema;
  const under = (schema: JSONSchemaProps): Violation[] => constraintViolations({ ...node, schema }, mode);
  const violations = [
    ...allOf.flatMap(under),
    ...noAlternativeFits(node, anyOf.map(under)),
    ...notExactlyOneFits(node, oneOf.map(under)),
  ];
  return violations.length === 0 && not && under(not).length === 0 ? [excludedViolation(node, not)] : violations;
}

/** `outcomes` has the violations under each alternative. */
function noAlternativeFits(node: SchemaNode, outcomes: readonly Violation[][]): Violation[] {
  if (outcomes.length === 0 || outcomes.some(({ length }) => length === 0)) return [];
  const ofItsType = outcomes.filter(([first]) => first?.type !== 'wrong-type' || first.field !== node.field);
  if (ofItsType.length === 1) return ofItsType.flat();
  const faults = new Set(outcomes.flatMap(([first]) => first?.message ?? []));
  const help = `Fix one of these: ${[...faults].slice(0, MOST_LISTED_ALTERNATIVES).join('; ')}.`;
  return [invalidValue(node, 'invalid', `${subjectOf(node)} has none of the forms that its schema allows`, help)];
}

function notExactlyOneFits(node: SchemaNode, outcomes: readonly Violation[][]): Violation[] {
  const fitting = node.schema.oneOf?.filter((_, index) => outcomes[index]?.length === 0) ?? [];
  if (fitting.length < 2) return noAlternativeFits(node, outcomes);
  const keys = [...new Set(fitting.flatMap(({ required = [] }) => required))].map(quote);
  const message = `${subjectOf(node)} has ${fitting.length} of the forms that its schema allows, and may have only one`;
  const help = keys.length > 1 ? `Keep only one of ${listOf(keys, 'and')}.` : 'Make it fit only one entry of "oneOf".';
  return [invalidValue(node, 'invalid', message, help)];
}

function excludedViolation(node: SchemaNode, { required = [] }: JSONSchemaProps): Violation {
  const help =
    required.length > 0 && isJsonObject(node.value)
      ? `Remove or change ${listOf(required.map(quote), 'or')}.`
      : 'Use a value that does not fit what the schema has under "not".';
  return invalidValue(node, 'forbidden', `${subjectOf(node)} has a form that its schema rules out`, help);
}

function sizeViolation(node: SchemaNode, size: number, least = 0, most = Infinity): Violation | undefined {
  if (size >= least && size <= most) return undefined;
  const has = `${labelOf(node.field)} has ${count(size, 'entry', 'entries')}`;
  return size > most
    ? invalidValue(node, 'tooLong', `${has}, and the limit is ${most}`, `Keep at most ${most}.`)
    : invalidValue(node, 'invalid', `${has}, and the minimum is ${least}`, `Write at least ${least}.`);
}

function missingMembers(node: SchemaNode, object: JsonObject): Violation[] {
  const missing = new Set(node.schema.required?.filter((key) => !Object.hasOwn(object, key)));
  return [...missing].map((key) => {
    const member = memberNode(node, key);
    const label = labelOf(member.field);
    return invalidValue(member, 'required', `${label} is required`, `Set ${label}.`);
  });
}

function forbiddenMembers(node: SchemaNode): Violation[] {
  if (node.schema.additionalProperties !== false) return [];
  return membersOf(node)
    .filter(({ field }) => !propertySchema(node.schema, field.key))
    .map(({ field }) => ({
      type: 'unknown-field',
      reason: 'forbidden',
      field: field.asKey(),
      message: `the schema allows no field ${quote(field.key)} here`,
      help: 'Remove it.',
    }));
}

function numberViolation(node: SchemaNode, value: number | bigint): Violation | undefined {
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum, exclusiveMaximum } = node.schema;
  const [least, most] = [operandFor(value, minimum), operandFor(value, maximum)];
  const refuse = (fault: string, help: string): Violation =>
    invalidValue(node, 'invalid', `${subjectOf(node)} is ${fault}`, help);
  if (exclusiveMinimum && value <= least) return refuse(`not more than ${least}`, `Use a number above ${least}.`);
  if (value < least) return refuse(`less than ${minimum}`, `Use ${minimum} or more.`);
  if (exclusiveMaximum && value >= most) return refuse(`not less than ${most}`, `Use a number below ${most}.`);
  if (value > most) return refuse(`more than ${maximum}`, `Use ${maximum} or less.`);
  return multipleViolation(node, value);
}

/** Whether Go reads the number as an integer. */
export function isInt64(value: number | bigint): boolean {
  return typeof value === 'bigint' || (Number.isInteger(value) && Math.abs(value) < INT64_LIMIT);
}

/** The server lets a fraction pass for a whole number if it is just above one, as after a rounding error. */
function isNearlyWhole(value: number): boolean {
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return false;
  return Number.isInteger(value) || (value > 1 && value - Math.trunc(value) < RELATIVE_TOLERANCE * value);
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

function formatViolation(node: SchemaNode, text: string, mode: ValidationMode): Violation | undefined {
  const format = formatOf(node.schema, mode);
  if (!format || format.fits(text, mode.minor)) return undefined;
  const help = `Write it in the form ${quote(format.example)}.`;
  return invalidValue(node, 'invalid', `${subjectOf(node)} is not ${format.noun}`, help);
}

/** To compare a whole number, the server cuts the fraction off the schema's number. */
function operandFor(value: number | bigint, operand: number): number {
  return isInt64(value) ? Math.trunc(operand) : operand;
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
  const message = `${subjectOf(node)} is not a multiple of ${factor}`;
  return invalidValue(node, 'invalid', message, `Use a multiple of ${factor}.`);
}

function isMultiple(value: number | bigint, factor: number): boolean {
  if (typeof value === 'bigint' || isInt64(value)) return BigInt(value) % BigInt(factor) === 0n;
  // The order of the operations decides how the result is rounded, so it is the server's.
  return isNearlyWhole(factor < 1 ? (1 / factor) * value : value / factor);
}
