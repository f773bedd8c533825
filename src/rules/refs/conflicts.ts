import { type ClusterObjects, type ClusterRule, type Placed, placedIn } from '../../kube/cluster-objects.ts';
import { Presence } from '../../kube/cluster-presence.ts';
import { withHooksReadBy } from '../../kube/deploy-marks.ts';
import type { CustomResourceDefinition } from '../../kube/generated/apiextensions-v1.ts';
import type { Service } from '../../kube/generated/core-v1.ts';
import { isHook } from '../../kube/hooks.ts';
import { hasNodePorts, isHeadless } from '../../kube/service.ts';
import type { Field } from '../../model/field.ts';
import { memberOf } from '../../model/field-search.ts';
import { mayShareNamespace, type Neighbours } from '../../model/neighbours.ts';
import { areSurelyDifferent, mayHoldPlaceholder } from '../../model/placeholder.ts';
import { describeResource, groupKindKey } from '../../model/resource.ts';
import { quote } from '../../model/wording.ts';
import { kind } from '../selectors.ts';

// What only one object in a cluster can have.

export const nodePortConflict: ClusterRule = {
  id: 'refs/node-port-conflict',
  severity: 'error',
  summary: 'Two Services that ask for the same node port.',
  details: `A node port belongs to one Service in the whole cluster, whatever the namespace or the protocol, so the server refuses the
second. A \`healthCheckNodePort\` comes from the same range. It holds across the targets of one cluster.`,
  check(cluster, within): void {
    for (const { holder, claim: port, owner } of conflictsIn(cluster, (one) =>
      one.select(kind('v1/Service')).flatMap(nodePortsOf),
    )) {
      within(holder).report.duplicate(
        port,
        `node port ${port.value} is already taken by ${describeResource(owner.resource.id)}`,
        `Choose another port, or remove ${port.key} to have a free one assigned.`,
        { field: owner, message: 'taken here' },
      );
    }
  },
};

export const clusterIpConflict: ClusterRule = {
  id: 'refs/cluster-ip-conflict',
  severity: 'error',
  summary: 'Two Services that ask for the same cluster IP.',
  details: `A cluster IP belongs to one Service in the whole cluster, so the server refuses the second. It holds across the targets
of one cluster.`,
  check(cluster, within): void {
    for (const { holder, claim: address, owner } of conflictsIn(cluster, (one) =>
      one.select(kind('v1/Service')).flatMap(clusterIpsOf),
    )) {
      within(holder).report.duplicate(
        address,
        `cluster IP ${quote(address.value ?? '')} is already taken by ${describeResource(owner.resource.id)}`,
        'Choose another address, or remove it to have a free one assigned.',
        { field: owner, message: 'taken here' },
      );
    }
  },
};

export const defaultPriorityConflict: ClusterRule = {
  id: 'refs/default-priority-conflict',
  severity: 'error',
  summary: 'Two PriorityClasses that are both the global default.',
  details: 'The Priority admission plugin, which is on by default, refuses a second class with `globalDefault: true`.',
  check(cluster, within): void {
    const marksIn = (holder: Neighbours): Field<boolean>[] =>
      holder.select(kind('scheduling.k8s.io/v1/PriorityClass')).map((one) => one.at('globalDefault'));
    for (const { holder, claim: mark, owner } of conflictsIn(cluster, marksIn)) {
      within(holder).report.forbidden(
        mark,
        `${describeResource(owner.resource.id)} is already the global default, and a cluster can have only one`,
        'Remove globalDefault from one of them.',
        { field: owner, message: 'the other default' },
      );
    }
  },
};

export const crdNameConflict: ClusterRule = {
  id: 'refs/crd-name-conflict',
  severity: 'error',
  summary: 'A CRD that is never served, because another in its group has one of its names.',
  details: `Within a group, no two CRDs may share a plural, singular or short name, nor a kind or list kind. The server stores the second
CRD and does not serve it. Only its objects fail to apply, so it is reported only if the cluster has one.`,
  check(cluster, within): void {
    const byField = new Map<Field<string>, CrdName>();
    const namesIn = (holder: Neighbours): Field<string>[] => {
      const names = holder.select(kind('apiextensions.k8s.io/v1/CustomResourceDefinition')).flatMap(namesOf);
      for (const name of names) byField.set(name.field, name);
      return names.map(({ field }) => field);
    };
    const conflicts = conflictsIn(cluster, namesIn, (field) => byField.get(field)?.key);
    if (conflicts.length === 0) return;
    const used = new Set(cluster.members.flatMap(({ target }) => target.resources.map(({ id }) => groupKindKey(id))));
    for (const { holder, field, claim: name, owner } of conflicts) {
      // Once for a CRD: a kind that is taken brings a list kind and a singular that are taken too.
      if (!used.delete(byField.get(field)?.defines ?? '')) continue;
      within(holder).report.duplicate(
        name,
        `${quote(name.value ?? '')} is already a name of ${owner.resource.id.name}, so this CRD is never served`,
        'Choose a name that no other CRD of the group has.',
        { field: owner, message: 'taken here' },
      );
    }
  },
};

