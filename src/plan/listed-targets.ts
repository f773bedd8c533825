import { posix } from 'node:path';
import { UsageError } from '../model/usage-error.ts';
import { listOf, quote } from '../model/wording.ts';
import type { Discoverer, Discovery } from '../read/discovery.ts';
import { type HelmUnit, type KustomizeUnit, type ProgramUnit, plainUnit, type Unit } from '../read/unit.ts';
import { directoriesOf, isWithinBounds } from '../trees/paths.ts';
import { pathMatcher } from '../trees/patterns.ts';
import type { FileTree } from '../trees/tree.ts';
import { unitsFor } from './default-units.ts';
import type { DeploymentGraph } from './follow.ts';

interface PathsDefinition {
  readonly name: string;
  readonly paths: readonly string[];
  readonly exclude?: readonly string[];
}

interface ChartDefinition extends Pick<HelmUnit, 'name' | 'values' | 'set' | 'release' | 'namespace' | 'apiVersions'> {
  readonly chart: string;
}

interface KustomizationDefinition extends Pick<KustomizeUnit, 'name' | 'namespace'> {
  readonly kustomization: string;
}

/** A target that the config file lists outright. Its paths are relative to the working directory. */
export type TargetDefinition = (PathsDefinition | ChartDefinition | KustomizationDefinition) &
  Pick<Unit, 'deployer' | 'clusters'>;

/** What an entry stands for: plain manifests, what must be rendered, or both. */
interface Listed {
  readonly name: string;
  readonly found?: Discovery;
  readonly units: readonly ProgramUnit[];
}

export interface SearchContext {
  readonly discoverer: Discoverer;
  readonly tree: FileTree;
  readonly exclude: readonly string[];
  readonly allowEmpty: boolean;
}

const LISTED = 'listed in the config file';

/** The listed targets that the run's paths select, and the files that they were found in. */
export function listedUnits(
  definitions: readonly TargetDefinition[],
  selected: Discovery,
  context: SearchContext,
): { units: Unit[]; discoveries: Discovery[]; used: Set<string> } {
  const listed = definitions.map((definition) => ({
    ...resolveListed(definition, context),
    stated: { deployer: definition.deployer, clusters: definition.clusters ?? [] },
  }));
  const plain = listed.flatMap(({ name, found, stated }, place) =>
    found && isSelected(found, selected) ? { name, found, stated, place } : [],
  );
  const places = new Map<ProgramUnit, number>(
    listed.flatMap(({ units, stated }, place) => units.map((unit) => [{ ...unit, ...stated }, place])),
  );
  const rendered = [...places.keys()];
  const units = [
    ...plain.flatMap(({ name, found, stated, place }) =>
      found.manifests.length > 0 ? { unit: { ...plainUnit(name, LISTED, found.manifests), ...stated }, place } : [],
    ),
    ...selectedUnits(rendered, selected).map((unit) => ({ unit, place: places.get(unit) ?? 0 })),
  ];
  return {
    // A cluster's targets are applied in the order of the list.
    units: units.sort((left, right) => left.place - right.place).map(({ unit }) => unit),
    discoveries: plain.map(({ found }) => found),
    used: new Set(rendered.flatMap((unit) => [...unit.files, ...((unit.type === 'helm' && unit.siblings) || [])])),
  };
}

/** What a listed root deploys goes to the root's clusters, unless it names another destination. */
export function inListedClusters(graphs: readonly DeploymentGraph[], listed: readonly Unit[]): DeploymentGraph[] {
  const clustersByName = new Map(listed.map(({ name, clusters }) => [name, clusters]));
  return graphs.flatMap((graph) => {
    const names = [...new Set(clustersByName.get(graph.root.name))];
    if (names.length === 0) return graph;
    return names.map((name, index) => ({
      ...graph,
      name,
      edges: graph.edges.flatMap((edge) => {
        if (edge.cluster === graph.name) return { ...edge, cluster: name };
        return index === 0 ? edge : [];
      }),
    }));
  });
}

function resolveListed(definition: TargetDefinition, context: SearchContext): Listed {
  const { name } = definition;
  try {
    if ('paths' in definition) return fromPaths(definition, context);
    const unit = 'chart' in definition ? listedChart(definition, context) : listedKustomization(definition, context);
    return { name, units: unit ? [unit] : [] };
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`target ${quote(name)}: ${error.message}`) : error;
  }
}

