import { INTERNAL_ERROR } from '../admit/report.ts';
import { Locator } from '../locate/locator.ts';
import { remembered } from '../model/collections.ts';
import { type Finding, fileOf, isFieldSite, type Severity, type Site } from '../model/finding.ts';
import type { Diagnostic, Placement } from '../model/outcome.ts';
import { formatPath, type Path, prefixesOf } from '../model/path.ts';
import { isReported, type Project } from '../model/project.ts';
import { describeResource, type Resource, targetNamesByFile } from '../model/resource.ts';
import { isSecretKey } from '../model/secrecy.ts';
import { quote } from '../model/wording.ts';
import { notDeployed } from '../rules/gate/changes.ts';
import { riskyRemoval } from '../rules/update/removal.ts';
import { DiagnosticList } from './faults.ts';
import { type IsTrusted, ignoresIn } from './ignores.ts';
import { type Levels, strictestLevel } from './levels.ts';

/** These are no faults of an undeployed target, though they may name one. */
const NEVER_LOWERED: ReadonlySet<string> = new Set([notDeployed.id, riskyRemoval.id, INTERNAL_ERROR]);

interface Diagnosis {
  readonly diagnostics: readonly Diagnostic[];
  readonly older: readonly Diagnostic[];
  /** How many findings an ignore comment silenced. */
  readonly ignored: number;
}

/** What a base tells of findings and ignore comments. */
export interface BaseVerdicts {
  readonly isTrusted: IsTrusted;
  readonly older: ReadonlySet<Finding>;
  olderIgnoreFaults(faults: readonly Finding[]): ReadonlySet<Finding>;
}

/** Gives each finding its line and its severity, and drops those that the user silenced. */
export function diagnose(
  findings: readonly Finding[],
  project: Project,
  levels: readonly Levels[],
  history?: BaseVerdicts,
): Diagnosis {
  const locator = new Locator(project);
  const ignores = ignoresIn(project, locator, history?.isTrusted);
  const targetsByFile = indexTargets(project);
  const undeployed = new Set(project.targets.flatMap(({ name, isUndeployed }) => (isUndeployed ? name : [])));
  const faults = new DiagnosticList();
  // Only a slip that fails the run may hide a finding that would. An object's own findings come before its targets'.
  const [slips, olderSlips] = [new MisspeltKeys(), new MisspeltKeys()];
  let ignored = 0;

  const add = (finding: Finding, isOlder: boolean): void => {
    const { rule, at, message } = finding;
    const placement = locator.place(at, finding);
    const { location } = placement;
    const kind = isFieldSite(at) ? at.resource.id.kind : undefined;
    const targets = finding.target === undefined ? (targetsByFile.get(fileOf(at)) ?? []) : [finding.target];
    const chosen = strictestLevel(levels, finding, location.file, kind);
    const isIdle = !NEVER_LOWERED.has(rule) && targets.length > 0 && targets.every((name) => undeployed.has(name));
    const level = isIdle && chosen !== 'off' ? 'notice' : chosen;
    // Asked even of a rule that is off, so that turning one off does not make its ignore comments unused.
    const isSilenced =
      [placement, ...placement.related].filter((line) => ignores.silences(rule, line.location)).length > 0;
    if (level === 'off') return;
    if (!isReported(project.part, targets)) return;
    if (isSilenced && rule !== INTERNAL_ERROR) {
      ignored++;
      return;
    }
    if (slips.explain(finding) || (isOlder && olderSlips.explain(finding))) return;
    if (level === 'error') (isOlder ? olderSlips : slips).add(finding);
    faults.add({
      identities: [message, locator.baseMessage(at, message)].map((text) =>
        [rule, level, location.file, location.line, location.column, text].join('\n'),
      ),
      targets,
      isOlder,
      fix: finding.remedy && locator.fix(finding, placement),
      describe: () => ({
        ...describe(withoutSecretKeys(isIdle ? asUndeployed(finding) : finding), level, placement, locator),
        ...(isIdle && chosen === 'error' && { isUndeployedError: true }),
      }),
    });
  };
  for (const finding of findings) add(finding, history?.older.has(finding) ?? false);
  const ofComments = ignores.faults();
  const olderOfComments = history?.olderIgnoreFaults(ofComments);
  for (const finding of ofComments) {
    const [file, isOlder] = [fileOf(finding.at), olderOfComments?.has(finding) ?? false];
    // Only the targets that were left out could tell what is wrong with such a comment.
    if (!project.leftOutFiles.has(file) || (targetsByFile.has(file) && !isOlder)) add(finding, isOlder);
  }
  return { ...faults.listed(), ignored };
}

