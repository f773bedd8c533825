import type { ClusterObjects, ClusterRule } from '../../kube/cluster-objects.ts';
import { isDefinition } from '../../kube/definitions.ts';
import { isSentBy } from '../../kube/deploy-marks.ts';
import { deployerOf, namedDeployer, ownSyncOptionsOf, syncOptionsOf } from '../../kube/deploy-methods.ts';
import { describeDeployingObject, generationOf, isDeployingObject } from '../../kube/deployers.ts';
import { isStartOfFlux, specAt } from '../../kube/flux-references.ts';
import { compareWaves, waveOf } from '../../kube/hooks.ts';
import { builtinKind } from '../../kube/kinds.ts';
import { append, remembered } from '../../model/collections.ts';
import { Field } from '../../model/field.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import { groupKindKey, type Resource } from '../../model/resource.ts';
import { quote } from '../../model/wording.ts';
import { USUAL_NAMESPACES } from '../../order/server-needs.ts';
import { prerequisiteIn } from '../../order/target-order.ts';

/** What gives a cluster a CRD or a Namespace: a target that has it, or an object in one that creates its namespace. */
interface Provider {
  readonly holder: Neighbours;
  readonly creator?: Resource;
}

/** A provider that cannot act until a target is applied. */
interface LateProvider {
  readonly provider: Provider;
  /** The object of that target which leads to it, unless it only waits for the target. */
  readonly through?: Resource;
}

/** The object that deploys a target. Flux's own Kustomization need not be in the files. */
type Applier = Resource | undefined;

interface ObjectHead {
  readonly kind?: string;
  readonly metadata?: { readonly name?: string; readonly namespace?: string };
}

/** A cluster has these before its deployer runs, even where the deployer goes on to manage them. */
const DEPLOYERS_OWN = /^(?:[\w.]*fluxcd(?:\.controlplane)?\.io\/|argoproj\.io\/App)/;

const SKIP_DRY_RUN = 'SkipDryRunOnMissingResource=true';

export const latePrerequisite: ClusterRule = {
  id: 'order/late-prerequisite',
  severity: 'warning',
  summary: 'An object whose CRD or Namespace comes only from a target that waits for its own.',
  details: `Flux tries all of a Kustomization as a dry run, and Argo CD looks up every kind, before they apply any of it. So a custom resource
beside the HelmRelease or Application that brings its CRD keeps that from being applied, and a new cluster never gets either. The same holds
where the CRD or the Namespace comes from further down, or from a target that [depends on this one](../../bundle.md#between-targets).

It is a warning, since the cluster may have got it in another way. It is a notice in a change whose base deploys it, and in a repository
with a Helmfile or Talos manifests, which often come first. Nothing is reported where a Helmfile installs that very release, or where the two
targets are in no order, since the deployer tries again.`,
  upstream: 'fluxcd/pkg: ssa/manager_apply.go; argoproj/gitops-engine: pkg/sync',
  check(cluster, within): void {
    if (cluster.isPartial || cluster.name === undefined) return;
    const providers = providersIn(cluster);
    if (providers.size === 0) return;
    const order = new ProviderOrder(cluster);
    const hasHeadStart = cluster.members.some(({ target }) => target.mayHaveHeadStart);
    const excuseFor = (key: string): string => {
      if (cluster.base && providersIn(cluster.base).has(key)) return ' The running cluster has it from the base.';
      return hasHeadStart ? ' There is no need if a Helmfile or Talos gives it to the cluster first.' : '';
    };
    for (const user of cluster.members) {
      const [deployment, second] = cluster.deploymentsOf(user);
      if (second || !(deployment || isStartOfFlux(user.target))) continue;
      const by = deployment?.by;
      const told = new Set<string>();
      for (const [key, objects] of needsOf(user, by, providers)) {
        const lateProviders = order.allLate(providers.get(key) ?? [], user);
        const object =
          lateProviders && objects.find((one) => lateProviders.every((late) => isBlocked(one, key, by, late)));
        if (!object || !lateProviders[0]) continue;
        const excuse = excuseFor(key);
        // The kinds of one release are one fault.
        const fault = `${excuse} ${isKind(key) ? lateProviders[0].provider.holder.target.name : key}`;
        if (told.has(fault)) continue;
        told.add(fault);
        const { field, message, help } = describe(object, key, by, lateProviders[0], cluster);
        within(user)
          .reportAs(excuse ? 'notice' : 'warning')
          .notFound(field, message, `${help}${excuse}`);
      }
    }
  },
};

const providersByCluster = new WeakMap<ClusterObjects, Map<string, Provider[]>>();

/** By a Namespace's name, or by the `groupKindKey` of a custom kind. */
function providersIn(cluster: ClusterObjects): Map<string, Provider[]> {
  return remembered(providersByCluster, cluster, () => {
    const providers = new Map<string, Provider[]>();
    const existing = new Set<string>();
    for (const holder of cluster.members) {
      for (const { by, via, parent } of cluster.deploymentsOf(holder)) {
        // The objects that a cluster starts from are there already, and so is their namespace.
        if (via.length === 0 || parent === undefined) existing.add(by.id.namespace);
        // The object may be in another cluster, or come from an ApplicationSet.
        const created = namespaceCreatedBy(by, undefined);
        if (created) append(providers, created, { holder });
      }
      for (const resource of holder.target.resources) {
        const key = prerequisiteIn(resource);
        if (key) append(providers, key, { holder });
        if (key && (holder.target.isInHelmfile || (isDefinition(resource) && DEPLOYERS_OWN.test(key))))
          existing.add(key);
        const created = resource.id.kind === 'HelmRelease' && namespaceCreatedBy(resource, holder.target.namespace);
        if (created && !specAt(resource, 'kubeConfig').isSet) append(providers, created, { holder, creator: resource });
      }
    }
    for (const key of existing) providers.delete(key);
    return providers;
  });
}