/** What is rendered is a target of its own. It has the entry's name where the entry holds nothing else. */
function fromPaths({ name, paths, exclude = [] }: PathsDefinition, context: SearchContext): Listed {
  const found = context.discoverer.discover(paths, exclude);
  if (!(context.allowEmpty || holdsSomething(found) || found.search.counts.excluded > 0)) {
    throw new UsageError('its paths hold no Kubernetes manifest');
  }
  const isExcluded = pathMatcher([...context.exclude, ...exclude]);
  const units = found.units.flatMap((one) => (isExcluded(one.file) ? [] : unitsFor(one, found.search, isExcluded)));
  const isAlone = units.length === 1 && found.manifests.length === 0;
  const renamed = (unit: ProgramUnit): ProgramUnit => ({
    ...unit,
    name: isAlone ? name : `${name}/${unit.name}`,
    reason: `${unit.reason}, ${LISTED}`,
  });
  return { name, found, units: units.map(renamed) };
}

function listedChart(
  { chart, ...settings }: ChartDefinition,
  { discoverer, tree, exclude }: SearchContext,
): ProgramUnit | undefined {
  const file = posix.join(realName(chart, tree), 'Chart.yaml');
  if (pathMatcher(exclude)(file)) return undefined;
  if (!tree.typeOf(file)) throw new UsageError(`${quote(chart)} is not a directory with a Chart.yaml`);
  const found = discoverer.charts.chartAt(tree.pathOf(posix.dirname(file)));
  if (!found) throw new UsageError(`${quote(chart)} is a library chart, which renders nothing`);
  const values = settings.values.map((one) => realName(one, tree));
  const given = listOf([...values, ...(settings.set ? ['values that it sets'] : [])], 'and') || 'its default values';
  return {
    ...found,
    ...settings,
    values,
    files: [found.file, ...values],
    defaultNamespace: settings.namespace,
    reason: `${LISTED}: the chart ${found.directory} with ${given}`,
  };
}

function listedKustomization(
  { kustomization, ...settings }: KustomizationDefinition,
  context: SearchContext,
): ProgramUnit | undefined {
  const directory = realName(kustomization, context.tree);
  if (pathMatcher(context.exclude)(directory)) return undefined;
  const found = context.discoverer.kustomizationIn(directory);
  if (!found || found.isComponent)
    throw new UsageError(`${quote(kustomization)} is not a directory with a kustomization`);
  return { ...found, ...settings, reason: `${LISTED}: the kustomization ${found.directory}` };
}

/** A pull request can change the config file, so these paths are held to the workspace like links. */
function realName(written: string, tree: FileTree): string {
  const real = tree.realPathOf(tree.pathOf(written));
  if (real === undefined) throw new UsageError(`the path ${quote(written)} does not exist`);
  if (isWithinBounds(real, tree.root)) return tree.nameOf(real);
  throw new UsageError(`the path ${quote(written)} leads outside the workspace`);
}

export function holdsSomething({ manifests, units }: Discovery): boolean {
  return manifests.length > 0 || units.length > 0;
}

/** Whether the user's paths select a listed target's plain manifests: they lead to one of its files. */
function isSelected({ search }: Discovery, selected: Discovery): boolean {
  return [...search.files].some((file) => selected.search.covers(file));
}

/** Of the targets that a run's paths may select, those that use a file below them. */
function selectedUnits(units: readonly ProgramUnit[], { search, units: found }: Discovery): ProgramUnit[] {
  const valuesOf = (unit: ProgramUnit): readonly string[] => (unit.type === 'helm' ? unit.values : []);
  const values = new Set(units.flatMap(valuesOf));
  // One target's values file may lie in the chart's directory, and selects no other target for that.
  const isOnlyValues = [...search.files].every((file) => values.has(file));
  const reached = new Set(isOnlyValues ? [] : found.map(({ file }) => file));
  const holders = new Set([...search.files].filter((file) => !values.has(file)).flatMap(directoriesOf));
  return units.filter(
    (unit) =>
      reached.has(unit.file) ||
      (unit.type === 'helm' && unit.directory !== '.' && holders.has(unit.directory)) ||
      [...unit.files, ...valuesOf(unit)].some((file) => search.covers(file)),
  );
}
