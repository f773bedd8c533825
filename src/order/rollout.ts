import { mayBeSkippedByFlux } from '../kube/deploy-marks.ts';
import {
  addressKey,
  addressOf,
  dependenciesOf,
  healthChecksOf,
  isReconciled,
  kindsWithOwnHealth,
  sourcesOf,
  specAt,
} from '../kube/flux-references.ts';
import { compareWaves, waveOf } from '../kube/hooks.ts';
import { append, groupBy, remembered } from '../model/collections.ts';
import type { Field } from '../model/field.ts';
import { isSameJson } from '../model/json.ts';
import type { Address } from '../model/neighbours.ts';
import type { Resource } from '../model/resource.ts';
import type { Deployment, Target } from '../model/target.ts';

/** What the order between targets reads of one. */
export type Member = Pick<Target, 'name' | 'resources' | 'namespace' | 'deployments'>;

export interface ClusterMembers {
  readonly name: string;
  readonly members: readonly Member[];
}

/** A point in a rollout: a target is applied, or a Flux object begins its work or becomes ready. */
export interface Moment {
  readonly key: symbol;
  readonly cluster: string;
  readonly target?: string;
  /** The Flux object, with the target that holds it. */
  readonly object?: { readonly resource: Resource; readonly holder: Member };
  readonly waits: RolloutWait[];
}

/**
 * Why one moment waits for another. `own`: an object is ready after it began. `creation`: something must first exist,
 * which on a running cluster it may already. `usual` proves nothing, and only says what a person would apply first.
 */
export type Cause = 'dependsOn' | 'wait' | 'healthChecks' | 'own' | 'creation' | 'usual';

export interface RolloutWait {
  readonly first: Moment;
  readonly next: Moment;
  readonly cause: Cause;
  /** Where the user asks for it. */
  readonly field?: Field<unknown>;
}

/** A Flux Kustomization or HelmRelease in a cluster. */
interface Reconciled {
  readonly resource: Resource;
  readonly address: Address;
  readonly begins: Moment;
  readonly ready: Moment;
  readonly holders: Member[];
  /** What it deploys, which may go to another cluster. */
  readonly deploys: { readonly place: ClusterMoments; readonly member: Member }[];
  /** Two targets define it differently, so neither's settings prove anything. */
  isDisputed: boolean;
}

/** The moments of one cluster. */
class ClusterMoments {
  readonly name: string;
  readonly members: ReadonlyMap<string, Member>;
  readonly applied = new Map<string, Moment>();
  readonly reconciled = new Map<string, Reconciled>();
  private holders: Map<string, Member[]> | undefined;

  constructor({ name: cluster, members }: ClusterMembers) {
    this.name = cluster;
    this.members = new Map(members.map((member) => [member.name, member]));
    for (const holder of members) {
      this.applied.set(holder.name, { key: Symbol(), cluster, target: holder.name, waits: [] });
      for (const resource of holder.resources.filter(isReconciled)) {
        const address = addressOf(resource, holder.namespace);
        const moment = (): Moment => ({ key: Symbol(), cluster, object: { resource, holder }, waits: [] });
        const known = remembered(this.reconciled, addressKey(address), (): Reconciled => {
          return { resource, address, begins: moment(), ready: moment(), holders: [], deploys: [], isDisputed: false };
        });
        known.holders.push(holder);
        known.isDisputed ||= known.resource !== resource && !isSameJson(known.resource.written, resource.written);
      }
    }
  }

  find(resource: Resource, holder: Member): Reconciled | undefined {
    if (!isReconciled(resource)) return undefined;
    return this.reconciled.get(addressKey(addressOf(resource, holder.namespace)));
  }

  /** The moment at which an object comes to exist, where only one target has it. */
  creationOf(address: Address): Moment | undefined {
    if (!this.holders) {
      this.holders = new Map();
      for (const member of this.members.values())
        for (const one of member.resources) append(this.holders, addressKey(addressOf(one, member.namespace)), member);
    }
    const [holder, other] = this.holders.get(addressKey(address)) ?? [];
    return holder && !other ? this.applied.get(holder.name) : undefined;
  }
}

