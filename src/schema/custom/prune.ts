import { isJsonArray, isJsonObject, type Json, type JsonObject, setOwnValue } from '../../model/json.ts';
import { decodeMetadata } from './embedded.ts';
import { itemsOf, membersOf, type Node } from './node.ts';
import { propertySchema, RESOURCE_KEYS } from './props.ts';
import { unknownField } from './shapes.ts';
import type { Standard } from './standard.ts';
import type { Violation } from './violation.ts';

export interface Pruned {
  /** A copy without the unknown fields, and with the metadata of embedded resources decoded. */
  readonly value: Json;
  readonly violations: readonly Violation[];
}

/** Takes out what the schema does not describe. Under strict field validation, each such field refuses the object. */
export function prune(node: Node, standard: Standard): Pruned {
  const pruner = new Pruner(standard);
  return { value: pruner.copy(node, false), violations: pruner.violations };
}

class Pruner {
  readonly violations: Violation[] = [];
  private readonly standard: Standard;

  constructor(standard: Standard) {
    this.standard = standard;
  }

  /** A list that keeps unknown fields keeps those of its items too, but a map does not pass that on. */
  copy(node: Node, isInOpenList: boolean): Json {
    const { value, schema } = node;
    const isOpen = isInOpenList || schema['x-kubernetes-preserve-unknown-fields'] === true;
    if (isJsonArray(value)) return itemsOf(node).map((item) => this.copy(item, isOpen));
    return isJsonObject(value) ? this.copyObject(node, isOpen) : value;
  }

  private copyObject(node: Node, isOpen: boolean): JsonObject {
    const { schema } = node;
    const copy: Record<string, Json> = {};
    let emptyKeyAbove: string | undefined;
    for (const member of membersOf(node)) {
      const { key } = member.field;
      if (schema['x-kubernetes-embedded-resource'] && RESOURCE_KEYS.includes(key)) {
        copy[key] = key === 'metadata' ? this.copyMetadata(member) : member.value;
      } else if (propertySchema(schema, key) || schema.additionalProperties !== undefined) {
        if (member.value === null) emptyKeyAbove = key;
        setOwnValue(copy, key, this.copy(member, false));
      } else if (isOpen) {
        setOwnValue(copy, key, member.value);
      } else {
        this.violations.push(unknownField(node, member, this.standard.minor, emptyKeyAbove));
      }
    }
    return copy;
  }

  private copyMetadata(metadata: Node): Json {
    const { value, violations } = decodeMetadata(metadata, this.standard.minor);
    for (const violation of violations) {
      if (violation.type !== 'unknown-field' || !this.standard.isDefault) this.violations.push(violation);
    }
    return value;
  }
}
