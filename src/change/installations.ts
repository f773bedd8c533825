import { isDeletedWithItsObjects } from '../kube/deployers.ts';
import { groupBy } from '../model/collections.ts';
import type { Deployment, Target } from '../model/resource.ts';
import { storageKey } from './identity.ts';

/** A target in one place: as one Flux or Argo CD object deploys it to one cluster, or by itself. */
export interface Installation {
  readonly target: Target;
  readonly deployment?: Deployment;
}

type PairingKey = (installation: Installation) => string | undefined;

const ENVIRONMENTS = new Map(
  [
    'dev development',
    'prod production prd live',
    'staging stage stg',
    'test testing',
    'qa',
    'uat',
    'preprod',
    'sandbox',
  ]
    .map((group) => group.split(' '))
    .flatMap((words) => words.map((word) => [word, words[0]] as const)),
);

/** Pairs the targets of two trees by who deploys them, and by name where nobody is known to. */
export class TargetPairing {
  readonly base: readonly Installation[];
  readonly head: readonly Installation[];
  /** The base's installation for each of the change's that has one. */
  readonly previous: Map<Installation, Installation> = new Map();
  private readonly lastingClusters: ReadonlySet<string | undefined>;
  /** For each tree, the deploying objects of each cluster. */
  private readonly deployers: readonly ReadonlyMap<string | undefined, ReadonlySet<string>>[];
  private readonly lastingDeployers: ReadonlySet<string>;
  private readonly renderedNames: ReadonlySet<string>;
  private readonly byTarget: ReadonlyMap<string, readonly Installation[]>;

  constructor(before: readonly Target[], after: readonly Target[]) {
    const head = installationsOf(after);
    const alone = new Set(head.flatMap(({ target, deployment }) => (deployment ? [] : target.name)));
    const clustersIn = (all: readonly Installation[]): Set<string> =>
      new Set(all.flatMap(({ deployment }) => deployment?.cluster ?? []));
    const base = installationsOf(before);
    const current = clustersIn(head);
    this.head = head;
    this.renderedNames = new Set([...before, ...after].flatMap(({ type, name }) => (type === 'plain' ? [] : name)));
    this.deployers = [base, head].map(deployersByCluster);
    this.lastingDeployers = new Set(head.flatMap(({ deployment }) => (deployment ? storageKey(deployment.by.id) : [])));
    this.byTarget = groupBy(head, ({ target }) => target.name);
    this.lastingClusters = new Set([...clustersIn(base)].filter((cluster) => current.has(cluster)));

    const deployed =
      (...parts: ('cluster' | 'root' | 'via' | 'directory')[]): PairingKey =>
      ({ deployment }) =>
        deployment && [storageKey(deployment.by.id), ...parts.map((part) => deployment[part])].join('\n');
    this.pairBy(deployed('cluster', 'root', 'via', 'directory'), base, () => true);
    this.pairBy(deployed('cluster', 'root', 'via'), base, () => true);
    // An object may get another parent, and a file that holds one may move to another root.
    for (const key of [
      deployed('cluster', 'root', 'directory'),
      deployed('cluster', 'directory'),
      deployed('cluster'),
      deployed('directory'),
    ])
      this.pairBy(key, base, (from, to) => !this.areApart(from, to));
    this.pairByName(base);
    // Where nobody is known to deploy a target any more, one of its installations speaks for all.
    const paired = new Set(this.previous.values());
    this.base = base.filter((one) => paired.has(one) || !one.deployment || !alone.has(one.target.name));
  }

  /** The targets of the base that a target of the change continues. */
  predecessorsOf(name: string | undefined): Target[] {
    const installations = (name !== undefined && this.byTarget.get(name)) || [];
    return [...new Set(installations.flatMap((one) => this.previous.get(one)?.target ?? []))];
  }

  /** Whether the files show that objects do not pass from one to the other as an update. */
  areApart(from: Installation, to: Installation): boolean {
    return this.areInOtherClusters(from, to) || nameOtherEnvironments(placeOf(from), placeOf(to));
  }

