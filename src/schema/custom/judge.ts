import type { ObjectMeta } from '../../kube/generated/meta-v1.ts';
import { storedName } from '../../kube/object-meta.ts';
import type { Field } from '../../model/field.ts';
import { type Finding, pathOfSite } from '../../model/finding.ts';
import { type JsonObject, objectOrEmpty } from '../../model/json.ts';
import { formatPath } from '../../model/path.ts';
import { isUnknownAt } from '../../model/placeholder.ts';
import type { Resource } from '../../model/resource.ts';
import type { CustomKind } from './definition.ts';
import { ruleFinding } from './rule-findings.ts';
import { runRules } from './rules.ts';
import { validateObject } from './validate.ts';
import { relatedTo, schemaSite, type Violation } from './violation.ts';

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
  const object = { ...resource.written, metadata: name ? { ...metadata, name } : metadata };
  const { root, violations, metadata: all } = validateObject(object, resource, kind, minor);

  const outcomes = name && !violations.some(blocksRules) ? runRules(root, minor) : [];

  // An evaluation error beside another fault most likely comes from it.
  const failures = outcomes.filter(
    ({ result }) => result.type === 'false' || (result.type === 'error' && !violations[0]),
  );
  const refused = new Set(violations.map(({ field }) => formatPath(field.path)));
  return {
    value: { ...objectOrEmpty(root.value), metadata },
    findings: [
      ...violations.map((violation) => violationFinding(violation, kind)),
      ...failures
        .map((failure) => ruleFinding(failure, kind))
        .filter(({ at }) => !refused.has(formatPath(pathOfSite(at)))),
    ],
    unrun: outcomes.filter(({ result }) => result.type === 'unsupported').map((outcome) => ruleFinding(outcome, kind)),
    embedded: all.filter(({ path }) => path.length > 1),
  };
}

/** The server runs no rule after some faults. A misspelt key blocks them too, since they would fail on its absence. */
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
  const sites = related ? relatedTo(related.field, related.message) : inSchema;
  return { ...rest, rule: `crd/${type}`, at: { resource, path, isKey }, related: sites };
}
