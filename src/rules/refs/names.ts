import type { ClusterObjects, ClusterRule } from '../../kube/cluster-objects.ts';
import { CLUSTER_SCOPED } from '../../kube/references-table.ts';
import { quote } from '../../model/wording.ts';
import { RENAMED_HELP } from '../checks/renamed.ts';
import { hashMissesIn, type Miss, missesIn, plainNameOf } from './dangling.ts';
import { sourceMissesIn } from './issuers-and-stores.ts';
import { placeOf } from './links.ts';

export const misspeltName: ClusterRule = {
  id: 'refs/misspelt-name',
  severity: 'warning',
  summary: 'A name that is not in the cluster, where one that is nearly the same is.',
  details: `It covers the accounts, ConfigMaps, Secrets, claims and classes of Pods, the roles and accounts of bindings, backends, TLS
Secrets, scale targets, a StatefulSet's Service and a binding's policy. Objects are often created elsewhere, so a name that is
merely absent is not reported.

Nearly the same means one letter added, dropped, changed or swapped, or other case or punctuation. Names that differ in a number or
a short word, as \`web-1\` and \`web-2\` or \`zone-a\` and \`zone-b\` do, are taken for siblings. A near name in another target of the
cluster counts if nothing uses it, or if it is that of a class.

It also covers the issuer of a Certificate, an Ingress or a Gateway, and the store of an ExternalSecret or a PushSecret. There a
near name counts even if it is in use, and so does \`prod\` for \`production\`, or a name without the prefix or suffix that
Kustomize gave its object. External issuers are left alone.

A Flux object's \`valuesFrom\`, \`substituteFrom\` or \`secretRef\` is reported where it lacks the hash that Kustomize gave its object.`,
  check(cluster, within): void {
    for (const miss of [...misses(cluster, 'name'), ...hashMissesIn(cluster)]) {
      const { holder, reference, meant } = miss;
      const { kind, name } = reference.address;
      within(holder).report.notFound(
        reference.field,
        `the target has no ${kind} ${quote(name)}, but ${homeOf(miss, 'it')} has ${quote(meant.address.name)}`,
        helpWithName(miss),
        { field: placeOf(meant), message: `the ${kind} with the near name` },
      );
    }
  },
};

export const wrongNamespace: ClusterRule = {
  id: 'refs/wrong-namespace',
  severity: 'warning',
  summary: 'A name that the files define only in another namespace.',
  details: `A name is looked up in one namespace. This is reported where the target has a single object of that kind and name, in another
namespace, and nothing uses it there. An object without a namespace may end up in any, so it is never reported.
Another target of the cluster counts too, except for a Secret, a ConfigMap or the subject of a binding.

An Issuer or a SecretStore counts even if it is in use, where the files create the Namespace that lacks one.`,
  check(cluster, within): void {
    for (const miss of misses(cluster, 'namespace')) {
      const { holder, reference, meant } = miss;
      const { kind, name } = reference.address;
      const [here = '', there = ''] = [{ ...reference, holder }, meant].map(
        (one) => one.address.namespace || one.holder.target.namespace,
      );
      within(holder).report.notFound(
        reference.namespace ?? reference.field,
        `${kind} ${quote(name)} is looked up in namespace ${quote(here)}, but ${homeOf(miss, 'the target')} has it in ${quote(there)}`,
        reference.namespace ? `Did you mean ${quote(there)}?` : 'Put the two objects in the same namespace.',
        { field: placeOf(meant), message: `the ${kind} in ${quote(there)}` },
      );
    }
  },
};

export const wrongKind: ClusterRule = {
  id: 'refs/wrong-kind',
  severity: 'warning',
  summary: 'A name that the files define only as another kind.',
  details: `A ConfigMap is taken for a Secret, a Role for a ClusterRole, or a Deployment for a StatefulSet, or the other way round. This is
reported only where nothing else names the object that is there.

An Issuer is also taken for a ClusterIssuer, and a SecretStore for a ClusterSecretStore, most often because \`kind\` is left out.
That is reported whoever else uses the one that is there.`,
  check(cluster, within): void {
    for (const miss of misses(cluster, 'kind')) {
      const { holder, reference, meant } = miss;
      const { kind, name } = reference.address;
      within(holder).report.notFound(
        reference.field,
        `the target has no ${kind} ${quote(name)}, but ${homeOf(miss, 'it')} has ${/^[AEIOU]/.test(meant.address.kind) ? 'an' : 'a'} ${meant.address.kind} of that name`,
        `${howToName(miss)}, or add the ${kind}.`,
        { field: placeOf(meant), message: `the ${meant.address.kind}` },
      );
    }
  },
};

function homeOf({ holder, meant }: Miss, own: string): string {
  return meant.holder === holder ? own : `the target ${quote(meant.holder.target.name)}`;
}

function howToName({ reference: { role, field }, meant: { address } }: Miss): string {
  if (role !== 'issuer' && role !== 'secret store') return `Refer to the ${address.kind}`;
  if (field.path[0] === 'spec') return `Set kind to ${quote(address.kind)}`;
  return `Name it in the annotation ${address.group}/${CLUSTER_SCOPED.has(address.kind) ? 'cluster-issuer' : 'issuer'}`;
}

function helpWithName({ holder, reference, meant, isRenamed }: Miss): string {
  if (isRenamed) return RENAMED_HELP;
  const plain = plainNameOf(meant);
  if (plain !== reference.address.name) return `Did you mean ${quote(plain)}?`;
  if (reference.role === 'settings')
    return 'Kustomize adds its hash to this field only if a nameReference under configurations lists it, and both objects have the same namespace. Or set disableNameSuffixHash in the options of the generator.';
  return meant.holder === holder
    ? 'Kustomize did not add its hash here. Give this object and the generator the same namespace.'
    : 'Kustomize adds its hash only within one build. Set disableNameSuffixHash in the options of the generator.';
}

function misses(cluster: ClusterObjects, difference: Miss['differsIn']): Miss[] {
  return [...missesIn(cluster), ...sourceMissesIn(cluster)].filter(({ differsIn }) => differsIn === difference);
}
