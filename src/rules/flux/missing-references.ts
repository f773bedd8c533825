import type { ClusterObjects, ClusterRule, Placed } from '../../kube/cluster-objects.ts';
import {
  addressKey,
  addressOf,
  BOOTSTRAP,
  dependenciesOf,
  type FluxReference,
  isReconciled,
  SOURCE_GROUP,
  sourcesOf,
  specAt,
} from '../../kube/flux-references.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import type { Address } from '../../model/neighbours.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import type { Resource } from '../../model/resource.ts';
import { quote } from '../../model/wording.ts';
import { Holdings } from './holdings.ts';

/** Why a name that the files lack is unlikely to be in the cluster either. */
interface Evidence {
  readonly field: Field<unknown>;
  readonly message: string;
  readonly help: string;
}

interface Suspect extends FluxReference {
  readonly from: Placed;
  /** The file that has it, and that nothing deploys. */
  readonly unlistedFile?: string;
}

const EVIDENCE = `What is absent from the files may exist in the cluster, so this takes [evidence](../../gitops.md#names-that-lead-nowhere): the change
removed it, a file beside has it and is not listed, something nearly the same is there, or the files show the whole cluster.`;

export const missingFluxDependency: ClusterRule = {
  id: 'flux/missing-dependency',
  severity: 'warning',
  summary: 'An entry of `dependsOn` that names nothing in the cluster.',
  details: `Flux never starts on the object. A Kustomization can depend only on Kustomizations, and a HelmRelease only on HelmReleases. ${EVIDENCE}`,
  upstream: 'fluxcd/kustomize-controller, fluxcd/helm-controller: internal/controller',
  check(cluster, within): void {
    const referencesOf = (resource: Resource, own: Address): FluxReference[] =>
      isReconciled(resource) ? dependenciesOf(resource, own) : [];
    for (const { from, field, message, help } of missesIn(cluster, referencesOf))
      within(from.holder).report.notFound(field, `dependsOn names ${message}`, help);
  },
};

export const missingSource: ClusterRule = {
  id: 'flux/missing-source',
  severity: 'warning',
  summary: 'A `sourceRef` or `chartRef` that names nothing in the cluster.',
  details: `Flux has no files to apply. Without a \`namespace\`, it looks in that of the object which names the source. ${EVIDENCE}`,
  upstream: 'fluxcd/kustomize-controller, fluxcd/helm-controller: internal/controller',
  check(cluster, within): void {
    const referencesOf = (resource: Resource, own: Address): FluxReference[] =>
      isReconciled(resource) || (own.kind === 'HelmChart' && own.group === SOURCE_GROUP)
        ? sourcesOf(resource, own)
        : [];
    for (const { from, field, message, help } of missesIn(cluster, referencesOf))
      within(from.holder).report.notFound(field, `the source is ${message}`, help);
  },
};

const known = new WeakMap<ClusterObjects, Holdings>();

function holdingsOf(cluster: ClusterObjects): Holdings {
  return remembered(known, cluster, () => new Holdings(cluster));
}

function missesIn(
  cluster: ClusterObjects,
  referencesOf: (resource: Resource, own: Address) => FluxReference[],
): (Evidence & Pick<Suspect, 'from'>)[] {
  if (cluster.isPartial || !cluster.members.some(({ target }) => target.resources.some(isReconciled))) return [];
  const holdings = holdingsOf(cluster);
  const unlistedFiles = new Map(
    cluster.members.flatMap((one) => cluster.deploymentsOf(one)).map(({ by, unlistedSource }) => [by, unlistedSource]),
  );
  const suspects = holdings.written.flatMap((from): Suspect[] => {
    const { resource } = from.field;
    if (specAt(resource, 'suspend').written === true) return [];
    return referencesOf(resource, addressOf(resource, from.holder.target.namespace))
      .map((reference) => ({
        ...reference,
        from,
        unlistedFile: reference.address.group === SOURCE_GROUP ? unlistedFiles.get(resource) : undefined,
      }))
      .filter(({ address, unlistedFile }) => {
        const held = holdings.find(address);
        // Such a file may have joined the leftover manifests that the cluster starts from.
        const isStray = unlistedFile !== undefined && held?.placed?.field.resource.origin.file === unlistedFile;
        return !mayHoldPlaceholder(addressKey(address)) && (!held || isStray);
      });
  });
  if (suspects.length === 0) return [];
  // A file that cannot be read has its own error, and may hold what seems to be missing.
  const isDamaged = cluster.members.some(({ target }) => target.isPartlyRead && target.type !== 'helm');
  return suspects.flatMap((suspect) => {
    if (isDamaged || holdings.mayMake(suspect.address)) return [];
    const evidence =
      unlisted(suspect) ?? removal(suspect, cluster) ?? lookalike(suspect, holdings) ?? absence(suspect, holdings);
    return evidence ? { ...evidence, from: suspect.from } : [];
  });
}

