import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../model/field.ts';
import type { Finding, Reason, Related } from '../../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, stringifyJson } from '../../model/json.ts';
import type { Path } from '../../model/path.ts';
import type { RelatedField } from '../../model/rule.ts';
import { isSecretValue } from '../../model/secrets.ts';
import { cutShort, quote } from '../../model/wording.ts';
import type { CustomKind } from './definition.ts';
import { itemSchema, memberSchema, propertySchema, type SchemaNode } from './node.ts';

/** One way in which a value breaks its schema. The caller chooses the rule to report it under. */
export interface Violation
  extends Pick<Finding, 'reason' | 'message' | 'help' | 'intended' | 'misplaced' | 'remedy' | 'mismatch'> {
  readonly type: 'unknown-field' | 'wrong-type' | 'invalid-value';
  readonly field: Field<unknown>;
  readonly related?: RelatedField;
}

const LONGEST_SHOWN = 80;
const LONGEST_CRD_TEXT = 400;

export function invalidValue({ field }: SchemaNode, reason: Reason, message: string, help: string): Violation {
  return { type: 'invalid-value', reason, field, message, help };
}

/** A node as the subject of a message: `size 12`, or only `ports` for a list or a map. */
export function subjectOf(node: SchemaNode): string {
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
export function crdText(text: string): string {
  return cutShort(text.replaceAll(/[\s\p{Cc}]+/gu, ' ').trim(), LONGEST_CRD_TEXT).replace(/\.{1,3}$/, '');
}

/** Whether the value is a Secret's. A custom resource may carry a whole Secret, whose values are as secret there. */
export function isSecret({ field, parent }: SchemaNode): boolean {
  const { path } = field;
  for (let above = parent; above; above = above.parent) {
    if (isSecretValue({ kind: kindOf(above.value) }, path.slice(above.field.path.length))) return true;
  }
  return isSecretValue(field.resource.id, path);
}

/** Whether a text that is computed from the value could reveal a Secret's value. */
export function touchesSecret(node: SchemaNode): boolean {
  return isSecret(node) || holdsSecret(node.value);
}

function holdsSecret(value: Json): boolean {
  if (isJsonArray(value)) return value.some(holdsSecret);
  return isJsonObject(value) && (isSecretValue({ kind: kindOf(value) }, []) || Object.values(value).some(holdsSecret));
}

function kindOf(value: Json): string {
  return isJsonObject(value) && typeof value.kind === 'string' ? value.kind : '';
}

/** The place in the CRD that describes the value at `path`, or the keyword `within` it. None for a bare schema. */
export function schemaSite(kind: CustomKind, path: Path, within: Path, message: string): Related[] {
  if (!kind.definition) return [];
  const { resource, path: versionPath } = kind.definition.version;
  const steps: (string | number)[] = [...versionPath, 'schema', 'openAPIV3Schema'];
  let schema: JSONSchemaProps = kind.schema;
  for (const step of path) {
    const child = typeof step === 'number' ? itemSchema(schema) : memberSchema(schema, step);
    if (!child) return [];
    if (typeof step === 'number') steps.push('items');
    else if (propertySchema(schema, step)) steps.push('properties', step);
    else steps.push('additionalProperties');
    schema = child;
  }
  return [{ at: { resource, path: [...steps, ...within] }, message }];
}

export function relatedTo({ resource, path }: Field<unknown>, message: string): Related[] {
  return [{ at: { resource, path }, message }];
}
