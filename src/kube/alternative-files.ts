import { Field } from '../model/field.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { areInOtherEnvironments, areInOtherSamples, areOtherVersions, isSampleOrFixture } from '../model/path-hints.ts';
import { describeResource, type Resource } from '../model/resource.ts';
import { holdsSamples } from './admission/samples.ts';
import { isSent } from './admission/stored.ts';
import { type ClusterObjects, type Placed, placedIn } from './cluster-objects.ts';
import { directoryOf, Presence } from './cluster-presence.ts';

/** Whether the files give good reason to think that two objects meet in a cluster. */
export function areAppliedTogether(one: Placed, other: Placed, cluster: ClusterObjects): boolean {
  const { holder } = one;
  const [own, theirs] = [one.field.resource, other.field.resource];
  const arrives = (placed: Placed): boolean =>
    holder === other.holder ? isSent(placed) : Presence.in(cluster).isShared(placed);
  if (!arrives(one) || !arrives(other) || doubtBetween(own, theirs, { cluster, holder })) return false;
  if (holder !== other.holder || !isGroupedByGuess(holder)) return true;
  const files = [own.origin.file, theirs.origin.file] as const;
  const areSamples = holdsSamples(holder.target) || files.every(isSampleOrFixture);
  return !areOtherVersions(...files) && (!areSamples || directoryOf(files[0]) === directoryOf(files[1]));
}

/** Why an object of `holder` and another of the cluster may never be applied together, as a clause. */
export function doubtBetween(
  subject: Resource,
  cause: Resource,
  { cluster, holder }: { readonly cluster: ClusterObjects; readonly holder: Neighbours },
): string | undefined {
  if (subject === cause) return undefined;
  const holders = Presence.in(cluster).holdersOf(cause);
  const isOwn = holders.includes(holder);
  if (isOwn) return isGroupedByGuess(holder) && areForOtherUses(subject, cause) ? apart(subject, cause) : undefined;
  const own = looseStartOf(holder, cluster);
  if (!own) return undefined;
  const doubts = holders.map((other) => {
    const start = looseStartOf(other, cluster);
    if (!start || start.origin.file === own.origin.file) return undefined;
    // Environments can share a cluster, but one hardly sets the rules of another's namespace.
    const namespace = namespaceOf(subject, holder);
    const reachesIn = namespace !== '' && [namespace, ''].includes(namespaceOf(cause, other));
    const areRivals = describeResource(own.id) === describeResource(start.id);
    return areRivals || (reachesIn && areForOtherUses(own, start)) ? apart(own, start) : undefined;
  });
  return doubts.includes(undefined) ? undefined : doubts[0];
}

export function isGroupedByGuess({ target: { type, listedIn, deployments, isClusterStart } }: Neighbours): boolean {
  return type === 'plain' && !listedIn && !deployments && !isClusterStart;
}

/** The Flux or Argo CD object that leads to a target, if it lies among plain files that nothing deploys. */
function looseStartOf(holder: Neighbours, cluster: ClusterObjects): Resource | undefined {
  const passed = new Set([holder]);
  for (const one of passed) {
    const [deployment, another] = cluster.deploymentsOf(one);
    const parent = Presence.in(cluster).memberNamed(deployment?.parent);
    if (!parent || another) return undefined;
    if (isGroupedByGuess(parent)) return deployment?.by;
    passed.add(parent);
  }
  return undefined;
}

function areForOtherUses({ origin: one }: Resource, { origin: other }: Resource): boolean {
  return areInOtherSamples(one.file, other.file) || areInOtherEnvironments(one.file, other.file);
}

function namespaceOf(resource: Resource, holder: Neighbours): string {
  return placedIn(holder, new Field(resource, resource.written)).namespace;
}

function apart(one: Resource, other: Resource): string {
  return `${one.origin.file} and ${other.origin.file} may not be applied together`;
}
