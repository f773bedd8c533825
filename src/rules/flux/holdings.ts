import { type ClusterObjects, type Placed, placedIn } from '../../kube/cluster-objects.ts';
import { isDefinition } from '../../kube/definitions.ts';
import { isDeployingObject, KUSTOMIZE_GROUP } from '../../kube/deployers.ts';
import {
  addressKey,
  addressOf,
  BOOTSTRAP,
  isStartOfFlux,
  SOURCE_GROUP,
  sourcesOf,
  specAt,
  usesBootstrap,
} from '../../kube/flux-references.ts';
import { builtinKind } from '../../kube/kinds.ts';
import { append, remembered } from '../../model/collections.ts';
import { stringifyJson } from '../../model/json.ts';
import { type Address, mayShareNamespace, type Neighbours } from '../../model/neighbours.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import { groupOf, type Resource } from '../../model/resource.ts';
import { SlipIndex } from '../checks/slips.ts';

/** A Flux object of a cluster. One that Flux makes as it is installed has no place in the files. */
interface Held {
  readonly address: Address;
  readonly placed?: Placed;
}

interface Unread {
  readonly paths: boolean;
  readonly charts: boolean;
  /** Paths or charts, other than those whose source the cluster's files lack. */
  readonly withSources: boolean;
}

const BOOTSTRAP_KINDS = ['Kustomization', 'GitRepository', 'OCIRepository', 'Bucket'];
/** Controllers make these for other objects. */
const MADE_KINDS = ['HelmChart', 'ExternalArtifact'];

/** The Flux objects that a cluster's files hold, and how much of the cluster those files show. */
export class Holdings {
  readonly written: Placed[] = [];
  private readonly cluster: ClusterObjects;
  private readonly byName = new Map<string, Held[]>();
  private readonly slips = new Map<string, SlipIndex>();
  private readonly namespaces = new Set<string>();
  private readonly withOpenNames = new Set<string>();
  private knownUnread: Unread | undefined;
  private startsHere: boolean | undefined;
  private templates: string | undefined;

