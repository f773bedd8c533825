import type { ObjectMeta } from '../../kube/generated/meta-v1.ts';
import { kindName } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, setOwnValue } from '../../model/json.ts';
import type { Path } from '../../model/path.ts';
import { builtinSchema } from '../builtin-schemas.ts';
import { badValueFinding } from '../value-findings.ts';
import { type DecodeFault, pathOfPlace, type ValuePlace, walk } from '../walk.ts';
import {
  itemNodes,
  memberNode,
  membersOf,
  nodesIn,
  propertySchema,
  RESOURCE_KEYS,
  type SchemaNode,
  type SchemaStandard,
} from './node.ts';
import { placeOfNode, unknownField, unknownFieldAt, wrongType, wrongTypeAt } from './shapes.ts';
import { invalidValue, labelOf, subjectOf, type Violation } from './violation.ts';

interface Pruned {
  /** A copy without the unknown fields, and with the metadata of embedded resources decoded. */
  readonly value: Json;
  readonly violations: readonly Violation[];
}

/** Takes out what the schema does not describe. Under strict field validation, each such field refuses the object. */
export function prune(node: SchemaNode, standard: SchemaStandard): Pruned {
  const pruner = new Pruner(standard);
  return { value: pruner.copy(node, false), violations: pruner.violations };
}

class Pruner {
  readonly violations: Violation[] = [];
  private readonly standard: SchemaStandard;

  constructor(standard: SchemaStandard) {
    this.standard = standard;
  }

  /** A list that keeps unknown fields keeps those of its items too, but a map does not pass that on. */
  copy(node: SchemaNode, isInOpenList: boolean): Json {
    const { value, schema } = node;
    const isOpen = isInOpenList || schema['x-kubernetes-preserve-unknown-fields'] === true;
    if (isJsonArray(value)) return itemNodes(node).map((item) => this.copy(item, isOpen));
    return isJsonObject(value) ? this.copyObject(node, isOpen) : value;
  }

  private copyObject(node: SchemaNode, isOpen: boolean): JsonObject {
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

  private copyMetadata(metadata: SchemaNode): Json {
    const { value, violations } = decodeMetadata(metadata, this.standard.minor);
    for (const violation of violations) {
      if (violation.type !== 'unknown-field' || !this.standard.isDefault) this.violations.push(violation);
    }
    return value;
  }
}

const OBJECT_META = 'meta-v1.ObjectMeta';

interface DecodedMetadata {
  /** Empty where it cannot be decoded. */
  readonly value: JsonObject;
  readonly violations: readonly Violation[];
}

/** The values that the schema marks with `x-kubernetes-embedded-resource`. */
export function embeddedResourcesIn(root: SchemaNode): SchemaNode[] {
  return [...nodesIn(root)].filter(
    ({ schema, value }) => schema['x-kubernetes-embedded-resource'] && isJsonObject(value),
  );
}

/** The server reads an embedded resource's metadata as it reads any object's, whatever the schema says of it. */
function decodeMetadata(metadata: SchemaNode, minor: number): DecodedMetadata {
  const schema = builtinSchema(OBJECT_META);
  const written = metadata.value ?? {};
  if (!isJsonObject(written)) return { value: {}, violations: [wrongType(metadata, schema)] };
  const { value = {}, faults } = walk(written, schema, minor);
  return { value, violations: faults.flatMap((fault) => violationsOf(fault, metadata, minor)) };
}

export function metadataOf(resource: SchemaNode, minor: number): Field<ObjectMeta> {
  const metadata = memberNode(resource, 'metadata');
  return metadata.field.with<ObjectMeta>(decodeMetadata(metadata, minor).value);
}

export function typeMetaViolations(resource: SchemaNode): Violation[] {
  const apiVersion = memberNode(resource, 'apiVersion');
  const kind = memberNode(resource, 'kind');
  return [
    missingText(apiVersion, resource) ?? apiVersionViolation(apiVersion),
    missingText(kind, resource) ?? kindViolation(kind),
  ].filter((violation) => violation !== undefined);
}

function missingText(member: SchemaNode, resource: SchemaNode): Violation | undefined {
  if (member.value !== null && member.value !== '') {
    return typeof member.value === 'string' ? undefined : wrongType(member, { type: 'string' });
  }
  const { key } = member.field;
  const message = `${labelOf(resource.field)} is an embedded resource, and has no ${key}`;
  return invalidValue(member, 'required', message, `Set ${key}, as in any manifest.`);
}

function apiVersionViolation(apiVersion: SchemaNode): Violation | undefined {
  if (String(apiVersion.value).split('/').length <= 2) return undefined;
  const message = `${subjectOf(apiVersion)} contains more than one "/"`;
  return invalidValue(apiVersion, 'invalid', message, 'Write it as "v1" or "apps/v1".');
}

function kindViolation(kind: SchemaNode): Violation | undefined {
  const fault = kindName.faultOf(String(kind.value));
  return fault ? invalidValue(kind, 'invalid', `${subjectOf(kind)} ${fault}`, kindName.help) : undefined;
}

/** The decoder saw the metadata as a root of its own. */
function violationsOf(fault: DecodeFault, metadata: SchemaNode, minor: number): Violation[] {
  const node = descend(metadata, pathOfPlace(fault.place));
  const place = rerooted(fault.place, placeOfNode(metadata));
  switch (fault.type) {
    case 'unknown-field':
      return [unknownFieldAt({ ...fault, place }, memberNode(node, fault.key).field, minor)];
    case 'wrong-type':
      return [wrongTypeAt(place, node)];
    case 'invalid-format': {
      const { message, help } = badValueFinding({ ...fault, place }, node.field.resource);
      return [invalidValue(node, 'invalid', message, help)];
    }
    default:
      return [];
  }
}

function rerooted(place: ValuePlace, root: ValuePlace): ValuePlace {
  return place.parent ? { ...place, parent: rerooted(place.parent, root) } : { ...root, schema: place.schema };
}

function descend(from: SchemaNode, steps: Path): SchemaNode {
  return steps.reduce(
    (node, step) => (typeof step === 'string' ? memberNode(node, step) : (itemNodes(node)[step] ?? node)),
    from,
  );
}
