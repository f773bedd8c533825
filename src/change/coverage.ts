import { generationOf } from '../kube/deployers.ts';
import type { Base } from '../model/change.ts';
import { groupBy } from '../model/collections.ts';
import { type Finding, fileOf, INTERNAL_ERROR, isFieldSite } from '../model/finding.ts';
import { stringifyJson } from '../model/json.ts';
import type { Trust } from '../model/outcome.ts';
import type { Gap, Project } from '../model/project.ts';
import { sourceOf } from '../model/rendering.ts';
import type { Resource } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { noLongerChecked, notFetched } from '../rules/gate/changes.ts';
import { isError } from '../rules/index.ts';
import { severityOf } from '../verdict/levels.ts';
import { storageKey } from './identity.ts';
import { type Installation, TargetPairing } from './installations.ts';

const FAILED_DOWNLOAD: ReadonlySet<string> = new Set(['render/missing-version', notFetched.id]);
const IF_MEANT = `If this is meant, add "# manifest-gate: ignore ${noLongerChecked.id} -- REASON" on this line.`;

/** Compares what could be checked in the base with what can be in the change. */
export class Coverage {
  /** The change's project, with an error for all that only the base could check. */
  readonly project: Project;
  readonly targetPairing: TargetPairing;
  readonly base: Base;
  /** The change's project as it was read. */
  readonly head: Project;
  /** The base's targets that rendered. */
  private readonly checked: ReadonlySet<Target>;
  readonly undeployed: ReadonlySet<string | undefined>;
  /** The base's targets whose objects may live on in a gap. */
  private readonly lostTargets = new Set<string>();
  /** The base's installations that no deployment of the change continues, by their deploying object. */
  private readonly orphans: ReadonlyMap<string | undefined, readonly Installation[]>;
  private readonly lostFiles: Set<string>;
  /** The gaps that hide what the base could check. */
  readonly regressions: Set<Gap> = new Set();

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
    const { deployment, target } = installation;
    if (deployment || this.lostTargets.size === 0) return false;
    const isLost = (one: Installation): boolean => !!one.deployment && this.lostTargets.has(one.target.name);
    const previous = this.targetPairing.previous.get(installation);
    if (previous) return isLost(previous);
    // A chart that was deployed several times had other names.
    const isSameChart = ({ deployment: from }: Installation): boolean =>
      from?.directory === target.name || !!target.environmentFile?.startsWith(`${from?.directory}/`);
    return target.type === 'helm' && this.targetPairing.base.some((one) => isLost(one) && isSameChart(one));
  }

  /** The chart of a stand-in lacks the values that it is deployed with, so what it prints proves nothing. */
  lowerOnStandIns(findings: readonly Finding[]): readonly Finding[] {
    const charts = this.targetPairing.head.filter((one) => one.target.type === 'helm' && this.standsIn(one));
    if (charts.length === 0) return findings;
    const printed = new Set(charts.flatMap(({ target }) => target.resources));
    return findings.map((finding) => {
      if (!isFieldSite(finding.at) || !printed.has(finding.at.resource) || finding.rule === INTERNAL_ERROR)
        return finding;
      const help = `${finding.help} What deploys this chart could not be read, so it was rendered without those values.`;
      return { ...finding, help, severity: severityOf(finding) === 'error' ? 'warning' : 'notice' };
    });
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

  /** A file that the change edits among those of a gap. */
  editedIn({ paths }: Gap): string | undefined {
    const edited = [...this.base.edited].filter((file) => isWithin(file, paths) && !/\.md$/i.test(file));
    return edited.find((file) => this.head.sources.has(file)) ?? edited[0];
  }

  /** The change's target for a deploying object whose source the base could not download. */
  downloadedNow({ causes, resources: [deployer] = [] }: Gap): Target | undefined {
    if (!deployer || !causes.some(({ rule }) => FAILED_DOWNLOAD.has(rule))) return undefined;
    const by = storageKey(deployer.id);
    return this.targetPairing.head.find((one) => {
      const { deployment } = one;
      const asker = deployment && (generationOf(deployment.by)?.set ?? deployment.by);
      return asker && storageKey(asker.id) === by && this.targetPairing.previous.get(one)?.deployment === undefined;
    })?.target;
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

function isWithin(file: string, paths: readonly string[]): boolean {
  return paths.some((path) => path === '.' || file === path || file.startsWith(`${path}/`));
}
