import { append, remembered } from '../model/collections.ts';
import type { Address, Neighbours } from '../model/neighbours.ts';
import { valueAt } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import type { Deployment, Target } from '../model/target.ts';
import { isSent } from './admission/stored.ts';
import type { ClusterObjects, Placed } from './cluster-objects.ts';
import { describeDeployingObject, generationOf } from './deployers.ts';

const known = new WeakMap<ClusterObjects, Presence>();

/** How far the files prove that the members of a cluster reach it as they were rendered. */
export class Presence {
  private readonly cluster: ClusterObjects;
  private readonly members: ReadonlyMap<string | undefined, Neighbours>;
  private readonly doubts = new Map<Neighbours, string | undefined>();
  private holders: Map<Resource, Neighbours[]> | undefined;

  static in(cluster: ClusterObjects): Presence {
    return remembered(known, cluster, () => new Presence(cluster));
  }

  private constructor(cluster: ClusterObjects) {
    this.cluster = cluster;
    this.members = new Map(cluster.members.map((member) => [member.target.name, member]));
  }

  memberNamed(name: string | undefined): Neighbours | undefined {
    return this.members.get(name);
  }

  holdersOf(resource: Resource): readonly Neighbours[] {
    if (!this.holders) {
      this.holders = new Map();
      for (const member of this.cluster.members)
        for (const one of member.target.resources) append(this.holders, one, member);
    }
    return this.holders.get(resource) ?? [];
  }

  /** All plain files that nothing deploys make one target. Only those beside the root are known to go where it does. */
  isBystander(holder: Neighbours, { origin }: Resource): boolean {
    const { type, listedIn, deployments } = holder.target;
    const { name } = this.cluster;
    return name !== undefined && type === 'plain' && !listedIn && !deployments && directoryOf(origin.file) !== name;
  }

  /** Whether the other targets can count on an object. */
  isShared(placed: Placed): boolean {
    return isSent(placed) && !this.isBystander(placed.holder, placed.field.resource);
  }

  /** The definitions of an object that every target can count on. */
  find(address: Address): Placed[] {
    return this.cluster.find(address).filter((placed) => this.isShared(placed));
  }

  /** Why a member may not arrive as it was rendered, as a clause. */
  doubtAbout(holder: Neighbours): string | undefined {
    return remembered(this.doubts, holder, () => {
      const deployments = this.cluster.deploymentsOf(holder);
      const doubts = deployments.map((deployment) => doubtAboutDeployment(deployment, holder.target));
      return doubtAboutValues(holder.target) ?? (doubts.includes(undefined) ? this.inheritedDoubt(holder) : doubts[0]);
    });
  }

  /** A target that a suspended object leads to is not brought up to date either. */
  private inheritedDoubt(holder: Neighbours): string | undefined {
    const passed = new Set([holder]);
    for (const one of passed) {
      const deployments = this.cluster.deploymentsOf(one);
      if (deployments.length > 0 && deployments.every(isSuspended))
        return deployments.map((deployment) => doubtAboutDeployment(deployment, one.target))[0];
      const parent = this.members.get(deployments[0]?.parent);
      if (parent) passed.add(parent);
    }
    return undefined;
  }
}

function doubtAboutValues(target: Target): string | undefined {
  const { name, type, listedIn, deployments, unknownValues, borrowsSource } = target;
  if (unknownValues === 'any') return `only the cluster has some values of ${name}`;
  if (borrowsSource) return `the source of ${name} is a guess`;
  return type === 'helm' && !listedIn && !deployments ? `the values of ${name} are a guess` : undefined;
}

function doubtAboutDeployment(deployment: Deployment, { deployers }: Target): string | undefined {
  const { by } = deployment;
  if (isSuspended(deployment)) return `${describeDeployingObject(by)} is suspended`;
  const isGuessed = generationOf(by)?.isAssumed || deployers.some((one) => one.by === by && one.isGuessed);
  return isGuessed ? `${describeDeployingObject(by)} may differ in the cluster` : undefined;
}

function isSuspended({ by }: Deployment): boolean {
  return valueAt(by.written, ['spec', 'suspend']) === true;
}

export function directoryOf(file: string): string {
  return file.includes('/') ? file.slice(0, file.lastIndexOf('/')) : '.';
}
