import { childOf, childrenOf, fromJson, isNil, NIL, overlay, textOf, truthOf, UNKNOWN, type Value } from './value.ts';

type TemplateFunction = (...args: Value[]) => Value;

const LONGEST_TEXT = 4096;
const MOST_ITEMS = 4096;

const known = (data: string | number | boolean | undefined): Value => (data === undefined ? UNKNOWN : fromJson(data));
const same: TemplateFunction = (value = NIL) => value;
const serialise: TemplateFunction = (of = NIL) => (of.type === 'scalar' ? of : { type: 'serialised', of });
const quote: TemplateFunction = (value = NIL) =>
  value.type === 'scalar' ? { ...value, isQuoted: true } : derived(value);
const not: TemplateFunction = (value = NIL) => (truthOf(value) === undefined ? UNKNOWN : known(!truthOf(value)));
const include: TemplateFunction = (name, dot = NIL) => ({ type: 'include', name: textOf(name) ?? '', dot });
const index: TemplateFunction = (of = NIL, ...steps) =>
  steps.reduce((parent, step) => (step.type === 'scalar' ? childOf(parent, String(step.data)) : UNKNOWN), of);
const equals: TemplateFunction = (left, ...others) =>
  [left, ...others].every((value) => value?.type === 'scalar')
    ? known(others.some((other) => textOf(other) === textOf(left)))
    : UNKNOWN;
const merge: TemplateFunction = (...maps) =>
  maps.every((map) => map.type === 'map' || isNil(map))
    ? maps.filter((map) => !isNil(map)).reduce(overlay, NIL)
    : UNKNOWN;

/** Something made from one value, which is thus still the line to edit. */
function derived({ origin }: Value): Value {
  return { type: 'unknown', origin };
}

function changeText(change: (text: string) => string | number): TemplateFunction {
  return (value = NIL) => (value.type === 'scalar' ? { ...value, data: change(textOf(value) ?? '') } : derived(value));
}

function indent(breaksLine: boolean): TemplateFunction {
  return (by, of = NIL) => ({ type: 'indented', of, by: Number(textOf(by)), breaksLine });
}

/** The first argument with this truth, or else the last. */
function firstThatIs(truth: boolean): TemplateFunction {
  return (...args) => {
    const deciding = args.findIndex((value) => truthOf(value) === truth);
    const passed = args.slice(0, deciding);
    if (passed.every((value) => truthOf(value) !== undefined)) return args.at(deciding) ?? NIL;
    return deciding >= 0 && !truth ? known(false) : UNKNOWN;
  };
}

function isKind(kind: Value = NIL, value: Value = NIL): Value {
  const name = textOf(kind) ?? '';
  if (value.type === 'map') return known(name.startsWith('map'));
  if (value.type === 'list') return known(name === 'slice' || name.startsWith('[]'));
  if (value.type !== 'scalar' || typeof value.data === 'number') return UNKNOWN;
  return known(value.data === null ? name === 'invalid' : (typeof value.data).startsWith(name));
}

function dict(...args: Value[]): Value {
  const keys = args.filter((_, at) => at % 2 === 0).map(textOf);
  const entries = new Map(keys.map((key, at) => [key ?? '', args[at * 2 + 1] ?? NIL]));
  return keys.includes(undefined) ? UNKNOWN : { type: 'map', entries };
}

function concat(...lists: Value[]): Value {
  const items = lists.flatMap((list) => childrenOf(list)?.map(([, item]) => item) ?? [undefined]);
  return items.length <= MOST_ITEMS && items.every((item) => item !== undefined) ? { type: 'list', items } : UNKNOWN;
}

function keepKeys(isKept: boolean): TemplateFunction {
  return (map = NIL, ...keys) => {
    if (map.type !== 'map') return UNKNOWN;
    return { ...map, entries: new Map([...map.entries].filter(([key]) => keys.map(textOf).includes(key) === isKept)) };
  };
}

function printf(format: Value = NIL, ...args: Value[]): Value {
  const origins = args.filter(({ origin }) => origin);
  const origin = origins.length === 1 ? origins[0]?.origin : undefined;
  const texts = args.map(textOf);
  if (format.type !== 'scalar' || texts.includes(undefined)) return { type: 'unknown', origin };
  const data = String(format.data).replace(/%[sdv]/g, () => texts.shift() ?? '');
  return data.length > LONGEST_TEXT ? UNKNOWN : { type: 'scalar', data, origin, isComposed: data !== textOf(args[0]) };
}

/** The functions that carry a value from a values file to the output, or commonly decide a branch. */
export const FUNCTIONS: ReadonlyMap<string, TemplateFunction> = new Map(
  Object.entries<TemplateFunction>({
    and: firstThatIs(false),
    append: (list = NIL, item = NIL) => concat(list, { type: 'list', items: [item] }),
    b64enc: (value = NIL) => derived(value),
    coalesce: firstThatIs(true),
    concat,
    contains: (part, whole) => known(part?.type === 'scalar' ? textOf(whole)?.includes(String(part.data)) : undefined),
    deepCopy: same,
    default: (fallback = NIL, value = NIL) => firstThatIs(true)(value, fallback),
    dict,
    empty: not,
    eq: equals,
    get: index,
    hasKey: (map = NIL, key) =>
      map.type === 'map' && !map.isOpen && key?.type === 'scalar' ? known(map.entries.has(String(key.data))) : UNKNOWN,
    include,
    indent: indent(false),
    index,
    int: changeText((text) => Math.trunc(Number(text)) || 0),
    int64: changeText((text) => Math.trunc(Number(text)) || 0),
    kindIs: isKind,
    len: (value = NIL) => known(childrenOf(value)?.length),
    list: (...items) => ({ type: 'list', items }),
    lower: changeText((text) => text.toLowerCase()),
    merge: (...maps) => merge(...maps.reverse()),
    mergeOverwrite: merge,
    mustMergeOverwrite: merge,
    ne: (...args) => not(equals(...args)),
    nindent: indent(true),
    not,
    omit: keepKeys(false),
    or: firstThatIs(true),
    pick: keepKeys(true),
    printf,
    quote,
    replace: (old, by, value = NIL) =>
      changeText((text) => text.replaceAll(textOf(old) ?? '', () => textOf(by) ?? '').slice(0, LONGEST_TEXT))(value),
    required: (_, value = NIL) => value,
    squote: quote,
    template: include,
    ternary: (yes = NIL, no = NIL, test = NIL) => (truthOf(test) === undefined ? UNKNOWN : truthOf(test) ? yes : no),
    toJson: serialise,
    toString: changeText(String),
    toYaml: serialise,
    toYamlPretty: serialise,
    tpl: (of = NIL, dot = NIL) =>
      textOf(of)?.includes('{{') === false || of.type === 'serialised'
        ? of
        : { type: 'tpl', of, dot, origin: of.origin },
    trim: same,
    trimSuffix: (suffix, value = NIL) => {
      const end = textOf(suffix) ?? '';
      if (end.trim() === '') return value;
      return changeText((text) => (text.endsWith(end) ? text.slice(0, -end.length) : text))(value);
    },
    trunc: (length, value = NIL) => changeText((text) => text.slice(0, Number(textOf(length))))(value),
    typeIs: isKind,
    upper: changeText((text) => text.toUpperCase()),
  }),
);
