import type { TargetChange } from '../model/change.ts';
import { touchedIn } from '../model/change.ts';
import { groupBy } from '../model/collections.ts';
import { type Finding, fileOf, isFieldSite, type Site } from '../model/finding.ts';
import { isArchived } from '../model/path-hints.ts';
import type { Gap, Unchecked } from '../model/project.ts';
import { sourceOf } from '../model/rendering.ts';
import type { Resource } from '../model/resource.ts';
import { describeKind } from '../model/resource.ts';
import { quote } from '../model/wording.ts';
import { notDeployed, uncheckedChange } from '../rules/gate/changes.ts';
import type { Coverage } from './coverage.ts';

/** What the change touches and the gate could not judge. */
export interface UncheckedChange {
  readonly unchecked: readonly Unchecked[];
  readonly warnings: readonly Finding[];
  /** Why it was not, for each gap in either tree. */
  readonly causes: readonly Finding[];
}

interface UncheckedPart extends Unchecked, Partial<Pick<Gap, 'causes'>> {
  readonly warning?: Finding;
}

/** `reported` are the findings that count and say enough of their own gaps. */
export function uncheckedIn(
  coverage: Coverage,
  changes: readonly TargetChange[],
  schemaless: ReadonlySet<Resource>,
  reported: readonly Finding[],
  partlyRead: ReadonlyMap<Resource, string> = new Map(),
): UncheckedChange {
  const touched = touchedIn(changes);
  const told = new Set(reported.map(keyOf));
  const parts: UncheckedPart[] = [];
  for (const gap of coverage.head.gaps) {
    const at = coverage.undeployed.has(gap.target) ? undefined : touchedSite(coverage, gap, touched);
    if (!at && !coverage.regressions.has(gap)) continue;
    const isTold = coverage.regressions.has(gap) || gap.causes.some((cause) => told.has(keyOf(cause)));
    parts.push({ ...gap, warning: at && !isTold ? gapWarning(gap, at) : undefined });
  }
  const warned = new Set(parts.map(({ warning }) => warning && isFieldSite(warning.at) && warning.at.resource));
  const bare = [...touched].filter((resource) => schemaless.has(resource));
  for (const objects of groupBy(
    bare,
    (one) => `${describeKind(one)} ${sourceOf(one, coverage.head.renderings)}`,
  ).values()) {
    const warning = objects.every((one) => warned.has(one)) ? undefined : schemaWarning(objects);
    parts.push({
      subject: describeKind(objects[0]),
      reason: 'no schema for this kind',
      objects: objects.length,
      warning,
    });
  }
  for (const [resource, reason] of partlyRead)
    if (touched.has(resource) && !schemaless.has(resource))
      parts.push({ subject: describeKind(resource), reason, objects: 1 });
  parts.push(...withoutBase(coverage));
  return {
    unchecked: [...groupBy(parts, ({ subject, reason }) => `${subject}\n${reason}`).values()].map((same) => ({
      subject: same[0].subject,
      reason: same[0].reason,
      objects: same.reduce((sum, { objects }) => sum + objects, 0),
    })),
    warnings: [...parts.flatMap(({ warning }) => warning ?? []), ...editsWithoutEffect(coverage)],
    causes: parts.flatMap(({ causes = [] }) => causes),
  };
}

function touchedSite(coverage: Coverage, gap: Gap, touched: ReadonlySet<Resource>): Site | undefined {
  const resource = gap.resources?.find((one) => touched.has(one));
  if (resource) return (resource === gap.resources?.[0] && gap.causes[0]?.at) || { resource, path: ['kind'] };
  const file = coverage.editedIn(gap);
  return file === undefined ? undefined : { file };
}

/** One warning for each directory with an edit that reaches no cluster. */
function editsWithoutEffect(coverage: Coverage): Finding[] {
  const deployed = new Set(coverage.head.targets.flatMap(({ files, isUndeployed }) => (isUndeployed ? [] : files)));
  const edits = coverage.head.targets
    .filter(({ isUndeployed }) => isUndeployed)
    .flatMap(({ name, type, files }) =>
      files
        .filter((file) => coverage.base.edited.has(file) && !deployed.has(file) && !isArchived(file))
        .map((file) => ({ file, target: name, subject: type === 'plain' ? file : name })),
    );
  return [...groupBy(edits, ({ subject }) => subject)].map(([subject, [{ file, target }]]) => ({
    rule: notDeployed.id,
    reason: 'notFound',
    message: `this will not take effect, because nothing deploys ${quote(subject)}`,
    help: 'List it in the kustomization above it, or name it in a Flux or Argo CD object. If it is applied in another way, list it under targets.',
    at: { file },
    target,
  }));
}

function withoutBase(coverage: Coverage): UncheckedPart[] {
  const failed = new Set(coverage.head.gaps.map(({ target }) => target));
  return coverage.base.project.gaps.flatMap((gap): UncheckedPart[] => {
    const { type, target: name, subject, paths, causes } = gap;
    const filtered = type === 'filtered' ? paths[0] : undefined;
    const part = { subject, reason: 'its base gave no objects, so no update was judged', objects: 0, causes };
    const help =
      'Its objects were checked as new ones. Make sure that the cluster does not hold others with fields that cannot change.';
    const downloaded = coverage.downloadedNow(gap);
    const at = downloaded?.remotes?.[0]?.askedBy;
    if (downloaded && at) {
      const message = `the change to this was not judged as an update, since in the base ${gap.reason}`;
      return [{ ...part, warning: warningOf({ message, help, at }) }];
    }
    if (!filtered && name === undefined) return [];
    const target = coverage.head.targets.find((one) =>
      filtered
        ? one.files.includes(filtered)
        : coverage.targetPairing.predecessorsOf(one.name).some((before) => before.name === name),
    );
    if (!target || failed.has(target.name)) return [];
    const { sources } = coverage.base.project;
    const file =
      filtered ?? target.files.find((one) => sources.get(one) !== coverage.head.sources.get(one)) ?? target.files[0];
    const warning = warningOf({
      message: `the base of ${subject} ${filtered ? 'cannot be read' : 'does not render'}, so the change to it was not judged as an update`,
      help,
      at: { file: file ?? target.name },
      target: target.name,
    });
    return [{ ...part, warning }];
  });
}

function gapWarning({ subject, reason, causes: [cause], target }: Gap, at: Site): Finding {
  return warningOf({
    message: `the change touches ${subject}, which was not checked: ${reason}`,
    help: cause?.help ?? 'Check it out or decrypt it before the gate runs, or exclude it.',
    about: cause?.rule,
    at,
    target,
  });
}

function schemaWarning([first, ...others]: readonly [Resource, ...Resource[]]): Finding {
  const more = others.length > 0 ? ` and ${others.length} more in this file` : '';
  return warningOf({
    message: `the change to this object${more} was not fully checked: there is no schema for ${quote(first.id.kind)}`,
    help: 'Name the CRD under crds, or a catalogue of schemas under schema-location.',
    about: 'schema/missing-schema',
    at: { resource: first, path: ['kind'] },
  });
}

function warningOf(finding: Omit<Finding, 'rule' | 'reason'>): Finding {
  return { ...finding, rule: uncheckedChange.id, reason: 'unsupported' };
}

/** Later steps copy a finding, so it is known by what it says. */
function keyOf({ rule, message, target, at }: Finding): string {
  return [rule, message, target, fileOf(at)].join('\n');
}
