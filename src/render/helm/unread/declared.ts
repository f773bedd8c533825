import { remembered } from '../../../model/collections.ts';
import {
  isJsonArray,
  isJsonObject,
  type Json,
  type JsonObject,
  objectOrEmpty,
  ownValue,
  parseJson,
} from '../../../model/json.ts';
import { memberAt, pointerStep } from '../../../model/path.ts';
import { decodeText } from '../../../yaml/encoding.ts';
import { type ChartFile, type ChartTree, valueIn } from '../chart.ts';

const KEY_LINE = /^( *)(#[#\s]*)?(?:- +)?["']?([\w./-]+)["']?:(?:\s|$)/;
const BRANCHES = ['allOf', 'anyOf', 'oneOf', 'then', 'else'];

/** The keys that comments show in or just above a map of a values file. */
interface CommentedKeys {
  readonly names: Set<string>;
  readonly children: Map<string, CommentedKeys>;
}

/** What a chart's defaults or its schema say of one place in the values. */
export interface Declaration {
  readonly file: ChartFile;
  keys(): string[];
  has(key: string): boolean;
  /** `isFree` says that the user names the keys here, so that any entry is an example of the others. */
  below(step: string | number, isFree: boolean): Declaration;
}

const declarations = new WeakMap<ChartTree, Declaration[]>();

export function declarationsOf(chart: ChartTree): Declaration[] {
  return remembered(declarations, chart, () => {
    const [defaults, schema] = [chart.at('values.yaml'), chart.at('values.schema.json')];
    const root = (schema && parseJson(decodeText(schema.bytes))) ?? null;
    return [
      ...(defaults ? [inDefaults(defaults, [valueIn(defaults, []) ?? null], commentedKeysIn(defaults))] : []),
      ...(schema ? [inSchema(schema, root, [root])] : []),
    ];
  });
}

function inDefaults(file: ChartFile, values: readonly Json[], comments: CommentedKeys, isTop = true): Declaration {
  return {
    file,
    keys: () => values.flatMap((value) => Object.keys(objectOrEmpty(value))),
    has: (key) => comments.names.has(key) || values.some((value) => memberAt(value, key) !== undefined),
    below: (step, isFree) => {
      const members = values.flatMap((value): readonly Json[] => {
        if (isJsonArray(value)) return value;
        return isFree && !isTop ? Object.values(objectOrEmpty(value)) : [memberAt(value, step) ?? null];
      });
      const inner = comments.children.get(String(step)) ?? { names: comments.names, children: new Map() };
      return inDefaults(file, members, inner, false);
    },
  };
}

function commentedKeysIn({ bytes }: ChartFile): CommentedKeys {
  const top: CommentedKeys = { names: new Set(), children: new Map() };
  const open: { indent: number; keys: CommentedKeys }[] = [];
  let above: string[] = [];
  for (const line of decodeText(bytes).split('\n')) {
    const [, { length: indent } = '', comment, name] = KEY_LINE.exec(line) ?? [];
    if (name === undefined) continue;
    if (comment) {
      above.push(name);
      if (indent === 0) top.names.add(name);
      for (const { keys } of open) keys.names.add(name);
      continue;
    }
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const keys = { names: new Set(above), children: new Map() };
    (open.at(-1)?.keys ?? top).children.set(name, keys);
    open.push({ indent, keys });
    above = [];
  }
  return top;
}

function inSchema(file: ChartFile, root: Json, given: readonly (Json | undefined)[]): Declaration {
  const all = new Set<JsonObject>(given.filter(isJsonObject));
  for (const schema of all) {
    const { $ref } = schema;
    const isLocal = typeof $ref === 'string' && $ref.startsWith('#');
    const referred = isLocal && $ref.split('/').slice(1).map(pointerStep).reduce<Json | undefined>(memberAt, root);
    for (const one of [referred, ...BRANCHES.flatMap((keyword) => schema[keyword])])
      if (isJsonObject(one)) all.add(one);
  }
  const schemas = [...all];
  const keys = (): string[] => schemas.flatMap(({ properties }) => Object.keys(objectOrEmpty(properties)));
  return {
    file,
    keys,
    has: (key) => keys().includes(key),
    below: (step) =>
      inSchema(
        file,
        root,
        schemas.flatMap(({ properties, patternProperties, additionalProperties, items }) => {
          if (typeof step === 'number') return items;
          const named = ownValue(objectOrEmpty(properties), step);
          return named ?? [additionalProperties, ...Object.values(objectOrEmpty(patternProperties))];
        }),
      ),
  };
}
