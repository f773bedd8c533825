import { posix } from 'node:path';
import { isDefinition } from '../kube/definitions.ts';
import { isDeployingObject, mayDeploy } from '../kube/deployers.ts';
import { isKustomizationName } from '../kube/kustomization.ts';
import { append } from '../model/collections.ts';
import { stringifyJson } from '../model/json.ts';
import { isArchived } from '../model/path-hints.ts';
import { isRemoteFile } from '../model/remote.ts';
import type { Resource } from '../model/resource.ts';
import { isManifestFile } from '../read/classify.ts';
import { mainFilesOf } from '../read/unit.ts';
import type { Renderer } from '../render/render.ts';
import { isError } from '../rules/index.ts';
import { directoriesOf } from '../trees/paths.ts';
import { workspaceFiles } from '../trees/search.ts';
import { hasTestValues } from './default-units.ts';
import { type DeployedUnit, type DeploymentGraph, referentsOf } from './follow.ts';
import type { PlanContext } from './repository.ts';
import { mentionsIn } from './roots.ts';

/** As a prefix, it matches every path. */
const ANY_PATH = '';
/** A path that starts with a variable or a wildcard, and one that starts with a template's action. */
const OPEN_PATH = /\b(?:path|chart)["']?[ \t]*:[ \t]*["']?(?:\.?\/)?(?:\$\{|\*|<<)/;
const TEMPLATED_PATH = /\b(?:path|chart)["']?[ \t]*:[ \t]*["']?(?:\.?\/)?\{\{/;
/** An entry of a kustomization's list, behind a `#`. */
const COMMENTED_ENTRY = /^[ \t]*#[ \t]*-[ \t]+([\w./-]+)[ \t]*(?:#.*)?\r?$/gm;

export interface DeploymentEvidence {
  readonly graphs: readonly DeploymentGraph[];
  readonly renderer: Renderer;
  readonly context: PlanContext;
  /** The files that the base deployed, other than as its roots. */
  readonly formerlyDeployed: ReadonlySet<string>;
  /** The files of the base's undeployed targets that the change leaves alone. Mere doubt does not deploy them. */
  readonly stillUndeployed: ReadonlySet<string>;
  isGuessed(graph: DeploymentGraph): boolean;
}

/**
 * Tells what the files prove to reach no cluster: what lies below a deployed path and is not part of it, what the base
 * deployed and the change does not, what a deployed kustomization has commented out, and an archive that nothing names.
 * Whatever could not be followed may reach more, so it leaves doubt.
 */
export class DeploymentStatus {
  private readonly evidence: DeploymentEvidence;
  /** The graphs that deploy each directory as a kustomization or as plain files. */
  private readonly deployedDirectories = new Map<string, DeploymentGraph[]>();
  private readonly undeployedRoots = new Set<DeploymentGraph>();
  /** The main files of the roots that clusters start from. */
  private readonly clusterRootFiles = new Set<string>();
  /** The files and directories that deployed kustomizations name only in comments. */
  private readonly commentedOut = new Set<string>();
  /** Prefixes of the paths that something unfollowed may deploy. */
  private readonly possiblyDeployed = new Set<string>();
  /** A cluster generator also finds the clusters that are registered outside the repository, and may deploy more there. */
  private mayHaveOtherClusters = false;
  private hasSearched = false;
  /** Flux or Argo CD deploys something from outside any archive. */
  private deploysOutsideArchives = false;

  private constructor(evidence: DeploymentEvidence) {
    this.evidence = evidence;
  }

  static async of(evidence: DeploymentEvidence): Promise<DeploymentStatus> {
    const found = new DeploymentStatus(evidence);
    for (const graph of evidence.graphs) await found.addGraph(graph);
    // A root that is found undeployed no longer counts as evidence against those after it.
    for (const graph of evidence.graphs) if (found.provesRootUndeployed(graph)) found.undeployedRoots.add(graph);
    for (const graph of evidence.graphs.filter((one) => !found.undeployedRoots.has(one) && one.edges.length > 0))
      for (const file of mainFilesOf(graph.root)) found.clusterRootFiles.add(file);
    return found;
  }

  /** For a file, or the main file of a chart or kustomization, that no deployed unit has. */
  isUndeployedFile(file: string): boolean {
    if (this.clusterRootFiles.has(file)) return false;
    if (this.evidence.stillUndeployed.has(file)) return true;
    if (this.deploysOutsideArchives && isArchived(this.pathOf(file))) return !this.isInDoubt(file);
    const isKnown =
      this.evidence.formerlyDeployed.has(file) ||
      (!this.mayHaveOtherClusters && (this.isCommentedOut(file) || this.graphsDeployingAbove(file).length > 0));
    return isKnown && !this.isInDoubt(file);
  }

  /** Whether nothing deploys the graph's root. */
  isUndeployedRoot(graph: DeploymentGraph): boolean {
    return this.undeployedRoots.has(graph);
  }

  /** Unless it is commented out, such a root may be applied by hand, so what it deploys needs evidence of its own. */
  isUndeployedEdge(graph: DeploymentGraph, { unit, by }: DeployedUnit): boolean {
    if (!this.undeployedRoots.has(graph)) return false;
    const isSwitchedOff = mainFilesOf(graph.root).every((file) => this.isCommentedOut(file));
    if (!isRemoteFile(unit.directory))
      return mainFilesOf(unit).every((file) => (isSwitchedOff ? !this.isInDoubt(file) : this.isUndeployedFile(file)));
    // A download has no evidence of its own, and goes with what asks for it.
    const parent = by.holder === graph.root ? undefined : graph.edges.find((edge) => edge.unit === by.holder);
    return !parent || this.isUndeployedEdge(graph, parent);
  }

  private async addGraph(graph: DeploymentGraph): Promise<void> {
    const { renderer, isGuessed, context } = this.evidence;
    const top = context.tree.nameOf(context.tree.root);
    this.deploysOutsideArchives ||= graph.edges.some(
      ({ by }) => !isRemoteFile(by.file) && !isArchived(this.pathOf(by.file)),
    );
    for (const unit of new Set([graph.root, ...graph.edges.map((edge) => edge.unit)])) {
      const inputs = await renderer.inputsOf(unit);
      const output = renderer.outputOf(unit);
      this.mayHaveOtherClusters ||= !context.argoClusters?.length && !!output?.resources.some(generatesForClusters);
      if (inputs.mayDeploy && (output?.failure || output?.findings.some(isError))) {
        // A chart's paths are in its values, and may be any. A downloaded one knows only those that it is given.
        if (unit.type === 'helm' && !isRemoteFile(unit.directory)) this.possiblyDeployed.add(ANY_PATH);
        else if (unit.type === 'helm') this.addMentions(stringifyJson(unit.set ?? {}));
        for (const file of [...unit.files, ...(unit.type === 'helm' ? unit.values : [])])
          this.addMentions(context.tree.peek(file) ?? '');
      }
      // A deployed path of `.` does not prove that anything is unused. Nor does a unit with unknown inputs.
      if (unit === graph.root || unit.type === 'helm' || unit.directory === top || !inputs.digest || isGuessed(graph))
        continue;
      append(this.deployedDirectories, unit.directory, graph);
      for (const file of unit.files.filter(isKustomizationName)) this.addCommentedEntries(file);
    }
    for (const { resource } of graph.refusals.flatMap(({ by }) => [by, ...referentsOf(by)]))
      this.addMentions(stringifyJson(resource.written));
  }

  private addCommentedEntries(kustomization: string): void {
    for (const [, entry = ''] of this.evidence.context.tree.peek(kustomization)?.matchAll(COMMENTED_ENTRY) ?? [])
      this.commentedOut.add(posix.join(posix.dirname(kustomization), entry, '.'));
  }

  private isCommentedOut(file: string): boolean {
    return this.commentedOut.has(file) || (isKustomizationName(file) && this.commentedOut.has(posix.dirname(file)));
  }

  private addMentions(text: string): void {
    // Only git's directory generator writes out the paths that it puts in a template.
    if (OPEN_PATH.test(text) || (TEMPLATED_PATH.test(text) && !text.includes('directories')))
      this.possiblyDeployed.add(ANY_PATH);
    for (const path of mentionsIn(text)) if (path !== '') this.possiblyDeployed.add(path);
  }

  private provesRootUndeployed(graph: DeploymentGraph): boolean {
    const files = mainFilesOf(graph.root);
    // A root that its own graph deploys or surrounds is where a cluster starts.
    const isStart = (file: string): boolean =>
      this.graphsDeployingAbove(file).includes(graph) || graph.edges.some(({ unit }) => unit.files.includes(file));
    return !hasTestValues(graph.root) && !files.some(isStart) && files.every((file) => this.isUndeployedFile(file));
  }

  private graphsDeployingAbove(file: string): DeploymentGraph[] {
    const graphs = directoriesOf(file).flatMap((directory) => this.deployedDirectories.get(directory) ?? []);
    return graphs.filter((graph) => !this.undeployedRoots.has(graph));
  }

  private isInDoubt(file: string): boolean {
    if (!this.hasSearched) this.addUnfollowedFiles();
    const path = this.pathOf(file);
    const prefixes = [...this.possiblyDeployed];
    // An archive repeats the paths of what is deployed, so only its own name counts.
    if (isArchived(path)) return prefixes.some((one) => isArchived(`${one}/`) && path.startsWith(one));
    // An artifact may be rooted in any directory of the repository.
    return prefixes.some((one) => path.startsWith(one) || (one.includes('/') && path.includes(`/${one}`)));
  }

  private pathOf(file: string): string {
    const { tree } = this.evidence.context;
    return posix.relative(tree.nameOf(tree.root), file);
  }

  /** Deploying objects outside the run's paths, in files that do not parse or inside other objects were not followed. */
  private addUnfollowedFiles(): void {
    const { tree, exclude, selected, discoverer } = this.evidence.context;
    this.hasSearched = true;
    const broken = new Set(selected.manifests.flatMap(({ file, findings }) => (findings.length > 0 ? file : [])));
    for (const file of workspaceFiles(tree, exclude)) {
      const text = tree.peek(file) ?? '';
      if (!mayHoldDeployer(text)) continue;
      if (broken.has(file) || !selected.search.files.has(file)) this.addMentions(text);
      const read = discoverer.classify(file);
      const others = isManifestFile(read)
        ? read.resources.filter((one) => !isDeployingObject(one) && !isDefinition(one))
        : [];
      for (const json of others.map(({ written }) => stringifyJson(written)))
        if (mayHoldDeployer(json)) this.addMentions(json);
    }
  }
}

/** The Flux Operator makes a Kustomization from a FluxInstance's `sync`. */
function mayHoldDeployer(text: string): boolean {
  return mayDeploy([text]) || text.includes('FluxInstance');
}

function generatesForClusters({ id, written }: Resource): boolean {
  return id.kind === 'ApplicationSet' && stringifyJson(written).includes('"clusters":');
}
