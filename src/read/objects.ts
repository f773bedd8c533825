import { builtinKinds } from '../kube/kinds.ts';
import type { Finding, Reason } from '../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../model/json.ts';
import { memberAt, type Path, valueAt } from '../model/path.ts';
import type { Resource, Span } from '../model/resource.ts';
import { quote } from '../model/wording.ts';
import { positionsIn } from '../yaml/positions.ts';
import { isText, writtenKey } from './manifest-shape.ts';

const TYPE_KEYS = ['apiVersion', 'kind'] as const;
type TypeKey = (typeof TYPE_KEYS)[number];

const NESTED_LIST = invalidList(
  'forbidden',
  'kubectl cannot apply a list inside a list',
  'Move these items into the outer list.',
);

type DocumentFault = Omit<Finding, 'at'>;

/** An object of a document, or why kubectl would refuse what is at that path. */
type DocumentPart = { readonly path: Path } & ({ readonly object: JsonObject } | { readonly fault: DocumentFault });

/** The objects that kubectl would take from one document of a manifest file, and why it would refuse others. */
export function objectsOfDocument(
  value: Json,
  file: string,
  text: string,
  document: Span,
): { resources: Resource[]; findings: Finding[] } {
  const resources: Resource[] = [];
  const findings: Finding[] = [];
  let positions: ReturnType<typeof positionsIn> | undefined;
  for (const part of partsOfDocument(value)) {
    if ('object' in part) {
      resources.push({ id: idOf(part.object), written: part.object, origin: { file, document, within: part.path } });
    } else {
      positions ??= positionsIn(text, document);
      const { key, value: span } = positions(part.path);
      findings.push({ ...part.fault, at: { file, span: key ?? span } });
    }
  }
  return { resources, findings };
}

function partsOfDocument(value: Json): DocumentPart[] {
  if (value === null) return [];
  if (!isJsonObject(value) || (TYPE_KEYS.every((key) => !writtenKey(value, key)) && !value.metadata))
    return [{ path: [], fault: strayDocument(value) }];
  const isList = Object.hasOwn(value, 'items') || value.kind === 'List';
  return typeFaults(value, []) ?? (isList ? partsOfList(value) : [{ path: [], object: value }]);
}

/** kubectl takes whatever has `items` for a list, and sends only the items. */
function partsOfList(list: JsonObject): DocumentPart[] {
  const { items, kind } = list;
  const holdsObjects = isJsonArray(items) && items.length > 0 && items.every((item) => valueAt(item, ['kind']));
  if (!String(kind).endsWith('List') && !holdsObjects) return [{ path: ['items'], fault: takenForList(String(kind)) }];
  if (isJsonArray(items)) return items.flatMap((item, index) => partsOfItem(item, ['items', index], list));
  // Go writes an empty list as null, which kubectl accepts in a typed list.
  if (items === null && kind !== 'List') return [];
  const key = writtenKey(list, 'items');
  const message = key === 'items' ? `items is ${describe(items)}, not a list` : 'this List has no items';
  const help = key && key !== 'items' ? `Rename ${quote(key)} to "items".` : 'List the objects, or write `items: []`.';
  return [{ path: [key ?? 'kind'], fault: invalidList('invalid', message, help) }];
}

function partsOfItem(item: Json, path: Path, list: JsonObject): DocumentPart[] {
  if (!isJsonObject(item)) {
    const help = 'Remove it, or write a whole manifest in its place.';
    return [{ path, fault: invalidList('invalid', `this item is ${describe(item)}, not an object`, help) }];
  }
  const itemKind = String(list.kind).replace(/List$/, '');
  const inheritsType = itemKind !== '' && !item.apiVersion && !item.kind;
  const object = inheritsType ? { ...item, apiVersion: list.apiVersion ?? null, kind: itemKind } : item;
  const part = isJsonArray(object.items) ? { path: [...path, 'items'], fault: NESTED_LIST } : { path, object };
  return typeFaults(object, path) ?? [part];
}

