import { KNATIVE_KEYS } from '../../kube/ecosystems/knative/keys.ts';
import type { Rule } from '../../model/rule.ts';
import { keyRules } from '../checks/key-rules.ts';
import { invalidAutoscaling } from './autoscaling.ts';
import { needsClusterSetting } from './cluster-settings.ts';
import { invalidDomainMapping } from './domain-mapping.ts';
import { forbiddenKey, invalidName } from './metadata.ts';
import { unusableQueueResources } from './queue.ts';
import { invalidRevision } from './revision.ts';
import { refusedSecondApply } from './second-apply.ts';
import { invalidTraffic } from './traffic.ts';

export const knativeRules: readonly Rule[] = [
  invalidName,
  invalidRevision,
  invalidTraffic,
  invalidDomainMapping,
  invalidAutoscaling,
  forbiddenKey,
  ...keyRules('knative', KNATIVE_KEYS),
  unusableQueueResources,
  needsClusterSetting,
  refusedSecondApply,
];