/** What waits for what as Flux and Argo CD fill empty clusters. Each cluster's targets come first, in the given order. */
export function rolloutOf(clusters: readonly ClusterMembers[]): Moment[] {
  const places = new Map(clusters.map((cluster) => [cluster.name, new ClusterMoments(cluster)]));
  const byTarget = new Map<string, ClusterMoments[]>();
  for (const place of places.values()) for (const name of place.members.keys()) append(byTarget, name, place);
  const placeOfParent = ({ parent = '', cluster, root }: Deployment): ClusterMoments | undefined =>
    [places.get(cluster), places.get(root)].find((place) => place?.members.has(parent)) ?? byTarget.get(parent)?.[0];
  const lastWaves = new Map<Member, Resource | undefined>();
  const deployments = groupBy(
    [...new Set(clusters.flatMap(({ members }) => members))].flatMap((member) =>
      (member.deployments ?? []).map((deployment) => ({ member, deployment })),
    ),
    ({ deployment }) => deployment.cluster,
  );

  for (const place of places.values()) {
    const own = deployments.get(place.name) ?? [];
    // A root is applied by hand, even where it goes on to deploy itself.
    const roots = new Set(own.flatMap(({ deployment: { via, parent } }) => (via.length === 0 ? [parent] : [])));
    for (const [member, all] of groupBy(own, (one) => one.member)) {
      const applied = place.applied.get(member.name);
      for (const { deployment } of all) {
        const home = placeOfParent(deployment);
        const parent = home?.members.get(deployment.parent ?? '');
        if (!applied || !home || !parent) continue;
        const by = home.find(deployment.by, parent);
        by?.deploys.push({ place, member });
        if (roots.has(member.name)) continue;
        // Of several objects that deploy one target, any may be the first.
        const isProof = all.length === 1 && (by !== undefined || isInLastWave(deployment.by, parent, lastWaves));
        addWait(applied, by?.begins ?? home.applied.get(parent.name), isProof ? 'creation' : 'usual');
      }
    }
  }
  for (const place of places.values()) {
    for (const object of place.reconciled.values()) {
      addWaitsToBegin(object, place);
      addWaitsToBeReady(object, place);
    }
  }
  return [
    ...[...places.values()].flatMap(({ applied }) => [...applied.values()]),
    ...[...places.values()].flatMap(({ reconciled }) =>
      [...reconciled.values()].flatMap(({ begins, ready }) => [begins, ready]),
    ),
  ];
}

function addWait(next: Moment, first: Moment | undefined, cause: Cause, field?: Field<unknown>): void {
  if (first) next.waits.push({ first, next, cause, field });
}

/** An Application of an early wave begins before the rest of its parent is applied. */
function isInLastWave(application: Resource, parent: Member, known: Map<Member, Resource | undefined>): boolean {
  const compare = (left: Resource, right: Resource): number => compareWaves(waveOf(left), waveOf(right));
  const last = remembered(known, parent, ({ resources }) => resources.toSorted(compare).at(-1));
  return !last || compare(application, last) >= 0;
}

function addWaitsToBegin({ resource, address, begins, holders, isDisputed }: Reconciled, place: ClusterMoments): void {
  for (const { name } of holders) addWait(begins, place.applied.get(name), holders.length > 1 ? 'usual' : 'creation');
  for (const dependency of dependenciesOf(resource, address)) {
    // An expression takes the place of the check for readiness.
    const isProof = !isDisputed && !dependency.field.at('readyExpr').value;
    const first = place.reconciled.get(addressKey(dependency.address))?.ready;
    addWait(begins, first, isProof ? 'dependsOn' : 'usual', dependency.field.at('name'));
  }
  // A source is often made by hand before the target that goes on to manage it.
  for (const source of sourcesOf(resource, address)) addWait(begins, place.creationOf(source.address), 'usual');
}

function addWaitsToBeReady(object: Reconciled, home: ClusterMoments): void {
  const { resource, begins, ready, deploys, isDisputed } = object;
  addWait(ready, begins, 'own');
  const isKustomization = resource.id.kind === 'Kustomization';
  const wait = specAt(resource, 'wait');
  const waitsForAll = isKustomization && wait.written === true;
  const ownHealth = kindsWithOwnHealth(resource);
  const isProof = ({ id }: Resource): boolean => !isDisputed && !ownHealth.includes(id.kind);
  for (const { place, member } of deploys) {
    addWait(ready, place.applied.get(member.name), 'creation');
    for (const held of member.resources) {
      const child = place.find(held, member);
      // Flux leaves a Kustomization out of its own health checks.
      if (!child || child === object) continue;
      addWait(ready, child.ready, waitsForAll && isProof(held) && !mayBeSkippedByFlux(held) ? 'wait' : 'usual', wait);
    }
  }
  const place = deploys[0]?.place ?? (specAt(resource, 'kubeConfig').isSet ? undefined : home);
  if (!place || !isKustomization || waitsForAll || isDisputed) return;
  for (const { address, field } of healthChecksOf(resource)) {
    const checked = place.reconciled.get(addressKey(address));
    if (!checked) addWait(ready, place.creationOf(address), 'creation', field.at('name'));
    else if (checked !== object)
      addWait(ready, checked.ready, isProof(checked.resource) ? 'healthChecks' : 'usual', field.at('name'));
  }
}
