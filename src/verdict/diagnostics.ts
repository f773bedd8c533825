import type { Locator } from '../locate/locator.ts';
import { starCredentials } from '../model/address-secrets.ts';
import { type Finding, fileOf, isFieldSite } from '../model/finding.ts';
import type { Diagnostic } from '../model/outcome.ts';
import { formatPath } from '../model/path.ts';
import { describeResource } from '../model/resource.ts';
import { targetNamesByFile } from '../model/target.ts';
import { compareText } from '../model/wording.ts';
import { applyFilters, LINE_FILTERS, UNPLACED_FILTERS } from './filters.ts';
import { severityOf } from './levels.ts';
import type { LineScope, PlacedFinding } from './scopes.ts';

/**
 * Puts findings on their lines, filters them, and lists what is left in the order of the files. Which ignore comments
 * are unused is known only then, so `olderAmong` is asked for the age of those findings.
 */
export function diagnose(
  findings: readonly Finding[],
  scope: LineScope,
  olderAmong?: (ofComments: readonly Finding[]) => ReadonlySet<Finding>,
): { diagnostics: Diagnostic[]; older: Diagnostic[] } {
  const { project, locator, ignores } = scope;
  const targetsByFile = targetNamesByFile(project.targets);
  for (const [piece, { target }] of project.renderings)
    targetsByFile.set(piece, [target, ...(targetsByFile.get(piece) ?? [])]);
  // All that needs positions is done at once, while the locator still has the finding's document parsed.
  const place = (finding: Finding): PlacedFinding => {
    const { at, related = [], target, remedy } = finding;
    const placement = locator.place(at, finding);
    return {
      finding,
      placement,
      related: related.map((other) => ({ location: locator.locateRelated(other.at), message: other.message })),
      targets: target === undefined ? (targetsByFile.get(fileOf(at)) ?? []) : [target],
      severity: severityOf(finding),
      fix: remedy && locator.fix(finding, placement),
    };
  };
  const ofFiles = applyFilters(LINE_FILTERS, applyFilters(UNPLACED_FILTERS, findings, project).map(place), scope);

  const faults = ignores.faults();
  const older = olderAmong?.(faults) ?? new Set();
  // A comment in a file of a target that was left out may silence something there.
  const certain = faults.filter(
    (fault) =>
      !project.leftOutFiles.has(fileOf(fault.at)) || (targetsByFile.has(fileOf(fault.at)) && !older.has(fault)),
  );
  const all = [...ofFiles, ...applyFilters(LINE_FILTERS, certain.map(place), { ...scope, older })];
  const list = (wantsOlder: boolean): Diagnostic[] =>
    all.flatMap((one) => (Boolean(one.isOlder) === wantsOlder ? diagnosticOf(one, locator) : [])).sort(byLocation);
  return { diagnostics: list(false), older: list(true) };
}

function diagnosticOf(placed: PlacedFinding, locator: Locator): Diagnostic {
  const { finding, placement, related, severity, targets, isUndeployedError, fix } = placed;
  const { rule, reason, message, help, at } = finding;
  return {
    rule,
    severity,
    reason,
    message: starCredentials(message),
    help,
    ...placement,
    excerpt: placement.excerpt ?? locator.excerpt(placement.location),
    related: [...placement.related, ...related],
    ...(isFieldSite(at) && { object: describeResource(at.resource.id) }),
    ...(isFieldSite(at) && at.path.length > 0 && { path: formatPath(at.path) }),
    targets: targets.toSorted(compareText),
    ...(isUndeployedError && { isUndeployedError }),
    ...(fix && { fix }),
  };
}

function byLocation({ location: left }: Diagnostic, { location: right }: Diagnostic): number {
  return compareText(left.file, right.file) || left.line - right.line || left.column - right.column;
}
