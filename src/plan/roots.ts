import { posix } from 'node:path';
import { isDeployingObject } from '../kube/deployers.ts';
import { append, groupBy } from '../model/collections.ts';
import type { ManifestFile } from '../read/classify.ts';
import { mainFilesOf, type PlainUnit, plainUnit, type Unit } from '../read/unit.ts';
import type { Renderer } from '../render/render.ts';
import type { FileTree } from '../trees/tree.ts';
import { hasTestValues } from './default-units.ts';
import type { DeploymentGraph, Follower } from './follow.ts';
import { directoryAndParents } from './plain-units.ts';

/** The value of a `path` or `chart` key in YAML or JSON, up to a placeholder, an action or a wildcard. */
const MENTION = /\b(?:path|chart)["']?[ \t]*:[ \t]*["']?([^\s"',{}$*<[\\]*)/g;

/** The directories that a text may deploy, as far as they are written out. They start at the top of the repository. */
export function mentionsIn(text: string): string[] {
  return Array.from(text.matchAll(MENTION), ([, path = '']) => posix.join('/', path).slice(1));
}

/** The files and directories that deployed units take from the default ones. */
export class DeployedPaths {
  private readonly files = new Set<string>();
  private readonly directories = new Set<string>();

  constructor(graphs: readonly DeploymentGraph[]) {
    for (const { unit } of graphs.flatMap(({ edges }) => edges)) {
      for (const file of unit.files) this.files.add(file);
      this.directories.add(unit.directory);
    }
  }

  hasFile(file: string): boolean {
    return this.files.has(file);
  }

  /** A chart's test values stay targets beside its deployments. */
  has(unit: Unit): boolean {
    if (unit.type === 'plain') return unit.files.every((file) => this.files.has(file));
    return !hasTestValues(unit) && (this.files.has(unit.file) || this.directories.has(unit.directory));
  }
}

/** The plain files that hold Flux or Argo CD objects, as one unit for each directory. */
export function plainRoots(manifests: readonly ManifestFile[]): PlainUnit[] {
  const deploying = manifests.filter(({ resources }) => resources.some(isDeployingObject));
  return [...groupBy(deploying, ({ file }) => posix.dirname(file))].map(([name, all]) => plainUnit(name, '', all));
}

/**
 * The graphs of the candidates that no other deploys. Those that no other's text mentions go first, so that a unit is
 * seldom rendered with its defaults before its deployer is found.
 */
export async function followRoots(
  candidates: readonly Unit[],
  follower: Follower,
  renderer: Renderer,
  tree: FileTree,
): Promise<DeploymentGraph[]> {
  const mentioned = new Map(candidates.map((unit) => [unit, new Set(mentionedBy(unit, follower, tree))]));
  const tried = new Set<Unit>();
  let graphs: DeploymentGraph[] = [];
  for (;;) {
    const deployedPaths = new DeployedPaths(graphs);
    const open = candidates.filter((unit) => !tried.has(unit) && !deployedPaths.has(unit));
    if (open.length === 0) return graphs;
    const mentioners = new Map<string, Unit[]>();
    for (const unit of open) for (const directory of mentioned.get(unit) ?? []) append(mentioners, directory, unit);
    const isMentioned = (unit: Unit): boolean =>
      directoryAndParents(unit.directory).some((path) => mentioners.get(path)?.some((other) => other !== unit));
    const unmentioned = open.filter((unit) => !isMentioned(unit));
    // Roots can mention each other in a circle, as through the Flux Operator's values. Plain files cost no render.
    const plain = open.filter(({ type }) => type === 'plain');
    const next = [unmentioned, plain].find((units) => units.length > 0) ?? open;
    await renderer.render(next);
    for (const unit of next) {
      tried.add(unit);
      graphs.push(await follower.follow(withoutClaimed(unit, deployedPaths)));
    }
    graphs = withoutDeployedRoots(graphs);
  }
}

function mentionedBy(unit: Unit, follower: Follower, tree: FileTree): string[] {
  return unit.files.flatMap((file) => {
    const paths = mentionsIn(tree.peek(file) ?? '').filter((path) => path !== '');
    return paths.map((path) => posix.join(follower.repositoryOf(file).root, path, '.'));
  });
}

function withoutClaimed(unit: Unit, deployedPaths: DeployedPaths): Unit {
  if (unit.type !== 'plain' || !unit.files.some((file) => deployedPaths.hasFile(file))) return unit;
  return plainUnit(
    unit.name,
    unit.reason,
    unit.manifests.filter(({ file }) => !deployedPaths.hasFile(file)),
  );
}

/** Drops each graph whose root another deploys. Of two that deploy each other, the later stays. */
function withoutDeployedRoots(graphs: readonly DeploymentGraph[]): DeploymentGraph[] {
  const deployers = new Map<string, DeploymentGraph[]>();
  for (const graph of graphs)
    for (const { unit } of graph.edges) for (const file of unit.files) append(deployers, file, graph);
  const kept = new Set(graphs);
  for (const graph of graphs) {
    const isDeployed = (file: string): boolean | undefined =>
      deployers.get(file)?.some((other) => other !== graph && kept.has(other));
    if (!hasTestValues(graph.root) && mainFilesOf(graph.root).every(isDeployed)) kept.delete(graph);
  }
  return [...kept];
}
