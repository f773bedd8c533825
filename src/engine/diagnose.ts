import { Locator } from '../locate/locator.ts';
import { type Finding, isFieldSite, type Severity } from '../model/finding.ts';
import type { Diagnostic, Location } from '../model/outcome.ts';
import { formatPath } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import { describeResource } from '../model/resource.ts';
import { compareText } from '../model/wording.ts';
import { ruleInfo } from '../rules/index.ts';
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
  const locator = new Locator(project.sources);
  const ignores = new Ignores(project.sources);
  const targetsByFile = indexTargets(project);
  const diagnostics = new Map<string, Diagnostic>();
  let ignored = 0;

  const add = (finding: Finding): void => {
    const { rule, at, message } = finding;
    const location = locator.locate(at);
    const kind = isFieldSite(at) ? at.resource.id.kind : undefined;
    const level = chosenLevel(levels, rule, location.file, kind) ?? ruleInfo(rule).severity;
    // Asked even of a rule that is off, so that turning one off does not make its ignore comments unused.
    const isSilenced = ignores.silences(rule, location);
    if (level === 'off') return;
    if (isSilenced) ignored++;
    // An anchor's fault shows at each alias, and there is still one line to edit.
    const identity = [rule, location.file, location.line, location.column, message].join('\n');
    if (isSilenced || diagnostics.has(identity)) return;
    diagnostics.set(
      identity,
      describe(withoutSecretKeys(finding), level, location, locator, targetsByFile.get(location.file) ?? []),
    );
  };
  findings.forEach(add);
  ignores.faults().forEach(add);
  return { diagnostics: [...diagnostics.values()].sort(byLocation), ignored };
}

function indexTargets({ targets }: Project): Map<string, string[]> {
  const byFile = new Map<string, string[]>();
  for (const { name, files } of targets) {
    for (const file of files) byFile.set(file, [...(byFile.get(file) ?? []), name]);
  }
  return byFile;
}

function describe(
  { rule, reason, message, help, at, related = [] }: Finding,
  severity: Severity,
  location: Location,
  locator: Locator,
  targets: readonly string[],
): Diagnostic {
  return {
    rule,
    severity,
    reason,
    message,
    help,
    location,
    excerpt: locator.excerpt(location),
    related: related.map((other) => ({ location: locator.locate(other.at), message: other.message })),
    ...(isFieldSite(at) && { object: describeResource(at.resource.id) }),
    ...(isFieldSite(at) && at.path.length > 0 && { path: formatPath(at.path) }),
    targets,
  };
}

function byLocation({ location: left }: Diagnostic, { location: right }: Diagnostic): number {
  return compareText(left.file, right.file) || left.line - right.line || left.column - right.column;
}
