import type { EcosystemKind } from '../kube/ecosystems/ecosystem.ts';
import { ecosystemKind } from '../kube/ecosystems/index.ts';
import { builtinKind } from '../kube/kinds.ts';
import { existsIn } from '../kube/versions.ts';
import type { Finding } from '../model/finding.ts';
import type { JsonObject } from '../model/json.ts';
import type { Resource } from '../model/resource.ts';
import { builtinSchema } from './builtin-schemas.ts';
import { disabledFieldFinding } from './disabled-fields.ts';
import { unknownFieldFinding } from './field-findings.ts';
import { servedKindFinding, unservedKindFinding } from './kind-findings.ts';
import { pathOf } from './place.ts';
import type { FieldSchema, ObjectSchema } from './schema.ts';
import { badValueFinding } from './value-findings.ts';
import { type Fault, walk } from './walk.ts';

/** A `value` is a fresh copy that has the kind's generated type. Without a schema it has only the metadata. */
export type Decoded = { readonly findings: readonly Finding[] } & (
  | { readonly status: 'decoded'; readonly value: JsonObject }
  | { readonly status: 'no-schema'; readonly value: JsonObject | undefined }
  | { readonly status: 'undecodable' }
);

/** What the server knows of any custom resource. */
const ANY_KIND: ObjectSchema = {
  type: 'object',
  name: 'an object',
  fields: new Map<string, FieldSchema>([
    ['apiVersion', { schema: { type: 'string' } }],
    ['kind', { schema: { type: 'string' } }],
    ['metadata', { schema: builtinSchema('meta-v1.ObjectMeta') }],
    // Never read: it is here so that a `spec` that slid under `metadata` is told where it belongs.
    ['spec', { schema: { type: 'any' } }],
  ]),
};

/** The one place where what a user wrote becomes a Kubernetes type. */
export function decode(resource: Resource, minor: number): Decoded {
  const entry = builtinKind(resource.id);
  if (entry && existsIn(entry, minor) && entry.access !== 'read-only') {
    const { value, findings } = read(resource.written, builtinSchema(entry.type), resource, minor);
    const warning = servedKindFinding(resource, entry, minor);
    if (warning) findings.unshift(warning);
    return value ? { status: 'decoded', value, findings } : { status: 'undecodable', findings };
  }

  const refusal = unservedKindFinding(resource, entry, minor);
  if (refusal) return { status: 'undecodable', findings: [refusal] };

  const known = ecosystemKind(resource.id);
  if (known) return decodeKnown(resource, known, minor);

  const { apiVersion, kind } = resource.id;
  const head = { apiVersion, kind, metadata: resource.written.metadata ?? null };
  return { status: 'no-schema', ...read(head, ANY_KIND, resource, minor) };
}

function decodeKnown(resource: Resource, { type, isComplete }: EcosystemKind, minor: number): Decoded {
  const { value, faults } = walk(resource.written, builtinSchema(type), minor);
  const isCertain = ({ type, place }: Fault): boolean =>
    isComplete || type !== 'unknown-field' || pathOf(place)[0] === 'metadata';
  const findings = faults.filter(isCertain).map((fault) => findingFor(fault, resource, minor));
  if (!value) return { status: 'undecodable', findings };
  return { status: isComplete ? 'decoded' : 'no-schema', value, findings };
}

function read(
  written: JsonObject,
  schema: ObjectSchema,
  resource: Resource,
  minor: number,
): { value: JsonObject | undefined; findings: Finding[] } {
  const { value, faults } = walk(written, schema, minor);
  return { value, findings: faults.map((fault) => findingFor(fault, resource, minor)) };
}

function findingFor(fault: Fault, resource: Resource, minor: number): Finding {
  switch (fault.type) {
    case 'unknown-field':
      return unknownFieldFinding(fault, resource, minor);
    case 'disabled-field':
      return disabledFieldFinding(fault, resource, minor);
    default:
      return badValueFinding(fault, resource);
  }
}
