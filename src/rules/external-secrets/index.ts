import type { ClusterRule } from '../../kube/cluster-objects.ts';
import type { Rule } from '../../model/rule.ts';
import { excludedNamespace } from './conditions.ts';
import { invalidExternalSecret, unusableClusterExternalSecret } from './external-secret.ts';
import { releaseDependentField } from './releases.ts';
import { invalidStore } from './store.ts';

export const externalSecretsRules: readonly Rule[] = [
  invalidExternalSecret,
  unusableClusterExternalSecret,
  invalidStore,
  releaseDependentField,
];

export const externalSecretsClusterRules: readonly ClusterRule[] = [excludedNamespace];
