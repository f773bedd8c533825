import type { Base, TargetChange } from '../../model/change.ts';
import { type Finding, fileOf, isFieldSite, type Site } from '../../model/finding.ts';
import { groupBy } from '../../model/maps.ts';
import type { Trust } from '../../model/outcome.ts';
import type { Gap, Project, Unchecked } from '../../model/project.ts';
import { sourceOf } from '../../model/rendering.ts';
import type { Resource, Target } from '../../model/resource.ts';
import { quote } from '../../model/wording.ts';
import { noLongerChecked, uncheckedChange } from '../../rules/gate/changes.ts';
import { isError } from '../../rules/index.ts';
import { storageKey } from './identity.ts';

const IF_MEANT = `If this is meant, add "# manifest-gate: ignore ${noLongerChecked.id} -- REASON" on this line.`;

/** What the change touches and the gate could not judge. */
export interface UncheckedChange {
  readonly unchecked: readonly Unchecked[];
  readonly warnings: readonly Finding[];
}

/** Compares what could be checked in the base with what can be in the change. */
export class Coverage {
  /** The change's project, with an error for all that only the base could check. */
  readonly project: Project;
  private readonly base: Base;
  private readonly head: Project;
  /** The base's targets that rendered, by name. */
  private readonly checked: ReadonlyMap<string, Target>;
  /** The base's targets whose objects may live on in a gap. */
  private readonly lostTargets = new Set<string>();
  private readonly lostFiles: Set<string>;
  private readonly regressions = new Set<Gap>();

  constructor(base: Base, head: Project, trust: Trust) {
    this.base = base;
    this.head = head;
    const failed = new Set(base.project.gaps.map(({ target }) => target));
    this.checked = new Map(base.project.targets.flatMap((one) => (failed.has(one.name) ? [] : [[one.name, one]])));
    const failures = head.findings.filter((finding) => isError(finding) && !isFieldSite(finding.at));
    this.lostFiles = new Set([...base.hidden, ...failures.map(({ at }) => fileOf(at))]);
    for (const { target } of failures) if (target !== undefined) this.lostTargets.add(target);
    for (const gap of head.gaps) if (this.losesObjects(gap) && this.blocks(gap, trust)) this.regressions.add(gap);

    const causes = new Set([...this.regressions].flatMap((gap) => (gap.causes.some(isError) ? [] : gap.causes)));
    const findings = head.findings.map((finding) => (causes.has(finding) ? asRegression(finding) : finding));
    this.project = { ...head, findings: [...findings, ...skippedNow(head, base.hidden)] };
  }

  /** Whether an object of the base is missing only because the change could not be read. */
  isLost(target: string, file: string): boolean {
    return this.lostTargets.has(target) || this.lostFiles.has(file);
  }

  /** Whether the base has a target or a file and could not read it, so that its objects are not known to be new. */
  lacksBase(target: string, file?: string): boolean {
    return this.base.project.gaps.some(
      (gap) => gap.target === target || (gap.type === 'filtered' && gap.paths[0] === file),
    );
  }

  /** `blocking` are the errors that count. They say enough of their own gaps. */
  uncheckedIn(
    changes: readonly TargetChange[],
    schemaless: ReadonlySet<Resource>,
    blocking: readonly Finding[],
  ): UncheckedChange {
    const touched = new Set(
      changes.flatMap(({ added, changed }) => [...added, ...changed.map(({ next }) => next.resource)]),
    );
    const told = new Set(blocking.map(keyOf));
    const parts: (Unchecked & { readonly warning?: Finding })[] = [];
    for (const gap of this.head.gaps) {
      const at = this.touchedSite(gap, touched);
      if (!at && !this.regressions.has(gap)) continue;
      const isTold = this.regressions.has(gap) || gap.causes.some((cause) => told.has(keyOf(cause)));
      parts.push({ ...gap, warning: at && !isTold ? gapWarning(gap, at) : undefined });
    }
    const warned = new Set(parts.map(({ warning }) => warning && isFieldSite(warning.at) && warning.at.resource));
    const bare = [...touched].filter((resource) => schemaless.has(resource));
    for (const objects of groupBy(bare, (one) => `${kindOf(one)} ${sourceOf(one, this.head.renderings)}`).values()) {
      const warning = objects.every((one) => warned.has(one)) ? undefined : schemaWarning(objects);
      parts.push({ subject: kindOf(objects[0]), reason: 'no schema for this kind', objects: objects.length, warning });
    }
    parts.push(...this.withoutBase());
    return {
      unchecked: [...groupBy(parts, ({ subject, reason }) => `${subject}\n${reason}`).values()].map((same) => ({
        subject: same[0].subject,
        reason: same[0].reason,
        objects: same.reduce((sum, { objects }) => sum + objects, 0),
      })),
      warnings: parts.flatMap(({ warning }) => warning ?? []),
    };
  }

  /** Takes note of the base's objects that a gap may hide, and tells whether there are any. */
  private losesObjects(gap: Gap): boolean {
    if (gap.type === 'unused') return false;
    const [deployer] = gap.resources ?? [];
    const targets = deployer ? this.noLongerFollowed(deployer) : this.noLongerRendered(gap);
    for (const { name } of targets) this.lostTargets.add(name);
    const files = deployer ? [] : this.noLongerRead(gap);
    for (const file of files) this.lostFiles.add(file);
    return targets.length + files.length > 0;
  }

  /** A shorter list of targets is a fact about the cluster, unless it takes an edited file from the check. */
  private blocks(gap: Gap, trust: Trust): boolean {
    return gap.type === 'unreadable' || (gap.type === 'unlisted' && trust !== 'head' && !!this.editedIn(gap));
  }

