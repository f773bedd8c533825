import { Field } from '../../model/field.ts';
import { type JsonObject, objectOrEmpty } from '../../model/json.ts';
import { type Path, startsWith } from '../../model/path.ts';
import type { Resource } from '../../model/resource.ts';
import type { Placed } from '../cluster-objects.ts';
import { applyDefaults } from '../defaults/index.ts';
import type { Deployment, StatefulSet } from '../generated/apps-v1.ts';
import type { CronJob } from '../generated/batch-v1.ts';
import { JOB_NAME_LABELS, JOB_UID_LABELS } from '../job-labels.ts';
import type { Labels } from '../label-selector.ts';
import { type AskedClaim, claimsOf } from './claims.ts';
import type { AskedPod } from './workload-pods.ts';

/** An object that a controller creates for a workload, or a bare Pod, as validating admission sees it. */
export interface MadeObject {
  readonly owner: Placed;
  /** There are several where the files leave open what a plugin adds. Only what holds for all of them is proved. */
  readonly forms: readonly [Field<unknown>, ...Field<unknown>[]];
  /** The service account in `kube-system` that asks for it. A bare Pod has none. */
  readonly controller: string | undefined;
  /** The fields whose values are stand-ins for what only the cluster knows. */
  readonly standIns: readonly Path[];
  /** The owner may never ask for it: it is suspended, say, or scaled to zero. */
  readonly isHeldBack: boolean;
  /** The field of the owner that a field comes from. */
  sourceOf(path: Path): Path;
}

/** How a controller makes an object. */
interface Recipe {
  readonly apiVersion: string;
  readonly kind: string;
  readonly controller: string;
  /** The template that it is made from, and the other parts of the owner that go into it. */
  readonly template: Field<unknown>;
  readonly copies?: readonly Copy[];
  /** A name that is missing here is chosen by the cluster. */
  readonly metadata: object;
  /** The controller that its `ownerReferences` name. */
  readonly madeFor?: Maker;
  readonly specs: readonly [object, ...object[]];
  readonly standIns: readonly Path[];
}

export interface Maker {
  readonly apiVersion: string;
  readonly kind: string;
  /** Empty where the cluster chooses it. */
  readonly name: string;
}

type Copy = readonly [own: Path, ofOwner: Path];

/** It takes the place of a hash, a UID or a generated name. No selector would name it. */
export const STAND_IN = 'x0x0x0x0x0';
export const TEMPLATE_HASH_LABEL = 'pod-template-hash';

const COPIED: readonly Path[] = [['spec'], ['metadata', 'labels'], ['metadata', 'annotations']];
const NAMESPACE: Path = ['metadata', 'namespace'];
const CLAIM_PROTECTION = 'kubernetes.io/pvc-protection';

/** What stands between a workload and its Pods: a Deployment's ReplicaSet, or a CronJob's Job. */
export function intermediateOf(asked: AskedPod, minor: number): MadeObject | undefined {
  const { field } = asked.owner;
  if (field.resource.id.kind === 'CronJob') return madeFrom(asked, jobOf(field as Field<CronJob>, minor));
  if (field.resource.id.kind !== 'Deployment') return undefined;
  const deployment = field as Field<Deployment>;
  return { ...madeFrom(asked, replicaSetOf(deployment)), isHeldBack: deployment.value?.spec?.paused ?? false };
}

/** The claims of the first Pod: from a StatefulSet's templates, and from ephemeral volumes. */
export function madeClaimsOf(asked: AskedPod, minor: number): MadeObject[] {
  return claimsOf(asked).map(({ claim, owner, isEphemeral }) =>
    madeFrom(
      asked,
      isEphemeral ? claimOfVolume(claim, minor) : claimOfSet(claim, owner.field as Field<StatefulSet>, minor),
    ),
  );
}

