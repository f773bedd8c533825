import { type Finding, fileOf, isFieldSite } from '../model/finding.ts';
import type { JsonObject } from '../model/json.ts';
import type { Outcome } from '../model/outcome.ts';
import type { Project } from '../model/project.ts';
import { count } from '../model/wording.ts';
import { isError } from '../rules/index.ts';
import { UNRESOLVED_PLACEHOLDER } from '../verdict/unknowns.ts';

/** Why a target may have no bundle, by its name. */
export function withheldTargets(project: Project, { diagnostics, older = [] }: Outcome): Map<string, string> {
  const errors = new Map<string, number>();
  for (const name of [...diagnostics, ...older].flatMap(({ severity, isUndeployedError, targets }) =>
    severity === 'error' || isUndeployedError ? targets : [],
  )) {
    errors.set(name, (errors.get(name) ?? 0) + 1);
  }
  // Silencing a reading error does not bring back what could not be read.
  const failures = project.findings.filter((finding) => isError(finding) && !isFieldSite(finding.at));
  const unread = new Set(failures.flatMap(({ at, target }) => (target === undefined ? fileOf(at) : [])));
  const unrendered = new Set([...failures, ...project.gaps].map(({ target }) => target));
  const withheld = new Map<string, string>();
  for (const { name, files, resources, unknownValues } of project.targets) {
    const errorCount = errors.get(name);
    const unreadFile = files.find((file) => unread.has(file));
    if (errorCount) withheld.set(name, `it has ${count(errorCount, 'error')}`);
    else if (unreadFile) withheld.set(name, `part of ${unreadFile} could not be read`);
    else if (unrendered.has(name) && (resources.length > 0 || failures.some(({ target }) => target === name)))
      withheld.set(name, 'part of it could not be rendered');
    else if (unknownValues) withheld.set(name, 'only the cluster has some of its values');
    else if (resources.length === 0) withheld.set(name, 'it has no checked objects');
  }
  return withheld;
}

/** The objects, as written, that have a finding which rests on a placeholder. Silencing its notice fills nothing in. */
export function brokenByPlaceholders(findings: readonly Finding[]): Set<JsonObject> {
  const notices = findings.filter(({ rule }) => rule === UNRESOLVED_PLACEHOLDER);
  return new Set(notices.flatMap(({ at }) => (isFieldSite(at) ? [at.resource.written] : [])));
}
