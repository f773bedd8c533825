import type { ObjectMeta } from '../../kube/generated/meta-v1.ts';
import type { Field } from '../../model/field.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, setOwnValue } from '../../model/json.ts';
import { builtinSchema } from '../builtin-schemas.ts';
import { badValueFinding } from '../value-findings.ts';
import { type DecodeFault, pathOfPlace, type ValuePlace, walk } from '../walk.ts';
import {
  itemNodes,
  memberNode,
  membersOf,
  propertySchema,
  RESOURCE_KEYS,
  type SchemaNode,
  type ValidationMode,
} from './node.ts';
import { placeOfNode, unknownField, unknownFieldAt, wrongType, wrongTypeAt } from './shapes.ts';
import { invalidValue, type Violation } from './violation.ts';

/**
 * Copies a value without the fields that its schema does not describe, and with the metadata of embedded resources
 * decoded. Under strict field validation, each such field refuses the object.
 */
export function prune(
  root: SchemaNode,
  { minor, isDefault }: ValidationMode,
): { value: Json; violations: Violation[] } {
  const violations: Violation[] = [];
  const copyMetadata = (metadata: SchemaNode): Json => {
    const decoded = decodeMetadata(metadata, minor);
    for (const one of decoded.violations) if (one.type !== 'unknown-field' || !isDefault) violations.push(one);
    return decoded.value;
  };
  // A list that keeps unknown fields keeps those of its items too, but a map does not pass that on.
  const copyOf = (node: SchemaNode, isInOpenList: boolean): Json => {
    const { value, schema } = node;
    const isOpen = isInOpenList || schema['x-kubernetes-preserve-unknown-fields'] === true;
    if (isJsonArray(value)) return itemNodes(node).map((item) => copyOf(item, isOpen));
    if (!isJsonObject(value)) return value;
    const copy: Record<string, Json> = {};
    let emptyKeyAbove: string | undefined;
    for (const member of membersOf(node)) {
      const { key } = member.field;
      if (schema['x-kubernetes-embedded-resource'] && RESOURCE_KEYS.includes(key)) {
        copy[key] = key === 'metadata' ? copyMetadata(member) : member.value;
      } else if (propertySchema(schema, key) || schema.additionalProperties !== undefined) {
        if (member.value === null) emptyKeyAbove = key;
        setOwnValue(copy, key, copyOf(member, false));
      } else if (isOpen) {
        setOwnValue(copy, key, member.value);
      } else {
        violations.push(unknownField(node, member, minor, emptyKeyAbove));
      }
    }
    return copy;
  };
  return { value: copyOf(root, false), violations };
}

export function metadataOf(resource: SchemaNode, minor: number): Field<ObjectMeta> {
  const metadata = memberNode(resource, 'metadata');
  return metadata.field.with<ObjectMeta>(decodeMetadata(metadata, minor).value);
}

/**
 * The server reads an embedded resource's metadata as it reads any object's, whatever the schema says of it. The value
 * is empty where it cannot be decoded.
 */
function decodeMetadata(metadata: SchemaNode, minor: number): { value: JsonObject; violations: Violation[] } {
  const schema = builtinSchema('meta-v1.ObjectMeta');
  const written = metadata.value ?? {};
  if (!isJsonObject(written)) return { value: {}, violations: [wrongType(metadata, schema)] };
  const { value = {}, faults } = walk(written, schema, minor);
  return { value, violations: faults.flatMap((fault) => violationsOf(fault, metadata, minor)) };
}

/** Translates a fault of the built-in decoder, which took the metadata for the root of an object. */
function violationsOf(fault: DecodeFault, metadata: SchemaNode, minor: number): Violation[] {
  const node = pathOfPlace(fault.place).reduce(
    (parent, step) => (typeof step === 'string' ? memberNode(parent, step) : (itemNodes(parent)[step] ?? parent)),
    metadata,
  );
  const place = rerooted(fault.place, placeOfNode(metadata));
  if (fault.type === 'wrong-type') return [wrongTypeAt(place, node)];
  if (fault.type === 'unknown-field')
    return [unknownFieldAt({ ...fault, place }, memberNode(node, fault.key).field, minor)];
  if (fault.type !== 'invalid-format') return [];
  const { message, help } = badValueFinding({ ...fault, place }, node.field.resource, minor);
  return [invalidValue(node, 'invalid', message, help)];
}

function rerooted(place: ValuePlace, root: ValuePlace): ValuePlace {
  return place.parent ? { ...place, parent: rerooted(place.parent, root) } : { ...root, schema: place.schema };
}
