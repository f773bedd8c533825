import { applyDefaults } from '../kube/defaults/index.ts';
import { Field } from '../model/field.ts';
import type { FieldSite, Finding } from '../model/finding.ts';
import type { JsonObject } from '../model/json.ts';
import { formatPath } from '../model/path.ts';
import { kindKey, type Resource } from '../model/resource.ts';
import { type Report, type Rule, reportBy } from '../model/rule.ts';
import { objectRules } from '../rules/index.ts';
import { decode } from '../schema/decode.ts';
import { withoutConsequences } from './consequences.ts';

export interface CheckedObject {
  readonly findings: readonly Finding[];
  readonly hasSchema: boolean;
}

const rulesByKind = new Map<string, readonly Rule[]>();

/** Decodes one object and runs the rules for its kind. */
export function checkObject(resource: Resource, minor: number): CheckedObject {
  const decoded = decode(resource, minor);
  const hasSchema = decoded.status !== 'no-schema';
  if (decoded.status === 'undecodable' || !decoded.value) return { findings: decoded.findings, hasSchema };
  return { findings: withoutConsequences(decoded.findings, runRules(resource, decoded.value, minor)), hasSchema };
}

function runRules(resource: Resource, value: JsonObject, minor: number): Finding[] {
  const object = new Field(resource, value);
  applyDefaults(object, minor);
  const findings: Finding[] = [];
  for (const rule of rulesFor(kindKey(resource.id))) {
    const context = { report: reportInto(findings, rule.id), minor };
    for (const subject of rule.on.select(object)) rule.check(subject, context);
  }
  return findings;
}

function rulesFor(kind: string): readonly Rule[] {
  let rules = rulesByKind.get(kind);
  if (!rules) {
    rules = objectRules.filter(({ on }) => on.kinds?.includes(kind) ?? true);
    rulesByKind.set(kind, rules);
  }
  return rules;
}

/** A rule says one thing about a field: the first, since later checks tend to trip over the same fault. */
function reportInto(findings: Finding[], rule: string): Report {
  let reported: Set<string> | undefined;
  return reportBy((reason) => (field, message, help, related) => {
    const at = siteOf(field);
    const place = `${at.isKey}:${formatPath(at.path)}`;
    reported ??= new Set();
    if (reported.has(place)) return;
    reported.add(place);
    const others = related ? [{ at: siteOf(related.field), message: related.message }] : [];
    findings.push({ rule, reason, message, help, at, related: others });
  });
}

function siteOf({ resource, path, isKey }: Field<unknown>): FieldSite {
  return { resource, path, isKey };
}