interface Conflict<T> extends Placed<T> {
  /** The field, resting on what may make the two objects one. */
  readonly claim: Field<T>;
  readonly owner: Field<T>;
}

/** Each field whose value an earlier object has, with that object's field. One in the same target goes first. */
function conflictsIn<T>(
  cluster: ClusterObjects,
  fieldsIn: (holder: Neighbours) => readonly Field<T>[],
  keyOf: (field: Field<T>) => unknown = ({ value }): unknown => value,
): Conflict<T>[] {
  const inCluster = new Map<unknown, Placed<T>>();
  return cluster.members.flatMap((holder) => {
    const inTarget = new Map<unknown, Placed<T>>();
    return fieldsIn(holder).flatMap((field) => {
      if (!field.value || isHook(withHooksReadBy(holder.target.deployers, field.resource))) return [];
      const [placed, key, presence] = [placedIn(holder, field), keyOf(field), Presence.in(cluster)];
      const scopes = presence.isShared(placed) ? [inTarget, inCluster] : [inTarget];
      const owner = scopes.map((owners) => owners.get(key)).find((one) => one && !mayBeSame(one, placed));
      for (const owners of scopes) if (!owners.has(key)) owners.set(key, placed);
      if (!owner) return [];
      // Where one file goes to two namespaces, the finding itself does not show that it rests on another target.
      if (owner.field.resource === field.resource && [holder, owner.holder].some((one) => presence.doubtAbout(one)))
        return [];
      return { ...placed, claim: field.restingOn(...identitiesInDoubt(placed, owner)), owner: owner.field };
    });
  });
}

/** The names and namespaces of two objects, if placeholders there may make them one. */
function identitiesInDoubt(one: Placed, other: Placed): Field<unknown>[] {
  const both = [one.field, other.field];
  if (!both.some(({ resource }) => resource.unknowns)) return [];
  const isElsewhere = one.namespace && other.namespace && areSurelyDifferent(one.namespace, other.namespace);
  if (isElsewhere || areSurelyDifferent(one.field.resource.id.name, other.field.resource.id.name)) return [];
  return both.flatMap(({ object }) => {
    const metadata = memberOf(object, 'metadata');
    return [memberOf(metadata, 'name'), memberOf(metadata, 'namespace')];
  });
}

function mayBeSame(one: Placed, other: Placed): boolean {
  const [own, theirs] = [one.field.resource.id, other.field.resource.id];
  // A placeholder in a deployer's namespace is no field of the object, so no notice can stand for the finding.
  const namespaceOf = ({ field, namespace }: Placed): string =>
    !field.resource.id.namespace && mayHoldPlaceholder(namespace) ? '' : namespace;
  return own.name === theirs.name && mayShareNamespace(namespaceOf(one), namespaceOf(other));
}

function nodePortsOf(service: Field<Service>): Field<number>[] {
  const spec = service.at('spec');
  if (!hasNodePorts(spec.value)) return [];
  const ports = spec.at('ports').items();
  return [...ports.map((port) => port.at('nodePort')), spec.at('healthCheckNodePort')];
}

function clusterIpsOf(service: Field<Service>): Field<string>[] {
  const spec = service.at('spec');
  if (isHeadless(spec.value) || spec.value?.type === 'ExternalName') return [];
  return [spec.at('clusterIP'), ...spec.at('clusterIPs').items().slice(1)];
}

interface CrdName {
  readonly field: Field<string>;
  /** Kinds and resources are named apart. */
  readonly key: string;
  /** The group and kind of the CRD's objects. */
  readonly defines: string;
}

function namesOf(definition: Field<CustomResourceDefinition>): CrdName[] {
  const group = definition.value?.spec?.group;
  const names = definition.at('spec').at('names');
  const among = (space: string, ...fields: Field<string>[]): CrdName[] =>
    fields.map((field) => ({
      field,
      key: `${group}/${space}/${field.value}`,
      defines: `${group}/${names.value?.kind}`,
    }));
  return [
    ...among('kinds', names.at('kind'), names.at('listKind')),
    ...among('resources', names.at('plural'), names.at('singular'), ...names.at('shortNames').items()),
  ];
}
