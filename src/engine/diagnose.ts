import { Locator } from '../locate/locator.ts';
import { type Finding, isFieldSite, type Severity } from '../model/finding.ts';
import type { Diagnostic, Placement } from '../model/outcome.ts';
import { formatPath } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import { describeResource } from '../model/resource.ts';
import { compareText } from '../model/wording.ts';
import { ruleInfo } from '../rules/index.ts';
import { fileOf } from './check-project.ts';
import { Ignores } from './ignores.ts';
import { chosenLevel, type Levels } from './levels.ts';
import { withoutSecretKeys } from './secret-keys.ts';

export interface Diagnosis {
  readonly diagnostics: readonly Diagnostic[];
  /** How many findings an ignore comment silenced. */
  readonly ignored: number;
}

/** Gives each finding its line and its severity, and drops those that the user silenced. */
export function diagnose(findings: readonly Finding[], project: Project, levels: Levels): Diagnosis {
  const locator = new Locator(project);
  const ignores = new Ignores(new Map([...project.sources].filter(([file]) => !project.renderings.has(file))));
  const targetsByFile = indexTargets(project);
  const diagnostics = new Map<string, Diagnostic>();
  let ignored = 0;

  const add = (finding: Finding): void => {
    const { rule, at, message } = finding;
    const placement = locator.place(at);
    const { location } = placement;
    const kind = isFieldSite(at) ? at.resource.id.kind : undefined;
    const level = chosenLevel(levels, rule, location.file, kind) ?? ruleInfo(rule).severity;
    // Asked even of a rule that is off, so that turning one off does not make its ignore comments unused.
    const isSilenced = ignores.silences(rule, location);
    if (level === 'off') return;
    if (isSilenced) ignored++;
    // An anchor's fault shows at each alias, and a base's in each overlay, but there is still one line to edit.
    const identity = [rule, location.file, location.line, location.column, message].join('\n');
    if (isSilenced) return;
    const targets = finding.target === undefined ? (targetsByFile.get(fileOf(at)) ?? []) : [finding.target];
    const known = diagnostics.get(identity) ?? describe(withoutSecretKeys(finding), level, placement, locator);
    diagnostics.set(identity, { ...known, targets: [...new Set([...known.targets, ...targets])].sort(compareText) });
  };
  findings.forEach(add);
  ignores.faults().forEach(add);
  return { diagnostics: [...diagnostics.values()].sort(byLocation), ignored };
}

function indexTargets({ targets, renderings }: Project): Map<string, string[]> {
  const byFile = new Map([...renderings].map(([piece, { target }]) => [piece, [target]]));
  for (const { name, files } of targets) {
    for (const file of files) byFile.set(file, [...(byFile.get(file) ?? []), name]);
  }
  return byFile;
}

function describe(
  { rule, reason, message, help, at, related = [] }: Finding,
  severity: Severity,
  placement: Placement,
  locator: Locator,
): Diagnostic {
  return {
    rule,
    severity,
    reason,
    message,
    help,
    ...placement,
    excerpt: locator.excerpt(placement.location),
    related: [
      ...placement.related,
      ...related.map((other) => ({ location: locator.place(other.at).location, message: other.message })),
    ],
    ...(isFieldSite(at) && { object: describeResource(at.resource.id) }),
    ...(isFieldSite(at) && at.path.length > 0 && { path: formatPath(at.path) }),
    targets: [],
  };
}

function byLocation({ location: left }: Diagnostic, { location: right }: Diagnostic): number {
  return compareText(left.file, right.file) || left.line - right.line || left.column - right.column;
}