function describe({ kind, namespace, name }: Address): string {
  return `the ${kind} ${quote(namespace ? `${namespace}/${name}` : name)}`;
}

function unlisted({ address, field, unlistedFile: file }: Suspect): Evidence | undefined {
  if (file === undefined) return undefined;
  return {
    field: field.at('name'),
    message: `${describe(address)}, which is in ${quote(file)}, but nothing deploys that file`,
    help: 'List the file under resources in the kustomization.',
  };
}

function removal({ address, field }: Suspect, cluster: ClusterObjects): Evidence | undefined {
  const { base } = cluster;
  const before = base && holdingsOf(base).find(address)?.placed;
  if (!base || !before || !isGone(before, base, cluster)) return undefined;
  const [now, then] = [holdingsOf(cluster), holdingsOf(base)];
  const added = now.written
    .filter(
      ({ holder, field }) =>
        holder.target.name === before.holder.target.name && field.resource.id.kind === address.kind,
    )
    .map(({ holder, field }) => addressOf(field.resource, holder.target.namespace))
    .filter((one) => !then.find(one));
  const [heir] = added.length === 1 ? added : [];
  return {
    field: field.at('name'),
    message: `${describe(address)}, which the change removes or renames`,
    help: heir ? `Did you mean ${describe(heir)}, which it adds?` : `Name another ${address.kind}, or keep that one.`,
  };
}

/** An object of the base is not gone if the change merely hides it, in something that can no longer be followed. */
function isGone({ holder }: Placed, base: ClusterObjects, head: ClusterObjects): boolean {
  const [now, then] = [holdingsOf(head), holdingsOf(base)];
  const seen = new Set([holder]);
  for (const one of seen) {
    const successor = head.members.find(({ target }) => target.name === one.target.name);
    if (successor?.target.isPartlyRead) return false;
    for (const { by } of successor ? [] : base.deploymentsOf(one)) {
      const address = addressOf(by, undefined);
      const parent = then.find(address)?.placed?.holder;
      if (now.find(address) || !parent) return !now.unread()[one.target.type === 'helm' ? 'charts' : 'paths'];
      seen.add(parent);
    }
  }
  return true;
}

function lookalike({ address, field, from }: Suspect, holdings: Holdings): Evidence | undefined {
  const absent = `${describe(address)}, which is not in the files`;
  const namesakes = holdings.named(address.name).filter(({ placed }) => placed?.field.resource !== from.field.resource);
  const isDefaulted = !field.at('namespace').isSet;
  const elsewhere = namesakes.find(
    (one) => one.address.kind === address.kind && holdings.isInUse(one.address.namespace),
  )?.address.namespace;
  if (elsewhere !== undefined && (isDefaulted || !holdings.unread().paths)) {
    return {
      field: field.at(isDefaulted ? 'name' : 'namespace'),
      message: `${absent}; there is one in the namespace ${quote(elsewhere)}`,
      help: `${isDefaulted ? 'Add' : 'Write'} namespace: ${elsewhere}.`,
    };
  }
  const near = holdings.nearTo(address);
  if (near && near.placed?.field.resource !== from.field.resource)
    return { field: field.at('name'), message: absent, help: `Did you mean ${quote(near.address.name)}?` };
  const isSource = address.group === SOURCE_GROUP;
  const other = namesakes.find(({ address: { group, namespace }, placed }) =>
    placed && isSource
      ? group === SOURCE_GROUP && namespace === address.namespace
      : placed && isReconciled(placed.field.resource),
  )?.address.kind;
  // A Kustomization that was not followed often holds a release of its own name.
  if (other === undefined || (!isSource && holdings.unread().paths)) return undefined;
  return {
    field: field.at(isSource ? 'kind' : 'name'),
    message: `${absent}; there is a ${other} of that name`,
    help: isSource
      ? `Did you mean kind: ${other}?`
      : `A ${address.kind} can depend only on another ${address.kind}. Name one, or remove the entry.`,
  };
}

function absence({ address, field }: Suspect, holdings: Holdings): Evidence | undefined {
  // What Flux starts from is made by hand, in whichever namespace.
  if (address.name === BOOTSTRAP || !holdings.areAll(address)) return undefined;
  return {
    field: field.at('name'),
    message: `${describe(address)}, which nothing deploys to this cluster`,
    help: `Correct the name, or add that ${address.kind} to a path that Flux deploys.`,
  };
}
