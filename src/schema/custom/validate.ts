import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import type { ObjectMeta } from '../../kube/generated/meta-v1.ts';
import type { Field } from '../../model/field.ts';
import type { Json } from '../../model/json.ts';
import { formatPath } from '../../model/path.ts';
import { repeatedItems } from './collections.ts';
import { constraintViolations } from './constraints.ts';
import { withDefaults } from './defaults.ts';
import { embeddedResourcesIn, metadataOf, typeMetaViolations } from './embedded.ts';
import { type Node, nodesIn, rootNode } from './node.ts';
import { asResourceRoot } from './props.ts';
import { prune } from './prune.ts';
import type { Standard } from './standard.ts';
import type { Violation } from './violation.ts';

// Patterns need `loadRegexEngine` to have finished. Nothing here evaluates `x-kubernetes-validations`.

export interface Validated {
  /** The value as the server would store it. */
  readonly value: Json;
  /** At most one for a field. */
  readonly violations: readonly Violation[];
  /** The decoded metadata of each resource, the root included. Its names, labels and the like are for rules to check. */
  readonly metadata: readonly Field<ObjectMeta>[];
}

/** Judges a whole custom resource by the `openAPIV3Schema` of its version. */
export function validateObject(object: Field<Json>, schema: JSONSchemaProps, minor: number): Validated {
  const standard = { minor, isDefault: false };
  const written = rootNode(object, asResourceRoot(schema));
  const pruned = prune(written, standard);
  const stored = { ...written, value: withDefaults(pruned.value, schema) };
  return conclude(stored, [...pruned.violations, ...[...nodesIn(stored)].flatMap(repeatedItems)], standard);
}

/** Judges a schema's `default`, as it stands: the defaults within are not filled in, and lists may repeat. */
export function validateDefault(value: Field<Json>, schema: JSONSchemaProps, minor: number): Validated {
  const standard = { minor, isDefault: true };
  const written = rootNode(value, schema);
  const pruned = prune(written, standard);
  return conclude({ ...written, value: pruned.value }, pruned.violations, standard);
}

function conclude(node: Node, earlier: readonly Violation[], standard: Standard): Validated {
  const resources = embeddedResourcesIn(node);
  const violations = [...earlier, ...resources.flatMap(typeMetaViolations), ...constraintViolations(node, standard)];
  const metadata = resources.map((resource) => metadataOf(resource, standard.minor));
  return { value: node.value, violations: withoutConsequences(violations), metadata };
}

/** One fault, one violation: a misspelt key is not also a missing one, nor a map in the wrong place a set of stray keys. */
function withoutConsequences(violations: readonly Violation[]): Violation[] {
  const mistyped = new Set(
    violations.filter(({ type }) => type === 'wrong-type').map(({ field }) => formatPath(field.path)),
  );
  const intended = new Set(
    violations.flatMap((violation) => (violation.intended ? formatPath(violation.intended) : [])),
  );
  const blamed = new Set<string>();
  return violations.filter(({ field: { path }, reason }) => {
    const place = formatPath(path);
    const isInMistyped = path.some((_, depth) => mistyped.has(formatPath(path.slice(0, depth))));
    if (isInMistyped || blamed.has(place) || (reason === 'required' && intended.has(place))) return false;
    blamed.add(place);
    return true;
  });
}
