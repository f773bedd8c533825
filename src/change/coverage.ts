import { generationOf } from '../kube/deployers.ts';
import type { Base, TargetChange } from '../model/change.ts';
import { groupBy } from '../model/collections.ts';
import { type Finding, fileOf, isFieldSite, type Site } from '../model/finding.ts';
import { stringifyJson } from '../model/json.ts';
import type { Trust } from '../model/outcome.ts';
import { isArchived } from '../model/path-hints.ts';
import type { Gap, Project, Unchecked } from '../model/project.ts';
import { sourceOf } from '../model/rendering.ts';
import type { Resource } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { quote } from '../model/wording.ts';
import { noLongerChecked, notDeployed, notFetched, uncheckedChange } from '../rules/gate/changes.ts';
import { isError } from '../rules/index.ts';
import { storageKey } from './identity.ts';
import { type Installation, TargetPairing } from './installations.ts';

const FAILED_DOWNLOAD: ReadonlySet<string> = new Set(['render/missing-version', notFetched.id]);
const IF_MEANT = `If this is meant, add "# manifest-gate: ignore ${noLongerChecked.id} -- REASON" on this line.`;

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

/** Compares what could be checked in the base with what can be in the change. */
export class Coverage {
  /** The change's project, with an error for all that only the base could check. */
  readonly project: Project;
  readonly targetPairing: TargetPairing;
  private readonly base: Base;
  private readonly head: Project;
  /** The base's targets that rendered. */
  private readonly checked: ReadonlySet<Target>;
  private readonly undeployed: ReadonlySet<string | undefined>;
  /** The base's targets whose objects may live on in a gap. */
  private readonly lostTargets = new Set<string>();
  /** The base's installations that no deployment of the change continues, by their deploying object. */
  private readonly orphans: ReadonlyMap<string | undefined, readonly Installation[]>;
  private readonly lostFiles: Set<string>;
  private readonly regressions = new Set<Gap>();

