import type { Service } from '../../kube/generated/core-v1.ts';
import { isHook } from '../../kube/hooks.ts';
import { hasNodePorts } from '../../kube/service.ts';
import type { Field } from '../../model/field.ts';
import { isSameJson } from '../../model/json.ts';
import { mayShareNamespace, type TargetRule } from '../../model/neighbours.ts';
import { describeResource, type ResourceId } from '../../model/resource.ts';
import { kind } from '../selectors.ts';
import { Links, nameOf } from './links.ts';

export const duplicateObject: TargetRule = {
  id: 'refs/duplicate-object',
  severity: 'warning',
  summary: 'One object that a target defines twice, in different ways.',
  details: `Client-side and server-side apply both accept the two, and the later one replaces the earlier: they are not merged. If they
differ in a field that cannot change, the later one is refused.

Copies that are the same are not reported, since they apply cleanly; nor are Helm and Argo CD hooks, which live at another time
than their namesakes.`,
  check(neighbours, { report }): void {
    for (const definitions of Links.of(neighbours).definitions()) {
      if (definitions.length < 2) continue;
      const [first, ...later] = definitions.flatMap(({ object, product }) =>
        product || isHook(object.resource) ? [] : object,
      );
      const other = later.find(({ resource }) => !isSameJson(first?.resource.written, resource.written));
      if (!first || !other) continue;
      const times = later.length === 1 ? 'twice' : `${later.length + 1} times`;
      report.duplicate(
        nameOf(other),
        `${describeResource(other.resource.id)} is defined ${times}, and only the one that is applied last counts`,
        'Keep one definition, or give each its own name. If they are alternatives, put each in a directory of its own.',
        { field: nameOf(first), message: 'also defined here' },
      );
    }
  },
};

export const nodePortConflict: TargetRule = {
  id: 'refs/node-port-conflict',
  severity: 'error',
  summary: 'Two Services that ask for the same node port.',
  details: `A node port belongs to one Service in the whole cluster, whatever the namespace or the protocol, so the server refuses the
second. A \`healthCheckNodePort\` comes from the same range. Services that go to different clusters belong in different targets.`,
  check(neighbours, { report }): void {
    const owners = new Map<number, Field<number>>();
    for (const port of neighbours.select(kind('v1/Service')).flatMap(nodePortsOf)) {
      if (!port.value) continue;
      const owner = owners.get(port.value);
      if (!owner) owners.set(port.value, port);
      if (!owner || mayBeSame(owner.resource.id, port.resource.id)) continue;
      report.duplicate(
        port,
        `node port ${port.value} is already taken by ${describeResource(owner.resource.id)}`,
        `Choose another port, or remove ${port.key} to have a free one assigned.`,
        { field: owner, message: 'taken here' },
      );
    }
  },
};

function nodePortsOf(service: Field<Service>): Field<number>[] {
  const spec = service.at('spec');
  if (!hasNodePorts(spec.value) || isHook(service.resource)) return [];
  const ports = spec.at('ports').items();
  return [...ports.map((port) => port.at('nodePort')), spec.at('healthCheckNodePort')];
}

function mayBeSame(one: ResourceId, other: ResourceId): boolean {
  return one.name === other.name && mayShareNamespace(one.namespace, other.namespace);
}
