import type { EcosystemKind } from '../kube/ecosystems/ecosystem.ts';
import { ecosystemKind } from '../kube/ecosystems/index.ts';
import { builtinKind } from '../kube/kinds.ts';
import { existsIn } from '../kube/versions.ts';
import { type Finding, isFieldSite, pathOfSite } from '../model/finding.ts';
import { type JsonObject, objectOrEmpty } from '../model/json.ts';
import { formatPath, prefixesOf, valueAt } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import { builtinSchema } from './builtin-schemas.ts';
import type { Lookup } from './custom/catalog.ts';
import type { CustomKind } from './custom/definition.ts';
import { type GuessedSchemas, judgeByGuess } from './custom/guess.ts';
import { type JudgedCustomObject, judgeCustom } from './custom/judge.ts';
import { deprecatedVersionFindings, lookupFinding } from './custom/kind-findings.ts';
import { disabledFieldFinding, unknownFieldFinding } from './field-findings.ts';
import { servedKindFinding, unservedKindFinding } from './kind-findings.ts';
import type { FieldSchema, ObjectSchema } from './schema.ts';
import { badValueFinding } from './value-findings.ts';
import { type DecodeFault, pathOfPlace, walk } from './walk.ts';

/**
 * A `value` is a fresh copy that has the kind's generated type. By a CRD alone it is the object as the server would
 * store it, and with a guessed schema or none it has only the metadata.
 */
export type Decoded = { readonly findings: readonly Finding[] } & Partial<
  Pick<JudgedCustomObject, 'unrun' | 'embedded'>