/** The comments that are malformed, or silence none of these findings. */
export function ignoreFaults(findings: readonly Finding[], project: Project): Finding[] {
  const locator = new Locator(project);
  const ignores = ignoresIn(project, locator);
  for (const finding of findings) {
    const placement = locator.place(finding.at, finding);
    for (const { location } of [placement, ...placement.related]) ignores.silences(finding.rule, location);
  }
  return ignores.faults();
}

function asUndeployed(finding: Finding): Finding {
  return { ...finding, help: `${finding.help} Nothing deploys this, so it does not block.` };
}

function indexTargets({ targets, renderings }: Project): Map<string, string[]> {
  const byFile = targetNamesByFile(targets);
  for (const [piece, { target }] of renderings) byFile.set(piece, [target, ...(byFile.get(piece) ?? [])]);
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
    excerpt: placement.excerpt ?? locator.excerpt(placement.location),
    related: [
      ...placement.related,
      ...related.map((other) => ({ location: locator.place(other.at).location, message: other.message })),
    ],
    ...(isFieldSite(at) && { object: describeResource(at.resource.id) }),
    ...(isFieldSite(at) && at.path.length > 0 && { path: formatPath(at.path) }),
    targets: [],
  };
}

const CONTAINER_LISTS = new Set<unknown>(['containers', 'initContainers', 'ephemeralContainers']);

/** Misspelt and misplaced keys. The rules of a target see their objects without them, and may miss what they hold. */
class MisspeltKeys {
  /** By object: the fields that were meant, and those of a Pod that could stand in for them. */
  private readonly places = new Map<Resource, { readonly meant: Set<string>; readonly inherited: Set<string> }>();

  add({ at, intended }: Finding): void {
    if (!intended || !isFieldSite(at)) return;
    const places = remembered(this.places, at.resource, () => ({ meant: new Set(), inherited: new Set() }));
    places.meant.add(formatPath(intended));
    const ofPod = inheritedFrom(intended);
    if (ofPod) places.inherited.add(formatPath(ofPod));
  }

  /** Whether a finding of one target is about a field that only a slip leaves out. */
  explain({ target, reason, at, related = [] }: Finding): boolean {
    if (target === undefined) return false;
    return [at, ...related.map((other) => other.at)].filter(isFieldSite).some(({ resource, path }) => {
      const places = this.places.get(resource);
      if (!places) return false;
      return prefixesOf(path)
        .map(formatPath)
        .some((place) => places.meant.has(place) || (reason === 'required' && places.inherited.has(place)));
    });
  }
}

/** A security setting that a container lacks may be asked of its Pod, from which it would inherit. */
function inheritedFrom(path: Path): Path | undefined {
  const depth = path.indexOf('securityContext');
  return CONTAINER_LISTS.has(path[depth - 2]) ? path.toSpliced(depth - 2, 2) : undefined;
}

const HIDDEN = '(hidden)';

/** A finding's texts and path without the keys that may hold a Secret's value. Locate it first: the path changes. */
function withoutSecretKeys(finding: Finding): Finding {
  const { at, related = [] } = finding;
  const keys = [at, ...related.map((other) => other.at)].flatMap(secretKeysOf);
  if (keys.length === 0) return finding;
  const hide = (text: string): string => keys.reduce((rest, key) => rest.replaceAll(quote(key), HIDDEN), text);
  return {
    ...finding,
    message: hide(finding.message),
    help: hide(finding.help),
    at: isFieldSite(at) ? { ...at, path: at.path.map((step) => (keys.includes(String(step)) ? HIDDEN : step)) } : at,
    related: related.map((other) => ({ ...other, message: hide(other.message) })),
  };
}

function secretKeysOf(site: Site): string[] {
  if (!isFieldSite(site)) return [];
  return site.path.filter((_, index) => isSecretKey(site.resource, site.path.slice(0, index + 1))).map(String);
}
