import type {
  CustomResourceSubresourceScale,
  CustomResourceSubresources,
  JSONSchemaProps,
} from '../../kube/generated/apiextensions-v1.ts';
import type { ObjectMeta } from '../../kube/generated/meta-v1.ts';
import type { Field } from '../../model/field.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, setOwnValue } from '../../model/json.ts';
import { formatPath, type Path } from '../../model/path.ts';
import { constraintViolations, repeatedItems } from './constraints.ts';
import {
  asResourceRoot,
  itemSchema,
  memberNode,
  memberSchema,
  nodesIn,
  rootNode,
  type SchemaNode,
  type SchemaStandard,
} from './node.ts';
import { embeddedResourcesIn, metadataOf, prune, typeMetaViolations } from './prune.ts';
import { isInt64 } from './scalars.ts';
import { invalidValue, subjectOf, type Violation } from './violation.ts';

// Patterns need `loadRegexEngine` to have finished. Nothing here evaluates `x-kubernetes-validations`.

export interface Validated {
  /** The value as the server would store it. */
  readonly root: SchemaNode;
  /** At most one for a field. */
  readonly violations: readonly Violation[];
  /** The decoded metadata of each resource, the root included. Its names, labels and the like are for rules to check. */
  readonly metadata: readonly Field<ObjectMeta>[];
}

/** Judges a whole custom resource by the `openAPIV3Schema` of its version. */
export function validateObject(
  object: Field<Json>,
  schema: JSONSchemaProps,
  minor: number,
  { status, scale }: CustomResourceSubresources = {},
): Validated {
  const standard = { minor, isDefault: false };
  const written = rootNode(object, asResourceRoot(schema));
  const pruned = prune(written, standard);
  const defaulted = withDefaults(pruned.value, schema);
  const stored = { ...written, value: status ? withoutStatus(defaulted) : defaulted };
  const repeats = [...nodesIn(stored)].flatMap(repeatedItems);
  return conclude(stored, [...pruned.violations, ...repeats], standard, scaleViolations(stored, scale));
}

/** The server drops it after decoding, so that its unknown fields count and its values do not. */
function withoutStatus(object: Json): Json {
  if (!isJsonObject(object)) return object;
  const { status: _, ...rest } = object;
  return rest;
}

/** Judges a schema's `default`, as it stands: the defaults within are not filled in, and lists may repeat. */
export function validateDefault(value: Field<Json>, schema: JSONSchemaProps, minor: number): Validated {
  const standard = { minor, isDefault: true };
  const written = rootNode(value, schema);
  const pruned = prune(written, standard);
  return conclude({ ...written, value: pruned.value }, pruned.violations, standard);
}

function conclude(
  node: SchemaNode,
  earlier: readonly Violation[],
  standard: SchemaStandard,
  later: readonly Violation[] = [],
): Validated {
  const resources = embeddedResourcesIn(node);
  const violations = [
    ...earlier,
    ...resources.flatMap(typeMetaViolations),
    ...constraintViolations(node, standard),
    ...later,
  ];
  const metadata = resources.map((resource) => metadataOf(resource, standard.minor));
  return { root: node, violations: withoutConsequences(violations), metadata };
}

/** One fault, one violation: a misspelt key is not also a missing one, nor a map of the wrong type a set of stray keys. */
function withoutConsequences(violations: readonly Violation[]): Violation[] {
  const placesOf = (pathOf: (violation: Violation) => Path | undefined): Set<string> =>
    new Set(violations.map(pathOf).flatMap((path) => (path ? formatPath(path) : [])));
  const mistyped = placesOf(({ type, field }) => (type === 'wrong-type' ? field.path : undefined));
  const pruned = placesOf(({ type, field }) => (type === 'unknown-field' ? field.path.slice(0, -1) : undefined));
  const intended = placesOf((violation) => violation.intended);
  const blamed = new Set<string>();
  return violations.filter(({ type, reason, field: { path } }) => {
    const place = formatPath(path);
    const isConsequence =
      blamed.has(place) ||
      (reason === 'required' && intended.has(place)) ||
      (type === 'invalid-value' && reason === 'invalid' && pruned.has(place)) ||
      path.some((_, depth) => mistyped.has(formatPath(path.slice(0, depth))));
    if (!isConsequence) blamed.add(place);
    return !isConsequence;
  });
}

/**
 * The value with its schema's defaults filled in. A null that the schema does not allow counts as absent, except that
 * in a list it keeps its place. The result shares parts with the value and the schema, and changes neither.
 */
function withDefaults(value: Json, schema: JSONSchemaProps | undefined): Json {
  if (!schema) return value;
  const given = value === null && !schema.nullable ? (schema.default ?? null) : value;
  if (isJsonArray(given)) return given.map((item) => withDefaults(item, itemSchema(schema)));
  return isJsonObject(given) ? objectWithDefaults(given, schema) : given;
}

function objectWithDefaults(object: JsonObject, schema: JSONSchemaProps): JsonObject {
  const copy: Record<string, Json> = {};
  for (const [key, value] of Object.entries(object)) {
    const member = memberSchema(schema, key);
    const filled = withDefaults(value, member);
    if (filled !== null || !member || member.nullable) setOwnValue(copy, key, filled);
  }
  for (const [key, property] of Object.entries(schema.properties ?? {})) {
    if (property.default !== undefined && !Object.hasOwn(copy, key)) {
      setOwnValue(copy, key, withDefaults(property.default, property));
    }
  }
  return copy;
}

const MOST_REPLICAS = 2 ** 31 - 1;

/** The fields that the scale subresource reads must fit it, whatever their schemas allow. */
function scaleViolations(root: SchemaNode, scale: CustomResourceSubresourceScale = {}): Violation[] {
  const count = `a whole number from 0 to ${MOST_REPLICAS}`;
  return [
    ...violationsAt(root, scale.specReplicasPath, count, isReplicaCount),
    ...violationsAt(root, scale.statusReplicasPath, count, isReplicaCount),
    ...violationsAt(root, scale.labelSelectorPath, 'a string', ({ value }) => typeof value === 'string'),
  ];
}

function violationsAt(
  root: SchemaNode,
  path: string | undefined,
  wanted: string,
  fits: (node: SchemaNode) => boolean,
): Violation[] {
  if (!path) return [];
  let node = root;
  for (const key of path.replace(/^\./, '').split('.')) {
    if (node.value === null) return [];
    if (!isJsonObject(node.value)) return [misfit(node, 'a map')];
    if (!Object.hasOwn(node.value, key)) return [];
    node = memberNode(node, key);
  }
  return fits(node) ? [] : [misfit(node, wanted)];
}

function isReplicaCount({ value }: SchemaNode): boolean {
  return typeof value === 'number' && isInt64(value) && value >= 0 && value <= MOST_REPLICAS;
}

function misfit(node: SchemaNode, wanted: string): Violation {
  const message = `${subjectOf(node)} does not fit the scale subresource, which reads it`;
  return invalidValue(node, 'invalid', message, `Write ${wanted}.`);
}
