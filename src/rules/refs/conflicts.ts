import { withHooksReadBy } from '../../kube/deploy-marks.ts';
import type { CustomResourceDefinition } from '../../kube/generated/apiextensions-v1.ts';
import type { Service } from '../../kube/generated/core-v1.ts';
import { isHook } from '../../kube/hooks.ts';
import { hasNodePorts, isHeadless } from '../../kube/service.ts';
import type { Field } from '../../model/field.ts';
import { memberOf } from '../../model/field-search.ts';
import { mayShareNamespace, type Neighbours, type TargetRule } from '../../model/neighbours.ts';
import { areSurelyDifferent } from '../../model/placeholder.ts';
import { describeResource, groupKindKey, type ResourceId } from '../../model/resource.ts';
import { quote } from '../../model/wording.ts';
import { kind } from '../selectors.ts';

// What only one object in a cluster can have.

export const nodePortConflict: TargetRule = {
  id: 'refs/node-port-conflict',
  severity: 'error',
  summary: 'Two Services that ask for the same node port.',
  details: `A node port belongs to one Service in the whole cluster, whatever the namespace or the protocol, so the server refuses the
second. A \`healthCheckNodePort\` comes from the same range. Services that go to different clusters belong in different targets.`,
  check(neighbours, { report }): void {
    for (const [port, owner] of conflictsAmong(
      neighbours,
      neighbours.select(kind('v1/Service')).flatMap(nodePortsOf),
    )) {
      report.duplicate(
        port.restingOn(...identitiesInDoubt(port, owner, neighbours)),
        `node port ${port.value} is already taken by ${describeResource(owner.resource.id)}`,
        `Choose another port, or remove ${port.key} to have a free one assigned.`,
        { field: owner, message: 'taken here' },
      );
    }
  },
};

export const clusterIpConflict: TargetRule = {
  id: 'refs/cluster-ip-conflict',
  severity: 'error',
  summary: 'Two Services that ask for the same cluster IP.',
  details: `A cluster IP belongs to one Service in the whole cluster, so the server refuses the second. Services that go to different
clusters belong in different targets.`,
  check(neighbours, { report }): void {
    for (const [address, owner] of conflictsAmong(
      neighbours,
      neighbours.select(kind('v1/Service')).flatMap(clusterIpsOf),
    )) {
      report.duplicate(
        address.restingOn(...identitiesInDoubt(address, owner, neighbours)),
        `cluster IP ${quote(address.value ?? '')} is already taken by ${describeResource(owner.resource.id)}`,
        'Choose another address, or remove it to have a free one assigned.',
        { field: owner, message: 'taken here' },
      );
    }
  },
};

export const defaultPriorityConflict: TargetRule = {
  id: 'refs/default-priority-conflict',
  severity: 'error',
  summary: 'Two PriorityClasses that are both the global default.',
  details: 'The Priority admission plugin, which is on by default, refuses a second class with `globalDefault: true`.',
  check(neighbours, { report }): void {
    const classes = neighbours.select(kind('scheduling.k8s.io/v1/PriorityClass'));
    for (const [mark, owner] of conflictsAmong(
      neighbours,
      classes.map((one) => one.at('globalDefault')),
    )) {
      report.forbidden(
        mark.restingOn(...identitiesInDoubt(mark, owner, neighbours)),
        `${describeResource(owner.resource.id)} is already the global default, and a cluster can have only one`,
        'Remove globalDefault from one of them.',
        { field: owner, message: 'the other default' },
      );
    }
  },
};

export const crdNameConflict: TargetRule = {
  id: 'refs/crd-name-conflict',
  severity: 'error',
  summary: 'A CRD that is never served, because another in its group has one of its names.',
  details: `Within a group, no two CRDs may share a plural, singular or short name, nor a kind or list kind. The server stores the second
CRD and does not serve it. Only its objects fail to apply, so it is reported only if the target has one.`,
  check(neighbours, { report }): void {
    const names = neighbours.select(kind('apiextensions.k8s.io/v1/CustomResourceDefinition')).flatMap(namesOf);
    const byField = new Map(names.map((name) => [name.field, name]));
    const conflicts = conflictsAmong(neighbours, [...byField.keys()], (field) => byField.get(field)?.key);
    if (conflicts.length === 0) return;
    const used = new Set(neighbours.target.resources.map(({ id }) => groupKindKey(id)));
    for (const [name, owner] of conflicts) {
      // Once for a CRD: a kind that is taken brings a list kind and a singular that are taken too.
      if (!used.delete(byField.get(name)?.defines ?? '')) continue;
      report.duplicate(
        name.restingOn(...identitiesInDoubt(name, owner, neighbours)),
        `${quote(name.value ?? '')} is already a name of ${owner.resource.id.name}, so this CRD is never served`,
        'Choose a name that no other CRD of the group has.',
        { field: owner, message: 'taken here' },
      );
    }
  },
};

/** Each field whose value an earlier object has, with that object's field. */
function conflictsAmong<T>(
  { target }: Neighbours,
  fields: readonly Field<T>[],
  keyOf: (field: Field<T>) => unknown = ({ value }): unknown => value,
): [Field<T>, Field<T>][] {
  const owners = new Map<unknown, Field<T>>();
  return fields.flatMap((field): [Field<T>, Field<T>][] => {
    if (!field.value || isHook(withHooksReadBy(target.deployers, field.resource))) return [];
    const owner = owners.get(keyOf(field));
    if (!owner) owners.set(keyOf(field), field);
    return owner && !mayBeSame(owner.resource.id, field.resource.id) ? [[field, owner]] : [];
  });
}

/** The names and namespaces of two objects, if placeholders there may make them one. */
function identitiesInDoubt(one: Field<unknown>, other: Field<unknown>, { objects }: Neighbours): Field<unknown>[] {
  const [own, theirs] = [one.resource.id, other.resource.id];
  if (!one.resource.unknowns && !other.resource.unknowns) return [];
  const isElsewhere = own.namespace && theirs.namespace && areSurelyDifferent(own.namespace, theirs.namespace);
  if (isElsewhere || areSurelyDifferent(own.name, theirs.name)) return [];
  const both = objects.filter(({ resource }) => resource === one.resource || resource === other.resource);
  return both.flatMap((object) => {
    const metadata = memberOf(object, 'metadata');
    return [memberOf(metadata, 'name'), memberOf(metadata, 'namespace')];
  });
}

function mayBeSame(one: ResourceId, other: ResourceId): boolean {
  return one.name === other.name && mayShareNamespace(one.namespace, other.namespace);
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
