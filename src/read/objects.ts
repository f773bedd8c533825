import { builtinKinds } from '../kube/kinds.ts';
import type { Finding } from '../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../model/json.ts';
import { memberAt, type Path, valueAt } from '../model/path.ts';
import type { Resource, Span } from '../model/resource.ts';
import { quote } from '../model/wording.ts';
import { positionsIn } from '../yaml/positions.ts';
import { isText, writtenKey } from './manifest-shape.ts';

const TYPE_KEYS = ['apiVersion', 'kind'] as const;
type TypeKey = (typeof TYPE_KEYS)[number];

type DocumentFault = Omit<Finding, 'at'>;

/** The objects that kubectl would take from one document of a manifest file, and why it would refuse others. */
export class DocumentObjects {
  readonly resources: Resource[] = [];
  readonly findings: Finding[] = [];
  private readonly file: string;
  private readonly text: string;
  private readonly span: Span;
  private positions: ReturnType<typeof positionsIn> | undefined;

  constructor(file: string, text: string, span: Span) {
    this.file = file;
    this.text = text;
    this.span = span;
  }

  addDocument(value: Json): void {
    if (value === null) return;
    if (!isJsonObject(value) || (TYPE_KEYS.every((key) => !writtenKey(value, key)) && !value.metadata)) {
      this.report([], strayDocument(value));
    } else if (this.checkType(value, [])) {
      if (Object.hasOwn(value, 'items') || value.kind === 'List') this.addList(value);
      else this.addResource(value, []);
    }
  }

  /** kubectl takes whatever has `items` for a list, and sends only the items. */
  private addList(list: JsonObject): void {
    const { items, kind } = list;
    const holdsObjects = isJsonArray(items) && items.length > 0 && items.every((item) => valueAt(item, ['kind']));
    if (!String(kind).endsWith('List') && !holdsObjects) this.report(['items'], takenForList(String(kind)));
    else if (isJsonArray(items)) for (const [index, item] of items.entries()) this.addItem(item, index, list);
    // Go writes an empty list as null, which kubectl accepts in a typed list.
    else if (items !== null || kind === 'List') this.reportItems(list);
  }

  private reportItems(list: JsonObject): void {
    const key = writtenKey(list, 'items');
    const message = key === 'items' ? `items is ${describe(list.items)}, not a list` : 'this List has no items';
    const help =
      key && key !== 'items' ? `Rename ${quote(key)} to "items".` : 'List the objects, or write `items: []`.';
    this.report([key ?? 'kind'], { rule: 'gate/invalid-list', reason: 'invalid', message, help });
  }

  private addItem(item: Json, index: number, list: JsonObject): void {
    const path = ['items', index];
    if (!isJsonObject(item)) {
      this.report(path, itemNotObject(item));
      return;
    }
    const itemKind = String(list.kind).replace(/List$/, '');
    const inheritsType = itemKind !== '' && !item.apiVersion && !item.kind;
    const object = inheritsType ? { ...item, apiVersion: list.apiVersion ?? null, kind: itemKind } : item;
    if (!this.checkType(object, path)) return;
    if (isJsonArray(object.items)) this.report([...path, 'items'], NESTED_LIST);
    else this.addResource(object, path);
  }

  private checkType(object: JsonObject, path: Path): boolean {
    if (isText(object.apiVersion) && isText(object.kind)) return true;
    const faulty = TYPE_KEYS.filter((key) => !isText(object[key]));
    const absent = faulty.filter((key) => !writtenKey(object, key));
    if (absent.length > 0) this.report([...path, ...Object.keys(object).slice(0, 1)], absentType(absent, object));
    for (const key of faulty) {
      const written = writtenKey(object, key);
      if (written)
        this.report([...path, written], written === key ? emptyType(key, object) : misspeltType(key, written));
    }
    return false;
  }

  private addResource(written: JsonObject, within: Path): void {
    const { apiVersion, kind, metadata } = written;
    this.resources.push({
      id: {
        apiVersion: textOf(apiVersion),
        kind: textOf(kind),
        name: textOf(memberAt(metadata, 'name')),
        namespace: textOf(memberAt(metadata, 'namespace')),
      },
      written,
      origin: { file: this.file, document: this.span, within },
    });
  }

  private report(path: Path, fault: DocumentFault): void {
    this.positions ??= positionsIn(this.text, this.span);
    const { key, value } = this.positions(path);
    this.findings.push({ ...fault, at: { file: this.file, span: key ?? value } });
  }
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
  return {
    rule: 'gate/missing-type',
    reason: 'required',
    message: `this manifest has no ${keys.join(' and no ')}`,
    help: `Add ${keys.map((key) => example(key, object)).join(' and ')}, at the same indentation as metadata.`,
  };
}

function emptyType(key: TypeKey, object: JsonObject): DocumentFault {
  const found = describe(object[key]);
  return {
    rule: 'gate/missing-type',
    reason: found === 'empty' ? 'required' : 'invalid',
    message: found === 'empty' ? `${key} is empty` : `${key} is ${found}, not a string`,
    help: `Write ${example(key, object)} here.`,
  };
}

function misspeltType(key: TypeKey, written: string): DocumentFault {
  return {
    rule: 'gate/missing-type',
    reason: 'required',
    message: `this manifest has ${quote(written)} but no ${key}`,
    help: `Rename it to "${key}".`,
  };
}

function takenForList(kind: string): DocumentFault {
  return {
    rule: 'gate/invalid-list',
    reason: 'forbidden',
    message: `kubectl takes an object with items for a list, and would never apply this ${quote(kind)}`,
    help: 'Remove items from the top level, or indent it under the field that it belongs to.',
  };
}

function itemNotObject(item: Json): DocumentFault {
  return {
    rule: 'gate/invalid-list',
    reason: 'invalid',
    message: `this item is ${describe(item)}, not an object`,
    help: 'Remove it, or write a whole manifest in its place.',
  };
}

const NESTED_LIST: DocumentFault = {
  rule: 'gate/invalid-list',
  reason: 'forbidden',
  message: 'kubectl cannot apply a list inside a list',
  help: 'Move these items into the outer list.',
};

/** The built-in `apiVersion` for a kind, where only one group has it. */
function usualVersion(kind: Json | undefined): string | undefined {
  if (kind === 'List') return 'v1';
  const stable = builtinKinds().filter((known) => known.kind === kind && /(?:^|\/)v\d+$/.test(known.apiVersion));
  return stable.length === 1 ? stable[0]?.apiVersion : undefined;
}
