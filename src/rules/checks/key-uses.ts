import type { Block, KeySource, KeyTable, ObjectPart, Place } from '../../kube/ecosystems/keys.ts';
import { podTemplatePathOf } from '../../kube/pod-templates.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { fieldsAt } from '../../model/field-search.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { kindKey, type Resource } from '../../model/resource.ts';

/** One mention of a key that may be an ecosystem's. */
export interface KeyUse {
  readonly key: Field<string>;
  /** One, except in a selector's requirement. */
  readonly values: readonly Field<string>[];
  readonly block: Block;
  readonly part: ObjectPart;
  /** The map that it stands in, where it is set and not selected by. */
  readonly map?: Field<JsonObject>;
}

const NODE_REQUIREMENTS: readonly (readonly string[])[] = [
  ['requiredDuringSchedulingIgnoredDuringExecution', 'nodeSelectorTerms', '*', 'matchExpressions'],
  ['preferredDuringSchedulingIgnoredDuringExecution', '*', 'preference', 'matchExpressions'],
].map((path) => ['affinity', 'nodeAffinity', ...path, '*']);

/** Every key in the object that matches the table's hint. */
export function keyUses(object: Field<unknown>, table: KeyTable): KeyUse[] {
  const { id, written } = object.resource;
  const uses: KeyUse[] = [];
  for (const { path, block, part, isRequirement } of spotsIn(kindKey(id), table)) {
    if (!mayHoldKeys(written, path, isRequirement ? undefined : table.hint)) continue;
    for (const field of fieldsAt(object.with(written), path.join('.'))) {
      const found = isRequirement ? requirementUses(field, part, table.hint) : mapUses(field, block, part, table.hint);
      for (const use of found) uses.push(use);
    }
  }
  return uses;
}

export function isIn({ key, part }: KeyUse, places: readonly Place[]): boolean {
  const kind = kindKey(key.resource.id);
  return places.some((place) => place.part === part && (place.kinds?.includes(kind) ?? true));
}

/** Whether a controller made the object, so that the controller's keys belong on it. */
export function isOwned({ written: { metadata } }: Resource): boolean {
  return isJsonObject(metadata) && isJsonArray(metadata.ownerReferences) && metadata.ownerReferences.length > 0;
}

type Source = Omit<KeySource, 'kinds'>;

/** Where keys may stand: in the map at a path, or in the requirement there. */
interface Spot extends Pick<KeyUse, 'block' | 'part'> {
  readonly path: readonly string[];
  readonly isRequirement: boolean;
}

const knownSpots = new Map<KeyTable, Map<string, readonly Spot[]>>();

function spotsIn(kind: string, table: KeyTable): readonly Spot[] {
  const byKind = remembered(knownSpots, table, () => new Map<string, readonly Spot[]>());
  return remembered(byKind, kind, () =>
    [...builtinSources(kind), ...table.sources.filter(({ kinds }) => kinds.includes(kind))].flatMap(spotsOf),
  );
}

function builtinSources(kind: string): Source[] {
  const top: Source = { path: ['metadata'], part: 'top', shape: 'metadata' };
  const template = podTemplatePathOf(kind);
  if (!template) return [top];
  const pod: Source[] = [
    { path: [...template, 'metadata'], part: 'pod', shape: 'metadata' },
    { path: [...template, 'spec'], part: 'node-selector', shape: 'pod-spec' },
  ];
  return template.length === 0 ? pod : [top, ...pod];
}

function spotsOf({ path, shape, part }: Source): Spot[] {
  const spot = (below: readonly string[], block: Block, isRequirement: boolean): Spot => ({
    path: [...path, ...below],
    block,
    part,
    isRequirement,
  });
  const map = (below: readonly string[], block: Block = 'labels'): Spot => spot(below, block, false);
  const requirement = (below: readonly string[]): Spot => spot(below, 'labels', true);
  switch (shape) {
    case 'metadata':
      return [map(['labels']), map(['annotations'], 'annotations')];
    case 'labels':
      return [map([])];
    case 'pod-spec':
      return [map(['nodeSelector']), ...NODE_REQUIREMENTS.map(requirement)];
    case 'requirements':
      return [requirement(['*'])];
  }
}

/** A quick look, which rules out nearly every place without making a field for it. */
function mayHoldKeys(root: Json, path: readonly string[], hint: RegExp | undefined): boolean {
  const star = path.indexOf('*');
  const value = valueAt(root, star === -1 ? path : path.slice(0, star));
  if (!value) return false;
  if (!hint || star !== -1 || !isJsonObject(value)) return true;
  for (const key in value) if (hint.test(key)) return true;
  return false;
}

function mapUses(field: Field<unknown>, block: Block, part: ObjectPart, hint: RegExp): KeyUse[] {
  const { value } = field;
  if (!isJsonObject(value)) return [];
  const map = field.with(value);
  return Object.keys(value)
    .filter((key) => hint.test(key))
    .map((key) => {
      // The server stores a null as an empty string.
      const entry = map.at(key).or<Json>('');
      const use = { key: entry.asKey(), values: strings([entry]), block, part };
      return part === 'node-selector' ? use : { ...use, map };
    });
}

function requirementUses(requirement: Field<unknown>, part: ObjectPart, hint: RegExp): KeyUse[] {
  return strings(fieldsAt(requirement, 'key'))
    .filter(({ value = '' }) => hint.test(value))
    .map((key) => ({ key, values: strings(fieldsAt(requirement, 'values.*')), block: 'labels', part }));
}

function strings(fields: readonly Field<unknown>[]): Field<string>[] {
  return fields.flatMap((field) => (typeof field.value === 'string' ? [field.with(field.value)] : []));
}