  constructor(cluster: ClusterObjects) {
    this.cluster = cluster;
    for (const holder of cluster.members) {
      for (const object of holder.objects) {
        const { resource } = object;
        if (!/fluxcd\.(?:controlplane\.)?io\//.test(resource.id.apiVersion)) continue;
        const placed = placedIn(holder, object);
        this.written.push(placed);
        const address = addressOf(resource, holder.target.namespace);
        append(this.byName, address.name, { address, placed });
        this.namespaces.add(address.namespace);
        if (mayHoldPlaceholder(address.name)) this.withOpenNames.add(address.kind);
        if (address.kind === 'FluxInstance')
          this.addBootstrap(address.namespace, specAt(resource, 'sync', 'name').written);
      }
    }
    this.addBootstrap(BOOTSTRAP, BOOTSTRAP);
  }

  /** The objects of any kind that have a name. */
  named(name: string): readonly Held[] {
    return this.byName.get(name) ?? [];
  }

  /** Flux may be installed in any namespace, so only its objects there show that it is in this one. */
  isInUse(namespace: string): boolean {
    return this.namespaces.has(namespace);
  }

  /** An object whose namespace is left open may be in any. */
  find({ group, kind, namespace, name }: Address): Held | undefined {
    return this.named(name).find(
      ({ address }) =>
        address.group === group &&
        address.kind === kind &&
        (mayShareNamespace(address.namespace, namespace) || mayHoldPlaceholder(address.namespace)),
    );
  }

  /** The object that a name is one slip away from. */
  nearTo(address: Address): Held | undefined {
    const slips = remembered(this.slips, address.kind, () => {
      const names = this.written.flatMap(({ field: { resource } }) =>
        resource.id.kind === address.kind ? resource.id.name : [],
      );
      return new SlipIndex(new Set(BOOTSTRAP_KINDS.includes(address.kind) ? [...names, BOOTSTRAP] : names));
    });
    const name = slips.meantBy(address.name);
    return name === undefined ? undefined : this.find({ ...address, name });
  }

  /** Whether an object such as a ResourceSet or an ArtifactGenerator has the name in what it makes. */
  mayMake({ group, kind, name }: Address): boolean {
    const text = this.templateText();
    return (text.includes(`${group}/v`) || kind === 'ExternalArtifact') && text.includes(name);
  }

  /** Whether Flux starts from these files, and the gate saw all that may give the cluster an object of this kind. */
  areAll({ group, kind }: Address): boolean {
    if (MADE_KINDS.includes(kind) || this.withOpenNames.has(kind) || this.templateText().includes(`${group}/v`))
      return false;
    const { paths, charts, withSources } = this.unread();
    // What is not followed for want of its source is the very fault, and a chart hardly ever holds a Kustomization.
    const mayHide = group === SOURCE_GROUP ? withSources : paths || (charts && kind !== 'Kustomization');
    return !mayHide && this.isBootstrapped();
  }

  /** Which of the things that are deployed the gate could not read. */
  unread(): Unread {
    if (this.knownUnread) return this.knownUnread;
    const { members } = this.cluster;
    const byName = new Map(members.map(({ target }) => [target.name, target]));
    const followed = new Set(
      members
        .flatMap((one) => this.cluster.deploymentsOf(one))
        .map(({ by, parent = '' }) => addressKey(addressOf(by, byName.get(parent)?.namespace))),
    );
    const all = members.flatMap(({ target: { isPartlyRead, type, resources, namespace } }) => [
      ...(isPartlyRead ? [{ isChart: type === 'helm', hasSource: true }] : []),
      ...resources.filter(isDeployingObject).flatMap((resource) => {
        const address = addressOf(resource, namespace);
        if (followed.has(addressKey(address)) || specAt(resource, 'kubeConfig').isSet) return [];
        const hasSource = sourcesOf(resource, address).every((source) => this.find(source.address));
        return { isChart: address.kind === 'HelmRelease', hasSource };
      }),
    ]);
    this.knownUnread = {
      paths: all.some(({ isChart }) => !isChart),
      charts: all.some(({ isChart }) => isChart),
      withSources: all.some(({ hasSource }) => hasSource),
    };
    return this.knownUnread;
  }

  private isBootstrapped(): boolean {
    const deploysItself = (holder: Neighbours): boolean =>
      this.cluster
        .deploymentsOf(holder)
        .some(({ by, parent, via }) => parent === holder.target.name && via.length === 0 && usesBootstrap(by));
    this.startsHere ??= this.cluster.members.some((holder) => isStartOfFlux(holder.target) || deploysItself(holder));
    return this.startsHere;
  }

  /** The custom resources that hold Flux objects or name artifacts. */
  private templateText(): string {
    this.templates ??= this.cluster.members
      .flatMap(({ target }) => target.resources)
      .filter((one) => !builtinKind(one.id) && !isDefinition(one) && !isFluxOwn(one))
      .map(({ id, written }) => ({ id, text: stringifyJson({ ...written, apiVersion: null }) }))
      .flatMap(({ id, text }) => (id.kind === 'ArtifactGenerator' || text.includes('.toolkit.fluxcd.io/v') ? text : []))
      .join('\n');
    return this.templates;
  }

  /** `flux bootstrap` and a FluxInstance make a source and a Kustomization, which have their namespace's name by default. */
  private addBootstrap(namespace: string, given: unknown): void {
    const name = typeof given === 'string' ? given : namespace;
    for (const kind of BOOTSTRAP_KINDS) {
      const group = kind === 'Kustomization' ? KUSTOMIZE_GROUP : SOURCE_GROUP;
      append(this.byName, name, { address: { group, kind, namespace, name } });
    }
  }
}

/** These name other Flux objects in patches and references, and make none. */
function isFluxOwn({ id }: Resource): boolean {
  return (
    id.kind === 'FluxInstance' || (id.kind !== 'ArtifactGenerator' && groupOf(id.apiVersion).endsWith('.fluxcd.io'))
  );
}