export function madeFrom({ owner, count }: AskedPod, recipe: Recipe): MadeObject {
  const { apiVersion, kind, controller, template, madeFor } = recipe;
  const { resource } = owner.field;
  const { copies: special = [] } = recipe;
  const usual = COPIED.filter((path) => !special.some(([own]) => startsWith(path, own)));
  const copies: Copy[] = [
    ...special,
    ...usual.map((path): Copy => [path, [...template.path, ...path]]),
    [NAMESPACE, NAMESPACE],
  ];
  const reference = madeFor && { ...madeFor, uid: STAND_IN, controller: true, blockOwnerDeletion: true };
  const metadata = asJson({ ...recipe.metadata, ...(reference && { ownerReferences: [reference] }) });
  const id = { apiVersion, kind, name: String(metadata.name ?? ''), namespace: resource.id.namespace };
  const formOf = (spec: object): Field<unknown> => {
    const written = asJson({ apiVersion, kind, metadata, spec });
    return new Field({ id, written, origin: resource.origin, ...unknownsCopied(resource, copies) }, written);
  };
  const [first, ...others] = recipe.specs;
  const ofReference = reference ? ['uid', ...(reference.name ? [] : ['name'])] : [];
  return {
    owner,
    forms: [formOf(first), ...others.map(formOf)],
    controller,
    standIns: [...recipe.standIns, ...ofReference.map((key) => ['metadata', 'ownerReferences', 0, key])],
    isHeldBack: count.least === 0,
    sourceOf(path): Path {
      const [own, ofOwner] = copies.find(([prefix]) => startsWith(path, prefix)) ?? [];
      return own && ofOwner ? [...ofOwner, ...path.slice(own.length)] : template.path;
    },
  };
}

/** The workload as the controller of what it makes. */
export function makerOf({ resource: { id, unknowns } }: Field<unknown>): Maker {
  const isOpen = unknowns?.some(({ path }) => startsWith(path, ['metadata', 'name']));
  return { apiVersion: id.apiVersion, kind: id.kind, name: isOpen ? '' : id.name };
}

/** The name of a StatefulSet's first Pod. Empty where its own name is not known. */
export function firstPodOf(set: Field<StatefulSet>): string {
  const { name } = makerOf(set);
  return name && `${name}-${set.value?.spec?.ordinals?.start ?? 0}`;
}

/** The labels that the server gives the Pod template of a Job. */
export function labelsOfJob(name: string): Labels {
  return Object.fromEntries([
    ...JOB_NAME_LABELS.map((key) => [key, name || STAND_IN]),
    ...JOB_UID_LABELS.map((key) => [key, STAND_IN]),
  ]);
}

/** The paths of the entries that hold a stand-in, in the map at that path. */
export function standInsAmong(entries: Labels, ...path: Path): Path[] {
  return Object.keys(entries).flatMap((key) => (entries[key] === STAND_IN ? [[...path, key]] : []));
}

function replicaSetOf(deployment: Field<Deployment>): Recipe {
  const { replicas, minReadySeconds, selector, template } = deployment.value?.spec ?? {};
  const hash = { [TEMPLATE_HASH_LABEL]: STAND_IN };
  const labels = { ...template?.metadata?.labels, ...hash };
  const counts = Object.fromEntries(
    ['revision', 'desired-replicas', 'max-replicas'].map((key) => [`deployment.kubernetes.io/${key}`, STAND_IN]),
  );
  const spec = {
    replicas,
    minReadySeconds,
    selector: { ...selector, matchLabels: { ...selector?.matchLabels, ...hash } },
    template: { ...template, metadata: { ...template?.metadata, labels } },
  };
  const ofTemplate = ['spec', 'template', 'metadata', 'labels'];
  return {
    apiVersion: 'apps/v1',
    kind: 'ReplicaSet',
    controller: 'deployment-controller',
    template: deployment,
    copies: [[['metadata', 'labels'], ofTemplate]],
    metadata: { labels, annotations: { ...deployment.value?.metadata?.annotations, ...counts } },
    madeFor: makerOf(deployment),
    specs: [spec],
    standIns: [
      ...standInsAmong(counts, 'metadata', 'annotations'),
      ...[['metadata', 'labels'], ['spec', 'selector', 'matchLabels'], ofTemplate].flatMap((path) =>
        standInsAmong(hash, ...path),
      ),
    ],
  };
}

