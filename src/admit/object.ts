import { applyDefaults } from '../kube/defaults/index.ts';
import type { ObjectMeta } from '../kube/generated/meta-v1.ts';
import { remembered } from '../model/collections.ts';
import { Field } from '../model/field.ts';
import type { Finding } from '../model/finding.ts';
import { kindKey, type Resource } from '../model/resource.ts';
import type { Context, Rule, Selector } from '../model/rule.ts';
import { checkEmbeddedMetadata } from '../rules/builtin/metadata/embedded.ts';
import { objectRules } from '../rules/index.ts';
import { type Lookup, namingSchemaOrigin } from '../schema/custom/catalog.ts';
import { decode } from '../schema/decode.ts';
import { explainNulls, withoutConsequences } from './consequences.ts';
import { withSafeRemedies } from './remedies.ts';
import { failedOnObject, reportInto, sharedReport } from './report.ts';
import { withValuesTried } from './trials.ts';
import { excuseInObject } from './unknowns.ts';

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
  const ofSchema = namingSchemaOrigin(decoded.findings, lookup?.lender);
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

/** The rules for one kind, in their order. */
interface RulesForKind {
  /** Each distinct way in which they select subjects. */
  readonly selects: readonly Selector<unknown>['select'][];
  readonly steps: readonly (Pick<Rule, 'id' | 'check'> & { readonly selectIndex: number })[];
}

const plans = new Map<string, RulesForKind>();

/** What the rules for its kind find in a decoded and defaulted object. */
function runObjectRules(object: Field<unknown>, minor: number): Finding[] {
  const findings: Finding[] = [];
  let running = '';
  const context: Context = { report: sharedReport(findings, () => running), minor };
  const { selects, steps } = remembered(plans, kindKey(object.resource.id), planFor);
  const selections = selects.map((select) => select(object));
  for (const { id, check, selectIndex } of steps) {
    running = id;
    const subjects = selections[selectIndex] ?? [];
    // An iterator would cost more than most of the checks.
    for (let index = 0; index < subjects.length; index++) {
      const subject = subjects[index];
      if (subject) check(subject, context);
    }
  }
  return findings;
}

function planFor(kind: string): RulesForKind {
  const rules = objectRules.filter(({ on }) => on.kinds?.includes(kind) ?? true);
  const selects = [...new Set(rules.map(({ on }) => on.select))];
  return { selects, steps: rules.map(({ id, check, on }) => ({ id, check, selectIndex: selects.indexOf(on.select) })) };
}
