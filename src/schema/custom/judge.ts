import type { ObjectMeta } from '../../kube/generated/meta-v1.ts';
import { storedName } from '../../kube/object-meta.ts';
import { Field } from '../../model/field.ts';
import type { Finding } from '../../model/finding.ts';
import { isJsonObject, type Json, type JsonObject } from '../../model/json.ts';
import { formatPath } from '../../model/path.ts';
import { isUnknownAt } from '../../model/placeholder.ts';
import type { Resource } from '../../model/resource.ts';
import { type CustomKind, subresourcesOf } from './definition.ts';
import { ruleFinding } from './rule-findings.ts';
import { type RuleOutcome, runRules } from './rules.ts';
import { validateObject } from './validate.ts';
import { relatedTo } from './version-findings.ts';
import type { Violation } from './violation.ts';
import { schemaSite } from './violation.ts';

export interface JudgedCustomObject {
  /** The object as the server would store it. */
  readonly value: JsonObject;
  readonly findings: readonly Finding[];
  /** A notice for each rule that could not be run. */
  readonly unrun: readonly Finding[];
  /** The metadata of the resources that it embeds, for rules to check. */
  readonly embedded: readonly Field<ObjectMeta>[];
}

/** Judges a new custom resource by its kind. `written` is its metadata, already decoded. */
export function judgeCustom(
  resource: Resource,
  written: JsonObject,
  kind: CustomKind,
  minor: number,
): JudgedCustomObject {
  const { namespace: _, ...clusterWide } = written;
  const metadata = kind.definition?.spec.value?.scope === 'Cluster' ? clusterWide : written;
  const name = storedName(metadata);
  const object = new Field<Json>(resource, { ...resource.written, metadata: name ? { ...metadata, name } : metadata });
  const { root, violations, metadata: all } = validateObject(object, kind.schema, minor, subresourcesOf(kind));

  const outcomes = name && !violations.some(blocksRules) ? runRules(root, minor) : [];
  const isUnrun = ({ result }: RuleOutcome): boolean => result.type === 'unsupported';
  // An evaluation error beside another fault most likely comes from it.
  const failures = outcomes.filter(
    ({ result }) => result.type === 'false' || (result.type === 'error' && !violations[0]),
  );
  const refused = new Set(violations.map(({ field }) => formatPath(field.path)));
  return {
    value: { ...(isJsonObject(root.value) ? root.value : {}), metadata },
    findings: [
      ...violations.map((violation) => violationFinding(violation, kind)),
      ...failures
        .map((failure) => ruleFinding(failure, kind))
        .filter(({ at }) => !('path' in at && refused.has(formatPath(at.path)))),
    ],
    unrun: outcomes.filter(isUnrun).map((outcome) => ruleFinding(outcome, kind)),
    embedded: all.filter(({ path }) => path.length > 1),
  };
}

/** The faults after which the server runs no rule, and a misspelt key, whose absence the rules would trip over. */
function blocksRules({ type, reason, intended, field }: Violation): boolean {
  if (isUnknownAt(field.resource, field.path)) return false;
  if (type === 'unknown-field') return intended !== undefined;
  return type === 'wrong-type' || reason === 'required' || reason === 'unsupported' || reason === 'tooLong';
}

function violationFinding({ type, field, related, ...rest }: Violation, kind: CustomKind): Finding {
  const { resource, path, isKey } = field;
  const inSchema =
    type === 'unknown-field'
      ? schemaSite(kind, path.slice(0, -1), [], 'the schema that lacks it')
      : schemaSite(kind, path, [], 'its schema');
  return {
    ...rest,
    rule: `crd/${type}`,
    at: { resource, path, isKey },
    related: related ? relatedTo(related.field, related.message) : inSchema,
  };
}