export function namespaceCreatedBy(by: Resource, defaultNamespace: string | undefined): string | undefined {
  if (!isDeployingObject(by)) return undefined;
  const isRelease = by.id.kind === 'HelmRelease';
  const creates = isRelease
    ? specAt(by, 'install', 'createNamespace').written === true
    : syncOptionsOf(by).includes('CreateNamespace=true');
  const name = isRelease ? specAt(by, 'targetNamespace').written : specAt(by, 'destination', 'namespace').written;
  // A release's own namespace must exist before the release does.
  const isOwn = isRelease && name === (by.id.namespace || defaultNamespace);
  return creates && typeof name === 'string' && !isOwn && !USUAL_NAMESPACES.includes(name) ? name : undefined;
}

/** A target's objects by what they need and some target gives. */
function needsOf(
  { target }: Neighbours,
  by: Applier,
  providers: ReadonlyMap<string, unknown>,
): Map<string, Resource[]> {
  const needs = new Map<string, Resource[]>();
  const deployer = by ? deployerOf(by) : namedDeployer('flux', target.type);
  for (const resource of target.resources) {
    const { id } = resource;
    const entry = builtinKind(id);
    // A chart may print an object only where the cluster has its API.
    const kind = entry || target.lentApis?.includes(id.apiVersion) ? '' : groupKindKey(id);
    const namespace = entry ? entry.namespaced && (id.namespace || target.namespace) : id.namespace;
    for (const key of [kind, namespace || ''])
      if (providers.has(key) && !mayHoldPlaceholder(key) && isSentBy(deployer, resource)) append(needs, key, resource);
  }
  return needs;
}

class ProviderOrder {
  private readonly cluster: ClusterObjects;
  private readonly byName: ReadonlyMap<string, Neighbours>;

  constructor(cluster: ClusterObjects) {
    this.cluster = cluster;
    this.byName = new Map(cluster.members.map((member) => [member.target.name, member]));
  }

  /** Undefined as soon as one of the providers can act without the user. */
  allLate(providers: readonly Provider[], user: Neighbours): LateProvider[] | undefined {
    const lateProviders: LateProvider[] = [];
    for (const provider of providers) {
      const late = this.lateness(provider, user);
      if (!late) return undefined;
      lateProviders.push(late);
    }
    return lateProviders;
  }

  private lateness(provider: Provider, user: Neighbours): LateProvider | undefined {
    const { holder, creator } = provider;
    if (holder === user) return creator && { provider, through: creator };
    const above = new Set([holder]);
    for (const one of above) {
      const [deployment, second] = this.cluster.deploymentsOf(one);
      const parent = second ? undefined : this.byName.get(deployment?.parent ?? '');
      if (parent === user) return { provider, through: deployment?.by };
      if (parent && deployment?.via.length) above.add(parent);
    }
    return this.cluster.isAppliedBefore(user, holder) ? { provider } : undefined;
  }
}

function isKind(key: string): boolean {
  return key.includes('/');
}

/** Argo CD's dry run needs no namespace. Where it passes, a failure holds up only the later waves. */
function isBlocked(object: Resource, key: string, by: Applier, { through }: LateProvider): boolean {
  // Helm applies what it can, and so gets to an object of its own that makes the namespace.
  if (by?.id.kind === 'HelmRelease') return isKind(key) || !through;
  if (by?.id.kind !== 'Application') return true;
  if (isKind(key) && !skipsDryRun(object, by)) return true;
  if (!through) return false;
  return compareWaves(waveOf(object), waveOf(generationOf(through)?.set ?? through)) < 0;
}

function skipsDryRun(object: Resource, application: Resource): boolean {
  return [...syncOptionsOf(application), ...(ownSyncOptionsOf(object) ?? [])].includes(SKIP_DRY_RUN);
}

function describe(
  object: Resource,
  key: string,
  by: Applier,
  { provider: { holder, creator }, through }: LateProvider,
  cluster: ClusterObjects,
): { field: Field<unknown>; message: string; help: string } {
  const head = new Field<ObjectHead>(object, {});
  const namespaceField = head.at('metadata').at(object.id.namespace ? 'namespace' : 'name');
  const bringer = creator ?? cluster.deploymentsOf(holder)[0]?.by;
  const origin = bringer ? describeDeployingObject(bringer) : `the target ${quote(holder.target.name)}`;
  const what = isKind(key) ? `the CRD of ${object.id.kind}` : `the Namespace ${quote(key)}`;
  const relation = through ? 'is applied together with this object' : 'waits for this object';
  const lead = through && through !== bringer ? `, by way of ${describeDeployingObject(through)}` : '';
  return {
    field: isKind(key) ? head.at('kind') : namespaceField,
    message: `${what} comes from ${origin}${lead}, which ${relation}, so on a new cluster ${by ? describeDeployingObject(by) : 'Flux'} never succeeds`,
    help: helpFor(object, key, by, through),
  };
}

function helpFor(object: Resource, key: string, by: Applier, through: Resource | undefined): string {
  if (!isKind(key)) return 'Move the Namespace here, or to a target that is applied earlier.';
  if (by?.id.kind === 'Application') {
    const option = skipsDryRun(object, by) ? '' : `the sync option ${SKIP_DRY_RUN} and `;
    return `Give this object ${option}a later wave, or move it to an Application of its own.`;
  }
  return through
    ? `Move the objects that need it to a ${by?.id.kind ?? 'Kustomization'} of their own, which is applied later.`
    : 'Turn the dependency round, or move this object to a target that is applied later.';
}
