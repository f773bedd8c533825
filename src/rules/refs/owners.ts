import { annotationOf } from '../../kube/annotations.ts';
import { type ClusterObjects, type ClusterRule, type Placed, placedIn } from '../../kube/cluster-objects.ts';
import { Presence } from '../../kube/cluster-presence.ts';
import { isDefinition } from '../../kube/definitions.ts';
import { sharesWillingly } from '../../kube/deploy-marks.ts';
import { builtinKind } from '../../kube/kinds.ts';
import { type Owner, ownersOf } from '../../kube/owners.ts';
import { append, groupBy } from '../../model/collections.ts';
import { isSameJson, type JsonObject } from '../../model/json.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import { describeResource, groupKindKey } from '../../model/resource.ts';
import { count } from '../../model/wording.ts';
import { nameOf } from './links.ts';

interface Claim extends Placed {
  readonly owner: Owner;
}

interface Dispute {
  readonly first: Claim;
  readonly second: Claim;
  readonly outcome: 'refused' | 'mayBeRefused' | 'overwritten' | 'shared';
}

export const twoOwners: ClusterRule = {
  id: 'refs/two-owners',
  severity: 'warning',
  summary: 'One object that two releases, Kustomizations or Applications deploy to the same cluster.',
  details: `Each overwrites what the other wrote, and the first to drop the object may delete it. Two owners get one warning for all
that they share.

It is an error where the second is sure to fail. Helm refuses an object that is not its release's; so does a HelmRelease with
\`disableTakeOwnership\`. An Application with \`FailOnSharedResource=true\` refuses one that another Application has.

Where neither refuses, a Namespace is not reported, nor are equal CRDs. Other equal copies are reported only for a Helm release
or two Applications. Hooks, a chart's \`crds/\` under Helm, Argo CD's partial manifests and objects with Flux's \`ssa\` marks
\`merge\`, \`IfNotPresent\` or \`Ignore\` have no owner.`,
  check(cluster, within): void {
    const disputes = claimsIn(cluster).flatMap(([first, ...later]) => {
      const others = [...groupBy(later, ({ owner }) => owner.name).values()].map(([one]) => one);
      return first ? others.flatMap((second) => disputeOf(first, second, cluster) ?? []) : [];
    });
    // An error stands on each object, so that an older one hides no new one.
    const groups = groupBy(disputes, (one) =>
      one.outcome === 'refused' ? one : `${one.first.owner.name}\n${one.second.owner.name}`,
    );
    for (const group of groups.values()) {
      const { first, second, outcome } = group.find((one) => one.outcome !== 'shared') ?? group[0];
      const { id } = second.field.resource;
      const rest = group.length > 1 ? `, like ${count(group.length - 1, 'other object')},` : '';
      const isSure = [first, second].every(({ holder }) => !Presence.in(cluster).doubtAbout(holder));
      within(second.holder)
        .reportAs(outcome === 'refused' && isSure ? 'error' : 'warning')
        .duplicate(
          nameOf(second.field),
          `${describeResource(id)}${rest} is deployed by both ${first.owner.name} and ${second.owner.name}, ${CONSEQUENCES[outcome]}`,
          'Let only one of them deploy it, or give each its own name.',
          first.field.resource === second.field.resource
            ? undefined
            : { field: nameOf(first.field), message: 'also defined here' },
        );
    }
  },
};

const CONSEQUENCES: Readonly<Record<Dispute['outcome'], string>> = {
  refused: 'and the second fails on an object that the first owns',
  mayBeRefused: 'and one of them fails if the other comes first',
  overwritten: 'and each overwrites what the other wrote',
  shared: 'and either may delete it while the other needs it',
};

/** The claims on each object that has several. */
function claimsIn(cluster: ClusterObjects): Claim[][] {
  const members = cluster.members.map((holder) => ({ holder, owners: ownersOf(holder, cluster) }));
  if (members.flatMap(({ owners }) => owners).length < 2) return [];
  const claims = new Map<string, Claim[]>();
  for (const { holder, owners } of members) {
    for (const object of holder.objects) {
      const placed = placedIn(holder, object);
      const { id } = object.resource;
      const key = `${groupKindKey(id)}/${placed.namespace}/${id.name}`;
      if (id.name && !mayHoldPlaceholder(key)) for (const owner of owners) append(claims, key, { ...placed, owner });
    }
  }
  return [...claims.values()]
    .filter(({ length }) => length > 1)
    .map((all) => all.filter((one) => isFirm(one, cluster)));
}

function isFirm({ field: { resource }, namespace, owner }: Claim, cluster: ClusterObjects): boolean {
  const isNamespaced = builtinKind(resource.id)?.namespaced;
  // Without a namespace, Flux applies only what is cluster-scoped. Others choose one.
  const isPlaced = namespace !== '' || (isNamespaced === undefined ? !!owner.deployer.by : !isNamespaced);
  return (
    isPlaced &&
    !sharesWillingly(owner.deployer, resource) &&
    !(owner.tool === 'helm' && cluster.isInstalledOnce(resource))
  );
}

function disputeOf(first: Claim, second: Claim, cluster: ClusterObjects): Dispute | undefined {
  if (first.owner.name === second.owner.name) return undefined;
  const refuses = ({ owner }: Claim, other: Claim): boolean =>
    owner.refuses === 'any' || (owner.refuses === 'own-tool' && owner.tool === other.owner.tool);
  const [firstRefuses, secondRefuses] = [refuses(first, second), refuses(second, first)];
  if ((firstRefuses || secondRefuses) && !mayBeAdopted(first, second)) {
    const isOrdered = first.holder !== second.holder && cluster.isAppliedBefore(first.holder, second.holder);
    if (secondRefuses && (firstRefuses || isOrdered)) return { first, second, outcome: 'refused' };
    if (!isOrdered) return { first, second, outcome: 'mayBeRefused' };
  }
  const [one, other] = [first.field.resource, second.field.resource];
  if (groupKindKey(one.id) === '/Namespace') return undefined;
  if (!isSameJson(contentOf(first), contentOf(second))) return { first, second, outcome: 'overwritten' };
  const tools = [first.owner.tool, second.owner.tool];
  const isNoticed = tools.includes('helm') || tools.every((tool) => tool === 'argo-cd');
  return isNoticed && !isDefinition(other) ? { first, second, outcome: 'shared' } : undefined;
}

/** Helm takes an object that names its release. */
function mayBeAdopted(...claims: readonly Claim[]): boolean {
  return claims.some(({ field }) => annotationOf(field.resource, 'meta.helm.sh/release-name') !== undefined);
}

/** Flux's common labels and a chart's name differ between owners of copies that are the same in effect. */
function contentOf({ field }: Claim): JsonObject {
  return { ...field.resource.written, metadata: null };
}
