import type { ReplicaSet } from '../../../kube/generated/apps-v1.ts';
import type { ReplicationController } from '../../../kube/generated/core-v1.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { kind } from '../../selectors.ts';
import { checkReplicas, checkReplicationController } from './replicas.ts';

export const invalidReplicaSet: Rule<ReplicaSet> = defineRule<ReplicaSet>({
  id: 'builtin/invalid-replica-set',
  severity: 'error',
  summary: 'A ReplicaSet that the API server would refuse.',
  details: `The selector must not be empty, and must match the labels of the Pod template. The Pods restart \`Always\` and have no
\`activeDeadlineSeconds\`.`,
  upstream: 'kubernetes: pkg/apis/apps/validation, ValidateReplicaSet',
  on: kind('apps/v1/ReplicaSet'),
  check: (replicaSet, context) => checkReplicas(replicaSet.at('spec'), context),
});

export const invalidReplicationController: Rule<ReplicationController> = defineRule<ReplicationController>({
  id: 'builtin/invalid-replication-controller',
  severity: 'error',
  summary: 'A ReplicationController that the API server would refuse.',
  details: `The selector is a plain map of labels that the Pod template must have. Without one, the template's labels serve. The Pods
restart \`Always\` and have no \`activeDeadlineSeconds\`.`,
  upstream: 'kubernetes: pkg/apis/core/validation, ValidateReplicationController',
  on: kind('v1/ReplicationController'),
  check: (controller, context) => checkReplicationController(controller.at('spec'), context),
});
