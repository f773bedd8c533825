import type { ObjectMeta } from '../../kube/generated/meta-v1.ts';
import { kindName } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import { isJsonObject, type JsonObject } from '../../model/json.ts';
import type { Path } from '../../model/path.ts';
import { builtinSchema } from '../builtin-schemas.ts';
import { type Place, pathOf } from '../place.ts';
import { badValueFinding } from '../value-findings.ts';
import { type Fault, walk } from '../walk.ts';
import { itemsOf, memberOf, type Node, nodesIn } from './node.ts';
import { placeOf, unknownFieldAt, wrongType, wrongTypeAt } from './shapes.ts';
import { invalidValue, labelOf, subjectOf, type Violation } from './violation.ts';

const OBJECT_META = 'meta-v1.ObjectMeta';

interface DecodedMetadata {
  /** Empty where it cannot be decoded. */
  readonly value: JsonObject;
  readonly violations: readonly Violation[];
}

/** The values that the schema marks with `x-kubernetes-embedded-resource`. */
export function embeddedResourcesIn(root: Node): Node[] {
  return [...nodesIn(root)].filter(
    ({ schema, value }) => schema['x-kubernetes-embedded-resource'] && isJsonObject(value),
  );
}

/** The server reads an embedded resource's metadata as it reads any object's, whatever the schema says of it. */
export function decodeMetadata(metadata: Node, minor: number): DecodedMetadata {
  const schema = builtinSchema(OBJECT_META);
  const written = metadata.value ?? {};
  if (!isJsonObject(written)) return { value: {}, violations: [wrongType(metadata, schema)] };
  const { value = {}, faults } = walk(written, schema, minor);
  return { value, violations: faults.flatMap((fault) => violationsOf(fault, metadata, minor)) };
}

export function metadataOf(resource: Node, minor: number): Field<ObjectMeta> {
  const metadata = memberOf(resource, 'metadata');
  return metadata.field.with<ObjectMeta>(decodeMetadata(metadata, minor).value);
}

export function typeMetaViolations(resource: Node): Violation[] {
  const apiVersion = memberOf(resource, 'apiVersion');
  const kind = memberOf(resource, 'kind');
  return [
    missingText(apiVersion, resource) ?? apiVersionViolation(apiVersion),
    missingText(kind, resource) ?? kindViolation(kind),
  ].filter((violation) => violation !== undefined);
}

function missingText(member: Node, resource: Node): Violation | undefined {
  if (member.value !== null && member.value !== '') {
    return typeof member.value === 'string' ? undefined : wrongType(member, { type: 'string' });
  }
  const { key } = member.field;
  const message = `${labelOf(resource.field)} is an embedded resource, and has no ${key}`;
  return invalidValue(member, 'required', message, `Set ${key}, as in any manifest.`);
}

function apiVersionViolation(apiVersion: Node): Violation | undefined {
  if (String(apiVersion.value).split('/').length <= 2) return undefined;
  const message = `${subjectOf(apiVersion)} contains more than one "/"`;
  return invalidValue(apiVersion, 'invalid', message, 'Write it as "v1" or "apps/v1".');
}

function kindViolation(kind: Node): Violation | undefined {
  const fault = kindName.faultOf(String(kind.value));
  return fault ? invalidValue(kind, 'invalid', `${subjectOf(kind)} ${fault}`, kindName.help) : undefined;
}

/** The decoder saw the metadata as a root of its own. */
function violationsOf(fault: Fault, metadata: Node, minor: number): Violation[] {
  const node = descend(metadata, pathOf(fault.place));
  const place = rerooted(fault.place, placeOf(metadata));
  switch (fault.type) {
    case 'unknown-field':
      return [unknownFieldAt({ ...fault, place }, memberOf(node, fault.key).field, minor)];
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

function rerooted(place: Place, root: Place): Place {
  return place.parent ? { ...place, parent: rerooted(place.parent, root) } : { ...root, schema: place.schema };
}

function descend(from: Node, steps: Path): Node {
  return steps.reduce(
    (node, step) => (typeof step === 'string' ? memberOf(node, step) : (itemsOf(node)[step] ?? node)),
    from,
  );
}
