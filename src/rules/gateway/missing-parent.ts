import { areAppliedTogether } from '../../kube/alternative-files.ts';
import type { ClusterObjects, ClusterRule, Placed } from '../../kube/cluster-objects.ts';
import { landingIn } from '../../kube/landing.ts';
import type { Field } from '../../model/field.ts';
import { memberOf } from '../../model/field-search.ts';
import { namespaceAddress } from '../../model/neighbours.ts';
import { groupKindKey, groupOf } from '../../model/resource.ts';
import { quote } from '../../model/wording.ts';
import { isRenamedByKustomize, RENAMED_HELP } from '../checks/renamed.ts';
import { isSlip } from '../checks/slips.ts';
import { attachmentOf } from './attachment.ts';
import { isWhollyRead } from './doubts.ts';
import { asParent, type ParentLink, Parents } from './parents.ts';

interface Guess {
  readonly field: Field<unknown>;
  readonly meant: Placed;
  /** What the files have instead, as a clause. */
  readonly instead: string;
  readonly help: string;
}

export const missingParent: ClusterRule = {
  id: 'gateway/missing-parent',
  severity: 'warning',
  summary: 'A Gateway that the files have only under a near name, or in another namespace.',
  details: `A parent without a \`namespace\` is looked up in that of the route or ListenerSet, and one without a \`kind\` is a Gateway.
A name that lacks the prefix or suffix which Kustomize gave the Gateway is a near one too.
Gateways are often created elsewhere, so one that is merely absent is not reported.`,
  check(cluster, within): void {
    if (cluster.isPartial) return;
    const parents = Parents.in(cluster);
    for (const link of [...[...parents.ofRoutes.values()].flat(), ...parents.ofListenerSets.values()]) {
      const guess = link.isDangling ? guessFor(link, cluster) : undefined;
      if (!guess) continue;
      const { child, reference, namespace } = link;
      const { kind = 'Gateway', name = '' } = reference.value ?? {};
      const place = namespace.name === undefined ? 'the target' : `namespace ${quote(namespace.name)}`;
      within(child.holder).report.notFound(
        guess.field,
        `${place} has no ${kind} ${quote(name)}, but ${guess.instead}`,
        guess.help,
        {
          field: memberOf(memberOf(guess.meant.field, 'metadata'), 'name'),
          message: `the ${guess.meant.field.resource.id.kind}`,
        },
      );
    }
  },
};

function guessFor(link: ParentLink, cluster: ClusterObjects): Guess | undefined {
  const { child, reference, namespace } = link;
  const name = reference.at('name');
  const nameOf = ({ field }: Placed): string => field.resource.id.name;
  const isOfKind = ({ field }: Placed): boolean => groupKindKey(field.resource.id) === link.kind;
  const isThere = (one: Placed): boolean => landingIn(one).key === namespace.key;
  const isRenamed = (one: Placed): boolean => isRenamedByKustomize(name.value ?? '', one, child);
  const isNear = (one: Placed): boolean => isSlip(nameOf(one), name.value ?? '') || isRenamed(one);
  const candidates = Parents.in(cluster)
    .all()
    .filter((one) => nameOf(one) === name.value || (isThere(one) && isNear(one)))
    .filter((one) => one.field.resource !== child.field.resource && areAppliedTogether(child, one, cluster));

  const elsewhere = candidates.find((one) => isOfKind(one) && !isThere(one) && isLikelyMeant(one, link, cluster));
  if (elsewhere) {
    const [written, there] = [reference.at('namespace'), quote(elsewhere.namespace)];
    const help = written.isSet ? `Did you mean ${there}?` : `Add namespace: ${there} to this reference.`;
    return { field: written.isSet ? written : name, meant: elsewhere, instead: `${there} has one`, help };
  }
  const near = candidates.find((one) => isOfKind(one) && isThere(one));
  if (near) {
    const meant = quote(nameOf(near));
    return {
      field: name,
      meant: near,
      instead: `it has ${meant}`,
      help: isRenamed(near) ? RENAMED_HELP : `Did you mean ${meant}?`,
    };
  }
  const other = candidates.find((one) => isThere(one) && nameOf(one) === name.value);
  if (!other || reference.key === 'parentRef') return undefined;
  const { apiVersion, kind } = other.field.resource.id;
  const help = `Set kind to ${kind} and group to ${groupOf(apiVersion)} in this reference.`;
  return { field: name, meant: other, instead: `it has that ${kind}`, help };
}

/** Several namespaces may each have a Gateway of one name, and not all of them in these files. */
function isLikelyMeant(namesake: Placed, link: ParentLink, cluster: ClusterObjects): boolean {
  const written = link.reference.value?.namespace;
  if (written) return isSlip(written, namesake.namespace) || (isWhollyRead(cluster) && hasManifest(written, cluster));
  const wouldAttach = !!attachmentOf({ ...link, parent: asParent(namesake) }, cluster)?.allowing.length;
  return wouldAttach || isWhollyRead(cluster);
}

function hasManifest(name: string, cluster: ClusterObjects): boolean {
  return cluster.find(namespaceAddress(name)).length > 0;
}