  /**
   * A cluster is often named for a directory, so two names alone do not prove two clusters. It also holds where `from`
   * is deleted with its objects, since `to` then finds none of them either.
   */
  areInOtherClusters({ deployment: from }: Installation, { deployment: to }: Installation): boolean {
    if (!from || !to) return false;
    if (isDeletedWithItsObjects(from.by) && !this.lastingDeployers.has(storageKey(from.by.id))) return true;
    if (from.cluster === to.cluster) return false;
    const destinations = [from, to].flatMap(({ cluster, root }) => (cluster === root ? [] : cluster));
    // A name and a URL may stand for one server.
    if (destinations.length === 2 && from.cluster.includes('://') === to.cluster.includes('://')) return true;
    const defineTheSame = this.deployers.some((byCluster) =>
      [...(byCluster.get(from.cluster) ?? [])].some((key) => byCluster.get(to.cluster)?.has(key)),
    );
    // One Argo CD often has its Applications in several plain directories.
    const mayBeOneArgo =
      destinations.length === 0 &&
      from.by.id.kind === 'Application' &&
      ![from, to].some(({ root }) => this.renderedNames.has(root));
    return defineTheSame || (!mayBeOneArgo && [from, to].every(({ cluster }) => this.lastingClusters.has(cluster)));
  }

  /** Pairs those that are alone with their key in each tree. */
  private pairBy(
    key: PairingKey,
    base: readonly Installation[],
    fits: (from: Installation, to: Installation) => boolean,
  ): void {
    const [unpairedBase, unpairedHead] = this.unpaired(base).map((all) => groupBy(all, key));
    for (const [name, [to, rival]] of unpairedHead ?? []) {
      const [from, other] = (name !== undefined && unpairedBase?.get(name)) || [];
      if (from && !rival && !other && fits(from, to)) this.previous.set(to, from);
    }
  }

  private pairByName(base: readonly Installation[]): void {
    const [unpaired, unpairedHead] = this.unpaired(base);
    const unpairedBase = groupBy(unpaired, ({ target }) => target.name);
    for (const to of unpairedHead) {
      const namesakes: Installation[] = unpairedBase.get(to.target.name) ?? [];
      const index = namesakes.findIndex((from) => !this.areApart(from, to));
      const [from] = index < 0 ? [] : namesakes.splice(index, 1);
      if (from) this.previous.set(to, from);
    }
  }

  private unpaired(base: readonly Installation[]): [Installation[], Installation[]] {
    const paired = new Set(this.previous.values());
    return [base.filter((one) => !paired.has(one)), this.head.filter((one) => !this.previous.has(one))];
  }
}

function installationsOf(targets: readonly Target[]): Installation[] {
  return targets.flatMap((target): Installation[] =>
    target.isUndeployed ? [] : (target.deployments?.map((deployment) => ({ target, deployment })) ?? [{ target }]),
  );
}

function deployersByCluster(all: readonly Installation[]): Map<string, Set<string>> {
  const groups = groupBy(
    all.flatMap(({ deployment }) => deployment ?? []),
    ({ cluster }) => cluster,
  );
  return new Map([...groups].map(([cluster, own]) => [cluster, new Set(own.map(({ by }) => storageKey(by.id)))]));
}

/** Text in which an environment's name would stand. */
function placeOf({ target, deployment }: Installation): string {
  return deployment ? [deployment.cluster, ...deployment.via, deployment.directory].join(' ') : target.name;
}

function nameOtherEnvironments(one: string, other: string): boolean {
  const environmentsOf = (name: string): string[] => wordsOf(name).flatMap((word) => ENVIRONMENTS.get(word) ?? []);
  const [own, others] = [environmentsOf(one), environmentsOf(other)];
  const lacksSome = (left: string[], right: string[]): boolean => left.some((word) => !right.includes(word));
  return lacksSome(own, others) && lacksSome(others, own);
}

/** The words of a name, with one spelling for each environment. */
export function wordsOf(name: string): string[] {
  return (name.toLowerCase().match(/\p{L}+|\d+/gu) ?? []).map((word) => ENVIRONMENTS.get(word) ?? word);
}
