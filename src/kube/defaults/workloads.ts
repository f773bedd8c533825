import { isFeatureOn } from '../features.ts';
import type { DaemonSet, Deployment, ReplicaSet, StatefulSet, StatefulSetSpec } from '../generated/apps-v1.ts';
import type { PersistentVolumeClaim, ReplicationController } from '../generated/core-v1.ts';
import { defaultPodTemplate } from './pod.ts';
import { defaultClaimSpec } from './storage.ts';
import type { DefaultsTable, Draft } from './table.ts';

const REVISIONS_KEPT = 10;

export const workloadDefaults: DefaultsTable = {
  'apps/v1/DaemonSet': defaultDaemonSet,
  'apps/v1/Deployment': defaultDeployment,
  'apps/v1/ReplicaSet': defaultReplicaSet,
  'apps/v1/StatefulSet': defaultStatefulSet,
  'v1/ReplicationController': defaultReplicationController,
};

function defaultDeployment(deployment: Draft<Deployment>): void {
  deployment.spec = {
    replicas: 1,
    revisionHistoryLimit: REVISIONS_KEPT,
    progressDeadlineSeconds: 600,
    ...deployment.spec,
  };
  const { spec } = deployment;
  spec.strategy ??= {};
  spec.strategy.type ||= 'RollingUpdate';
  if (spec.strategy.type === 'RollingUpdate') {
    spec.strategy.rollingUpdate = { maxUnavailable: '25%', maxSurge: '25%', ...spec.strategy.rollingUpdate };
  }
  spec.template ??= {};
  defaultPodTemplate(spec.template);
}

function defaultDaemonSet(daemonSet: Draft<DaemonSet>): void {
  daemonSet.spec = { revisionHistoryLimit: REVISIONS_KEPT, ...daemonSet.spec };
  const { spec } = daemonSet;
  spec.updateStrategy ??= {};
  spec.updateStrategy.type ||= 'RollingUpdate';
  if (spec.updateStrategy.type === 'RollingUpdate') {
    spec.updateStrategy.rollingUpdate = { maxUnavailable: 1, maxSurge: 0, ...spec.updateStrategy.rollingUpdate };
  }
  spec.template ??= {};
  defaultPodTemplate(spec.template);
}

function defaultReplicaSet(replicaSet: Draft<ReplicaSet>): void {
  replicaSet.spec = { replicas: 1, ...replicaSet.spec };
  replicaSet.spec.template ??= {};
  defaultPodTemplate(replicaSet.spec.template);
}

function defaultReplicationController(controller: Draft<ReplicationController>): void {
  controller.spec = { replicas: 1, ...controller.spec };
  const { spec } = controller;
  if (!spec.template) return;
  if (Object.keys(spec.selector ?? {}).length === 0) spec.selector = { ...spec.template.metadata?.labels };
  defaultPodTemplate(spec.template);
}

function defaultStatefulSet(statefulSet: Draft<StatefulSet>, minor: number): void {
  statefulSet.spec = { replicas: 1, revisionHistoryLimit: REVISIONS_KEPT, ...statefulSet.spec };
  const { spec } = statefulSet;
  spec.podManagementPolicy ||= 'OrderedReady';
  spec.persistentVolumeClaimRetentionPolicy ??= {};
  spec.persistentVolumeClaimRetentionPolicy.whenDeleted ||= 'Retain';
  spec.persistentVolumeClaimRetentionPolicy.whenScaled ||= 'Retain';
  defaultOrderedUpdates(spec, minor);
  for (const claim of spec.volumeClaimTemplates ?? []) defaultClaimTemplate(claim);
  spec.template ??= {};
  defaultPodTemplate(spec.template);
}

/** Unlike the other kinds, a StatefulSet that names the type `RollingUpdate` itself gets no `rollingUpdate`. */
function defaultOrderedUpdates(spec: Draft<StatefulSetSpec>, minor: number): void {
  spec.updateStrategy ??= {};
  const strategy = spec.updateStrategy;
  if (!strategy.type) {
    strategy.type = 'RollingUpdate';
    strategy.rollingUpdate ??= {};
  }
  if (strategy.type !== 'RollingUpdate' || !strategy.rollingUpdate) return;
  strategy.rollingUpdate.partition ??= 0;
  if (isFeatureOn('MaxUnavailableStatefulSet', minor)) strategy.rollingUpdate.maxUnavailable ??= 1;
}

function defaultClaimTemplate(claim: Draft<PersistentVolumeClaim>): void {
  claim.apiVersion = 'v1';
  claim.kind = 'PersistentVolumeClaim';
  claim.spec ??= {};
  defaultClaimSpec(claim.spec);
  claim.status ??= {};
  claim.status.phase ||= 'Pending';
}
