import { withoutHash } from '../../kube/kustomization.ts';
import type { Neighbours, TargetRule } from '../../model/neighbours.ts';
import { quote } from '../../model/wording.ts';
import { type Miss, missesIn } from './dangling.ts';
import { placeOf } from './links.ts';

export const misspeltName: TargetRule = {
  id: 'refs/misspelt-name',
  severity: 'warning',
  summary: 'A name that is not in the target, where one that is nearly the same is.',
  details: `It covers the accounts, ConfigMaps, Secrets, claims and classes of Pods, the roles and accounts of bindings, backends, TLS
Secrets, scale targets, a StatefulSet's Service and a binding's policy. Objects are often created elsewhere, so a name that is
merely absent is not reported.

Nearly the same means one letter added, dropped, changed or swapped, or other case or punctuation. Names that differ in a number or
a short word, as \`web-1\` and \`web-2\` or \`zone-a\` and \`zone-b\` do, are taken for siblings.`,
  check(neighbours, { report }): void {
    for (const { reference, meant } of misses(neighbours, 'name')) {
      const { kind, name } = reference.address;
      const plain = neighbours.target.type === 'kustomize' ? withoutHash(meant.address.name) : meant.address.name;
      report.notFound(
        reference.field,
        `the target has no ${kind} ${quote(name)}, but it has ${quote(meant.address.name)}`,
        plain === name
          ? 'Kustomize did not add its hash here. Give this object and the generator the same namespace.'
          : `Did you mean ${quote(plain)}?`,
        { field: placeOf(meant), message: `the ${kind} with the near name` },
      );
    }
  },
};

export const wrongNamespace: TargetRule = {
  id: 'refs/wrong-namespace',
  severity: 'warning',
  summary: 'A name that the target defines only in another namespace.',
  details: `A name is looked up in one namespace. This is reported where the target has a single object of that kind and name, in another
namespace, and nothing uses it there. An object without a namespace may end up in any, so it is never reported.`,
  check(neighbours, { report }): void {
    for (const { reference, meant } of misses(neighbours, 'namespace')) {
      const { kind, name } = reference.address;
      const [here = '', there = ''] = [reference, meant].map(
        ({ address }) => address.namespace || neighbours.target.namespace,
      );
      report.notFound(
        reference.namespace ?? reference.field,
        `${kind} ${quote(name)} is looked up in namespace ${quote(here)}, but the target has it in ${quote(there)}`,
        reference.namespace ? `Did you mean ${quote(there)}?` : 'Put the two objects in the same namespace.',
        { field: placeOf(meant), message: `the ${kind} in ${quote(there)}` },
      );
    }
  },
};

export const wrongKind: TargetRule = {
  id: 'refs/wrong-kind',
  severity: 'warning',
  summary: 'A name that the target defines only as another kind.',
  details: `A ConfigMap is taken for a Secret, a Role for a ClusterRole, or a Deployment for a StatefulSet, or the other way round. This is
reported only where nothing else names the object that is there.`,
  check(neighbours, { report }): void {
    for (const { reference, meant } of misses(neighbours, 'kind')) {
      const { kind, name } = reference.address;
      report.notFound(
        reference.field,
        `the target has no ${kind} ${quote(name)}, but it has a ${meant.address.kind} of that name`,
        `Refer to the ${meant.address.kind}, or add the ${kind}.`,
        { field: placeOf(meant), message: `the ${meant.address.kind}` },
      );
    }
  },
};

function misses(neighbours: Neighbours, difference: Miss['differsIn']): Miss[] {
  return missesIn(neighbours).filter(({ differsIn }) => differsIn === difference);
}
