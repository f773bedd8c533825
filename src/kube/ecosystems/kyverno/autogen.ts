import { isSameJson, type JsonObject, stringifyJson } from '../../../model/json.ts';
import { groupOf, kindKey } from '../../../model/resource.ts';
import { requirementsOf } from '../../admission/match.ts';
import type { MatchResources } from '../../generated/admissionregistration-v1.ts';
import { builtinKind, type KindId } from '../../kinds.ts';
import { podTemplatePathOf } from '../../pod-templates.ts';
import type { Coverage } from './kinds.ts';

export const POD_CONTROLLERS: readonly KindId[] = [
  ...['DaemonSet', 'Deployment', 'ReplicaSet', 'StatefulSet'].map((kind) => ({ apiVersion: 'apps/v1', kind })),
  ...['Job', 'CronJob'].map((kind) => ({ apiVersion: 'batch/v1', kind })),
];

/** Kyverno goes by the text, so `object.?spec` stays as it is. Since 1.19 the namespace is the workload's own. */
const POD_FIELD = /(object|oldObject)\.(?=spec|metadata(?!\.namespace\b))/g;

/** The policy for one kind of Pod controller that Kyverno derives from a policy for Pods. */
export function forPodControllers<Spec extends Coverage>(spec: Spec): Spec[] {
  const { matchConstraints = {}, autogen } = spec;
  if (!isOnlyForPods(matchConstraints)) return [];
  const { namespaceSelector, resourceRules: [{ operations } = {}] = [] } = matchConstraints;
  return POD_CONTROLLERS.flatMap((id) => {
    const plural = builtinKind(id)?.plural ?? '';
    if (autogen?.podControllers?.controllers?.includes(plural) === false) return [];
    const template = podTemplatePathOf(kindKey(id))?.join('.');
    const rewritten: Spec = JSON.parse(stringifyJson(spec as JsonObject).replaceAll(POD_FIELD, `$1.${template}.`));
    const rule = { apiGroups: [groupOf(id.apiVersion)], apiVersions: ['v1'], resources: [plural], operations };
    return { ...rewritten, matchConstraints: { namespaceSelector, resourceRules: [rule] } };
  });
}

function isOnlyForPods({
  resourceRules = [],
  excludeResourceRules = [],
  objectSelector = {},
}: MatchResources): boolean {
  const [{ apiGroups = [], apiVersions = [], resources = [], resourceNames = [] } = {}] = resourceRules;
  return (
    resourceRules.length === 1 &&
    excludeResourceRules.length + requirementsOf(objectSelector).length === 0 &&
    isSameJson([apiGroups, apiVersions, resources, resourceNames], [[''], ['v1'], ['pods'], []])
  );
}
