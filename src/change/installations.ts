import { groupBy } from '../model/collections.ts';
import { isRemoteFile } from '../model/remote.ts';
import type { Deployment, Target } from '../model/target.ts';
import { storageKey } from './identity.ts';

/** A target in one place: as one Flux or Argo CD object deploys it to one cluster, or by itself. */
export interface Installation {
  readonly target: Target;
  readonly deployment?: Deployment;
}

type PairingKey = (installation: Installation) => string | undefined;

/** What tells apart the installations of one deploying object. `name` stays when a chart moves to another host. */
const TRAITS = {
  cluster: ({ cluster }) => cluster,
  root: ({ root }) => root,
  via: ({ via }) => via.join(),
  source: unversionedOf,
  name: (deployment) => unversionedOf(deployment).split('/').at(-1),
  release: ({ release }) => release,
} satisfies Record<string, (deployment: Deployment) => string | undefined>;

type Trait = keyof typeof TRAITS;

/** From the surest to the loosest. */
const CONTENTS: readonly (readonly Trait[])[] = [
  ['source', 'release'],
  ['name', 'release'],
  ['source'],
  ['name'],
  ['release'],
  [],
];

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
  /** The roots that hold a Flux Kustomization, as the directory of a cluster does. */
  private readonly fluxRoots: ReadonlySet<string>;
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
    this.fluxRoots = new Set(
      [...base, ...head].flatMap(({ deployment }) =>
        deployment?.by.id.kind === 'Kustomization' ? deployment.root : [],
      ),
    );
    this.deployers = [base, head].map(deployersByCluster);
    this.byTarget = groupBy(head, ({ target }) => target.name);
    this.lastingClusters = new Set([...clustersIn(base)].filter((cluster) => current.has(cluster)));

    const deployed =
      (...traits: Trait[]): PairingKey =>
      ({ deployment }) =>
        deployment && [storageKey(deployment.by.id), ...traits.map((trait) => TRAITS[trait](deployment))].join('\n');
    for (const content of CONTENTS) this.pairBy(deployed('cluster', 'root', 'via', ...content), base, () => true);
    // An object may get another parent, and a file that holds one may move to another root.
    for (const key of [
      deployed('cluster', 'root', 'source'),
      ...CONTENTS.map((content) => deployed('cluster', ...content)),
      ...CONTENTS.filter((content) => content.some((trait) => trait !== 'release')).map((content) =>
        deployed(...content),
      ),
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

  /** A cluster is often named for a directory, so two names alone do not prove two clusters. */
  areInOtherClusters({ deployment: from }: Installation, { deployment: to }: Installation): boolean {
    if (!from || !to) return false;
    if (from.cluster === to.cluster) return false;
    const destinations = [from, to].flatMap(({ cluster, root }) => (cluster === root ? [] : cluster));
    // A name and a URL may stand for one server.
    if (destinations.length === 2 && from.cluster.includes('://') === to.cluster.includes('://')) return true;
    const defineTheSame = this.deployers.some((byCluster) =>
      [...(byCluster.get(from.cluster) ?? [])].some((key) => byCluster.get(to.cluster)?.has(key)),
    );
    // One cluster often has its Applications or HelmReleases in several plain directories.
    const mayBeOneCluster =
      destinations.length === 0 &&
      (from.by.id.kind === 'Application' || ![from, to].some(({ root }) => this.fluxRoots.has(root))) &&
      ![from, to].some(({ root }) => this.renderedNames.has(root));
    return defineTheSame || (!mayBeOneCluster && [from, to].every(({ cluster }) => this.lastingClusters.has(cluster)));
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

/** Whether both are sources of one deploying object, as far as its name tells. */
export function haveSameDeployer({ deployment: from }: Installation, { deployment: to }: Installation): boolean {
  return !!from && !!to && from.cluster === to.cluster && storageKey(from.by.id) === storageKey(to.by.id);
}

/** Whether the change has Flux or Argo CD deploy what the base left to itself. */
export function gainsDeployer(from: Installation, to: Installation): boolean {
  return !from.deployment && to.deployment !== undefined;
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
  return deployment ? [deployment.cluster, ...deployment.via, ownPathOf(deployment)].join(' ') : target.name;
}

/** A download's host, name and version tell nothing of an environment, though a path within it may. */
function ownPathOf({ directory }: Deployment): string {
  return isRemoteFile(directory) ? directory.replace(/^[^@]*(?:@[^/]*)?/, '') : directory;
}

/** The same for each version of a download. */
function unversionedOf({ directory }: Deployment): string {
  return isRemoteFile(directory) ? directory.replace(/@[^/]*/, '') : directory;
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
