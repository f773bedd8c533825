import { posix } from 'node:path';
import { mayDeploy } from '../kube/deployers.ts';
import { append } from '../model/collections.ts';
import { stringifyJson } from '../model/json.ts';
import { mainFilesOf } from '../read/unit.ts';
import type { Renderer } from '../render/render.ts';
import { isError } from '../rules/index.ts';
import { directoriesOf } from '../trees/paths.ts';
import { pathMatcher } from '../trees/patterns.ts';
import { FileSearch } from '../trees/search.ts';
import { hasTestValues } from './default-units.ts';
import type { DeployedUnit, DeploymentGraph } from './follow.ts';
import type { PlanContext } from './repository.ts';
import { mentionsIn } from './roots.ts';

export interface DeploymentEvidence {
  readonly graphs: readonly DeploymentGraph[];
  readonly renderer: Renderer;
  readonly context: PlanContext;
  /** The files that the base deployed, other than as its roots. */
  readonly formerlyDeployed: ReadonlySet<string>;
  isGuessed(graph: DeploymentGraph): boolean;
}

/**
 * Tells what the files prove to reach no cluster: what lies below a deployed path and is not part of it, and what the
 * base deployed and the change does not. Whatever could not be followed may reach more, so it leaves doubt.
 */
export class Undeployed {
  private readonly evidence: DeploymentEvidence;
  /** The graphs that deploy each directory as a kustomization or as plain files. */
  private readonly covered = new Map<string, DeploymentGraph[]>();
  private readonly undeployedRoots = new Set<DeploymentGraph>();
  /** The main files of the roots that clusters start from. */
  private readonly starts = new Set<string>();
  private readonly doubts = new Set<string>();
  private hasSearched = false;

  private constructor(evidence: DeploymentEvidence) {
    this.evidence = evidence;
  }

  static async of(evidence: DeploymentEvidence): Promise<Undeployed> {
    const found = new Undeployed(evidence);
    for (const graph of evidence.graphs) await found.takeNote(graph);
    for (const graph of evidence.graphs) if (found.isUndeployedRoot(graph)) found.undeployedRoots.add(graph);
    for (const graph of evidence.graphs.filter((one) => !found.undeployedRoots.has(one) && one.edges.length > 0))
      for (const file of mainFilesOf(graph.root)) found.starts.add(file);
    return found;
  }

  /** For a file, or the main file of a chart or kustomization, that no deployed unit has. */
  hasFile(file: string): boolean {
    const isKnown = this.evidence.formerlyDeployed.has(file) || this.coverersOf(file).length > 0;
    return isKnown && !this.starts.has(file) && !this.isInDoubt(file);
  }

  /** Whether nothing deploys the graph's root. */
  hasRoot(graph: DeploymentGraph): boolean {
    return this.undeployedRoots.has(graph);
  }

  /** Such a root may be applied by hand, so what it deploys needs evidence of its own. */
  hasEdge(graph: DeploymentGraph, { unit }: DeployedUnit): boolean {
    return this.undeployedRoots.has(graph) && mainFilesOf(unit).every((file) => this.hasFile(file));
  }

  private async takeNote(graph: DeploymentGraph): Promise<void> {
    const { renderer, isGuessed, context } = this.evidence;
    const top = context.tree.nameOf(context.tree.root);
    for (const unit of new Set([graph.root, ...graph.edges.map((edge) => edge.unit)])) {
      const inputs = await renderer.inputsOf(unit);
      const output = renderer.outputOf(unit);
      if (inputs.mayDeploy && (output?.failure || output?.findings.some(isError))) {
        // A chart's paths are in its values, and may be any.
        if (unit.type === 'helm') this.doubts.add('');
        for (const file of unit.files) this.doubt(context.tree.peek(file) ?? '');
      }
      // Every repository has a top, so that is no evidence. Nor is a unit whose inputs are not all known.
      if (unit !== graph.root && unit.type !== 'helm' && unit.directory !== top && inputs.digest && !isGuessed(graph))
        append(this.covered, unit.directory, graph);
    }
    for (const { by } of graph.refusals) this.doubt(stringifyJson(by.resource.written));
  }

  private doubt(text: string): void {
    // A generator other than git's directories can put any path in the template.
    const mayBeAny = text.includes('ApplicationSet') && !text.includes('directories');
    for (const path of mentionsIn(text)) if (path !== '' || mayBeAny) this.doubts.add(path);
  }

  private isUndeployedRoot(graph: DeploymentGraph): boolean {
    const files = mainFilesOf(graph.root);
    // A root that its own graph deploys or surrounds is where a cluster starts.
    const isStart = (file: string): boolean =>
      this.coverersOf(file).includes(graph) || graph.edges.some(({ unit }) => unit.files.includes(file));
    return !hasTestValues(graph.root) && !files.some(isStart) && files.every((file) => this.hasFile(file));
  }

  private coverersOf(file: string): DeploymentGraph[] {
    const graphs = directoriesOf(file).flatMap((directory) => this.covered.get(directory) ?? []);
    return graphs.filter((graph) => !this.undeployedRoots.has(graph));
  }

  private isInDoubt(file: string): boolean {
    if (!this.hasSearched) this.doubtUnread();
    const { tree } = this.evidence.context;
    const path = posix.relative(tree.nameOf(tree.root), file);
    // An artifact may be rooted in any directory of the repository.
    return [...this.doubts].some((one) => path.startsWith(one) || (one.includes('/') && path.includes(`/${one}`)));
  }

  /** The deploying objects outside the run's paths, and in files that do not parse, were not followed either. */
  private doubtUnread(): void {
    const { tree, exclude, selected } = this.evidence.context;
    this.hasSearched = true;
    const search = new FileSearch(tree, pathMatcher(exclude));
    search.add(tree.root);
    const broken = new Set(selected.manifests.flatMap(({ file, findings }) => (findings.length > 0 ? file : [])));
    for (const file of search.files) {
      const text = (broken.has(file) || !selected.search.files.has(file)) && tree.peek(file);
      if (text && mayDeploy([text])) this.doubt(text);
    }
  }
}
