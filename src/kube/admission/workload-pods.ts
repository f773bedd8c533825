import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import type { ResourceId } from '../../model/resource.ts';
import type { ClusterObjects, Placed } from '../cluster-objects.ts';
import { Presence } from '../cluster-presence.ts';
import { podFrom } from '../defaults/pod.ts';
import type { StatefulSet } from '../generated/apps-v1.ts';
import type { LimitRange, PodSpec, PodTemplateSpec, ServiceAccount } from '../generated/core-v1.ts';
import type { RuntimeClass } from '../generated/node-v1.ts';
import type { PriorityClass } from '../generated/scheduling-v1.ts';
import { MIRROR_ANNOTATION } from '../pod-annotations.ts';
import { POD_KINDS, podTemplateOf } from '../pod-templates.ts';
import { isGlobalDefault, SYSTEM_PRIORITIES } from '../priority.ts';
import { apiResourceOf } from './api-resources.ts';
import { type LimitDefaults, possibleDefaults, withLimitDefaults } from './limit-defaults.ts';
import { mutatorOf } from './mutators.ts';
import {
  accountNameOf,
  withAccount,
  withClaimVolumes,
  withDaemonTolerations,
  withDefaultTolerations,
  withPriority,
  withRuntimeClass,
} from './pod-additions.ts';
import { type PodCount, podCountOf } from './pod-counts.ts';
import { type AdmissionRequest, knownLabelsOf, labelsOfNamespace, requestFor } from './request.ts';
import { Stored } from './stored.ts';

/** A Pod as validating admission sees it. */
export interface AdmittedPod {
  /** It stands in the template's place, so a finding on a field lands on the template. An addition is not `isWritten`. */
  readonly pod: Field<PodTemplateSpec>;
  readonly defaults: LimitDefaults;
}

const OWNER_KINDS = POD_KINDS.filter((kind) => kind !== 'v1/PodTemplate');
export const POD: ResourceId = { apiVersion: 'v1', kind: 'Pod', name: '', namespace: '' };

const asked = new WeakMap<ClusterObjects, Map<number, readonly AskedPod[]>>();
const defaultsOfRanges = new WeakMap<readonly Placed<LimitRange>[], readonly LimitDefaults[]>();

/** One for each bare Pod and each workload. Nothing is worked out before it is asked for. */
export function podsAskedIn(cluster: ClusterObjects, minor: number): readonly AskedPod[] {
  const byRelease = remembered(asked, cluster, () => new Map<number, readonly AskedPod[]>());
  return remembered(byRelease, minor, () =>
    cluster.select({ kinds: OWNER_KINDS, select: (object) => [object] }).flatMap((owner) => {
      const template = podTemplateOf(owner.field);
      return template?.value?.spec ? new AskedPod(owner, template, cluster, minor) : [];
    }),
  );
}

/** A bare Pod, or the Pods that a controller makes from one template. */
export class AskedPod {
  /** The workload, or the Pod itself. */
  readonly owner: Placed;
  readonly template: Field<PodTemplateSpec>;
  private readonly cluster: ClusterObjects;
  private readonly minor: number;
  private readonly stored: Stored;
  private admitted: readonly [AdmittedPod, ...AdmittedPod[]] | undefined;

  constructor(owner: Placed, template: Field<PodTemplateSpec>, cluster: ClusterObjects, minor: number) {
    this.owner = owner;
    this.template = template;
    this.cluster = cluster;
    this.minor = minor;
    this.stored = Stored.in(cluster);
  }

  get isBare(): boolean {
    return this.owner.field.resource.id.kind === 'Pod';
  }

  get count(): PodCount {
    return podCountOf(this.owner, this.cluster);
  }

  /** One in a file that nothing deploys holds only its own target. */
  get ranges(): readonly Placed<LimitRange>[] {
    const all = this.stored.beside('v1/LimitRange', this.owner);
    const holds = (range: Placed): boolean =>
      range.holder === this.owner.holder || Presence.in(this.cluster).isShared(range);
    return all.every(holds) ? all : all.filter(holds);
  }

