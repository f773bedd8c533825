import type { ValidatedProject } from '../admit/chain.ts';
import { hasRunAsItIs } from '../kube/admission/past-runs.ts';
import { podCountOf } from '../kube/admission/pod-counts.ts';
import { isSent } from '../kube/admission/stored.ts';
import { type ClusterObjects, type Placed, placedIn } from '../kube/cluster-objects.ts';
import { Presence } from '../kube/cluster-presence.ts';
import { declarationOf, isDefinition } from '../kube/definitions.ts';
import { isDeployingObject } from '../kube/deployers.ts';
import { builtinKind } from '../kube/kinds.ts';
import { podTemplateOf } from '../kube/pod-templates.ts';
import { controllerInputsOf, ownsItsProducts, productsOf, type Reference, referencesOf } from '../kube/references.ts';
import type { TargetChange } from '../model/change.ts';
import { touchedIn } from '../model/change.ts';
import { append, groupBy, remembered } from '../model/collections.ts';
import { Field } from '../model/field.ts';
import type { Finding, Site } from '../model/finding.ts';
import { stringifyJson } from '../model/json.ts';
import { type Address, mayShareNamespace, type Neighbours } from '../model/neighbours.ts';
import { areSurelyDifferent, mayHoldPlaceholder } from '../model/placeholder.ts';
import { describeResource, groupKindKey, groupOf, type Resource } from '../model/resource.ts';
import { count, quote } from '../model/wording.ts';
import { USUAL_NAMESPACES } from '../order/server-needs.ts';
import { namespaceCreatedBy } from '../rules/order/late-prerequisite.ts';
import { isTendedByController } from '../rules/refs/annotations.ts';
import { ClusterLinks, landingOf } from '../rules/refs/cluster-links.ts';
import { isBuiltIn, oncePerObject } from '../rules/refs/dangling.ts';
import { Links, nameKey } from '../rules/refs/links.ts';
import { removedInUse } from '../rules/update/removal.ts';
import type { Deletion } from './removals.ts';

/** Something that was at an address of a cluster. */
interface Loss {
  readonly address: Address;
  /** The object of the base that is, or that made, what goes. */
  readonly resource: Resource;
  /** The target that had it, or that goes on from the one that had. */
  readonly target: string;
  readonly at: Site;
}

const MOST_USERS_SHOWN = 3;

/** Warns once of each object that the change takes from a cluster, on the first that stays and needs it. */
export function checkStillUsed(
  deletions: readonly Deletion[],
  changes: readonly TargetChange[],
  before: ValidatedProject,
  after: ValidatedProject,
): Finding[] {
  const losses = lossesByCluster(deletions, changes, before.clusters, after.clusters);
  if (losses.size === 0) return [];
  const touched = touchedIn(changes);
  return [...losses].flatMap(([cluster, all]) =>
    cluster.isPartial
      ? []
      : [...checkReferences(all, cluster, touched), ...checkKinds(all, cluster), ...checkNamespaces(all, cluster)],
  );
}

function lossesByCluster(
  deletions: readonly Deletion[],
  changes: readonly TargetChange[],
  before: readonly ClusterObjects[],
  after: readonly ClusterObjects[],
): Map<ClusterObjects, Loss[]> {
  const [earlier, current] = [clustersByTarget(before), clustersByTarget(after)];
  const byName = groupBy(after, ({ name }) => name);
  const losses = new Map<ClusterObjects, Loss[]>();
  for (const { entry, removal, isStillDeployed, at } of deletions) {
    const { from, successor } = removal;
    if (isStillDeployed || !isSent(placedIn(from.neighbours, entry.object))) continue;
    const { deployment } = (successor ?? from).installation;
    const candidates = successor
      ? (current.get(successor.name) ?? [])
      : (earlier.get(from.name) ?? []).flatMap(({ name }) => (name === undefined ? [] : (byName.get(name) ?? [])));
    const { resource } = entry.object;
    const own = { ...resource.id, group: groupOf(resource.id.apiVersion) };
    for (const cluster of new Set(candidates.filter((one) => !deployment || one.receives(deployment)))) {
      for (const address of [own, ...ownedBy(entry.object)])
        append(losses, cluster, {
          address: landed(from.neighbours, address),
          resource,
          target: (successor ?? from).name,
          at,
        });
    }
  }
  // A producer may stay, and give its Secret another name.
  for (const { neighbours, changed } of changes) {
    const { name } = neighbours.target;
    for (const { previous, next } of changed) {
      const at = { resource: next.resource, path: productsOf(next)[0]?.field.path ?? [] };
      for (const address of ownedBy(previous).map((one) => landed(neighbours, one)))
        for (const cluster of current.get(name) ?? [])
          append(losses, cluster, { address, resource: previous.resource, target: name, at });
    }
  }
  return losses;
}

