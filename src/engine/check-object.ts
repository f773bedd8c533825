import { applyDefaults } from '../kube/defaults/index.ts';
import type { ObjectMeta } from '../kube/generated/meta-v1.ts';
import { Field } from '../model/field.ts';
import type { Finding } from '../model/finding.ts';
import type { Resource } from '../model/resource.ts';
import { checkEmbeddedMetadata } from '../rules/builtin/metadata/embedded.ts';
import type { Lookup } from '../schema/custom/catalog.ts';
import { namingLender } from '../schema/custom/lender.ts';
import { decode } from '../schema/decode.ts';
import { failedOnObject } from './internal-error.ts';
import { runObjectRules } from './object-rules.ts';
import { withoutConsequences } from './refine/consequences.ts';
import { explainNulls } from './refine/nulls.ts';
import { withSafeRemedies } from './refine/remedies.ts';
import { reportInto } from './report.ts';
import { excuseInObject } from './unknowns/excuse.ts';
import { withValuesTried } from './unknowns/trials.ts';

export interface CheckedObject {
  readonly findings: readonly Finding[];
  readonly hasSchema: boolean;
  /** A notice for each rule of its schema that could not be run. */
  readonly unrun: readonly Finding[];
  /** Decoded and defaulted; without a value if that failed. */
  readonly object: Field<unknown>;
}

/** Decodes one object and runs the rules for its kind. `lookup` is for a kind that is not built in. */
export function checkObject(resource: Resource, minor: number, lookup?: Lookup): CheckedObject {
  try {
    const checked = decodeAndCheck(resource, minor, lookup);
    const findings = withSafeRemedies(checked.findings, (moved) => decodeAndCheck(moved, minor).findings);
    return findings === checked.findings ? checked : { ...checked, findings };
  } catch (error) {
    return {
      findings: [failedOnObject(error, resource)],
      hasSchema: true,
      unrun: [],
      object: new Field(resource, undefined),
    };
  }
}

function decodeAndCheck(resource: Resource, minor: number, lookup?: Lookup): CheckedObject {
  const decoded = decode(resource, minor, lookup);
  const { unrun = [], embedded = [] } = decoded;
  const ofSchema = namingLender(decoded.findings, lookup?.lender);
  const hasSchema = decoded.status !== 'no-schema';
  const object = new Field(resource, decoded.status === 'undecodable' ? undefined : decoded.value);
  if (!object.isSet) return { findings: excuseInObject(resource, ofSchema), hasSchema, unrun, object };
  const ofRules = explainNulls(runRulesOn(object, embedded, minor), resource, minor);
  const tried = withValuesTried(resource, ofSchema, ofRules, (copy) => ruleFindingsOf(copy, minor, lookup));
  const findings = excuseInObject(resource, withoutConsequences(ofSchema, tried));
  return { findings, hasSchema, unrun, object };
}

function ruleFindingsOf(resource: Resource, minor: number, lookup?: Lookup): Finding[] {
  const decoded = decode(resource, minor, lookup);
  if (decoded.status === 'undecodable') return [];
  return runRulesOn(new Field(resource, decoded.value), decoded.embedded ?? [], minor);
}

/** Gives the decoded object its defaults first. */
function runRulesOn(object: Field<unknown>, embedded: readonly Field<ObjectMeta>[], minor: number): Finding[] {
  applyDefaults(object, minor);
  const findings = runObjectRules(object, minor);
  for (const meta of embedded)
    checkEmbeddedMetadata(meta, { report: reportInto(findings, 'crd/invalid-value'), minor });
  return findings;
}
