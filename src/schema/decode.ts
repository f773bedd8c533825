import type { EcosystemKind } from '../kube/ecosystems/ecosystem.ts';
import { ecosystemKind } from '../kube/ecosystems/index.ts';
import { builtinKind } from '../kube/kinds.ts';
import { existsIn } from '../kube/versions.ts';
import type { Finding } from '../model/finding.ts';
import type { JsonObject } from '../model/json.ts';
import type { Resource } from '../model/resource.ts';
import { builtinSchema } from './builtin-schemas.ts';
import type { Lookup } from './custom/catalog.ts';
import { ecosystemSlipFinding } from './custom/ecosystem-slips.ts';
import { misspeltKindFinding, unservedVersionFinding } from './custom/version-findings.ts';
import { decodeCustom, withKnownType } from './decode-custom.ts';
import type { Decoded } from './decoded.ts';
import { disabledFieldFinding } from './disabled-fields.ts';
import { unknownFieldFinding } from './field-findings.ts';
import { servedKindFinding, unservedKindFinding } from './kind-findings.ts';
import { pathOf } from './place.ts';
import { afterRewrite } from './rewritten.ts';
import type { FieldSchema, ObjectSchema } from './schema.ts';
import { badValueFinding } from './value-findings.ts';
import { type Fault, walk } from './walk.ts';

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

/** The one place where what a user wrote becomes a Kubernetes type. `lookup` is for a kind that is not built in. */
export function decode(resource: Resource, minor: number, lookup?: Lookup): Decoded {
  const entry = builtinKind(resource.id);
  if (entry && existsIn(entry, minor) && entry.access !== 'read-only') {
    const { value, findings } = read(resource.written, builtinSchema(entry.type), resource, minor);
    const warning = servedKindFinding(resource, entry, minor);
    if (warning) findings.unshift(warning);
    return value ? { status: 'decoded', value, findings } : { status: 'undecodable', findings };
  }

  const known = ecosystemKind(resource.id);
  if (lookup?.type === 'served') {
    const custom = decodeCustom(resource, readHead(resource, minor), lookup.kind, minor);
    return known
      ? withKnownType(known.isRewritten ? afterRewrite(custom) : custom, decodeKnown(resource, known, minor))
      : custom;
  }

  const refusal = refusalByCrd(resource, lookup) ?? unservedKindFinding(resource, entry, minor);
  if (refusal?.rule === 'schema/unverified-kind') return { status: 'no-schema', value: undefined, findings: [refusal] };
  if (refusal) return { status: 'undecodable', findings: [refusal] };
  if (known) return decodeKnown(resource, known, minor);

  const { value, findings } = readHead(resource, minor);
  if (lookup?.type === 'similar') findings.unshift(misspeltKindFinding(resource, lookup.definition, false));
  if (lookup?.type === 'ecosystem-slip') findings.unshift(ecosystemSlipFinding(resource, lookup.meant));
  return { status: 'no-schema', value, findings };
}

function refusalByCrd(resource: Resource, lookup: Lookup | undefined): Finding | undefined {
  if (lookup?.type === 'unserved') return unservedVersionFinding(resource, lookup.definition);
  return lookup?.type === 'misnamed' ? misspeltKindFinding(resource, lookup.definition, true) : undefined;
}

function readHead(resource: Resource, minor: number): ReturnType<typeof read> {
  const { apiVersion, kind } = resource.id;
  return read({ apiVersion, kind, metadata: resource.written.metadata ?? null }, ANY_KIND, resource, minor);
}

function decodeKnown(resource: Resource, { type, isComplete }: EcosystemKind, minor: number): Decoded {
  const { value, faults } = walk(resource.written, builtinSchema(type), minor, resource);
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
  const { value, faults } = walk(written, schema, minor, resource);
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
