import type { Block, KeySource, KeyTable, Part, Place } from '../../kube/ecosystems/keys.ts';
import { podTemplatePathOf } from '../../kube/pod-templates.ts';
import type { Field } from '../../model/field.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../model/json.ts';
import { kindKey, type Resource } from '../../model/resource.ts';

/** One mention of a key that may be an ecosystem's. */
export interface KeyUse {
  readonly key: Field<string>;
  /** One, except in a selector's requirement. */
  readonly values: readonly Field<string>[];
  readonly block: Block;
  readonly part: Part;
  /** The map that it stands in, where it is set and not selected by. */
  readonly map?: Field<JsonObject>;
}

const NODE_REQUIREMENTS: readonly (readonly string[])[] = [
  ['requiredDuringSchedulingIgnoredDuringExecution', 'nodeSelectorTerms', '*', 'matchExpressions'],
  ['preferredDuringSchedulingIgnoredDuringExecution', '*', 'preference', 'matchExpressions'],
].map((path) => ['affinity', 'nodeAffinity', ...path, '*']);

/** Every key in the object that matches the table's hint. */
export function keyUses(object: Field<unknown>, table: KeyTable): KeyUse[] {
  const { resource } = object;
  const root = object.with<Json>(resource.written);
  const uses: KeyUse[] = [];
  for (const source of sourcesIn(kindKey(resource.id), table)) {
    visit(root, source.path, (field) => collectUses(field, source, table.hint, uses));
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

const knownSources = new Map<KeyTable, Map<string, readonly Source[]>>();

function sourcesIn(kind: string, table: KeyTable): readonly Source[] {
  const byKind = knownSources.get(table);
  const known = byKind?.get(kind);
  if (known) return known;
  const sources = [...builtinSources(kind), ...table.sources.filter(({ kinds }) => kinds.includes(kind))];
  knownSources.set(table, (byKind ?? new Map()).set(kind, sources));
  return sources;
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

function collectUses(field: Field<Json>, { shape, part }: Source, hint: RegExp, uses: KeyUse[]): void {
  const inMap = (path: readonly string[], block: Block): void =>
    visit(field, path, (map) => {
      for (const use of mapUses(map, block, part, hint)) uses.push(use);
    });
  const inRequirements = (path: readonly string[]): void =>
    visit(field, path, (requirement) => uses.push(...requirementUses(requirement, part, hint)));
  switch (shape) {
    case 'metadata':
      inMap(['labels'], 'labels');
      inMap(['annotations'], 'annotations');
      break;
    case 'labels':
      inMap([], 'labels');
      break;
    case 'pod-spec':
      inMap(['nodeSelector'], 'labels');
      for (const path of NODE_REQUIREMENTS) inRequirements(path);
      break;
    case 'requirements':
      inRequirements(['*']);
  }
}

function mapUses(field: Field<Json>, block: Block, part: Part, hint: RegExp): KeyUse[] {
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

function requirementUses(requirement: Field<Json>, part: Part, hint: RegExp): KeyUse[] {
  return strings(descend(requirement, ['key']))
    .filter(({ value = '' }) => hint.test(value))
    .map((key) => ({ key, values: strings(descend(requirement, ['values', '*'])), block: 'labels', part }));
}

function strings(fields: readonly Field<Json>[]): Field<string>[] {
  return fields.flatMap((field) => (typeof field.value === 'string' ? [field.with(field.value)] : []));
}

function descend(field: Field<Json>, path: readonly string[]): Field<Json>[] {
  const found: Field<Json>[] = [];
  visit(field, path, (end) => found.push(end));
  return found;
}

function visit(
  field: Field<Json>,
  path: readonly string[],
  onEnd: (end: Field<Json>) => void,
  depth: number = 0,
): void {
  const { value } = field;
  const step = path[depth];
  if (step === undefined) {
    onEnd(field);
  } else if (step === '*') {
    if (isJsonArray(value)) for (const item of field.with(value).items()) visit(item, path, onEnd, depth + 1);
  } else if (isJsonObject(value) && Object.hasOwn(value, step)) {
    visit(field.with(value).at(step), path, onEnd, depth + 1);
  }
}
