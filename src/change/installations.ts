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
export class Lineage {
  readonly base: readonly Installation[];
  readonly head: readonly Installation[];
  /** The base's installation for each of the change's that has one. */
  readonly previous: Map<Installation, Installation> = new Map();
  private readonly lastingClusters: ReadonlySet<string | undefined>;
  private readonly byTarget: ReadonlyMap<string, readonly Installation[]>;

  constructor(before: readonly Target[], after: readonly Target[]) {
    const head = installationsOf(after);
    const alone = new Set(head.flatMap(({ target, deployment }) => (deployment ? [] : target.name)));
    const clustersIn = (all: readonly Installation[]): Set<string> =>
      new Set(all.flatMap(({ deployment }) => deployment?.cluster ?? []));
    const base = installationsOf(before);
    const current = clustersIn(head);
    this.head = head;
    this.byTarget = groupBy(head, ({ target }) => target.name);
    this.lastingClusters = new Set([...clustersIn(base)].filter((cluster) => current.has(cluster)));

    const deployed =
      (...parts: ('cluster' | 'root' | 'directory')[]): PairingKey =>
      ({ deployment }) =>
        deployment && [storageKey(deployment.by.id), ...parts.map((part) => deployment[part])].join('\n');
    for (const key of [
      deployed('cluster', 'root', 'directory'),
      deployed('cluster', 'root'),
      deployed('cluster', 'directory'),
      deployed('cluster'),
    ])
      this.pairBy(key, base, () => true);
    // A file that holds an Application may move to another directory, which is another root.
    this.pairBy(deployed('directory'), base, (from, to) => !this.areApart(from, to));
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

  areInOtherClusters(from: Installation, to: Installation): boolean {
    const clusters = [from.deployment?.cluster, to.deployment?.cluster];
    return clusters[0] !== clusters[1] && clusters.every((cluster) => this.lastingClusters.has(cluster));
  }

  /** Pairs those that are alone with their key in each tree. */
  private pairBy(
    key: PairingKey,
    base: readonly Installation[],
    fits: (from: Installation, to: Installation) => boolean,
  ): void {
    const [spare, wanting] = this.unpaired(base).map((all) => groupBy(all, key));
    for (const [name, [to, rival]] of wanting ?? []) {
      const [from, other] = (name !== undefined && spare?.get(name)) || [];
      if (from && !rival && !other && fits(from, to)) this.previous.set(to, from);
    }
  }

  private pairByName(base: readonly Installation[]): void {
    const [unpaired, wanting] = this.unpaired(base);
    const spare = groupBy(unpaired, ({ target }) => target.name);
    for (const to of wanting) {
      const namesakes: Installation[] = spare.get(to.target.name) ?? [];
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

/** Text in which an environment's name would stand. */
function placeOf({ target, deployment }: Installation): string {
  return deployment ? `${deployment.cluster} ${deployment.directory}` : target.name;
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
