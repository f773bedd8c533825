import { applyDefaults } from '../kube/defaults/index.ts';
import { type Answers, hasReached, inEachRelease } from '../kube/server.ts';
import { remembered } from '../model/collections.ts';
import { Field } from '../model/field.ts';
import type { Finding } from '../model/finding.ts';
import { kindKey, type Resource } from '../model/resource.ts';
import type { Context, Rule, Selector } from '../model/rule.ts';
import { checkEmbeddedMetadata } from '../rules/builtin/metadata/embedded.ts';
import { objectRules } from '../rules/index.ts';
import { type Lookup, namingSchemaOrigin } from '../schema/custom/catalog.ts';
import { decode } from '../schema/decode.ts';
import { applyFilters, OBJECT_FILTERS } from '../verdict/filters.ts';
import { mostLenient, settleByReleases } from '../verdict/releases.ts';
import { failedOnObject, reportInto } from './report.ts';

export interface CheckedObject {
  readonly findings: readonly Finding[];
  readonly hasSchema: boolean;
  /** A notice for each rule of its schema that could not be run. */
  readonly unrun: readonly Finding[];
  /** The object, decoded and defaulted. It has no value if decoding failed. */
  readonly object: Field<unknown>;
}

/** The rules for one kind, in their order. */
interface RulesForKind {
  /** Rules that select their subjects in the same way share one entry here. */
  readonly selects: readonly Selector<unknown>['select'][];
  readonly steps: readonly (Pick<Rule, 'id' | 'check'> & { readonly selectIndex: number })[];
}

const rulesByKind = new Map<string, RulesForKind>();

/** For an object that the server's possible releases read differently: what each makes of it. */
const readings = new WeakMap<Field<unknown>, Answers<CheckedObject>>();

/** What the server says of creating one object. `lookup` is for a kind that is not built in. */
export function checkObject(resource: Resource, minor: number, lookup?: Lookup): CheckedObject {
  const answers = inEachRelease(minor, (release) => checkInRelease(resource, release, lookup));
  if (answers.length === 1) return answers[0].value;
  // The newest release drops the fewest fields, so later steps see the most.
  const { value: checked } = mostLenient(answers, ({ findings }) => findings).at(-1) ?? answers[0];
  readings.set(checked.object, answers);
  const verdicts = answers.map((answer) => ({ ...answer, value: answer.value.findings }));
  return { ...checked, findings: settleByReleases(verdicts) };
}

/** An object from `checkObject`, as one of the server's possible releases reads it. */
export function asReadBy(object: Field<unknown>, minor: number): Field<unknown> {
  return readings.get(object)?.findLast(({ first }) => hasReached(minor, first))?.value.object ?? object;
}

function checkInRelease(resource: Resource, minor: number, lookup?: Lookup): CheckedObject {
  try {
    return validateAndFilter(resource, minor, lookup, (copy) => validateAndFilter(copy, minor).findings);
  } catch (error) {
    const object = new Field(resource, undefined);
    return { findings: [failedOnObject(error, resource)], hasSchema: true, unrun: [], object };
  }
}

/** Without `recheck`, the object is itself a copy on trial, and leads to no further one. */
function validateAndFilter(
  resource: Resource,
  minor: number,
  lookup?: Lookup,
  recheck: (copy: Resource) => readonly Finding[] = () => [],
): CheckedObject {
  const { object, hasSchema, unrun, ofDecoding, ofRules } = validateObject(resource, minor, lookup);
  // Most objects leave the filters nothing to do.
  if (ofDecoding.length + ofRules.length === 0 && !resource.unknowns) return { findings: [], hasSchema, unrun, object };
  const findings = applyFilters(OBJECT_FILTERS, [...ofDecoding, ...ofRules], {
    resource,
    minor,
    ofDecoding: new Set(ofDecoding),
    runRules: (copy) => validateObject(copy, minor, lookup).ofRules,
    recheck,
  });
  return { findings, hasSchema, unrun, object };
}

/** Decodes, defaults and validates, in the server's order. */
function validateObject(
  resource: Resource,
  minor: number,
  lookup: Lookup | undefined,
): Omit<CheckedObject, 'findings'> & Record<'ofDecoding' | 'ofRules', readonly Finding[]> {
  const decoded = decode(resource, minor, lookup);
  const { status, unrun = [], embedded = [] } = decoded;
  const object = new Field(resource, status === 'undecodable' ? undefined : decoded.value);
  const ofRules: Finding[] = [];
  if (object.isSet) {
    applyDefaults(object, minor);
    runObjectRules(object, minor, ofRules);
    for (const meta of embedded)
      checkEmbeddedMetadata(meta, { report: reportInto(ofRules, 'crd/invalid-value'), minor });
  }
  const ofDecoding = namingSchemaOrigin(decoded.findings, lookup?.origin);
  return { object, hasSchema: status !== 'no-schema', unrun, ofDecoding, ofRules };
}

function runObjectRules(object: Field<unknown>, minor: number, findings: Finding[]): void {
  let running = '';
  const context: Context = { report: reportInto(findings, () => running), minor };
  const { selects, steps } = remembered(rulesByKind, kindKey(object.resource.id), rulesFor);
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
}

function rulesFor(kind: string): RulesForKind {
  const rules = objectRules.filter(({ on }) => on.kinds?.includes(kind) ?? true);
  const selects = [...new Set(rules.map(({ on }) => on.select))];
  return { selects, steps: rules.map(({ id, check, on }) => ({ id, check, selectIndex: selects.indexOf(on.select) })) };
}
