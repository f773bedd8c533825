import type { ArgoCluster } from '../kube/deployers.ts';
import { groupBy } from '../model/collections.ts';
import type { DeployerName } from '../model/deployer.ts';
import type { Finding } from '../model/finding.ts';
import { stringifyJson } from '../model/json.ts';
import type { Gap, Skipped } from '../model/project.ts';
import { type Resource, STDIN } from '../model/resource.ts';
import type { Servers } from '../model/server.ts';
import { UsageError } from '../model/usage-error.ts';
import { count, listOf, quote } from '../model/wording.ts';
import { Discoverer, type Discovery, type DiscoverySettings } from '../read/discovery.ts';
import { findToolProjects, type ToolProject } from '../read/other-tools.ts';
import { mainFilesOf, type Unit } from '../read/unit.ts';
import { unusedPatch } from '../read/unused-patches.ts';
import { Renderer, type RenderSettings, sideBySide } from '../render/render.ts';
import { pathMatcher } from '../trees/patterns.ts';
import type { FileTree } from '../trees/tree.ts';
import { provideCapabilities, provideReleases } from './capabilities.ts';
import { defaultUnits, isUnusedDefaults, withDependents } from './default-units.ts';
import { type DeploymentGraph, Follower, gapOf, referentsOf } from './follow.ts';
import { gapOfToolProject, gapsOutsideTargets, oncePerFile } from './gaps.ts';
import { holdsSomething, inListedClusters, listedUnits, type TargetDefinition } from './listed-targets.ts';
import type { PlanContext } from './repository.ts';
import { DeployedPaths, followRoots, mentionsIn, plainRoots } from './roots.ts';
import { nameTargets, type PlannedTarget } from './targets.ts';
import { DeploymentStatus } from './undeployed.ts';

const MOST_PASSES = 4;

/** The options that decide what the targets are, and how they are rendered. */
export interface TargetSelection extends Servers, Pick<RenderSettings, 'remoteBases' | 'offline' | 'variables'> {
  /** Files, directories and globs; `-` is standard input. */
  readonly paths: readonly string[];
  readonly exclude: readonly string[];
  /** Where there are any, they replace automatic grouping, and `paths` selects among them. */
  readonly targets: readonly TargetDefinition[];
  readonly allowEmpty: boolean;
  readonly argoClusters?: readonly ArgoCluster[];
  readonly deployer?: DeployerName;
  readonly ownArtifacts?: PlanContext['ownArtifacts'];
}

/** What the base and the change share within one run. */
export type SharedRenders = Omit<RenderSettings, 'tree' | keyof TargetSelection> &
  Omit<DiscoverySettings, keyof TargetSelection>;

/** All the targets of one tree, and who deploys them. */
export interface Plan {
  /** Each after the one that deploys it. */
  readonly targets: readonly PlannedTarget[];
  /** What lies outside any target, and what Flux and Argo CD deploy that could not be followed. */
  readonly gaps: readonly Gap[];
  readonly skipped: readonly Skipped[];
  readonly findings: readonly Finding[];
  /** The files that Flux and Argo CD deploy, other than the roots that they start from. */
  readonly deployedFiles: ReadonlySet<string>;
  /** The Flux and Argo CD objects that were read. */
  readonly followed: ReadonlySet<Resource>;
  /** The Flux objects to which a parent that was not rendered may add fields. */
  readonly patchable: ReadonlySet<Resource>;
  /** Whether a Flux Kustomization names a directory, even one that is outside the run's paths. */
  isFluxPath(directory: string): boolean;
  readonly renderer: Renderer;
  readonly tree: FileTree;
}

/** Finds a tree's targets. With the plan of the `base`, it also tells what is no longer deployed. */
export async function makePlan(
  selection: TargetSelection,
  tree: FileTree,
  session: SharedRenders,
  base?: Plan,
): Promise<Plan> {
  const { host, fetcher, programs } = session;
  if (selection.paths.includes('-')) tree.mountStdin(await host.readStdin());
  const discoverer = new Discoverer(tree, { ...selection, ...session });
  const renderer = new Renderer({ ...selection, ...session, tree });
  const found = findUnits(selection, discoverer, tree);
  const { exclude, argoClusters, ownArtifacts, offline } = selection;
  const context = {
    tree,
    host,
    discoverer,
    fetcher,
    programs,
    exclude,
    argoClusters,
    ownArtifacts,
    offline,
    deployer: selection.deployer,
    selected: found.selected,
  };
  let plan = await planTargets(found, context, renderer, base);
  // Capabilities follow from the clusters, and a chart may deploy more once it has them.
  for (let pass = 1; pass < MOST_PASSES; pass++) {
    const hasOtherRelease = await provideReleases(plan.targets, renderer, selection);
    if (!(await provideCapabilities(plan, context, base)) && !hasOtherRelease) break;
    plan = await planTargets(found, context, renderer, base);
  }
  return plan;
}