/** Undefined for an object that has an `apiVersion` and a `kind`. */
function typeFaults(object: JsonObject, path: Path): DocumentPart[] | undefined {
  const faulty = TYPE_KEYS.filter((key) => !isText(object[key]));
  if (faulty.length === 0) return undefined;
  const absent = faulty.filter((key) => !writtenKey(object, key));
  const miswritten = faulty.flatMap((key) => {
    const written = writtenKey(object, key);
    if (!written) return [];
    return { path: [...path, written], fault: written === key ? emptyType(key, object) : misspeltType(key, written) };
  });
  if (absent.length === 0) return miswritten;
  return [{ path: [...path, ...Object.keys(object).slice(0, 1)], fault: absentType(absent, object) }, ...miswritten];
}

function idOf({ apiVersion, kind, metadata }: JsonObject): Resource['id'] {
  const [name, namespace] = [memberAt(metadata, 'name'), memberAt(metadata, 'namespace')];
  return { apiVersion: textOf(apiVersion), kind: textOf(kind), name: textOf(name), namespace: textOf(namespace) };
}

function textOf(value: Json | undefined): string {
  return typeof value === 'string' ? value : '';
}

/** Never the value itself, which may be a piece of a Secret. */
function describe(value: Json | undefined): string {
  if (value === null || value === undefined || value === '') return 'empty';
  if (isJsonArray(value)) return 'a list';
  if (isJsonObject(value)) return 'a map';
  if (typeof value === 'string') return 'text';
  return typeof value === 'boolean' ? 'a boolean' : 'a number';
}

function strayDocument(value: Json): DocumentFault {
  const fault = { rule: 'gate/stray-document', reason: 'invalid' } as const;
  if (isJsonArray(value) && value.some((item) => valueAt(item, ['kind']))) {
    const help = 'Make each object a document of its own, or make them the `items` of a `v1` `List`.';
    return { ...fault, message: 'this document is an array of objects, which kubectl cannot apply', help };
  }
  const what = isJsonObject(value) ? 'has no apiVersion, kind or metadata' : `is ${describe(value)}, not an object`;
  const help =
    'If it belongs to the object above, remove the `---` between them; otherwise remove it or make it a comment.';
  return { ...fault, message: `this document ${what}, so kubectl fails on the file`, help };
}

function example(key: TypeKey, object: JsonObject): string {
  const version = key === 'apiVersion' && usualVersion(object.kind);
  return version ? `\`apiVersion: ${version}\`` : `the object's ${key}`;
}

function absentType(keys: readonly TypeKey[], object: JsonObject): DocumentFault {
  const help = `Add ${keys.map((key) => example(key, object)).join(' and ')}, at the same indentation as metadata.`;
  return missingType('required', `this manifest has no ${keys.join(' and no ')}`, help);
}

function emptyType(key: TypeKey, object: JsonObject): DocumentFault {
  const found = describe(object[key]);
  const help = `Write ${example(key, object)} here.`;
  if (found === 'empty') return missingType('required', `${key} is empty`, help);
  return missingType('invalid', `${key} is ${found}, not a string`, help);
}

function misspeltType(key: TypeKey, written: string): DocumentFault {
  return missingType('required', `this manifest has ${quote(written)} but no ${key}`, `Rename it to "${key}".`);
}

function takenForList(kind: string): DocumentFault {
  const message = `kubectl takes an object with items for a list, and would never apply this ${quote(kind)}`;
  const help = 'Remove items from the top level, or indent it under the field that it belongs to.';
  return invalidList('forbidden', message, help);
}

function missingType(reason: Reason, message: string, help: string): DocumentFault {
  return { rule: 'gate/missing-type', reason, message, help };
}

function invalidList(reason: Reason, message: string, help: string): DocumentFault {
  return { rule: 'gate/invalid-list', reason, message, help };
}

/** The built-in `apiVersion` for a kind, where only one group has it. */
function usualVersion(kind: Json | undefined): string | undefined {
  if (kind === 'List') return 'v1';
  const stable = builtinKinds().filter((known) => known.kind === kind && /(?:^|\/)v\d+$/.test(known.apiVersion));
  return stable.length === 1 ? stable[0]?.apiVersion : undefined;
}
