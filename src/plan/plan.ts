import { groupBy } from '../model/collections.ts';
import type { Finding } from '../model/finding.ts';
import type { Gap, Skipped } from '../model/project.ts';
import { type Resource, STDIN } from '../model/resource.ts';
import { UsageError } from '../model/usage-error.ts';
import { count, listOf, quote } from '../model/wording.ts';
import { Discoverer, type Discovery, type DiscoverySettings } from '../read/discovery.ts';
import { mainFilesOf, type Unit } from '../read/unit.ts';
import { unusedPatch } from '../read/unused-patches.ts';
import { Renderer, type RenderSettings, sideBySide } from '../render/render.ts';
import { pathMatcher } from '../trees/patterns.ts';
import type { FileTree } from '../trees/tree.ts';
import { defaultUnits, withDependents } from './default-units.ts';
import { type DeploymentTree, Follower, gapOf } from './follow.ts';
import { gapsOutsideTargets, oncePerFile } from './gaps.ts';
import { holdsSomething, listedUnits, type TargetDefinition } from './listed-targets.ts';
import { Claims, followRoots, plainRoots } from './roots.ts';
import { nameTargets, type PlannedTarget } from './targets.ts';
import { Undeployed } from './undeployed.ts';

/** The options that decide what the targets are, and how they are rendered. */
export interface TargetSelection extends Pick<RenderSettings, 'minor' | 'remoteBases' | 'offline' | 'variables'> {
  /** Files, directories and globs; `-` is standard input. */
  readonly paths: readonly string[];
  readonly exclude: readonly string[];
  /** Where there are any, they replace automatic grouping, and `paths` selects among them. */
  readonly targets: readonly TargetDefinition[];
  readonly allowEmpty: boolean;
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
  const { exclude } = selection;
  const { host } = session;
  if (selection.paths.includes('-')) tree.mountStdin(await host.readStdin());
  const discoverer = new Discoverer(tree, { ...selection, ...session });
  const renderer = new Renderer({ ...selection, ...session, tree });
  const isExcluded = pathMatcher(exclude);
  const selected = withDependents(discoverer.discover(selection.paths), discoverer, tree, isExcluded);
  const listed =
    selection.targets.length > 0
      ? listedUnits(selection.targets, selected, { ...selection, discoverer, tree })
      : undefined;
  const units = listed?.units ?? defaultUnits(selected, isExcluded);
  const discoveries = [selected, ...(listed?.discoveries ?? [])];
  if (!selection.allowEmpty && units.length === 0 && !discoveries.some(holdsSomething))
    throw nothingFound(selection, selected);
  const loose = selected.manifests.filter(({ file }) => !listed || file === STDIN);

  const around = { tree, host, discoverer, exclude, selected };
  const follower = new Follower(around, renderer, listed?.units ?? []);
  const inputs = await sideBySide(units, (unit) => renderer.inputsOf(unit));
  const candidates = [...plainRoots(loose), ...units.filter((_, index) => inputs[index]?.mayDeploy)];
  const trees = await followRoots(candidates, follower, renderer, tree);
  const claims = new Claims(trees);
  const isGuessed = ({ root }: DeploymentTree): boolean => !listed && root.type === 'helm';
  const top = tree.nameOf(tree.root);
  const formerlyDeployed = base?.deployedFiles ?? new Set<string>();
  const undeployed = await Undeployed.of({
    trees: listed ? [] : trees,
    renderer,
    around,
    top,
    formerlyDeployed,
    isGuessed,
  });

  const edges = trees.flatMap((deployment) =>
    deployment.edges.map((edge) => ({
      ...edge,
      root: deployment.name,
      isUndeployed: undeployed.hasEdge(deployment, edge),
    })),
  );
  const unbuilt = units.filter((_, index) => inputs[index]?.digest === undefined);
  const bases = base && !listed ? basesOfUnbuilt(base.targets, units, unbuilt, discoverer) : [];
  const standalone = listed ? units : [...units, ...bases].filter((unit) => !claims.has(unit));
  const remaining = loose.filter(({ file }) => !claims.hasFile(file));
  const targets = nameTargets({ standalone, remaining, edges, trees, selected }, listed ? undefined : undeployed);

  const holders = new Set(targets.flatMap(({ unit }) => [unit, ...(unit.type === 'plain' ? unit.files : [])]));
  const refused = trees.flatMap((deployment) =>
    deployment.refusals
      .filter(({ by }) => holders.has(by.holder.type === 'plain' ? by.file : by.holder))
      .map(({ refusal, by }) => gapOf(refusal, by, isGuessed(deployment))),
  );
  const used = new Set([...targets.flatMap(({ unit }) => unit.files), ...(listed?.used ?? [])]);
  const roots = new Set(
    trees.flatMap((deployment) => (undeployed.hasRoot(deployment) ? [] : mainFilesOf(deployment.root))),
  );
  const deployed = edges.flatMap(({ unit, isUndeployed }) => (isUndeployed ? [] : unit.files));
  return {
    targets,
    gaps: [...onceEach(refused), ...gapsOutsideTargets(discoveries, used, listed !== undefined)],
    skipped: oncePerFile(discoveries.flatMap(({ skipped }) => skipped)),
    findings: [...new Set(discoveries.flatMap(({ unusedPatches }) => unusedPatches))]
      .filter((file) => !claims.hasFile(file))
      .map(unusedPatch),
    deployedFiles: new Set(deployed.filter((file) => !roots.has(file))),
    followed: follower.followed,
    renderer,
    tree,
  };
}

/** The kustomizations that were targets by themselves, and that now only overlays include which cannot be built. */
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

/** A unit that two clusters share is followed in each. */
function onceEach(gaps: readonly Gap[]): Gap[] {
  return [...groupBy(gaps, ({ resources }) => resources?.[0]).values()].flatMap((same) =>
    [...groupBy(same, ({ reason }) => reason).values()].map(([first]) => first),
  );
}

function nothingFound({ paths }: TargetSelection, { skipped, search }: Discovery): UsageError {
  const places = paths.slice(0, 3).map((path) => (path === '-' ? 'standard input' : quote(path)));
  if (paths.length > places.length) places.push(count(paths.length - places.length, 'other path'));
  const [first] = skipped;
  const { excluded, ignored } = search.counts;
  const causes = [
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
