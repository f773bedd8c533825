import { posix } from 'node:path';
import { deployerOf, namedDeployer } from '../kube/deploy-methods.ts';
import { describeDeployingObject } from '../kube/deployers.ts';
import { SOURCE_GROUP } from '../kube/flux-references.ts';
import { append, groupBy } from '../model/collections.ts';
import type { DeployerName } from '../model/deployer.ts';
import { isRemoteFile } from '../model/remote.ts';
import type { InlineValues } from '../model/rendering.ts';
import { describeResource, groupOf } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { compareText, count, listOf } from '../model/wording.ts';
import type { ManifestFile } from '../read/classify.ts';
import type { Discovery } from '../read/discovery.ts';
import { mainFilesOf, type Unit } from '../read/unit.ts';
import { hasTestValues } from './default-units.ts';
import { type DeployedUnit, type DeploymentGraph, referentsOf } from './follow.ts';
import { plainUnits } from './plain-units.ts';
import { writtenValues } from './spec-field.ts';
import type { DeploymentStatus } from './undeployed.ts';

/** A target that may not have been rendered yet. */
export interface PlannedTarget
  extends Pick<Target, 'name' | 'reason' | 'deployers' | 'deployments' | 'isUndeployed' | 'borrowsSource'> {
  readonly unit: Unit;
  /** The names of the clusters that it is known to be in. */
  readonly clusters: readonly string[];
  readonly inline?: readonly InlineValues[];
  /** Where a chart's `set` is written, even if its output is not traced there. */
  readonly setAt?: readonly InlineValues[];
  /** Its unit's own may name an object of a root that turned out to be deployed with other values. */
  readonly remotes?: Target['remotes'];
  /** A plugin deploys its directory, so it is no fault if Helm or Kustomize cannot render it alone. */
  readonly mayFail?: boolean;
}

type RootedEdge = DeployedUnit & {
  readonly root: string;
  readonly isUndeployed: boolean;
  readonly restsOnDefaults: boolean;
};

interface FoundUnits {
  /** The listed units, or the default ones that no deployment takes over. */
  readonly standalone: readonly Unit[];
  /** The plain files that are in no unit yet. */
  readonly remaining: readonly ManifestFile[];
  readonly graphs: readonly DeploymentGraph[];
  readonly selected: Discovery;
  /** What the user says deploys the targets that no object is known to. */
  readonly deployer?: DeployerName;
}

