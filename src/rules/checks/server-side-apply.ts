import { builtinKind } from '../../kube/kinds.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { itemsOf, memberOf } from '../../model/field-search.ts';
import { isJsonArray, isJsonObject, type Json, stringifyJson } from '../../model/json.ts';
import { builtinSchema } from '../../schema/builtin-schemas.ts';
import type { ListSchema, ObjectSchema, Schema } from '../../schema/schema.ts';
import { repeats } from './lists.ts';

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

/** In every other list, an entry that lacks its key has the empty one. */
const LISTS_WITHOUT_DEFAULT_KEY: ReadonlySet<string> = new Set([
  'FlowSchemaStatus.conditions',
  'PriorityLevelConfigurationStatus.conditions',
  'ServiceAccount.secrets',
]);

/** An entry of a list that server-side apply cannot tell from the others. */
export interface ListFault {
  readonly list: Field<unknown>;
  /** The entry's first key or, in a set, the entry itself. */
  readonly key: Field<Json>;
  readonly isSet: boolean;
  /** The earlier key that it repeats. Without one, the key is missing. */
  readonly first?: Field<Json>;
}

/** What server-side apply refuses in a decoded object, and client-side apply accepts. */
export function serverSideFaults(object: Field<unknown>): ListFault[] {
  const faults: ListFault[] = [];
  const type = builtinKind(object.resource.id)?.type;
  if (type) checkValue(object, builtinSchema(type), faults);
  else checkValue(memberOf(object, 'metadata'), builtinSchema('meta-v1.ObjectMeta'), faults);
  return faults;
}

/** Server-side apply does not look inside a union, such as the `items` of a CRD's schema. */
function checkValue(field: Field<unknown>, schema: Schema, faults: ListFault[]): void {
  if (schema.type === 'object') {
    checkObject(field, schema, faults);
  } else if (schema.type === 'list' && schema.items.type === 'object') {
    for (const item of itemsOf(field)) checkObject(item, schema.items, faults);
  } else if (schema.type === 'map' && schema.values.type === 'object') {
    for (const key of Object.keys(field.value ?? {})) checkObject(memberOf(field, key), schema.values, faults);
  }
}

function checkObject(object: Field<unknown>, owner: ObjectSchema, faults: ListFault[]): void {
  const members = object.value;
  if (!isJsonObject(members)) return;
  const leads = leadsIn(owner);
  for (const key in members) {
    const lead = typeof members[key] === 'object' ? leads.get(key) : undefined;
    if (!lead) continue;
    const field = memberOf(object, key);
    if (lead.keyed) checkList(field, `${owner.name}.${key}`, lead.keyed, faults);
    checkValue(field, lead.schema, faults);
  }
}

/** A field that is a list to check, or may have one below it. */
interface Lead {
  readonly schema: Schema;
  readonly keyed: ListSchema | undefined;
}

const knownLeads = new Map<ObjectSchema, ReadonlyMap<string, Lead>>();

function leadsIn(owner: ObjectSchema): ReadonlyMap<string, Lead> {
  return remembered(knownLeads, owner, findLeads);
}

function findLeads(owner: ObjectSchema): ReadonlyMap<string, Lead> {
  const leads = new Map<string, Lead>();
  for (const [key, { schema }] of owner.fields) {
    const isKeyed = schema.type === 'list' && schema.listType && !VALIDATED_LISTS.has(`${owner.name}.${key}`);
    if (isKeyed || mayHoldKeyedList(schema, new Set())) leads.set(key, { schema, keyed: isKeyed ? schema : undefined });
  }
  return leads;
}

function mayHoldKeyedList(schema: Schema, seen: Set<Schema>): boolean {
  if (schema.type === 'list') return Boolean(schema.listType) || mayHoldKeyedList(schema.items, seen);
  if (schema.type === 'map') return mayHoldKeyedList(schema.values, seen);
  if (schema.type !== 'object' || seen.has(schema)) return false;
  seen.add(schema);
  return [...schema.fields.values()].some((field) => mayHoldKeyedList(field.schema, seen));
}

function checkList(list: Field<unknown>, name: string, { listKeys }: ListSchema, faults: ListFault[]): void {
  if (isPlainlySound(list.value, listKeys?.[0])) return;
  const identities = itemsOf(list).map((item) => listKeys?.map((key) => memberOf(item, key)) ?? [item]);
  // An empty key is a fault of its own, but a set may hold "", the core API group.
  const keyOf = (keys: readonly Field<Json>[]): string | undefined =>
    keys[0]?.value || !listKeys ? keys.map(({ value }) => stringifyJson(value ?? null)).join() : undefined;
  for (const [[key], [first]] of repeats(identities, keyOf)) {
    if (key && first) faults.push({ list, key, isSet: !listKeys, first });
  }
  if (listKeys?.length !== 1) return;
  const missing = identities.flatMap(([key]) => (key && !key.value && !key.isWritten ? key : []));
  for (const key of missing.slice(LISTS_WITHOUT_DEFAULT_KEY.has(name) ? 0 : 1))
    faults.push({ list, key, isSet: false });
}

/** The usual case: every entry has its first key, and no two have the same. */
function isPlainlySound(items: unknown, key: string | undefined): boolean {
  if (!isJsonArray(items)) return false;
  const firsts = items.map((item) => (key !== undefined && isJsonObject(item) ? item[key] : item));
  return (
    firsts.every((first) => first && typeof first !== 'object') &&
    (firsts.length < 2 || new Set(firsts).size === firsts.length)
  );
}