  /** There are several where LimitRanges give different defaults. Only what holds for all of them is proved. */
  get outcomes(): readonly [AdmittedPod, ...AdmittedPod[]] {
    if (this.admitted) return this.admitted;
    const { ranges } = this;
    const [first = { requests: new Map(), limits: new Map() }, ...others] = remembered(defaultsOfRanges, ranges, () =>
      possibleDefaults(ranges.map(({ field }) => field)),
    );
    this.admitted = [this.admit(first), ...others.map((defaults) => this.admit(defaults))];
    return this.admitted;
  }

  /** Undefined where the files do not hold it. The Pod then has what a plain account would give it. */
  get account(): Placed<ServiceAccount> | undefined {
    return this.stored.named('v1/ServiceAccount', accountNameOf(this.template.value?.spec), this.owner);
  }

  /** The class that it names, or else the global default, if the files hold it. */
  get priorityClass(): Placed<PriorityClass> | undefined {
    const name = this.template.value?.spec?.priorityClassName;
    if (name) return this.stored.named('scheduling.k8s.io/v1/PriorityClass', name, this.owner);
    return this.stored.only('scheduling.k8s.io/v1/PriorityClass', isGlobalDefault, this.owner);
  }

  get runtimeClass(): Placed<RuntimeClass> | undefined {
    const name = this.template.value?.spec?.runtimeClassName;
    return name ? this.stored.named('node.k8s.io/v1/RuntimeClass', name, this.owner) : undefined;
  }

  /** The request that creates the Pod. A controller generates the name, and adds labels of its own that are not here. */
  get request(): AdmissionRequest {
    const { field, holder, namespace } = this.owner;
    return {
      ...apiResourceOf(POD, holder),
      operation: 'CREATE',
      subresource: '',
      name: this.isBare ? field.resource.id.name : '',
      namespace,
      objectLabels: knownLabelsOf(this.template),
      namespaceLabels: labelsOfNamespace(namespace, holder),
    };
  }

  /** An object in the cluster's files that may change the Pod or its workload: any part, or a field of these names. */
  mutatorOf(...fields: readonly string[]): Field<unknown> | undefined {
    const { field, holder } = this.owner;
    return mutatorOf(this.cluster, () => [this.request, requestFor(field, holder)], fields, this.owner);
  }

  /** The steps are in the server's order. */
  private admit(defaults: LimitDefaults): AdmittedPod {
    const template = this.template.value ?? {};
    const made = this.isBare
      ? template
      : podFrom({ ...template, spec: this.withOwnersParts(template.spec) }, this.minor);
    let spec = withLimitDefaults(made.spec ?? {}, defaults);
    if (made.metadata?.annotations?.[MIRROR_ANNOTATION] === undefined)
      spec = withAccount(spec, this.account?.field.value);
    const system = SYSTEM_PRIORITIES.get(spec.priorityClassName ?? '');
    spec = withPriority(spec, system === undefined ? this.priorityClass?.field.value : { value: system });
    spec = withRuntimeClass(withDefaultTolerations(spec), this.runtimeClass?.field.value);
    return { pod: this.template.with({ ...made, spec }), defaults };
  }

  private withOwnersParts(spec: PodSpec = {}): PodSpec {
    const { kind, name } = this.owner.field.resource.id;
    if (kind === 'DaemonSet') return withDaemonTolerations(spec);
    if (kind !== 'StatefulSet') return spec;
    const { volumeClaimTemplates = [], ordinals } = (this.owner.field as Field<StatefulSet>).value?.spec ?? {};
    const claims = volumeClaimTemplates.map(({ metadata }) => metadata?.name ?? '');
    return withClaimVolumes(spec, claims, `${name}-${ordinals?.start ?? 0}`);
  }
}
