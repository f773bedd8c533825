import type { LabelSelectorRequirement } from '../../kube/generated/meta-v1.ts';
import { versionOf } from '../../kube/kinds.ts';
import { meetsRequirement } from '../../kube/label-selector.ts';
import { compilePattern } from '../../kube/regex.ts';
import { groupBy } from '../../model/collections.ts';
import { isJsonArray, isJsonObject } from '../../model/json.ts';
import { pointerStep } from '../../model/path.ts';
import { groupOf } from '../../model/resource.ts';
import { schemaBelow, schemaOfKind } from '../../schema/builtin-schemas.ts';
import type { Schema } from '../../schema/schema.ts';
import type { SourceFiles } from '../source-files.ts';
import { objectsAmong, type WrittenPlace, type WrittenValue } from '../written.ts';
import {
  fieldAt,
  hasHadId,
  idOf,
  type ReplayedObject,
  removeField,
  setField,
  type Traced,
  type TransformerStep,
  traced,
  tracedTextAt,
} from './traced.ts';

const LITERAL = /^[\w-]*$/;
const TERM = /(?:[^,(]|\([^)]*\)?)+/g;

/** An item of `patches`, `patchesJson6902` or `patchesStrategicMerge`. The last is only a path or a text. */
export function patchStep(entry: WrittenValue, files: SourceFiles): TransformerStep {
  const target = entry.at('target');
  let patches: readonly WrittenValue[] | undefined;
  return (object) => {
    if (target.value && !isSelected(target, object)) return;
    patches ??= objectsAmong(files.documentsNamedBy(contentOf(entry)));
    for (const patch of patches) {
      if (isJsonArray(patch.value)) {
        for (const operation of patch.items()) applyOperation(object.root, operation);
      } else if (target.value || namesObject(patch, object)) {
        applyStrategicMerge(object, patch, entry.at('options'));
      }
    }
  };
}

/** The path of a patch, or its text. */
export function contentOf(entry: WrittenValue): WrittenValue {
  return ['path', 'patch', 'jsonOp'].map((key) => entry.at(key)).find(({ text }) => text !== '') ?? entry;
}

function namesObject(patch: WrittenValue, object: ReplayedObject): boolean {
  const [name = '', namespace = ''] = ['name', 'namespace'].map((key) => patch.at('metadata', key).text);
  return hasHadId(object, { kind: patch.at('kind').text, name, namespace });
}

/** Applies one operation of a JSON 6902 patch. */
function applyOperation(root: Traced, operation: WrittenValue): void {
  const path = operation.at('path');
  const from = operation.at('from');
  const op = operation.at('op').text;
  if (op === 'remove') remove(root, path);
  if (op === 'add' || op === 'replace') {
    const at = operation.at('value');
    // Rendering overwrites the values that are meant for a Secret with letters, so those are unknown.
    put(root, path, /^x[x\s]*$/.test(at.text) ? { at } : traced(at), op === 'add');
  }
  if (op !== 'move' && op !== 'copy') return;
  const source = nodeAt(root, pointerStepsOf(from));
  if (op === 'move') remove(root, from);
  if (source) put(root, path, copyOf(source), true);
}

function remove(root: Traced, pointer: WrittenValue): void {
  const [parent, last] = parentAt(root, pointer);
  if (parent?.items) parent.items.splice(Number(last), 1);
  else if (parent) removeField(parent, last, { file: pointer.file, span: () => pointer.span() });
}

function put(root: Traced, pointer: WrittenValue, node: Traced, isInserted: boolean): void {
  const [parent, last] = parentAt(root, pointer);
  if (parent?.items) {
    const index = last === '-' ? parent.items.length : Number(last);
    const earlier = isInserted ? undefined : parent.items.at(index);
    parent.items.splice(index, isInserted ? 0 : 1, { ...node, earlier });
  } else if (parent) {
    setField(parent, last, { ...node, at: node.at && withKeyIn(pointer, node.at) });
  }
}

/** The map or list that a JSON pointer leads into, and the pointer's last step. */
function parentAt(root: Traced, pointer: WrittenValue): [Traced | undefined, string] {
  const steps = pointerStepsOf(pointer);
  return [nodeAt(root, steps.slice(0, -1)), steps.at(-1) ?? ''];
}

function pointerStepsOf(pointer: WrittenValue): string[] {
  return pointer.text.split('/').slice(1).map(pointerStep);
}

function nodeAt(root: Traced, steps: readonly string[]): Traced | undefined {
  return steps.reduce<Traced | undefined>((node, step) => node?.items?.at(Number(step)) ?? fieldAt(node, step), root);
}

function copyOf(node: Traced): Traced {
  const fields = node.fields && new Map([...node.fields].map(([key, field]) => [key, copyOf(field)]));
  return { ...node, fields, items: node.items?.map(copyOf) };
}

/** The field's key is spelt in the operation's `path`, and not beside its value. */
function withKeyIn(pointer: WrittenValue, value: WrittenPlace): WrittenPlace {
  if (value.file !== pointer.file) return pointer;
  return { file: value.file, span: (isKey) => (isKey ? pointer.span() : value.span()) };
}

