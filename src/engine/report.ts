import type { Field } from '../model/field.ts';
import type { FieldSite, Finding, Severity } from '../model/finding.ts';
import { formatPath } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import { type Report, reportBy } from '../model/rule.ts';

export function reportInto(findings: Finding[], rule: string, severity?: Severity): Report {
  return sharedReport(findings, () => rule, severity);
}

/**
 * For rules that run in turn. Each says one thing about a field: the first, since later checks tend to trip over the
 * same fault.
 */
export function sharedReport(findings: Finding[], runningRule: () => string, severity?: Severity): Report {
  let reported: Map<Resource, Set<string>> | undefined;
  return reportBy((reason) => (field, message, help, related, remedy) => {
    const at = siteOf(field);
    const rule = runningRule();
    const place = `${rule}:${at.isKey}:${formatPath(at.path)}`;
    reported ??= new Map();
    const places = reported.get(at.resource) ?? new Set();
    if (places.has(place)) return;
    reported.set(at.resource, places.add(place));
    const others = related ? [{ at: siteOf(related.field), message: related.message }] : [];
    findings.push({
      rule,
      reason,
      message,
      help,
      at,
      related: others,
      ...(field.restsOn && { restsOn: field.restsOn.map(siteOf) }),
      ...(severity && { severity }),
      ...(remedy && { remedy }),
    });
  });
}

function siteOf({ resource, path, isKey }: Field<unknown>): FieldSite {
  return { resource, path, isKey };
}
