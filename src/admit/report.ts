import { remembered } from '../model/collections.ts';
import type { Field } from '../model/field.ts';
import { type FieldSite, type Finding, INTERNAL_ERROR, type Severity, siteKey } from '../model/finding.ts';
import type { Resource } from '../model/resource.ts';
import { type Report, reportBy } from '../model/rule.ts';
import type { Target } from '../model/target.ts';
import { quote } from '../model/wording.ts';

/**
 * A rule says one thing about a field: the first, since later checks tend to trip over the same fault. Rules that run
 * in turn may share a report, and give a function that names the running one.
 */
export function reportInto(findings: Finding[], ruleId: string | (() => string), severity?: Severity): Report {
  let reported: Map<Resource, Set<string>> | undefined;
  return reportBy((reason) => (field, message, help, related, remedy) => {
    const at = siteOf(field);
    const rule = typeof ruleId === 'string' ? ruleId : ruleId();
    const place = `${rule} ${siteKey(at)}`;
    reported ??= new Map();
    const places = remembered(reported, at.resource, () => new Set<string>());
    if (places.has(place)) return;
    places.add(place);
    const others = related ? [{ at: siteOf(related.field), message: related.message }] : [];
    findings.push({
      rule,
      reason,
      message,
      help,
      at,
      related: others,
      ...(field.substring && { substring: field.substring, repeats: field.repeats }),
      ...(field.restsOn && { restsOn: field.restsOn.map(siteOf) }),
      ...(related?.toldOnceFor && { toldOnceFor: related.toldOnceFor }),
      ...(severity && { severity }),
      ...(remedy && { remedy }),
    });
  });
}

function siteOf({ resource, path, isKey }: Field<unknown>): FieldSite {
  return { resource, path, isKey };
}

/** An exception becomes a finding, so that the other objects are still checked. */
export function failedOnObject(error: unknown, resource: Resource): Finding {
  // An exception can quote the value that caused it.
  const cause = resource.id.kind === 'Secret' ? nameOf(error) : String(error).replace(/\n.*/s, '');
  return internalError(`the gate failed on this object (${cause})`, resource);
}

/** A check that reads all of a target's objects can blame no single one, so the first gets the finding. */
export function failedOnTarget(error: unknown, check: string, { name, resources: [first] }: Target): Finding {
  if (!first) throw error;
  const message = `${check} failed on the target ${quote(name)}, which begins with this object (${nameOf(error)})`;
  return { ...internalError(message, first), target: name };
}

function internalError(message: string, resource: Resource): Finding {
  return {
    rule: INTERNAL_ERROR,
    reason: 'invalid',
    message,
    help: 'This is a bug in Manifest Gate, and no verdict on your files. Please report it with the manifest.',
    at: { resource, path: [] },
  };
}

function nameOf(error: unknown): string {
  return error instanceof Error ? error.name : 'an exception';
}
