import { Field } from '../model/field.ts';
import { type FieldSite, type Finding, isFieldSite, type Reason, type Site } from '../model/finding.ts';
import type { JsonObject } from '../model/json.ts';
import { formatPath, type Path } from '../model/path.ts';
import { kindKey, type Resource } from '../model/resource.ts';
import type { Report, Rule } from '../model/rule.ts';
import { objectRules } from '../rules/index.ts';
import { decode } from '../schema/decode.ts';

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
  const findings = withoutConsequences(runRules(resource, decoded.value, minor), decoded.findings);
  return { findings: [...decoded.findings, ...findings], hasSchema };
}

function runRules(resource: Resource, value: JsonObject, minor: number): Finding[] {
  const object = new Field(resource, value);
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
  const reporter =
    (reason: Reason): Report[Reason] =>
    (field, message, help, related) => {
      const at = siteOf(field);
      const place = `${at.isKey}:${formatPath(at.path)}`;
      reported ??= new Set();
      if (reported.has(place)) return;
      reported.add(place);
      const others = related ? [{ at: siteOf(related.field), message: related.message }] : [];
      findings.push({ rule, reason, message, help, at, related: others });
    };
  return {
    required: reporter('required'),
    invalid: reporter('invalid'),
    unsupported: reporter('unsupported'),
    duplicate: reporter('duplicate'),
    forbidden: reporter('forbidden'),
    notFound: reporter('notFound'),
    tooLong: reporter('tooLong'),
  };
}

function siteOf({ resource, path, isKey }: Field<unknown>): FieldSite {
  return { resource, path, isKey };
}

/** A misspelt `image` is one fault, not an unknown field and a missing one. */
function withoutConsequences(findings: Finding[], causes: readonly Finding[]): Finding[] {
  const intended = causes.flatMap((cause) => (cause.intended ? [cause.intended] : []));
  if (intended.length === 0) return findings;
  const absent = new Set(intended.map(formatPath));
  const incomplete = new Set(intended.map((path) => formatPath(path.slice(0, -1))));
  const isAbsent = (site: Site): boolean => isFieldSite(site) && prefixesOf(site.path).some((path) => absent.has(path));
  return findings.filter(
    ({ at, reason, related = [] }) =>
      !isAbsent(at) &&
      !related.some((other) => isAbsent(other.at)) &&
      !(reason === 'required' && isFieldSite(at) && incomplete.has(formatPath(at.path))),
  );
}

function prefixesOf(path: Path): string[] {
  return path.map((_, index) => formatPath(path.slice(0, index + 1)));
}
