import type { Field } from '../model/field.ts';
import type { FieldSite, Finding, Severity } from '../model/finding.ts';
import { formatPath } from '../model/path.ts';
import type { Resource, Target } from '../model/resource.ts';
import { type Report, reportBy } from '../model/rule.ts';
import { quote } from '../model/wording.ts';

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

export const INTERNAL_ERROR = 'gate/internal-error';

/** A bug of ours costs one object its verdict, and leaves the others theirs. */
export function failedOnObject(error: unknown, resource: Resource): Finding {
  // An exception can quote the value that caused it.
  const cause = resource.id.kind === 'Secret' ? nameOf(error) : String(error).replace(/\n.*/s, '');
  return internalError(`the gate failed on this object (${cause})`, resource);
}

/** For a check that reads all of a target's objects, so that no single one can be blamed. */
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
