import { builtinKind } from '../../../kube/kinds.ts';
import type { Field } from '../../../model/field.ts';
import { isJsonArray, isJsonObject, type Json, stringifyJson } from '../../../model/json.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { builtinSchema } from '../../../schema/builtin-schemas.ts';
import type { ListSchema, ObjectSchema, Schema } from '../../../schema/schema.ts';
import { shown } from '../../checks/describe.ts';
import { repeats } from '../../checks/lists.ts';

/** Lists in which any apply refuses a repeat, so that the kind's own rule reports it as an error. */
const VALIDATED_LISTS: ReadonlySet<string> = new Set([
  'Container.volumeDevices',
  'Container.volumeMounts',
  'CSINodeSpec.drivers',
  'MutatingAdmissionPolicySpec.matchConditions',
  'MutatingWebhook.matchConditions',
  'MutatingWebhookConfiguration.webhooks',
  'NodeSpec.podCIDRs',
  'PodFailurePolicyOnExitCodesRequirement.values',
  'PodSpec.containers',
  'PodSpec.ephemeralContainers',
  'PodSpec.initContainers',
  'PodSpec.resourceClaims',
  'PodSpec.schedulingGates',
  'PodSpec.topologySpreadConstraints',
  'PodSpec.volumes',
  'ResourceRequirements.claims',
  'ServiceSpec.ports',
  'ValidatingAdmissionPolicyBindingSpec.validationActions',
  'ValidatingAdmissionPolicySpec.matchConditions',
  'ValidatingWebhook.matchConditions',
  'ValidatingWebhookConfiguration.webhooks',
]);

/** Advice for the lists where a repeat is more than a slip of the pen. */
const HELP: ReadonlyMap<string, string> = new Map([
  ['env', 'Keep one of the two. The later one wins, and client-side apply may drop either.'],
  ['hostAliases', 'List all hostnames of an address in one entry.'],
]);

export const duplicateEntry: Rule = defineRule({
  id: 'builtin/duplicate-entry',
  severity: 'warning',
  summary: 'A list that server-side apply refuses, because two entries have the same key or one has none.',
  details: `The usual cases are an environment variable, a container port, a pull secret or a host alias that is listed twice.
\`kubectl create\` and client-side \`kubectl apply\` accept them, and later patches then go wrong, since they find entries by key.
Server-side apply, which Flux uses and Argo CD and Helm can, refuses the object.

The keys of each list come from the schema. Where every way of applying refuses a repeat, the kind's own rule reports an error.`,
  upstream: 'kubernetes: sigs.k8s.io/structured-merge-diff; pkg/api/pod, GetWarningsForPod',
  on: { select: (object) => [object] },
  check(object, context): void {
    const type = builtinKind(object.resource.id)?.type;
    if (type) checkValue(object, builtinSchema(type), context);
    else checkValue(member(object, 'metadata'), builtinSchema('meta-v1.ObjectMeta'), context);
  },
});

/** Server-side apply does not look inside a union, such as the `items` of a CRD's schema. */
function checkValue(field: Field<unknown>, schema: Schema, context: Context): void {
  if (schema.type === 'object') {
    checkObject(field, schema, context);
  } else if (schema.type === 'list' && schema.items.type === 'object') {
    for (const item of itemsOf(field)) checkObject(item, schema.items, context);
  } else if (schema.type === 'map' && schema.values.type === 'object') {
    for (const key of Object.keys(field.value ?? {})) checkObject(member(field, key), schema.values, context);
  }
}

function checkObject(object: Field<unknown>, owner: ObjectSchema, context: Context): void {
  if (!isJsonObject(object.value)) return;
  for (const [key, value] of Object.entries(object.value)) {
    const schema = typeof value === 'object' ? owner.fields.get(key)?.schema : undefined;
    if (!schema) continue;
    const field = member(object, key);
    if (schema.type === 'list' && schema.listType && !VALIDATED_LISTS.has(`${owner.name}.${key}`))
      checkList(field, schema, context);
    checkValue(field, schema, context);
  }
}

function checkList(list: Field<unknown>, { listKeys }: ListSchema, context: Context): void {
  const identities = itemsOf(list).map((item) => listKeys?.map((key) => member(item, key)) ?? [item]);
  // An empty key is a fault of its own, but a set may hold "", the core API group.
  const keyOf = (keys: readonly Field<Json>[]): string | undefined =>
    keys[0]?.value || !listKeys ? stringifyJson(keys.map(({ value }) => value ?? null)) : undefined;
  for (const [[repeat], [first]] of repeats(identities, keyOf)) {
    if (!repeat || !first) continue;
    const value = shown(repeat.with(scalarOf(repeat.value)));
    context.report.duplicate(
      repeat,
      `${listKeys ? `${repeat.label} ${value}` : value} is in ${list.label} twice, which server-side apply refuses`,
      HELP.get(list.key) ?? 'Change or remove one of the two.',
      { field: first, message: 'first listed here' },
    );
  }
  // A pull secret's name has a default, the empty one.
  if (listKeys?.length === 1 && list.key !== 'imagePullSecrets') checkKeysGiven(identities.flat(), list, context);
}

function checkKeysGiven(keys: readonly Field<Json>[], list: Field<unknown>, { report }: Context): void {
  for (const key of keys) {
    if (key.value || key.isWritten) continue;
    const message = `an entry of ${list.label} has no ${key.label}, which server-side apply refuses`;
    report.required(key, message, `Set ${key.label}, or remove the entry.`);
  }
}

function member(object: Field<unknown>, key: string): Field<Json> {
  return object.with(isJsonObject(object.value) ? object.value : undefined).at(key);
}

function itemsOf(list: Field<unknown>): Field<Json>[] {
  return list.with(isJsonArray(list.value) ? list.value : undefined).items();
}

function scalarOf(value: Json | undefined): string | number {
  return typeof value === 'number' ? value : String(value);
}
