import type { EcosystemKind } from '../kube/ecosystems/ecosystem.ts';
import { ecosystemKind } from '../kube/ecosystems/index.ts';
import { builtinKind } from '../kube/kinds.ts';
import { existsIn } from '../kube/versions.ts';
import { type Finding, isFieldSite, pathOfSite } from '../model/finding.ts';
import { isJsonObject, type JsonObject } from '../model/json.ts';
import { formatPath, prefixesOf, valueAt } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import { builtinSchema } from './builtin-schemas.ts';
import type { Lookup } from './custom/catalog.ts';
import type { CustomKind } from './custom/definition.ts';
import { ecosystemSlipFinding } from './custom/ecosystem-slips.ts';
import { type JudgedCustomObject, judgeCustom } from './custom/judge.ts';
import { deprecatedVersionFindings, misspeltKindFinding, unservedVersionFinding } from './custom/version-findings.ts';
import { disabledFieldFinding, unknownFieldFinding } from './field-findings.ts';
import { servedKindFinding, unservedKindFinding } from './kind-findings.ts';
import type { FieldSchema, ObjectSchema } from './schema.ts';
import { badValueFinding } from './value-findings.ts';
import { type DecodeFault, pathOfPlace, walk } from './walk.ts';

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
  const isCertain = ({ type, place }: DecodeFault): boolean =>
    isComplete || type !== 'unknown-field' || pathOfPlace(place)[0] === 'metadata';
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

function findingFor(fault: DecodeFault, resource: Resource, minor: number): Finding {
  switch (fault.type) {
    case 'unknown-field':
      return unknownFieldFinding(fault, resource, minor);
    case 'disabled-field':
      return disabledFieldFinding(fault, resource, minor);
    default:
      return badValueFinding(fault, resource);
  }
}

/** What the built-in decoder made of the object, or of its head. */
interface Read {
  readonly value: JsonObject | undefined;
  readonly findings: readonly Finding[];
}

/** Holds an object to its CRD. Its metadata is judged as any object's is, and `head` has that verdict. */
function decodeCustom(resource: Resource, head: Read, kind: CustomKind, minor: number): Decoded {
  if (!head.value) return { status: 'undecodable', findings: head.findings };
  const metadata = isJsonObject(head.value.metadata) ? head.value.metadata : {};
  const { findings, ...judged } = judgeCustom(resource, metadata, kind, minor);
  const blamed = new Set(head.findings.map((finding) => formatPath(finding.intended ?? pathOfSite(finding.at))));
  const isNew = (finding: Finding): boolean => !blamed.has(formatPath(pathOfSite(finding.at)));
  return {
    status: 'decoded',
    ...judged,
    findings: [...deprecatedVersionFindings(resource, kind), ...head.findings, ...findings.filter(isNew)],
  };
}

/** For a kind that rules know by a type of its own: they get that value, and the CRD says which fields exist. */
function withKnownType(custom: Decoded, typed: Decoded): Decoded {
  if (custom.status !== 'decoded') return custom;
  const blamed = new Set(custom.findings.map((finding) => formatPath(pathOfSite(finding.at))));
  const isNew = (finding: Finding): boolean =>
    finding.rule !== 'schema/unknown-field' &&
    !prefixesOf(pathOfSite(finding.at)).some((prefix) => blamed.has(formatPath(prefix)));
  const findings = [...custom.findings, ...typed.findings.filter(isNew)];
  if (typed.status === 'undecodable' || !typed.value) return { status: 'undecodable', findings };
  return { ...custom, value: typed.value, findings };
}

/**
 * A `value` is a fresh copy that has the kind's generated type. By a CRD alone it is the object as the server would
 * store it, and without a schema it has only the metadata.
 */
export type Decoded = { readonly findings: readonly Finding[] } & Partial<
  Pick<JudgedCustomObject, 'unrun' | 'embedded'>
> &
  (
    | { readonly status: 'decoded'; readonly value: JsonObject }
    | { readonly status: 'no-schema'; readonly value: JsonObject | undefined }
    | { readonly status: 'undecodable' }
  );

/**
 * Drops what a CRD finds in the file and never sees in the cluster, where a webhook rewrites the object first: that
 * fills required fields with zero values, and turns a quantity such as 0.5 into a string.
 */
function afterRewrite(custom: Decoded): Decoded {
  return { ...custom, findings: custom.findings.filter((finding) => !isMended(finding)) };
}

/** The kind's own type and rules still refuse a fraction that is no quantity, and a field that must have a value. */
function isMended({ rule, reason, at }: Finding): boolean {
  if (rule === 'crd/invalid-value') return reason === 'required';
  const value = isFieldSite(at) ? valueAt(at.resource.written, at.path) : undefined;
  return rule === 'crd/wrong-type' && typeof value === 'number' && !Number.isInteger(value);
}