> &
  (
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

/** The one place where what a user wrote becomes a Kubernetes type. `lookup` is for a kind that is not built in. */
export function decode(resource: Resource, minor: number, lookup?: Lookup): Decoded {
  const entry = builtinKind(resource.id);
  if (entry && existsIn(entry, minor) && entry.access !== 'read-only') {
    const decoded = decodeByType(resource, { type: entry.type, isComplete: true }, minor);
    const warning = servedKindFinding(resource, entry, minor);
    return warning ? { ...decoded, findings: [warning, ...decoded.findings] } : decoded;
  }

  if (lookup?.type === 'guessed') return decodeByGuess(resource, lookup, minor);
  const known = ecosystemKind(resource.id);
  if (lookup?.type === 'served') {
    const custom = decodeByCrd(resource, lookup.kind, minor);
    if (!known) return custom;
    const findings = custom.findings.filter((finding) => !known.isRewritten || !isMendedByWebhook(finding));
    const stored = custom.status === 'decoded' && !known.isComplete ? custom.value : undefined;
    return withKnownType({ ...custom, findings }, decodeByType(resource, known, minor, stored));
  }

  const ofCatalog = lookup && lookupFinding(resource, lookup);
  const isRefusedByCrd = lookup?.type === 'unserved' || lookup?.type === 'misnamed';
  const refusal = isRefusedByCrd ? ofCatalog : unservedKindFinding(resource, entry, minor);
  if (refusal?.rule === 'schema/unverified-kind') return { status: 'no-schema', value: undefined, findings: [refusal] };
  if (refusal) return { status: 'undecodable', findings: [refusal] };
  if (known) return decodeByType(resource, known, minor);

  const { value, findings } = decodeHead(resource, minor);
  return { status: 'no-schema', value, findings: ofCatalog ? [ofCatalog, ...findings] : findings };
}

/**
 * A type that is not complete has only the fields that rules read, so others are not reported as unknown. The value keeps
 * them for policies and transition rules, and is made from `stored` where a CRD has filled in its defaults.
 */
function decodeByType(
  resource: Resource,
  { type, isComplete }: Pick<EcosystemKind, 'type' | 'isComplete'>,
  minor: number,
  stored?: JsonObject,
): Decoded {
  const read = (object: JsonObject): ReturnType<typeof walk> =>
    walk(object, builtinSchema(type), minor, resource, !isComplete);
  const { value: asWritten, faults } = read(resource.written);
  const value = asWritten && stored ? (read(stored).value ?? asWritten) : asWritten;
  const isCertain = ({ type, place }: DecodeFault): boolean =>
    isComplete || type !== 'unknown-field' || pathOfPlace(place)[0] === 'metadata';
  const findings = faults.filter(isCertain).map((fault) => findingFor(fault, resource, minor));
  if (!value) return { status: 'undecodable', findings };
  return { status: isComplete ? 'decoded' : 'no-schema', value, findings };
}

/** Decodes the fields that every object has: `apiVersion`, `kind` and `metadata`. */
function decodeHead(resource: Resource, minor: number): { value: JsonObject | undefined; findings: Finding[] } {
  const { apiVersion, kind } = resource.id;
  const { value, faults } = walk(
    { apiVersion, kind, metadata: resource.written.metadata ?? null },
    ANY_KIND,
    minor,
    resource,
  );
  return { value, findings: faults.map((fault) => findingFor(fault, resource, minor)) };
}

function findingFor(fault: DecodeFault, resource: Resource, minor: number): Finding {
  if (fault.type === 'unknown-field') return unknownFieldFinding(fault, resource, minor);
  if (fault.type === 'disabled-field') return disabledFieldFinding(fault, resource, minor);
  return badValueFinding(fault, resource, minor);
}

/** Holds an object to its CRD. Its metadata is decoded first, as any object's is. */
function decodeByCrd(resource: Resource, kind: CustomKind, minor: number): Decoded {
  const head = decodeHead(resource, minor);
  if (!head.value) return { status: 'undecodable', findings: head.findings };
  const { findings, ...judged } = judgeCustom(resource, objectOrEmpty(head.value.metadata), kind, minor);
  const blamed = new Set(head.findings.map((finding) => formatPath(finding.intended ?? pathOfSite(finding.at))));
  const isNew = (finding: Finding): boolean => !blamed.has(formatPath(pathOfSite(finding.at)));
  const all = [...deprecatedVersionFindings(resource, kind), ...head.findings, ...findings.filter(isNew)];
  return { status: 'decoded', ...judged, findings: all };
}

/** A guessed schema only adds findings. The value stays as it is without one, so that no rule or policy rests on the guess. */
function decodeByGuess(resource: Resource, guessed: GuessedSchemas, minor: number): Decoded {
  const plain = decode(resource, minor);
  if (plain.status !== 'no-schema' || plain.findings.some(({ rule }) => rule === 'schema/unverified-kind'))
    return plain;
  // Flux applies an object whose label has the wrong type, so the rest of it still matters.
  const metadata = plain.value ? objectOrEmpty(plain.value.metadata) : { name: resource.id.name };
  const { findings, unrun } = judgeByGuess(resource, metadata, guessed, minor);
  const blamed = new Set(plain.findings.map((finding) => formatPath(finding.intended ?? pathOfSite(finding.at))));
  const isNew = (finding: Finding): boolean => !blamed.has(formatPath(pathOfSite(finding.at)));
  const all = [...plain.findings, ...findings.filter(isNew)];
  return plain.value
    ? { status: 'decoded', value: plain.value, unrun, findings: all }
    : { status: 'undecodable', findings: all };
}

/** Combines the two for an ecosystem's kind: rules get the value of its type, and the CRD says which fields exist. */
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
 * Whether the CRD never sees this fault, since a webhook rewrites the object first: it fills required fields with zero
 * values, and turns a quantity such as 0.5 into a string. The kind's own type and rules still refuse the rest.
 */
function isMendedByWebhook({ rule, reason, at }: Finding): boolean {
  if (rule === 'crd/invalid-value') return reason === 'required';
  const value = isFieldSite(at) ? valueAt(at.resource.written, at.path) : undefined;
  return rule === 'crd/wrong-type' && typeof value === 'number' && !Number.isInteger(value);
}
