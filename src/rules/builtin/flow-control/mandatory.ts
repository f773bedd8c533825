import type { FlowSchemaSpec, PriorityLevelConfigurationSpec } from '../../../kube/generated/flowcontrol-v1.ts';
import type { Field } from '../../../model/field.ts';
import { isSameJson, type JsonObject, ownValue } from '../../../model/json.ts';
import type { Context } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';

function everythingFrom(...groups: readonly string[]): NonNullable<FlowSchemaSpec['rules']> {
  const all = ['*'];
  return [
    {
      subjects: groups.map((name) => ({ kind: 'Group', group: { name } })),
      resourceRules: [{ verbs: all, apiGroups: all, resources: all, namespaces: all, clusterScope: true }],
      nonResourceRules: [{ verbs: all, nonResourceURLs: all }],
    },
  ];
}

export const MANDATORY_SCHEMAS: Readonly<Record<string, FlowSchemaSpec>> = {
  exempt: {
    priorityLevelConfiguration: { name: 'exempt' },
    matchingPrecedence: 1,
    rules: everythingFrom('system:masters'),
  },
  'catch-all': {
    priorityLevelConfiguration: { name: 'catch-all' },
    matchingPrecedence: 10_000,
    distinguisherMethod: { type: 'ByUser' },
    rules: everythingFrom('system:unauthenticated', 'system:authenticated'),
  },
};

/** The level "exempt" is not here: its type is all that is fixed. */
export const MANDATORY_LEVELS: Readonly<Record<string, PriorityLevelConfigurationSpec>> = {
  'catch-all': {
    type: 'Limited',
    limited: { nominalConcurrencyShares: 5, lendablePercent: 0, limitResponse: { type: 'Reject' } },
  },
};

/** Every cluster has these objects, and takes them only as they are. */
export function checkMandatorySpec(
  spec: Field<JsonObject>,
  mandatory: Readonly<Record<string, JsonObject>>,
  { report }: Context,
): void {
  const { kind, name } = spec.resource.id;
  const fixed = ownValue(mandatory, name);
  if (!fixed) return;
  const changed = Object.keys({ ...spec.value, ...fixed }).find((key) => !isSameJson(spec.at(key).value, fixed[key]));
  if (changed === undefined) return;
  const message = `${changed} differs from that of the built-in ${kind} ${quote(name)}, which cannot be changed`;
  report.invalid(spec.at(changed), message, 'Give this object another name, or leave it to the cluster.');
}