async function planTargets(
  { selected, listed, units, discoveries, toolProjects }: ReturnType<typeof findUnits>,
  context: PlanContext,
  renderer: Renderer,
  base: Plan | undefined,
): Promise<Plan> {
  const { tree, discoverer } = context;

  // Follow Flux and Argo CD from the roots.
  const plainFiles = selected.manifests.filter(({ file }) => !listed || file === STDIN);
  const inputs = await sideBySide(units, (unit) => renderer.inputsOf(unit));
  const deploying = units.filter((_, index) => inputs[index]?.mayDeploy);
  const candidates = [...plainRoots(plainFiles), ...deploying.filter((unit) => !isUnusedDefaults(unit))];
  const follower = new Follower(context, renderer, listed?.units ?? []);
  const graphs = inListedClusters(await followRoots(candidates, follower, renderer, tree), listed?.units ?? []);
  // Nothing says with which values an unlisted chart is installed.
  const isGuessed = ({ root }: DeploymentGraph): boolean => !listed && root.type === 'helm';
  // A chart's first environment stops its defaults from being followed, which does not prove that they deploy nothing.
  const wasFollowed = ({ name }: Unit): boolean =>
    base?.targets.some(({ unit }) => unit.name === name && !isUnusedDefaults(unit)) ?? false;
  const formerlyDeployed =
    base && !deploying.filter(isUnusedDefaults).some(wasFollowed) ? base.deployedFiles : new Set<string>();
  const stillUndeployed = new Set(
    base?.targets.flatMap(({ unit: { files }, isUndeployed }) =>
      isUndeployed && files.every((file) => base.tree.peek(file) === tree.peek(file)) ? files : [],
    ),
  );
  const undeployed = listed
    ? undefined
    : await DeploymentStatus.of({ graphs, renderer, context, formerlyDeployed, stillUndeployed, isGuessed });

  // What they deploy takes the place of the default units. The rest stand by themselves.
  const deployedPaths = new DeployedPaths(graphs);
  const unbuilt = units.filter((_, index) => inputs[index]?.digest === undefined);
  const withGuesses = guessesAboutUnfollowed(graphs, toolProjects);
  const standalone = listed
    ? units
    : [...units, ...basesOfUnbuilt(base?.targets ?? [], units, unbuilt, discoverer)]
        .filter((unit) => !deployedPaths.has(unit))
        .map(withGuesses);
  const remaining = plainFiles.filter(({ file }) => !deployedPaths.hasFile(file));
  const targets = nameTargets({ standalone, remaining, graphs, selected, deployer: context.deployer }, undeployed);

  const used = new Set([...targets.flatMap(({ unit }) => unit.files), ...(listed?.used ?? [])]);
  return {
    targets,
    gaps: [
      ...unfollowed(graphs, targets, isGuessed),
      ...gapsOutsideTargets(discoveries, used, listed !== undefined),
      ...toolProjects.map(gapOfToolProject),
    ],
    skipped: oncePerFile(discoveries.flatMap(({ skipped }) => skipped)),
    findings: [...new Set(discoveries.flatMap(({ unusedPatches }) => unusedPatches))]
      .filter((file) => !deployedPaths.hasFile(file))
      .map(unusedPatch),
    deployedFiles: deployedFilesOf(graphs, undeployed),
    followed: follower.followed,
    isFluxPath: (directory) => follower.parents.names(directory),
    patchable: new Set(graphs.flatMap(({ deployers }) => deployers.flatMap((by) => (by.isGuessed ? by.resource : [])))),
    renderer,
    tree,
  };
}

/** The units that the config file lists, or else the charts and kustomizations below the paths. */
function findUnits(
  selection: TargetSelection,
  discoverer: Discoverer,
  tree: FileTree,
): {
  selected: Discovery;
  listed?: ReturnType<typeof listedUnits>;
  units: Unit[];
  discoveries: Discovery[];
  toolProjects: ToolProject[];
} {
  const { paths, targets, exclude, allowEmpty } = selection;
  const isExcluded = pathMatcher(exclude);
  const selected = withDependents(discoverer.discover(paths), discoverer, tree, isExcluded);
  const listed = targets.length > 0 ? listedUnits(targets, selected, { ...selection, discoverer, tree }) : undefined;
  const units = listed?.units ?? defaultUnits(selected, tree, isExcluded);
  const discoveries = [selected, ...(listed?.discoveries ?? [])];
  const toolProjects = findToolProjects(paths, exclude, selected.search, tree);
  if (!allowEmpty && units.length === 0 && !discoveries.some(holdsSomething))
    throw nothingFound(selection, selected, toolProjects);
  return { selected, listed, units, discoveries, toolProjects };
}

