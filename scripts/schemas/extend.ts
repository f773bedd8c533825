import { parseKindKey } from '../../src/kube/kinds.ts';
import type { FieldEntry, KindEntry, Primitive, Releases } from '../../src/kube/table-entries.ts';
import { compareText } from '../../src/model/wording.ts';
import type { ClientGaps } from './client-gaps.ts';
import type { Attribute, ClientKind, ClientPackage } from './client-package.ts';
import type { Tables } from './merge.ts';

/** By the attribute's format, or its type where it has no format. */
const PRIMITIVES: ReadonlyMap<string, Primitive> = new Map([
  ['string', 'string'],
  ['boolean', 'boolean'],
  ['int32', 'int32'],
  ['int64', 'int64'],
  ['double', 'number'],
  ['byte', 'bytes'],
  ['date-time', 'time'],
  ['int-or-string', 'int-or-string'],
  ['any', 'any'],
]);

const WRAPPER = /^(?:Array<(?<item>.*)>|\{ \[key: string\]: (?<value>.*); \})$/;
const MODEL_PREFIX = /^\w*?V\d+(?:(?:alpha|beta)\d+)?/;

/**
 * Adds the kinds and fields that only the client package has. It does not date a field, so each counts from the first
 * release after the last server. What a server said of a field is never changed.
 */
export function extendTables(tables: Tables, client: ClientPackage, gaps: ClientGaps): Tables {
  const addedIn = Math.max(...tables.minors) + 1;
  const types = new TypeExtender(tables, client, gaps, addedIn);
  const served = [...client.kinds].filter(([, { lastSeenIn }]) => lastSeenIn >= addedIn);
  for (const [key, { model }] of served) types.pair(model, tables.kinds.get(key)?.type);
  types.extendPaired();

  const kinds = new Map([...tables.kinds].map(([key, kind]) => [key, withAnnouncedRemoval(kind, client.minor)]));
  for (const [key, kind] of served) {
    if (!kinds.has(key)) kinds.set(key, { ...newKind(key, kind, types), addedIn, removedIn: removalOf(kind, client) });
  }
  for (const [key, releases] of Object.entries(gaps.kindReleases)) {
    const kind = kinds.get(key);
    if (!kind) throw new Error(`the gaps name ${key}, which no release has`);
    kinds.set(key, { ...kind, ...releases });
  }
  const sortedTypes = [...types.all].map(([name, fields]) => [name, sorted(fields)] as const);
  return { ...tables, newestMinor: client.minor, kinds: sorted(kinds), types: sorted(sortedTypes) };
}

function newKind(key: string, { model, plural, namespaced }: ClientKind, types: TypeExtender): KindEntry {
  const { apiVersion } = parseKindKey(key);
  const type = types.typeOf(model, apiVersion.replace(/(\..*)?\//, '-'));
  return { type, plural, namespaced, access: 'stored', needsFlags: needsFlags(apiVersion) };
}

/** Since 1.24, no new alpha or beta API is served by default. */
export function needsFlags(apiVersion: string): true | undefined {
  return /v\d+(alpha|beta)/.test(apiVersion) || undefined;
}

function removalOf({ lastSeenIn }: ClientKind, { minor }: ClientPackage): number | undefined {
  return lastSeenIn < minor ? lastSeenIn + 1 : undefined;
}

export function withAnnouncedRemoval(kind: KindEntry, minor: number): KindEntry {
  const removalIn = kind.deprecation?.removalIn;
  return kind.removedIn === undefined && removalIn && removalIn <= minor ? { ...kind, removedIn: removalIn } : kind;
}

export function sorted<T>(entries: Iterable<readonly [string, T]>): Map<string, T> {
  return new Map([...entries].sort(([left], [right]) => compareText(left, right)));
}

class TypeExtender {
  readonly all: Map<string, Map<string, FieldEntry>>;
  private readonly typesByModel = new Map<string, string>();
  private readonly client: ClientPackage;
  private readonly gaps: ClientGaps;
  private readonly addedIn: number;

  constructor({ types }: Tables, client: ClientPackage, gaps: ClientGaps, addedIn: number) {
    this.all = new Map([...types].map(([name, fields]) => [name, new Map(fields)]));
    this.client = client;
    this.gaps = gaps;
    this.addedIn = addedIn;
  }

  /** A model's name has no group, so models are matched to known types by the fields that lead to them. */
  pair(model: string, type: string | undefined): void {
    const fields = this.all.get(type ?? '');
    if (!type || !fields || PRIMITIVES.has(model) || this.typesByModel.has(model)) return;
    this.typesByModel.set(model, type);
    for (const attribute of this.client.attributesOf(model)) {
      this.pair(unwrap(attribute.type).inner, fields.get(attribute.baseName)?.type.replace(/^(\[\]|\{\})+/, ''));
    }
  }

  extendPaired(): void {
    for (const [model, type] of [...this.typesByModel]) this.addFields(model, type, this.addedIn);
  }

  /** A model that is new joins the module of whatever needs it first. */
  typeOf(model: string, module: string): string {
    const known = this.typesByModel.get(model);
    if (known) return known;
    const type = `${module}.${model.replace(MODEL_PREFIX, '')}`;
    if (this.all.has(type)) throw new Error(`the model ${model} is new, and the type ${type} is not`);
    this.typesByModel.set(model, type);
    this.addFields(model, type, undefined);
    return type;
  }

  private addFields(model: string, type: string, addedIn: number | undefined): void {
    const fields = this.all.get(type) ?? new Map<string, FieldEntry>();
    this.all.set(type, fields);
    const attributes: (Attribute & Releases)[] = [
      ...this.client.attributesOf(model),
      ...(this.gaps.passingFields[model] ?? []),
    ];
    for (const attribute of attributes.filter(({ baseName }) => !fields.has(baseName))) {
      fields.set(attribute.baseName, {
        type: this.fieldType(attribute, type),
        addedIn,
        removedIn: attribute.removedIn,
      });
    }
  }

  private fieldType({ baseName, type, format }: Attribute, owner: string): string {
    const [module = '', name] = owner.split('.');
    const { wrappers, inner } = unwrap(type);
    if (this.gaps.quantities.includes(`${name}.${baseName}`)) return `${wrappers}quantity`;
    return wrappers + (PRIMITIVES.get(format || inner) ?? this.typeOf(inner, module));
  }
}

/** `[]` and `V1EnvVar` for `Array<V1EnvVar>`. */
function unwrap(type: string): { wrappers: string; inner: string } {
  const { item, value } = WRAPPER.exec(type)?.groups ?? {};
  const wrapped = item ?? value;
  if (wrapped === undefined) return { wrappers: '', inner: type };
  const { wrappers, inner } = unwrap(wrapped);
  return { wrappers: (item ? '[]' : '{}') + wrappers, inner };
}
