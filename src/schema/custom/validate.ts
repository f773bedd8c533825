import type {
  CustomResourceSubresourceScale,
  CustomResourceSubresources,
  JSONSchemaProps,
} from '../../kube/generated/apiextensions-v1.ts';
import type { ObjectMeta } from '../../kube/generated/meta-v1.ts';
import { kindName } from '../../kube/names.ts';
import { Field } from '../../model/field.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, setOwnValue } from '../../model/json.ts';
import { formatPath, type Path } from '../../model/path.ts';
import type { Resource } from '../../model/resource.ts';
import { constraintViolations, isInt64, repeatedItems } from './constraints.ts';
import type { CustomKind } from './definition.ts';
import {
  asResourceRoot,
  itemSchema,
  memberNode,
  memberSchema,
  nodesIn,
  rootNode,
  type SchemaNode,
  type ValidationMode,
} from './node.ts';
import { metadataOf, prune } from './prune.ts';
import { wrongType } from './shapes.ts';
import { invalidValue, labelOf, subjectOf, type Violation } from './violation.ts';

// Patterns need `loadRegexEngine` to have finished. Nothing here evaluates `x-kubernetes-validations`.

export interface Validated {
  /** The value as the server would store it. */
  readonly root: SchemaNode;
  /** A field has at most one. */
  readonly violations: readonly Violation[];
  /** The decoded metadata of each resource, the root included. Its names, labels and the like are for rules to check. */
  readonly metadata: readonly Field<ObjectMeta>[];
}

const MOST_REPLICAS = 2 ** 31 - 1;

/** Judges a whole custom resource by the `openAPIV3Schema` of its version. */
export function validateObject(object: JsonObject, resource: Resource, kind: CustomKind, minor: number): Validated {
  const { schema, definition } = kind;
  // A bare schema does not tell whether status is a subresource. It nearly always is, and a guess must not refuse.
  const { status, scale }: CustomResourceSubresources = definition
    ? (definition.version.value?.subresources ?? {})
    : { status: {} };
  const mode = { minor, isDefault: false };
  const written = rootNode(new Field<Json>(resource, object), asResourceRoot(schema));
  const pruned = prune(written, mode);
  const defaulted = withDefaults(pruned.value, schema);
  const stored = { ...written, value: status ? withoutStatus(defaulted) : defaulted };
  const repeats = [...nodesIn(stored)].flatMap(repeatedItems);
  return validatePruned(stored, [...pruned.violations, ...repeats], mode, scaleViolations(stored, scale));
}

/** Judges a schema's `default`, as it stands: the defaults within are not filled in, and lists may repeat. */
export function validateDefault(value: Field<Json>, schema: JSONSchemaProps, minor: number): Validated {
  const mode = { minor, isDefault: true };
  const written = rootNode(value, schema);
  const pruned = prune(written, mode);
  return validatePruned({ ...written, value: pruned.value }, pruned.violations, mode);
}

/** Runs the checks that objects and defaults share. Of two violations on a field, the earlier is kept. */
function validatePruned(
  node: SchemaNode,
  earlier: readonly Violation[],
  mode: ValidationMode,
  later: readonly Violation[] = [],
): Validated {
  const resources = [...nodesIn(node)].filter(
    (one) => one.schema['x-kubernetes-embedded-resource'] && isJsonObject(one.value),
  );
  const violations = [
    ...earlier,
    ...resources.flatMap(typeMetaViolations),
    ...constraintViolations(node, mode),
    ...later,
  ];
  const metadata = resources.map((resource) => metadataOf(resource, mode.minor));
  return { root: node, violations: withoutConsequences(violations), metadata };
}

/** The server drops `status` after decoding, so its unknown fields count and its values do not. */
function withoutStatus(object: Json): Json {
  if (!isJsonObject(object)) return object;
  const { status: _, ...rest } = object;
  return rest;
}

/** An embedded resource needs a valid `apiVersion` and `kind`. */
function typeMetaViolations(resource: SchemaNode): Violation[] {
  return ['apiVersion', 'kind'].flatMap((key) => {
    const member = memberNode(resource, key);
    const { value } = member;
    if (value === null || value === '') {
      const message = `${labelOf(resource.field)} is an embedded resource, and has no ${key}`;
      return invalidValue(member, 'required', message, `Set ${key}, as in any manifest.`);
    }
    if (typeof value !== 'string') return wrongType(member, { type: 'string' });
    if (key === 'kind') {
      const fault = kindName.faultOf(value);
      return fault ? invalidValue(member, 'invalid', `${subjectOf(member)} ${fault}`, kindName.help) : [];
    }
    if (value.split('/').length <= 2) return [];
    const message = `${subjectOf(member)} contains more than one "/"`;
    return invalidValue(member, 'invalid', message, 'Write it as "v1" or "apps/v1".');
  });
}

/**
 * Keeps one violation for each fault: a misspelt key is not also a missing one, and a map of the wrong type has no
 * stray keys.
 */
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
  if (!isJsonObject(given)) return given;
  const copy: Record<string, Json> = {};
  for (const [key, child] of Object.entries(given)) {
    const member = memberSchema(schema, key);
    const filled = withDefaults(child, member);
    if (filled !== null || !member || member.nullable) setOwnValue(copy, key, filled);
  }
  for (const [key, property] of Object.entries(schema.properties ?? {})) {
    if (property.default !== undefined && !Object.hasOwn(copy, key)) {
      setOwnValue(copy, key, withDefaults(property.default, property));
    }
  }
  return copy;
}

/** The fields that the scale subresource reads must fit it, whatever their schemas allow. */
function scaleViolations(root: SchemaNode, scale: CustomResourceSubresourceScale = {}): Violation[] {
  const misfit = (node: SchemaNode, wanted: string): Violation => {
    const message = `${subjectOf(node)} does not fit the scale subresource, which reads it`;
    return invalidValue(node, 'invalid', message, `Write ${wanted}.`);
  };
  const check = (path: string | undefined, wanted: string, fits: (value: Json) => boolean): Violation[] => {
    if (!path) return [];
    let node = root;
    for (const key of path.replace(/^\./, '').split('.')) {
      if (!isJsonObject(node.value)) return node.value === null ? [] : [misfit(node, 'a map')];
      if (!Object.hasOwn(node.value, key)) return [];
      node = memberNode(node, key);
    }
    return fits(node.value) ? [] : [misfit(node, wanted)];
  };
  const count = `a whole number from 0 to ${MOST_REPLICAS}`;
  const isCount = (value: Json): boolean =>
    typeof value === 'number' && isInt64(value) && value >= 0 && value <= MOST_REPLICAS;
  return [
    ...check(scale.specReplicasPath, count, isCount),
    ...check(scale.statusReplicasPath, count, isCount),
    ...check(scale.labelSelectorPath, 'a string', (value) => typeof value === 'string'),
  ];
}
