import type { CustomResourceSubresources, JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import type { ObjectMeta } from '../../kube/generated/meta-v1.ts';
import type { Field } from '../../model/field.ts';
import { isJsonObject, type Json } from '../../model/json.ts';
import { formatPath, type Path } from '../../model/path.ts';
import { repeatedItems } from './collections.ts';
import { constraintViolations } from './constraints.ts';
import { withDefaults } from './defaults.ts';
import { embeddedResourcesIn, metadataOf, typeMetaViolations } from './embedded.ts';
import { type Node, nodesIn, rootNode } from './node.ts';
import { asResourceRoot } from './props.ts';
import { prune } from './prune.ts';
import { scaleViolations } from './scale.ts';
import type { Standard } from './standard.ts';
import type { Violation } from './violation.ts';

// Patterns need `loadRegexEngine` to have finished. Nothing here evaluates `x-kubernetes-validations`.

export interface Validated {
  /** The value as the server would store it. */
  readonly root: Node;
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
  node: Node,
  earlier: readonly Violation[],
  standard: Standard,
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
