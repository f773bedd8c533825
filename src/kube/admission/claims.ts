import type { Field } from '../../model/field.ts';
import { kindKey } from '../../model/resource.ts';
import type { ClusterObjects, Placed } from '../cluster-objects.ts';
import type { StatefulSet } from '../generated/apps-v1.ts';
import type { PersistentVolumeClaimTemplate } from '../generated/core-v1.ts';
import { isDefaultStorageClass, STORAGE_CLASS_ANNOTATION } from '../storage-names.ts';
import { apiResourceOf } from './api-resources.ts';
import { mutatorOf } from './mutators.ts';
import { requestFor } from './request.ts';
import { Stored } from './stored.ts';
import { type AskedPod, podsAskedIn } from './workload-pods.ts';

/** A PersistentVolumeClaim, or those that a controller makes from one template. */
export interface AskedClaim {
  readonly owner: Placed;
  readonly claim: Field<PersistentVolumeClaimTemplate>;
  /** For a template: the Pods that get one each. */
  readonly pod?: AskedPod;
  /** It goes with its Pod, while a StatefulSet's claim stays. */
  readonly isEphemeral?: boolean;
}

const CLAIM = { apiVersion: 'v1', kind: 'PersistentVolumeClaim', name: '', namespace: '' };

export function claimsAskedIn(cluster: ClusterObjects, minor: number): AskedClaim[] {
  const own = Stored.in(cluster).all('v1/PersistentVolumeClaim');
  return [...own.map((owner) => ({ owner, claim: owner.field })), ...podsAskedIn(cluster, minor).flatMap(claimsOf)];
}

export function ownClaimOf(owner: Placed): AskedClaim | undefined {
  const isClaim = kindKey(owner.field.resource.id) === kindKey(CLAIM);
  return isClaim ? { owner, claim: owner.field as AskedClaim['claim'] } : undefined;
}

export function claimsOf(pod: AskedPod): AskedClaim[] {
  const { owner, template } = pod;
  const isSet = owner.field.resource.id.kind === 'StatefulSet';
  const lasting = isSet ? (owner.field as Field<StatefulSet>).at('spec').at('volumeClaimTemplates').items() : [];
  const ephemeral = template
    .at('spec')
    .at('volumes')
    .items()
    .map((volume) => volume.at('ephemeral').at('volumeClaimTemplate'))
    .filter((claim) => claim.isSet);
  return [
    ...lasting.map((claim) => ({ owner, claim, pod })),
    ...ephemeral.map((claim) => ({ owner, claim, pod, isEphemeral: true })),
  ];
}

export function storageRequestOf(claim: Field<PersistentVolumeClaimTemplate>): Field<string> {
  return claim.at('spec').at('resources').at('requests').at('storage');
}

/** The class that it names. It is empty for a claim that asks for none, and undefined for one that takes the default. */
export function namedClassOf({ metadata, spec }: PersistentVolumeClaimTemplate = {}): string | undefined {
  return metadata?.annotations?.[STORAGE_CLASS_ANNOTATION] ?? spec?.storageClassName;
}

/** Of several defaults the newest wins, which the files do not show. */
export function defaultStorageClassFor(owner: Placed, cluster: ClusterObjects): string | undefined {
  return Stored.in(cluster).only('storage.k8s.io/v1/StorageClass', isDefaultStorageClass, owner)?.field.resource.id
    .name;
}

/** An object in the cluster's files that may change the claim's size or class. */
export function mutatorOfClaim({ owner, pod }: AskedClaim, cluster: ClusterObjects): Field<unknown> | undefined {
  const { field, holder } = owner;
  const request = requestFor(field, holder);
  const made = { ...request, ...apiResourceOf(CLAIM, holder), objectLabels: { labels: {}, isComplete: false } };
  return mutatorOf(cluster, () => (pod ? [request, made] : [request]), ['storage']);
}