  private noLongerFollowed(deployer: Resource): Target[] {
    const { project: before } = this.base;
    const deployedIn = (project: Project, isWanted: (one: Resource) => boolean): string[] =>
      [...project.deployedBy].flatMap(([name, all]) => (all.some(isWanted) ? name : []));
    // Clusters use the same names, so the file must be the same too, unless it has moved.
    const file = sourceOf(deployer, this.head.renderings);
    const isSame = (one: Resource): boolean => {
      const other = sourceOf(one, before.renderings);
      return storageKey(one.id) === storageKey(deployer.id) && (other === file || !this.head.sources.has(other));
    };
    const [had, has] = [deployedIn(before, isSame), deployedIn(this.head, (one) => one === deployer)];
    if (had.length <= has.length) return [];
    return had.flatMap((name) => (has.includes(name) ? [] : (this.checked.get(name) ?? [])));
  }

  private noLongerRendered({ target }: Gap): Target[] {
    const own = this.head.targets.find(({ name }) => name === target);
    if (!own) return [];
    // A chart that nothing deploys any more falls back on its defaults, which need not be enough.
    const isRetired = ({ name }: Target): boolean =>
      this.base.project.deployedBy.has(name) && !this.head.deployedBy.has(own.name);
    const namesake = this.checked.get(own.name);
    if (namesake) return isRetired(namesake) ? [] : [namesake];
    if (this.lacksBase(own.name)) return [];
    const names = new Set(this.head.targets.map(({ name }) => name));
    const texts = new Set(own.files.map((file) => this.head.sources.get(file)));
    const isKept = (file: string): boolean =>
      own.files.includes(file) || texts.has(this.base.project.sources.get(file));
    return [...this.checked.values()].filter(
      (gone) => !names.has(gone.name) && !isRetired(gone) && 2 * gone.files.filter(isKept).length > gone.files.length,
    );
  }

  /** The plain manifests of the base that are now read only as part of a gap. */
  private noLongerRead({ paths, target }: Gap): string[] {
    const failed = new Set(this.head.gaps.map((gap) => gap.target));
    const isRead = (file: string): boolean =>
      target !== undefined && this.head.targets.some(({ name, files }) => !failed.has(name) && files.includes(file));
    const { renderings } = this.base.project;
    const files = [...this.checked.values()]
      .filter(({ type }) => type === 'plain' || target === undefined)
      .flatMap(({ resources }) => resources.map((resource) => sourceOf(resource, renderings)));
    return [...new Set(files)].filter((file) => isWithin(file, paths) && !isRead(file));
  }

  private editedIn({ paths }: Gap): string | undefined {
    const edited = [...this.base.edited].filter((file) => isWithin(file, paths));
    return edited.find((file) => this.head.sources.has(file)) ?? edited[0];
  }

  private touchedSite(gap: Gap, touched: ReadonlySet<Resource>): Site | undefined {
    const resource = gap.resources?.find((one) => touched.has(one));
    if (resource) return (resource === gap.resources?.[0] && gap.causes[0]?.at) || { resource, path: ['kind'] };
    const file = this.editedIn(gap);
    return file === undefined ? undefined : { file };
  }

  private withoutBase(): (Unchecked & { readonly warning: Finding })[] {
    const failed = new Set(this.head.gaps.map(({ target }) => target));
    return this.base.project.gaps.flatMap(({ type, target: name, subject, paths }) => {
      const filtered = type === 'filtered' ? paths[0] : undefined;
      const target = this.head.targets.find((one) => (filtered ? one.files.includes(filtered) : one.name === name));
      if (!target || failed.has(target.name)) return [];
      const { sources } = this.base.project;
      const file =
        filtered ?? target.files.find((one) => sources.get(one) !== this.head.sources.get(one)) ?? target.files[0];
      const warning = warningOf({
        message: `the base of ${subject} ${filtered ? 'cannot be read' : 'does not render'}, so the change to it was not judged as an update`,
        help: 'Its objects were checked as new ones. Make sure that the cluster does not hold others with fields that cannot change.',
        at: { file: file ?? target.name },
        target: target.name,
      });
      return [{ subject, reason: 'its base gave no objects, so no update was judged', objects: 0, warning }];
    });
  }
}

function asRegression(cause: Finding): Finding {
  const message = `the base could be checked and this change cannot: ${cause.message}`;
  return { ...cause, rule: noLongerChecked.id, severity: undefined, message, help: `${cause.help} ${IF_MEANT}` };
}

/** An error for each file that gave the base objects, and that is now passed over by itself or with its directory. */
function skippedNow({ skipped }: Project, hidden: ReadonlySet<string>): Finding[] {
  return [...hidden].flatMap((file) => {
    const reason = skipped.find((one) => isWithin(file, [one.file]))?.reason;
    if (reason === undefined) return [];
    return {
      rule: noLongerChecked.id,
      reason: 'unsupported',
      message: `this file held manifests in the base, and is now skipped: ${reason}`,
      help: 'Restore its apiVersion, kind and metadata. If it is no longer meant for a cluster, rename it, or exclude it first.',
      at: { file },
    };
  });
}

function gapWarning({ subject, reason, causes: [cause], target }: Gap, at: Site): Finding {
  return warningOf({
    message: `the change touches ${subject}, which was not checked: ${reason}`,
    help: cause?.help ?? 'Check it out before the gate runs, or exclude it.',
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

function kindOf({ id }: Resource): string {
  return `${id.kind} (${id.apiVersion})`;
}

/** Later steps copy a finding, so it is known by what it says. */
function keyOf({ rule, message, target, at }: Finding): string {
  return [rule, message, target, fileOf(at)].join('\n');
}

function isWithin(file: string, paths: readonly string[]): boolean {
  return paths.some((path) => path === '.' || file === path || file.startsWith(`${path}/`));
}