/** Makes a target of each unit. Without `undeployed`, the config file lists the targets, and all are deployed. */
export function nameTargets(found: FoundUnits, undeployed: DeploymentStatus | undefined): PlannedTarget[] {
  const { standalone, remaining, graphs, selected } = found;
  const listedFiles = new Set(
    undeployed ? [] : standalone.flatMap(({ type, files }) => (type === 'plain' ? files : [])),
  );
  const isListed = ({ unit }: DeployedUnit): boolean =>
    listedFiles.size > 0 && unit.type === 'plain' && unit.files.every((file) => listedFiles.has(file));
  // Nothing says that an unlisted chart is installed with only its defaults.
  const restsOnDefaults = ({ root }: DeploymentGraph): boolean =>
    undeployed !== undefined && root.type === 'helm' && root.values.length === 0;
  const rooted = graphs.flatMap((graph) =>
    graph.edges.flatMap((edge): RootedEdge[] =>
      isListed(edge)
        ? []
        : [
            {
              ...edge,
              root: graph.name,
              restsOnDefaults: restsOnDefaults(graph),
              isUndeployed: undeployed?.isUndeployedEdge(graph, edge) ?? false,
            },
          ],
    ),
  );
  const edgesOf = groupBy(rooted, ({ unit }) => unit);
  const own = new Set(standalone);
  const firsts = [...edgesOf].flatMap(([unit, edges]) =>
    own.has(unit) ? [] : edges.toSorted(byDeployingFile).slice(0, 1),
  );

  const isUndeployedFile = (file: string): boolean => undeployed?.isUndeployedFile(file) ?? false;
  const plain = groupBy(remaining, ({ file }) => isUndeployedFile(file));
  const active = plainUnits(plain.get(false) ?? [], selected.search.links);
  const inactive = plainUnits(plain.get(true) ?? [], selected.search.links);
  const unique = uniqueNamer();
  // A directory's name goes to its chart or kustomization, and not to the plain files beside it.
  const names = new Map<Unit, string>([
    ...standalone.map((unit) => [unit, unique(unit.name)] as const),
    ...[...namesOfDeployed(firsts)].map(([unit, name]) => [unit, unique(name, ' (deployed)')] as const),
    ...active.map((unit) => [unit, unique(unit.name, ' (other files)')] as const),
    ...inactive.map((unit) => [unit, unique(unit.name, ' (not deployed)')] as const),
  ]);
  const byFile = new Map(
    [...names].flatMap(([unit, name]) =>
      unit.type === 'plain' ? unit.files.map((file) => [file, name] as const) : [],
    ),
  );
  const nameOf = (unit: Unit, file: string): string | undefined =>
    names.get(unit) ?? (unit.type === 'plain' ? byFile.get(file) : undefined);
  const rootClusters = new Map<string | undefined, string[]>();
  for (const graph of graphs.filter((one) => one.edges.length > 0 && !undeployed?.isUndeployedRoot(one))) {
    for (const name of new Set(mainFilesOf(graph.root).map((file) => nameOf(graph.root, file))))
      append(rootClusters, name, graph.name);
  }
  const excused = new Set(graphs.flatMap(({ refusals }) => refusals.map(({ refusal }) => refusal.pluginDirectory)));
  const deployedFiles = new Set(rooted.flatMap(({ unit }) => unit.files));
  const borrowsSource = ({ unit, by }: DeployedUnit): boolean =>
    isRemoteFile(unit.directory) &&
    referentsOf(by).some(
      ({ holder, file, resource }) => !holder && resource.id.kind !== 'ConfigMap' && deployedFiles.has(file),
    );
  const unlistedSourceOf = (by: DeployedUnit['by']): string | undefined =>
    by.holder.type === 'kustomize'
      ? referentsOf(by).find(
          ({ holder, file, resource }) =>
            !holder &&
            groupOf(resource.id.apiVersion) === SOURCE_GROUP &&
            posix.dirname(file) === posix.dirname(by.file) &&
            !deployedFiles.has(file),
        )?.file
      : undefined;

  return [...names].map(([unit, name]): PlannedTarget => {
    const all = edgesOf.get(unit)?.toSorted(byDeployingFile) ?? [];
    const live = all.filter(({ isUndeployed }) => !isUndeployed);
    const isUndeployed =
      all.length > 0 ? live.length === 0 : !hasTestValues(unit) && mainFilesOf(unit).every(isUndeployedFile);
    const clusters = [
      ...new Set([...(unit.clusters ?? []), ...(rootClusters.get(name) ?? []), ...live.map(({ cluster }) => cluster)]),
    ];
    const deployers =
      all.length === 0
        ? [namedDeployer(unit.deployer ?? found.deployer, unit.type)]
        : (isUndeployed ? all : live).map(({ by, restsOnDefaults }) => ({
            ...deployerOf(by.resource),
            ...((by.isGuessed || restsOnDefaults) && { isGuessed: true }),
          }));
    if (all.length === 0)
      return {
        unit,
        name,
        reason: unit.reason,
        deployers,
        clusters,
        isUndeployed,
        mayFail: excused.has(unit.directory),
      };
    const deployments = live.map(({ cluster, root, via, by, asked: { sourceIndex } }) => {
      const parent = nameOf(by.holder, by.file);
      const release = unit.type === 'helm' ? unit.release : undefined;
      return {
        cluster,
        root,
        via,
        by: by.resource,
        file: by.file,
        parent,
        directory: unit.directory,
        release,
        sourceIndex,
        unlistedSource: unlistedSourceOf(by),
      };
    });
    // Charts may deploy each other, so values that one printed lead on only to the user's chart that is nearest to a root.
    const isTraced = ({ by: { holder }, via }: DeployedUnit): boolean =>
      holder.type !== 'helm' ||
      (!isRemoteFile(holder.directory) &&
        holder.directory !== unit.directory &&
        (isRemoteFile(unit.directory) || all.every((other) => other.via.length >= via.length)));
    const { asked } = all.find((edge) => isTraced(edge) && nameOf(edge.by.holder, edge.by.file)) ?? {};
    const setBy = asked ?? all.find(({ by }) => nameOf(by.holder, by.file))?.asked;
    return {
      unit,
      name,
      reason: own.has(unit) ? unit.reason : reasonForDeployed(unit, all),
      clusters,
      isUndeployed,
      deployers,
      deployments,
      remotes: all.some((edge) => edge.asked.remotes === unit.remotes) ? undefined : all[0]?.asked.remotes,
      borrowsSource: all.every(borrowsSource),
      inline: asked?.type === 'plain' ? undefined : asked?.inline?.flatMap(writtenValues),
      setAt: setBy?.type === 'helm' ? setBy.inline?.flatMap(writtenValues) : undefined,
    };
  });
}

