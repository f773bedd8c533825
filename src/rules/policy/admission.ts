import { type Gap, partialValue, type Value, type Variables } from '../../cel/index.ts';
import { storageDefinedBy } from '../../kube/admission/api-resources.ts';
import type { MadeObject } from '../../kube/admission/made-objects.ts';
import { type AdmissionRequest, labelsOfNamespace, requestFor } from '../../kube/admission/request.ts';
import type { ClusterObjects, Placed } from '../../kube/cluster-objects.ts';
import { Presence } from '../../kube/cluster-presence.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { isSameJson } from '../../model/json.ts';
import { type Neighbours, namespaceAddress } from '../../model/neighbours.ts';
import { formatPath } from '../../model/path.ts';
import type { Lookup } from '../../schema/custom/catalog.ts';
import { hasStandInNamespace, NO_NAMESPACE, type View, valueGap, viewOf, viewOfAbsentNamespace } from './views.ts';

/** An object on its way into a cluster. */
export interface Arrival {
  readonly object: Field<unknown>;
  /** The stored object, for an update. */
  readonly previous?: Field<unknown>;
  readonly lookup: Lookup | undefined;
  /** For a Pod, and for what a controller makes: `object` is one of its forms. */
  readonly made?: MadeObject;
}

const namespaces = new WeakMap<ClusterObjects, Map<string, Placed | undefined>>();

/** One request, and what expressions see of it. Most policies match few objects, so views are made on demand. */
export class Admission {
  readonly arrival: Arrival;
  readonly holder: Neighbours;
  readonly request: AdmissionRequest;
  private readonly namespace: Field<unknown> | undefined;
  private readonly homes: readonly ClusterObjects[];
  private ownView: View | undefined;
  private context: Variables | undefined;

  /** `homes` are the cluster and the objects under `policies`. */
  constructor(arrival: Arrival, holder: Neighbours, homes: readonly ClusterObjects[]) {
    this.arrival = arrival;
    this.holder = holder;
    this.homes = homes;
    const request = requestOf(arrival, holder);
    const name = request.namespace;
    const own = holder.find(namespaceAddress(name));
    const found = own ? { field: own, holder } : homes.map((home) => namespaceIn(home, name)).find(Boolean);
    this.namespace = found?.field;
    this.request = found ? { ...request, namespaceLabels: labelsOfNamespace(name, found.holder) } : request;
  }

  get view(): View {
    if (this.ownView) return this.ownView;
    const { json, gaps } = viewOf(this.arrival.object, this.ownNamespace);
    const standIns = this.arrival.made?.standIns ?? [];
    const ofStandIns = standIns.map((path) => valueGap(path, `it reads ${formatPath(path)}, which the cluster sets`));
    this.ownView = { json, gaps: [...gaps, ...ofStandIns] };
    return this.ownView;
  }

  get isNameKnown(): boolean {
    return this.request.name !== '' && !isUnknownInMetadata(this.arrival.object, 'name');
  }

  /** For what a controller makes: the request for the workload. */
  get ofOwner(): Admission | undefined {
    const { made } = this.arrival;
    return made?.controller
      ? new Admission({ object: made.owner.field, lookup: undefined }, this.holder, this.homes)
      : undefined;
  }

  /** The caller's name and groups, where it is a controller. */
  get identities(): string[] {
    const controller = this.arrival.made?.controller;
    return controller ? Object.values(userOf(controller)).flat() : [];
  }

  /** `oldObject`, `request` and `namespaceObject`. */
  get surroundings(): Variables {
    const { previous } = this.arrival;
    this.context ??= {
      oldObject: previous ? valueOfView(viewOf(previous, this.ownNamespace)) : null,
      request: valueOfView(this.viewOfRequest()),
      namespaceObject: this.ownNamespace === undefined ? null : valueOfView(this.viewOfNamespace()),
    };
    return this.context;
  }

  private get ownNamespace(): string | undefined {
    return this.request.isNamespaced === false ? undefined : this.request.namespace;
  }

  private viewOfNamespace(): View {
    if (!this.namespace) return viewOfAbsentNamespace(this.request.namespace);
    const { json, gaps } = viewOf(this.namespace, undefined);
    const { apiVersion: _version, kind: _kind, ...rest } = json;
    return { json: rest, gaps };
  }

  private viewOfRequest(): View {
    const { group, version, operation, name } = this.request;
    const kind = { group, version, kind: this.request.kind };
    const resource = { group, version, resource: this.request.resource };
    // The server takes a Namespace to be in itself.
    const namespace = group === '' && kind.kind === 'Namespace' ? name : this.ownNamespace;
    const controller = this.arrival.made?.controller;
    const ofCaller = controller
      ? [
          ['userInfo', 'uid'],
          ['userInfo', 'extra'],
        ]
      : [['userInfo']];
    const gaps: Gap[] = [
      ...ofCaller.map((path) => valueGap(path, "it reads the caller's identity, which only a live cluster has")),
      valueGap(['options'], 'it reads request.options, which only a live cluster has'),
      ...(namespace === '' ? [valueGap(['namespace'], NO_NAMESPACE)] : []),
      ...(this.isNameKnown ? [] : [valueGap(['name'], 'it reads a name that is chosen at deployment')]),
    ];
    const json = { uid: '', kind, resource, requestKind: kind, requestResource: resource, operation, name };
    return {
      json: {
        ...json,
        userInfo: controller ? userOf(controller) : {},
        dryRun: false,
        ...(namespace !== undefined && { namespace }),
      },
      gaps,
    };
  }
}

export function valueOfView({ json, gaps }: View): Value {
  return partialValue(json, gaps);
}

function userOf(controller: string): { username: string; groups: string[] } {
  const groups = ['system:serviceaccounts', 'system:serviceaccounts:kube-system', 'system:authenticated'];
  return { username: `system:serviceaccount:kube-system:${controller}`, groups };
}

/** Two targets that give a Namespace different metadata prove nothing of it. */
function namespaceIn(home: ClusterObjects, name: string): Placed | undefined {
  return remembered(
    remembered(namespaces, home, () => new Map<string, Placed | undefined>()),
    name,
    () => {
      const all = Presence.in(home).find(namespaceAddress(name));
      const last = all.at(-1);
      const agrees = ({ holder, field }: Placed): boolean =>
        holder === last?.holder || isSameJson(field.resource.written.metadata, last?.field.resource.written.metadata);
      return all.every(agrees) ? last : undefined;
    },
  );
}

/** A CRD from outside the target tells the plural and the scope too. */
function requestOf({ object, previous, lookup }: Arrival, target: Neighbours): AdmissionRequest {
  const request = requestFor(object, target, previous ? 'UPDATE' : 'CREATE');
  const definition = lookup?.type === 'served' ? lookup.kind.definition?.spec.resource : undefined;
  const known = { ...request, ...(definition && storageDefinedBy(definition)) };
  if (definition && !known.isNamespaced) return { ...known, namespace: '', namespaceLabels: undefined };
  const isOpen = isUnknownInMetadata(object, 'namespace') || hasStandInNamespace(object.resource, target.target);
  return isOpen && known.isNamespaced !== false
    ? { ...known, namespace: '', namespaceLabels: { labels: {}, isComplete: false } }
    : known;
}

function isUnknownInMetadata({ resource }: Field<unknown>, key: string): boolean {
  return resource.unknowns?.some(({ path }) => path[0] === 'metadata' && path[1] === key) ?? false;
}