function jobOf(cronJob: Field<CronJob>, minor: number): Recipe {
  const template = cronJob.at('spec').at('jobTemplate');
  const { metadata, spec } = template.value ?? {};
  const generated = labelsOfJob('');
  const ofPods = spec?.template?.metadata;
  const labelled = { ...spec?.template, metadata: { ...ofPods, labels: { ...ofPods?.labels, ...generated } } };
  const time = { 'batch.kubernetes.io/cronjob-scheduled-timestamp': STAND_IN };
  const borrowsLabels = Object.keys(metadata?.labels ?? {}).length === 0 && ofPods?.labels !== undefined;
  const lent = ['spec', 'template', 'metadata', 'labels'];
  const type = { apiVersion: 'batch/v1', kind: 'Job' };
  return {
    ...type,
    controller: 'cronjob-controller',
    template,
    copies: borrowsLabels
      ? [
          [
            ['metadata', 'labels'],
            [...template.path, ...lent],
          ],
        ]
      : [],
    metadata: {
      labels: borrowsLabels ? labelled.metadata.labels : metadata?.labels,
      annotations: { ...metadata?.annotations, ...time },
    },
    madeFor: makerOf(cronJob),
    specs: [defaulted(type, { ...spec, template: labelled }, cronJob.resource, minor)],
    standIns: [
      ...standInsAmong(time, 'metadata', 'annotations'),
      ...standInsAmong(generated, ...lent),
      ...(borrowsLabels ? standInsAmong(generated, 'metadata', 'labels') : []),
    ],
  };
}

function claimOfSet(template: AskedClaim['claim'], set: Field<StatefulSet>, minor: number): Recipe {
  const { selector, persistentVolumeClaimRetentionPolicy: retention } = set.value?.spec ?? {};
  const pod = firstPodOf(set);
  const mayBeOwned = retention?.whenDeleted === 'Delete' || retention?.whenScaled === 'Delete';
  const claim = claimOf(template, selector?.matchLabels ?? {}, minor);
  return {
    ...claim,
    controller: 'statefulset-controller',
    metadata: { ...claim.metadata, ...(pod && { name: `${template.value?.metadata?.name}-${pod}` }) },
    standIns: mayBeOwned ? [['metadata', 'ownerReferences']] : [],
  };
}

function claimOfVolume(template: AskedClaim['claim'], minor: number): Recipe {
  const madeFor = { apiVersion: 'v1', kind: 'Pod', name: '' };
  return { ...claimOf(template, {}, minor), controller: 'ephemeral-volume-controller', madeFor };
}

function claimOf(template: AskedClaim['claim'], ofSelector: Labels, minor: number): Omit<Recipe, 'controller'> {
  const { metadata, spec = {} } = template.value ?? {};
  const type = { apiVersion: 'v1', kind: 'PersistentVolumeClaim' };
  const labels = { ...metadata?.labels, ...ofSelector };
  return {
    ...type,
    template,
    metadata: { labels, annotations: metadata?.annotations, finalizers: [CLAIM_PROTECTION] },
    specs: [defaulted(type, spec, template.resource, minor)],
    standIns: [],
  };
}

function defaulted(type: Omit<Maker, 'name'>, spec: object, { id, origin }: Resource, minor: number): object {
  const object = { spec: structuredClone(spec) };
  applyDefaults(new Field({ id: { ...id, ...type }, written: {}, origin }, object), minor);
  return object.spec;
}

/** The owner's unknown and random values, at the places that they are copied to. */
function unknownsCopied(
  { unknowns, random }: Resource,
  copies: readonly Copy[],
): Pick<Resource, 'unknowns' | 'random'> {
  const placesOf = (path: Path): Path[] =>
    copies.flatMap(([own, ofOwner]) => {
      if (startsWith(path, ofOwner)) return [[...own, ...path.slice(ofOwner.length)]];
      return startsWith(ofOwner, path) ? [own] : [];
    });
  return {
    unknowns: unknowns?.flatMap((unknown) => placesOf(unknown.path).map((path) => ({ ...unknown, path }))),
    random: random?.flatMap(placesOf),
  };
}

function asJson(value: object): JsonObject {
  return objectOrEmpty(value as JsonObject);
}