/** A patch's own kind, name and namespace only say what it is for, unless its options let it change them. */
function applyStrategicMerge(object: ReplayedObject, patch: WrittenValue, options: WrittenValue): void {
  const { root } = object;
  if (directiveOf(patch) === 'delete') object.isDeleted = true;
  const identity = [
    ['apiVersion'],
    ['metadata', 'namespace'],
    ...(options.at('allowKindChange').value ? [] : [['kind']]),
    ...(options.at('allowNameChange').value ? [] : [['metadata', 'name']]),
  ].map((path) => ({ path, node: fieldAt(root, ...path) }));
  mergeFields(root, patch, schemaOfKind(idOf(root)));
  for (const { path, node } of identity) {
    const fields = fieldAt(root, ...path.slice(0, -1))?.fields;
    const key = path.at(-1) ?? '';
    if (node) fields?.set(key, node);
    else fields?.delete(key);
  }
}

function directiveOf(patch: WrittenValue): string {
  return patch.at('$patch').text;
}

function mergeFields(map: Traced, patch: WrittenValue, schema: Schema | undefined): void {
  for (const [key, field] of patch.entries()) {
    const present = fieldAt(map, key);
    const below = schemaBelow(schema, key);
    if (field.value === null || directiveOf(field) === 'delete') removeField(map, key, field);
    else if (!present || !mergeInto(present, field, below)) setField(map, key, traced(field));
  }
}

/** Merges a patch into a value. Returns false, and does nothing, where the patch replaces the value whole. */
function mergeInto(present: Traced, patch: WrittenValue, schema: Schema | undefined): boolean {
  if (present.fields && isJsonObject(patch.value) && directiveOf(patch) !== 'replace') {
    mergeFields(present, patch, schema);
    return true;
  }
  if (!present.items || !isJsonArray(patch.value) || mergeKeysOf(schema).length === 0) return false;
  if (patch.items().some((item) => directiveOf(item) === 'replace' && item.entries().length === 1)) return false;
  present.items = mergeItems(present.items, patch.items(), schema);
  return true;
}

/** Kustomize puts the patch's items first, which matters to the indexes of a later JSON patch. */
function mergeItems(items: readonly Traced[], patches: readonly WrittenValue[], schema: Schema | undefined): Traced[] {
  const [mergeKey = '', ...otherKeys] = mergeKeysOf(schema);
  const byKey = groupBy(items, (item) => tracedTextAt(item, mergeKey));
  // An item whose merge key is missing or misspelt pairs with nothing.
  byKey.delete('');
  const untouched = new Set(items);
  const merged = patches.flatMap((patch) => {
    const agrees = (item: Traced, key: string): boolean =>
      [patch.at(key).text, ''].includes(tracedTextAt(item, key)) || patch.at(key).text === '';
    const present = byKey.get(patch.at(mergeKey).text)?.find((item) => otherKeys.every((key) => agrees(item, key)));
    if (present) untouched.delete(present);
    if (directiveOf(patch) === 'delete') return [];
    return present && mergeInto(present, patch, schemaBelow(schema, 0))
      ? [present]
      : [{ ...traced(patch), earlier: present }];
  });
  return [...merged, ...untouched];
}

/** The merge key of a list, and then any key that tells apart items which share it, as `protocol` does for ports. */
export function mergeKeysOf(schema: Schema | undefined): string[] {
  if (schema?.type !== 'list' || schema.mergeKey === undefined) return [];
  return [...new Set([schema.mergeKey, ...(schema.listKeys ?? [])])];
}

/** Whether the `target` of a patch, or the `select` or `reject` of a replacement, takes in an object. */
export function isSelected(selector: WrittenValue, object: ReplayedObject): boolean {
  const { apiVersion, kind } = idOf(object.root);
  const accepts = (key: string, texts: readonly string[]): boolean => {
    const pattern = selector.at(key).text;
    return pattern === '' || texts.some((text) => matchesWhole(pattern, text));
  };
  const names = object.ids.map(({ name }) => name);
  const namespaces = object.ids.map(({ namespace }) => namespace || 'default');
  return (
    accepts('kind', [kind]) &&
    accepts('group', [groupOf(apiVersion)]) &&
    accepts('version', [versionOf(apiVersion)]) &&
    accepts('name', names) &&
    accepts('namespace', namespaces) &&
    hasPairs(selector.at('labelSelector').text, object, 'labels') &&
    hasPairs(selector.at('annotationSelector').text, object, 'annotations')
  );
}

export function matchesWhole(pattern: string, text: string): boolean {
  if (pattern === text || LITERAL.test(pattern)) return pattern === text;
  const compiled = compilePattern(`^(?:${pattern})$`);
  return 'test' in compiled && compiled.test(text);
}

function hasPairs(selector: string, { root }: ReplayedObject, field: string): boolean {
  if (selector.trim() === '') return true;
  const map = fieldAt(root, 'metadata', field);
  const pairs = Object.fromEntries([...(map?.fields?.keys() ?? [])].map((key) => [key, tracedTextAt(map, key)]));
  return (selector.match(TERM) ?? []).every((term) => meetsRequirement(requirementOf(term), pairs));
}

function requirementOf(term: string): LabelSelectorRequirement {
  const [key, ...words] = term.split(/[\s!=(),]+/).filter((word) => word !== '');
  if (term.includes('(')) return { key, operator: words[0] === 'in' ? 'In' : 'NotIn', values: words.slice(1) };
  if (term.includes('=')) return { key, operator: term.includes('!') ? 'NotIn' : 'In', values: [words[0] ?? ''] };
  return { key, operator: term.includes('!') ? 'DoesNotExist' : 'Exists' };
}