function clustersByTarget(clusters: readonly ClusterObjects[]): Map<string, ClusterObjects[]> {
  const byTarget = new Map<string, ClusterObjects[]>();
  for (const cluster of clusters) for (const { target } of cluster.members) append(byTarget, target.name, cluster);
  return byTarget;
}

function ownedBy(object: Field<unknown>): Address[] {
  return ownsItsProducts(object) ? productsOf(object).map(({ address }) => address) : [];
}

function landed(holder: Neighbours, address: Address): Address {
  return { ...address, namespace: landingOf(holder, address) };
}

function checkReferences(losses: readonly Loss[], cluster: ClusterObjects, touched: ReadonlySet<Resource>): Finding[] {
  const byName = groupBy(losses, ({ address }) => nameKey(address));
  const links = ClusterLinks.of(cluster);
  const openNames = cluster.members.flatMap(({ target }) =>
    target.resources.flatMap((one) => (touched.has(one) && mayHoldPlaceholder(one.id.name) ? one.id : [])),
  );
  const mayBeRenamed = ({ kind, name }: Address): boolean =>
    openNames.some((id) => id.kind === kind && !areSurelyDifferent(id.name, name));
  const newTexts = new Map<string, string>();
  // The gate does not know every controller that makes objects, or copies them to other namespaces.
  const mayBeMade = (address: Address): boolean => {
    // A store does not make a store, though it may well have a provider of the same name.
    const texts = remembered(newTexts, address.group, (group) =>
      cluster.members
        .flatMap(({ target }) => target.resources.filter((one) => touched.has(one) && isUnknownKind(one)))
        .flatMap(({ id, written }) => (groupOf(id.apiVersion) === group ? [] : stringifyJson(written)))
        .join(),
    );
    const namesakes = links.namesakesOf(address).flat();
    return texts.includes(`"${address.name}"`) || namesakes.some(({ object }) => isTendedByController(object));
  };
  const uses = cluster.members.flatMap((holder) => {
    const own = Links.of(holder);
    const inputs = holder.objects.flatMap(controllerInputsOf).filter(({ address }) => !own.find(address));
    const needs = [...own.dangling, ...inputs].filter((one) => byName.has(nameKey(one.address)) && isNeeded(one));
    return oncePerObject(needs).flatMap((reference) => {
      const { address, field } = reference;
      const namespace = landingOf(holder, address);
      const isOwn = ({ target }: Loss): boolean => target === holder.target.name;
      const loss = byName
        .get(nameKey(address))
        ?.find(
          (one) =>
            one.address.namespace === namespace || (isOwn(one) && mayShareNamespace(one.address.namespace, namespace)),
        );
      if (!loss || !isUser(field, holder, loss, cluster) || links.mayHave(holder, address)) return [];
      if (mayBeMade(address) || mayBeRenamed(address) || startsNoPod(placedIn(holder, field), cluster)) return [];
      return { loss, holder, reference };
    });
  });
  return [...groupBy(uses, ({ loss }) => loss).values()].map(([{ loss, holder, reference }, ...others]) => {
    const { address, role } = reference;
    const { id } = loss.resource;
    const maker = id.kind === address.kind ? '' : `, which ${describeResource(id)} made`;
    const rest =
      others.length > 0 ? `; ${count(others.length, 'other object needs', 'other objects need')} it too` : '';
    const siteOf = ({ field: { resource, path } }: Reference): Site => ({ resource, path });
    return warning(loss, holder, {
      message: `the change removes ${address.kind} ${quote(address.name)}${maker}, and this object still names it for its ${role}${rest}`,
      help: `Keep the ${address.kind}, or stop naming it. If something outside the repository now makes it, there is nothing to change.`,
      at: siteOf(reference),
      related: others
        .slice(0, MOST_USERS_SHOWN)
        .map((one) => ({ at: siteOf(one.reference), message: 'also named here' })),
    });
  });
}