  constructor(base: Base, head: Project, trust: Trust) {
    this.base = base;
    this.head = head;
    this.targetPairing = new TargetPairing(base.project.targets, head.targets);
    const continued = new Set([...this.targetPairing.previous].flatMap(([to, from]) => (to.deployment ? from : [])));
    const orphans = this.targetPairing.base.filter((one) => one.deployment && !continued.has(one));
    this.orphans = groupBy(orphans, ({ deployment }) => deployment && storageKey(deployment.by.id));
    const failed = new Set(base.project.gaps.map(({ target }) => target));
    this.checked = new Set(base.project.targets.filter(({ name, isUndeployed }) => !failed.has(name) && !isUndeployed));
    this.undeployed = new Set(head.targets.flatMap(({ name, isUndeployed }) => (isUndeployed ? name : [])));
    const failures = head.findings.filter(
      (one) => isError(one) && !isFieldSite(one.at) && !this.undeployed.has(one.target),
    );
    this.lostFiles = new Set([...base.hidden, ...failures.map(({ at }) => fileOf(at))]);
    for (const { name } of failures.flatMap(({ target }) => this.targetPairing.predecessorsOf(target)))
      this.lostTargets.add(name);
    // A generator that the base could not follow either does not explain what another one stops giving.
    const standing = new Set(
      base.project.gaps.flatMap(({ subject, reason, resources }) => (resources ? subject + reason : [])),
    );
    for (const gap of head.gaps.filter(
      ({ subject, reason, resources }) =>
        resources?.[0]?.id.kind !== 'ApplicationSet' || !standing.has(subject + reason),
    )) {
      const hidesObjects = this.markLost(gap);
      if (hidesObjects && this.blocks(gap, trust)) this.regressions.add(gap);
    }
    for (const { target } of this.handedOver(orphans)) this.lostTargets.add(target.name);
    this.loseDescendants();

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
      (gap) =>
        this.targetPairing.predecessorsOf(target).some(({ name }) => name === gap.target) ||
        this.downloadedNow(gap)?.name === target ||
        (gap.type === 'filtered' && gap.paths[0] === file),
    );
  }

  /** Whether a default target only stands in for a deployed one that could not be followed, and so tells of no change. */
  standsIn(installation: Installation): boolean {
    const previous = this.targetPairing.previous.get(installation);
    return !installation.deployment && previous?.deployment !== undefined && this.lostTargets.has(previous.target.name);
  }

  /** `reported` are the findings that count and say enough of their own gaps. */
  uncheckedIn(
    changes: readonly TargetChange[],
    schemaless: ReadonlySet<Resource>,
    reported: readonly Finding[],
    partlyRead: ReadonlyMap<Resource, string> = new Map(),
  ): UncheckedChange {
    const touched = new Set(
      changes.flatMap(({ added, changed }) => [...added, ...changed.map(({ next }) => next.resource)]),
    );
    const told = new Set(reported.map(keyOf));
    const parts: UncheckedPart[] = [];
    for (const gap of this.head.gaps) {
      const at = this.undeployed.has(gap.target) ? undefined : this.touchedSite(gap, touched);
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
    for (const [resource, reason] of partlyRead)
      if (touched.has(resource) && !schemaless.has(resource))
        parts.push({ subject: kindOf(resource), reason, objects: 1 });
    parts.push(...this.withoutBase());
    return {
      unchecked: [...groupBy(parts, ({ subject, reason }) => `${subject}\n${reason}`).values()].map((same) => ({
        subject: same[0].subject,
        reason: same[0].reason,
        objects: same.reduce((sum, { objects }) => sum + objects, 0),
      })),
      warnings: [...parts.flatMap(({ warning }) => warning ?? []), ...this.editsWithoutEffect()],
      causes: parts.flatMap(({ causes = [] }) => causes),
    };
  }

  /** Takes note of the base's objects that a gap may hide, and tells whether there are any. */
  private markLost(gap: Gap): boolean {
    if (gap.type === 'unused' || this.undeployed.has(gap.target)) return false;
    const deployer = gap.resources?.find(generationOf) ?? gap.resources?.[0];
    const targets = deployer ? this.noLongerFollowed(deployer) : this.noLongerRendered(gap);
    for (const { name } of targets) this.lostTargets.add(name);
    const files = deployer ? [] : this.noLongerRead(gap);
    for (const file of files) this.lostFiles.add(file);
    return targets.length + files.length > 0;
  }

  /** A change may shorten the list of targets, but not so as to take a file that it edits from the check. */
  private blocks(gap: Gap, trust: Trust): boolean {
    return (
      gap.type === 'unreadable' ||
      this.hidesOwnFiles(gap) ||
      this.losesSource(gap) ||
      (gap.type === 'unlisted' && trust !== 'head' && !!this.editedIn(gap))
    );
  }

  /** A target's first download, if it fails, takes the user's own files from the check with it. */
  private hidesOwnFiles({ target, causes }: Gap): boolean {
    const isLocal = this.targetPairing.predecessorsOf(target).every(({ remotes }) => remotes === undefined);
    return target !== undefined && isLocal && causes.some(({ outage }) => outage === 'lasting');
  }

  /** A source may be made outside the repository, but one that the base's files held has been removed or misnamed. */
  private losesSource({ causes, resources: [deployer] = [] }: Gap): boolean {
    const isUnknown = causes.some(({ rule, reason }) => rule === 'render/not-followed' && reason === 'notFound');
    return isUnknown && !!deployer && this.noLongerFollowed(deployer).some(({ remotes }) => remotes !== undefined);
  }

  /** The base's targets that this object deployed, and that it no longer leads to. */
  private noLongerFollowed(deployer: Resource): Target[] {
    // Clusters use the same names, so the file must be the same too, unless it has moved.
    const file = sourceOf(deployer, this.head.renderings);
    const key = storageKey(deployer.id);
    const isGeneratedByIt = ({ deployment }: Installation): boolean => {
      const set = deployment && generationOf(deployment.by)?.set;
      return set !== undefined && storageKey(set.id) === key;
    };
    const generated =
      deployer.id.kind === 'ApplicationSet' ? [...this.orphans.values()].flat().filter(isGeneratedByIt) : [];
    return [...(this.orphans.get(key) ?? []), ...generated]
      .filter(({ deployment }) => deployment?.file === file || !this.head.sources.has(deployment?.file ?? ''))
      .flatMap(({ target }) => (this.checked.has(target) ? target : []));
  }

  /** The charts that lose their deployer while a new one, such as an ApplicationSet, could not be followed. */
  private handedOver(orphans: readonly Installation[]): Installation[] {
    const textsOf = ({ gaps }: Project): string[] =>
      gaps.flatMap(({ resources }) => resources?.slice(0, 1).map(({ written }) => stringifyJson(written)) ?? []);
    const known = new Set(textsOf(this.base.project));
    if (textsOf(this.head).every((text) => known.has(text))) return [];
    const inDoubt = new Set(
      this.head.targets.flatMap(({ name, type, deployments, isUndeployed }) =>
        type === 'helm' && !deployments && !isUndeployed ? name : [],
      ),
    );
    return orphans.filter(({ deployment }) => inDoubt.has(deployment?.directory ?? ''));
  }

  /** What a lost target or file deployed is not known to be gone either. */
  private loseDescendants(): void {
    const orphans = [...this.orphans.values()].flat();
    for (let size = -1; size < this.lostTargets.size; ) {
      size = this.lostTargets.size;
      for (const { target, deployment } of orphans)
        if (deployment && this.isLost(deployment.parent ?? '', deployment.file)) this.lostTargets.add(target.name);
    }
  }

  private noLongerRendered({ target }: Gap): Target[] {
    const own = this.head.targets.find(({ name }) => name === target);
    if (!own) return [];
    // A chart whose deployer is gone falls back on its defaults, which need not be enough.
    const isComparable = (one: Target): boolean => this.checked.has(one) && (!one.deployments || !!own.deployments);
    const predecessors = this.targetPairing.predecessorsOf(own.name);
    if (predecessors.length > 0) return predecessors.filter(isComparable);
    const continued = new Set([...this.targetPairing.previous.values()].map((one) => one.target));
    const texts = new Set(own.files.map((file) => this.head.sources.get(file)));
    const isKept = (file: string): boolean =>
      own.files.includes(file) || texts.has(this.base.project.sources.get(file));
    // A target that keeps most of a vanished one's files is taken for that one, renamed.
    return [...this.checked].filter(
      (gone) => !continued.has(gone) && isComparable(gone) && 2 * gone.files.filter(isKept).length > gone.files.length,
    );
  }

  /** The plain manifests of the base that are now read only as part of a gap. */
  private noLongerRead({ type: gapType, paths, target }: Gap): string[] {
    const failed = new Set(this.head.gaps.map((gap) => gap.target));
    const isRead = (file: string): boolean =>
      target !== undefined && this.head.targets.some(({ name, files }) => !failed.has(name) && files.includes(file));
    const { renderings } = this.base.project;
    const files = [...this.checked]
      .filter(({ type }) => type === 'plain' || target === undefined)
      // What loses its deployer is removed, though no listed target has its files.
      .filter(({ deployments }) => !deployments || gapType !== 'unlisted')
      .flatMap(({ resources }) => resources.map((resource) => sourceOf(resource, renderings)));
    const renamed = target === undefined ? this.renamedInto(paths) : [];
    return [...new Set(files)].filter((file) => (isWithin(file, paths) || renamed.includes(file)) && !isRead(file));
  }

  /** The files that are gone, and whose objects a new file among these paths names by kind and name. */
  private renamedInto(paths: readonly string[]): string[] {
    const { sources } = this.base.project;
    const texts = paths.flatMap((path) => (sources.has(path) ? [] : (this.head.sources.get(path) ?? [])));
    if (texts.length === 0) return [];
    const lines = new Set(texts.flatMap((text) => text.split('\n').map((line) => line.trim().replace(/["']/g, ''))));
    return [...this.checked]
      .flatMap(({ type, resources }) => (type === 'plain' ? resources : []))
      .filter(({ id }) => lines.has(`kind: ${id.kind}`) && lines.has(`name: ${id.name}`))
      .flatMap(({ origin }) => (this.head.sources.has(origin.file) ? [] : origin.file));
  }

  private editedIn({ paths }: Gap): string | undefined {
    const edited = [...this.base.edited].filter((file) => isWithin(file, paths) && !/\.md$/i.test(file));
    return edited.find((file) => this.head.sources.has(file)) ?? edited[0];
  }

  private touchedSite(gap: Gap, touched: ReadonlySet<Resource>): Site | undefined {
    const resource = gap.resources?.find((one) => touched.has(one));
    if (resource) return (resource === gap.resources?.[0] && gap.causes[0]?.at) || { resource, path: ['kind'] };
    const file = this.editedIn(gap);
    return file === undefined ? undefined : { file };
  }

  /** One warning for each directory with an edit that reaches no cluster. */
  private editsWithoutEffect(): Finding[] {
    const deployed = new Set(this.head.targets.flatMap(({ files, isUndeployed }) => (isUndeployed ? [] : files)));
    const edits = this.head.targets
      .filter(({ isUndeployed }) => isUndeployed)
      .flatMap(({ name, type, files }) =>
        files
          .filter((file) => this.base.edited.has(file) && !deployed.has(file) && !isArchived(file))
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

  /** The change's target for a deploying object whose source the base could not download. */
  private downloadedNow({ causes, resources: [deployer] = [] }: Gap): Target | undefined {
    if (!deployer || !causes.some(({ rule }) => FAILED_DOWNLOAD.has(rule))) return undefined;
    const by = storageKey(deployer.id);
    return this.targetPairing.head.find((one) => {
      const { deployment } = one;
      const asker = deployment && (generationOf(deployment.by)?.set ?? deployment.by);
      return asker && storageKey(asker.id) === by && this.targetPairing.previous.get(one)?.deployment === undefined;
    })?.target;
  }

  private withoutBase(): UncheckedPart[] {
    const failed = new Set(this.head.gaps.map(({ target }) => target));
    return this.base.project.gaps.flatMap((gap): UncheckedPart[] => {
      const { type, target: name, subject, paths, causes } = gap;
      const filtered = type === 'filtered' ? paths[0] : undefined;
      const part = { subject, reason: 'its base gave no objects, so no update was judged', objects: 0, causes };
      const help =
        'Its objects were checked as new ones. Make sure that the cluster does not hold others with fields that cannot change.';
      const downloaded = this.downloadedNow(gap);
      const at = downloaded?.remotes?.[0]?.askedBy;
      if (downloaded && at) {
        const message = `the change to this was not judged as an update, since in the base ${gap.reason}`;
        return [{ ...part, warning: warningOf({ message, help, at }) }];
      }
      if (!filtered && name === undefined) return [];
      const target = this.head.targets.find((one) =>
        filtered
          ? one.files.includes(filtered)
          : this.targetPairing.predecessorsOf(one.name).some((before) => before.name === name),
      );
      if (!target || failed.has(target.name)) return [];
      const { sources } = this.base.project;
      const file =
        filtered ?? target.files.find((one) => sources.get(one) !== this.head.sources.get(one)) ?? target.files[0];
      const warning = warningOf({
        message: `the base of ${subject} ${filtered ? 'cannot be read' : 'does not render'}, so the change to it was not judged as an update`,
        help,
        at: { file: file ?? target.name },
        target: target.name,
      });
      return [{ ...part, warning }];
    });
  }
}

function asRegression(cause: Finding): Finding {
  const message = `the base could be checked and this change cannot: ${cause.message}`;
  return { ...cause, rule: noLongerChecked.id, severity: undefined, message, help: `${cause.help} ${IF_MEANT}` };
}

/** An error for each file that gave the base objects, and that is now passed over by itself or with its directory. */
function skippedNow({ skipped, gaps }: Project, hidden: ReadonlySet<string>): Finding[] {
  const encrypted = new Set(gaps.flatMap(({ type, paths }) => (type === 'filtered' ? paths : [])));
  return [...hidden].flatMap((file) => {
    const reason = skipped.find((one) => isWithin(file, [one.file]))?.reason;
    if (reason === undefined || encrypted.has(file)) return [];
    return {
      rule: noLongerChecked.id,
      reason: 'unsupported',
      message: `this file held manifests in the base, and is now skipped: ${reason}`,
      help: `Undo what makes the gate skip it. ${IF_MEANT}`,
      at: { file },
    };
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
