import type { JsonObject } from '../../../src/model/json.ts';
import { TENANT } from '../trials.ts';
import type { Choices } from './choices.ts';
import { clusterScoped, OWN_REGISTRY } from './manifests.ts';
import { isStatedByAll, type Sketch, type Workload } from './sketch.ts';

const API_VERSION = 'admissionregistration.k8s.io/v1';
const EACH_CONTAINER = '(object.spec.containers + object.spec.?initContainers.orValue([])).all';

/** Most of these read what a controller, a default or a plugin adds, which a Pod has and its template lacks. */
const DEMANDS: Readonly<Record<string, (workload: Workload) => boolean>> = {
  "has(object.metadata.labels) && 'team' in object.metadata.labels": ({ hasTeamLabel }) => hasTeamLabel,
  [`${EACH_CONTAINER}(c, c.image.startsWith('${OWN_REGISTRY}/'))`]: ({ containers }) =>
    containers.every(({ isFromOwnRegistry }) => isFromOwnRegistry),
  [`${EACH_CONTAINER}(c, has(c.resources.limits) && 'memory' in c.resources.limits)`]: (workload) =>
    isStatedByAll([workload], 'limits', 'memory'),
  [`${EACH_CONTAINER}(c, has(c.resources.requests) && 'cpu' in c.resources.requests)`]: (workload) =>
    isStatedByAll([workload], 'requests', 'cpu'),
  "object.spec.serviceAccountName != 'default'": ({ hasAccount }) => hasAccount,
  "object.spec.serviceAccountName == 'default'": ({ hasAccount }) => !hasAccount,
  'object.spec.priority < 1000': ({ priorityClass = 'low' }) => priorityClass === 'low',
  'has(object.metadata.ownerReferences)': ({ kind }) => kind !== 'Pod',
  '!has(object.spec.volumes) || object.spec.volumes.all(v, !has(v.projected))': ({ mountsToken }) => !mountsToken,
  'has(object.spec.runtimeClassName)': ({ hasRuntimeClass }) => hasRuntimeClass,
  "object.spec.restartPolicy == 'Always'": ({ kind }) => !kind.endsWith('Job'),
};

/** A policy for the Pods of the project's namespace alone, and its binding. The sketch has its defaults. */
export function drawPolicy({ workloads }: Sketch, choices: Choices): JsonObject[] {
  const isFaulty = choices.plants('policy');
  if (!isFaulty && choices.chance(85)) return [];
  const exemption = !isFaulty && choices.chance(25) ? choices.oneOf(['audit', 'other Pods']) : undefined;
  const isBroken = isFaulty || exemption !== undefined;
  const expression = choices.pick(
    Object.entries(DEMANDS).flatMap(([text, isMet]) => (workloads.every(isMet) === isBroken ? [] : text)),
  );
  if (!expression) return [];

  const name = `${TENANT}-pods`;
  const resourceRules = [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] }];
  const matchResources = {
    namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': TENANT } },
    ...(exemption === 'other Pods' && { objectSelector: { matchLabels: { app: 'other' } } }),
  };
  return [
    clusterScoped(API_VERSION, 'ValidatingAdmissionPolicy', name, {
      spec: { matchConstraints: { resourceRules }, validations: [{ expression, message: 'the Pod breaks the rule' }] },
    }),
    clusterScoped(API_VERSION, 'ValidatingAdmissionPolicyBinding', name, {
      spec: { policyName: name, validationActions: [exemption === 'audit' ? 'Audit' : 'Deny'], matchResources },
    }),
  ];
}