/** A chart whose deployer could not be followed, as for want of a Secret's values, is not installed with its defaults. */
function guessesAboutUnfollowed(
  graphs: readonly DeploymentGraph[],
  toolProjects: readonly ToolProject[],
): (unit: Unit) => Unit {
  const named = new Set(
    graphs
      .flatMap(({ refusals }) => refusals)
      .filter(({ refusal }) => refusal.gap.type === 'unreadable')
      .flatMap(({ by }) =>
        [by, ...referentsOf(by)]
          .flatMap(({ resource }) => mentionsIn(stringifyJson(resource.written)))
          .flatMap((path) => (path && by.repository.find(by.repository.root, path)) || []),
      ),
  );
  for (const directory of toolProjects.flatMap(({ charts }) => charts)) named.add(directory);
  const isRoot = (unit: Unit): boolean => graphs.some(({ root }) => root === unit);
  return (unit) =>
    unit.type === 'helm' && unit.values.length === 0 && named.has(unit.directory) && !isRoot(unit)
      ? { ...unit, hasGuessedValues: true }
      : unit;
}

function deployedFilesOf(graphs: readonly DeploymentGraph[], undeployed: DeploymentStatus | undefined): Set<string> {
  const roots = new Set(
    graphs.flatMap((graph) => (undeployed?.isUndeployedRoot(graph) ? [] : mainFilesOf(graph.root))),
  );
  const edges = graphs.flatMap((graph) => graph.edges.filter((edge) => !undeployed?.isUndeployedEdge(graph, edge)));
  return new Set(edges.flatMap(({ unit }) => unit.files).filter((file) => !roots.has(file)));
}

/**
 * The kustomizations that were targets by themselves, and that now only overlays include which cannot be built.
 * They stay targets, or a new overlay would take them from the check.
 */
function basesOfUnbuilt(
  earlier: readonly PlannedTarget[],
  units: readonly Unit[],
  unbuilt: readonly Unit[],
  discoverer: Discoverer,
): Unit[] {
  const overlays = new Set(unbuilt.flatMap(({ files }) => files));
  const built = new Set(units.flatMap((unit) => (unbuilt.includes(unit) ? mainFilesOf(unit) : unit.files)));
  return earlier.flatMap(({ unit, deployments }) =>
    unit.type === 'kustomize' && !deployments && overlays.has(unit.file) && !built.has(unit.file)
      ? (discoverer.kustomizationIn(unit.directory) ?? [])
      : [],
  );
}

/** A gap for each object of a target that could not be followed. It comes once, though two clusters may share it. */
function unfollowed(
  graphs: readonly DeploymentGraph[],
  targets: readonly PlannedTarget[],
  isGuessed: (graph: DeploymentGraph) => boolean,
): Gap[] {
  const holders = new Set(targets.flatMap(({ unit }) => [unit, ...(unit.type === 'plain' ? unit.files : [])]));
  const gaps = graphs.flatMap((graph) =>
    graph.refusals
      .filter(({ by }) => holders.has(by.holder.type === 'plain' ? by.file : by.holder))
      .map(({ refusal, by }) => gapOf(refusal, by, isGuessed(graph))),
  );
  return [...groupBy(gaps, ({ resources }) => resources?.[0]).values()].flatMap((same) =>
    [...groupBy(same, ({ reason }) => reason).values()].map(([first]) => first),
  );
}

function nothingFound(
  { paths }: TargetSelection,
  { skipped, search }: Discovery,
  [project]: readonly ToolProject[],
): UsageError {
  const places = paths.slice(0, 3).map((path) => (path === '-' ? 'standard input' : quote(path)));
  if (paths.length > places.length) places.push(count(paths.length - places.length, 'other path'));
  const [first] = skipped;
  const { excluded, ignored } = search.counts;
  const causes = [
    project && `${project.tool} is not rendered, as in ${quote(project.files[0])}`,
    first && `${count(skipped.length, 'file')} skipped, such as ${quote(first.file)}: ${first.reason}`,
    excluded > 0 && `${count(excluded, 'path')} excluded`,
    ignored > 0 && `${count(ignored, 'path')} left out by .gitignore`,
    search.refusedLinks[0] && `${quote(search.refusedLinks[0].file)} is a link that leads outside the workspace`,
  ].filter(Boolean);
  const why = causes.length > 0 ? ` (${causes.join('; ')})` : '';
  return new UsageError(
    `found no Kubernetes manifest in ${listOf(places, 'or')}${why}; set allow-empty if that is expected`,
  );
}