function byDeployingFile(left: DeployedUnit, right: DeployedUnit): number {
  return compareText(left.by.file, right.by.file);
}

const MOST_NAMED = 2;

/** What may tell apart the deployments of one directory, in the order that they are tried. */
const LABELS: readonly ((edge: DeployedUnit) => string)[] = [
  ({ by }) => by.resource.id.name,
  ({ by }) => by.holder.directory,
  ({ unit }) => (isRemoteFile(unit.directory) ? posix.basename(unit.directory).replace(/@.*/, '') : ''),
  ({ unit }) => namespaceOf(unit) ?? '',
  ({ by }) => `${by.resource.id.name} in ${by.holder.directory}`,
  ({ by, cluster }) => `${by.resource.id.name} in ${cluster}`,
  ({ by, cluster }) => `${describeResource(by.resource.id)} in ${cluster}`,
  ({ by, via }) => `${by.resource.id.name} via ${via.at(-1) ?? by.holder.directory}`,
];

/**
 * A target has its directory's name, or its deploying object's where it is downloaded, unless others have that too.
 * Give one edge for each.
 */
function namesOfDeployed(edges: readonly RootedEdge[]): Map<Unit, string> {
  const byDirectory = groupBy(edges, ({ unit, by }) =>
    isRemoteFile(unit.directory) ? describeResource(by.resource.id) : unit.directory,
  );
  return new Map(
    [...byDirectory].flatMap(([directory, group]) => {
      const labels =
        LABELS.map((label) => group.map(label)).find((all) => !all.includes('') && new Set(all).size === all.length) ??
        group.map(
          ({ by, cluster, root, via }) =>
            `${describeResource(by.resource.id)} in ${cluster}, from ${[root, ...via].join(' via ')}`,
        );
      return group.map(({ unit }, index) => [unit, group.length === 1 ? directory : `${directory} (${labels[index]})`]);
    }),
  );
}

function reasonForDeployed(unit: Unit, edges: readonly DeployedUnit[]): string {
  const all = [...new Set(edges.map(({ by }) => `${describeDeployingObject(by.resource)} in ${by.file}`))];
  const others = all.length > MOST_NAMED ? [count(all.length - MOST_NAMED, 'other')] : [];
  const into = (unit.type === 'kustomize' && unit.namespace) || unit.defaultNamespace;
  return `deployed${into ? ` to namespace ${into}` : ''} by ${listOf([...all.slice(0, MOST_NAMED), ...others], 'and')}`;
}

/** Findings and bundles go by a target's name, so a later one that has the same gets a suffix. */
function uniqueNamer(): (name: string, suffix?: string) => string {
  const taken = new Set<string>();
  return (wanted, suffix = '') => {
    let name = taken.has(wanted) ? wanted + suffix : wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted}-${number}`;
    taken.add(name);
    return name;
  };
}

function namespaceOf(unit: Unit): string | undefined {
  return unit.defaultNamespace ?? (unit.type === 'plain' ? undefined : unit.namespace);
}