/** Whether a field is in a Job that has already run, or in a workload that is scaled to zero. */
function startsNoPod(placed: Placed, cluster: ClusterObjects): boolean {
  const { resource } = placed.field;
  const owner = { ...placed, field: new Field(resource, resource.written) };
  if (!builtinKind(resource.id) || !podTemplateOf(owner.field)) return false;
  return (resource.id.kind === 'Job' && hasRunAsItIs(owner, cluster)) || podCountOf(owner, cluster).most === 0;
}

/** A binding is none the worse for an account that is gone. */
function isNeeded({ address, role, isOptional }: Reference): boolean {
  return !isOptional && role !== 'subject' && !isBuiltIn(address);
}

/** A custom kind of which the gate knows neither what it makes nor what it uses. */
function isUnknownKind(resource: Resource): boolean {
  const object = new Field(resource, resource.written);
  return (
    !builtinKind(resource.id) &&
    !isDeployingObject(resource) &&
    productsOf(object).length === 0 &&
    [...referencesOf(object), ...controllerInputsOf(object)].length === 0
  );
}

function isUser(field: Field<unknown>, holder: Neighbours, { target }: Loss, cluster: ClusterObjects): boolean {
  const placed = placedIn(holder, field);
  return target === holder.target.name ? isSent(placed) : Presence.in(cluster).isShared(placed);
}

/** Once for each CRD, on the first of its objects. */
function checkKinds(losses: readonly Loss[], cluster: ClusterObjects): Finding[] {
  const lost = losses.filter(({ resource }) => isDefinition(resource));
  if (lost.length === 0) return [];
  const objects = cluster.members.flatMap((holder) => holder.objects.map((one) => placedIn(holder, one)));
  const byKind = groupBy(objects, ({ field }) => groupKindKey(field.resource.id));
  return lost.flatMap((loss) => {
    const { group, kind } = declarationOf(loss.resource);
    const [first, ...others] =
      byKind.get(`${group}/${kind}`)?.filter(({ field, holder }) => isUser(field, holder, loss, cluster)) ?? [];
    if (!first || cluster.find(loss.address).length > 0) return [];
    const rest = others.length > 0 ? ` and ${count(others.length, 'other')}` : '';
    return warning(loss, first.holder, {
      message: `the change removes the CRD ${quote(loss.address.name)}, which this object${rest} cannot be applied without`,
      help: 'Keep the CRD, or remove its objects too. If something outside the repository now installs it, there is nothing to change.',
      at: { resource: first.field.resource, path: ['kind'] },
    });
  });
}

/** Once for each Namespace, on the first object that stays in it. */
function checkNamespaces(losses: readonly Loss[], cluster: ClusterObjects): Finding[] {
  const lost = losses.filter(({ resource }) => groupKindKey(resource.id) === '/Namespace');
  if (lost.length === 0) return [];
  const objects = cluster.members.flatMap((holder) => holder.objects.map((one) => placedIn(holder, one)));
  const creators = cluster.members.flatMap((holder) => [
    ...cluster.deploymentsOf(holder).map(({ by }) => namespaceCreatedBy(by, undefined)),
    ...holder.target.resources.map((one) => namespaceCreatedBy(one, holder.target.namespace)),
  ]);
  const supplied = new Set([...USUAL_NAMESPACES, ...creators]);
  const byNamespace = groupBy(objects, ({ namespace }) => namespace);
  return lost.flatMap((loss) => {
    const { name } = loss.address;
    const users = byNamespace.get(name)?.filter(({ field, holder }) => isUser(field, holder, loss, cluster)) ?? [];
    const [first, ...others] = users;
    if (!first || cluster.find(loss.address).length > 0 || supplied.has(name)) return [];
    const rest = others.length > 0 ? ` and ${count(others.length, 'other')}` : '';
    const { resource } = first.field;
    return warning(loss, first.holder, {
      message: `the change removes the Namespace ${quote(name)}, which this object${rest} cannot be applied without`,
      help: 'Keep the Namespace, or remove what is in it too. If something outside the repository now makes it, there is nothing to change.',
      at: { resource, path: resource.id.namespace ? ['metadata', 'namespace'] : ['kind'] },
    });
  });
}

function warning(
  { at }: Loss,
  { target }: Neighbours,
  said: Pick<Finding, 'message' | 'help' | 'at' | 'related'>,
): Finding {
  const related = [{ at, message: 'the change removes it here' }, ...(said.related ?? [])];
  return { ...said, rule: removedInUse.id, reason: 'notFound', related, target: target.name };
}
