import type { Json } from '../../../model/json.ts';
import type { DeploymentSpec, StatefulSetSpec } from '../../generated/apps-v1.ts';
import type { NodeSelectorTerm, Taint, Toleration } from '../../generated/core-v1.ts';
import type { LabelSelector } from '../../generated/meta-v1.ts';
import type { Labels } from '../../label-selector.ts';
import type { TypeEntry } from '../../table-entries.ts';
import { type Ecosystem, partly, type WithSpec, withSpec } from '../ecosystem.ts';

export type NodePool = WithSpec<{
  readonly type?: string;
  readonly hostNetwork?: boolean;
  readonly interConnectivity?: boolean;
  readonly leaderElectionStrategy?: string;
  readonly labels?: Labels;
  readonly annotations?: Labels;
  readonly taints?: readonly Taint[];
}>;

export type WorkloadTemplate = {
  readonly deploymentTemplate?: WithSpec<DeploymentSpec>;
  readonly statefulSetTemplate?: WithSpec<StatefulSetSpec>;
};

export type Patch = { readonly path?: string; readonly operation?: string; readonly value?: Json };

export type Tweaks = {
  readonly replicas?: number;
  readonly containerImages?: readonly { readonly name?: string; readonly targetImage?: string }[];
  readonly patches?: readonly Patch[];
};

export type YurtAppSet = WithSpec<{
  readonly pools?: readonly string[];
  readonly workload?: {
    readonly workloadTemplate?: WorkloadTemplate;
    readonly workloadTweaks?: readonly { readonly pools?: readonly string[]; readonly tweaks?: Tweaks }[];
  };
}>;

export type Pool = {
  readonly name?: string;
  readonly nodeSelectorTerm?: NodeSelectorTerm;
  readonly tolerations?: readonly Toleration[];
};

/** Also `v1alpha1` of YurtAppSet, which is the same kind renamed. */
export type UnitedDeployment = WithSpec<{
  readonly selector?: LabelSelector;
  readonly workloadTemplate?: WorkloadTemplate;
  readonly topology?: { readonly pools?: readonly Pool[] };
}>;

export const NODE_POOLS = [
  'apps.openyurt.io/v1alpha1/NodePool',
  'apps.openyurt.io/v1beta1/NodePool',
  'apps.openyurt.io/v1beta2/NodePool',
] as const;
export const APP_SET = 'apps.openyurt.io/v1beta1/YurtAppSet';
export const UNITED_DEPLOYMENTS = [
  'apps.openyurt.io/v1alpha1/UnitedDeployment',
  'apps.openyurt.io/v1alpha1/YurtAppSet',
] as const;

export type OpenYurtTypes = Record<(typeof NODE_POOLS)[number], NodePool> &
  Record<typeof APP_SET, YurtAppSet> &
  Record<(typeof UNITED_DEPLOYMENTS)[number], UnitedDeployment>;

export const TEMPLATE_KEYS = ['deploymentTemplate', 'statefulSetTemplate'] as const;

const POOL_SPEC: TypeEntry = { type: 'string', labels: '{}string', annotations: '{}string', taints: '[]core-v1.Taint' };

export const openYurt: Ecosystem = {
  kinds: {
    [NODE_POOLS[0]]: partly('openyurt-v1alpha1.NodePool', false),
    [NODE_POOLS[1]]: partly('openyurt-v1beta1.NodePool', false),
    [NODE_POOLS[2]]: partly('openyurt-v1beta2.NodePool', false),
    [APP_SET]: partly('openyurt-v1beta1.YurtAppSet', true),
    [UNITED_DEPLOYMENTS[0]]: partly('openyurt-v1alpha1.UnitedDeployment', true),
    [UNITED_DEPLOYMENTS[1]]: partly('openyurt-v1alpha1.YurtAppSet', true),
  },
  types: {
    'openyurt-v1alpha1.NodePool': withSpec('openyurt-v1alpha1.NodePoolSpec'),
    'openyurt-v1beta1.NodePool': withSpec('openyurt-v1beta1.NodePoolSpec'),
    'openyurt-v1beta2.NodePool': withSpec('openyurt-v1beta2.NodePoolSpec'),
    'openyurt-v1alpha1.NodePoolSpec': POOL_SPEC,
    'openyurt-v1beta1.NodePoolSpec': { ...POOL_SPEC, hostNetwork: 'boolean' },
    'openyurt-v1beta2.NodePoolSpec': {
      ...POOL_SPEC,
      hostNetwork: 'boolean',
      interConnectivity: 'boolean',
      leaderElectionStrategy: 'string',
    },

    'openyurt-v1beta1.YurtAppSet': withSpec('openyurt-v1beta1.YurtAppSetSpec'),
    'openyurt-v1beta1.YurtAppSetSpec': { pools: '[]string', workload: 'openyurt-v1beta1.Workload' },
    'openyurt-v1beta1.Workload': {
      workloadTemplate: 'openyurt-v1beta1.WorkloadTemplate',
      workloadTweaks: '[]openyurt-v1beta1.WorkloadTweak',
    },
    'openyurt-v1beta1.WorkloadTemplate': {
      deploymentTemplate: 'openyurt-v1beta1.DeploymentTemplate',
      statefulSetTemplate: 'openyurt-v1beta1.StatefulSetTemplate',
    },
    'openyurt-v1beta1.DeploymentTemplate': { metadata: 'meta-v1.ObjectMeta', spec: 'apps-v1.DeploymentSpec' },
    'openyurt-v1beta1.StatefulSetTemplate': { metadata: 'meta-v1.ObjectMeta', spec: 'apps-v1.StatefulSetSpec' },
    'openyurt-v1beta1.WorkloadTweak': { pools: '[]string', tweaks: 'openyurt-v1beta1.Tweaks' },
    'openyurt-v1beta1.Tweaks': {
      replicas: 'int32',
      containerImages: '[]openyurt-v1beta1.ContainerImage',
      patches: '[]openyurt-v1beta1.Patch',
    },
    'openyurt-v1beta1.ContainerImage': { name: 'string', targetImage: 'string' },
    'openyurt-v1beta1.Patch': { path: 'string', operation: 'string', value: 'any' },

    'openyurt-v1alpha1.UnitedDeployment': withSpec('openyurt-v1alpha1.YurtAppSetSpec'),
    'openyurt-v1alpha1.YurtAppSet': withSpec('openyurt-v1alpha1.YurtAppSetSpec'),
    'openyurt-v1alpha1.YurtAppSetSpec': {
      selector: 'meta-v1.LabelSelector',
      workloadTemplate: 'openyurt-v1beta1.WorkloadTemplate',
      topology: 'openyurt-v1alpha1.Topology',
    },
    'openyurt-v1alpha1.Topology': { pools: '[]openyurt-v1alpha1.Pool' },
    'openyurt-v1alpha1.Pool': {
      name: 'string',
      nodeSelectorTerm: 'core-v1.NodeSelectorTerm',
      tolerations: '[]core-v1.Toleration',
    },
  },
};
