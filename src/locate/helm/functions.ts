import {
  childOf,
  fromJson,
  isNil,
  isTruthy,
  NIL,
  overlay,
  rangeItemsOf,
  type TemplateValue,
  templateTextOf,
  UNKNOWN,
} from './value.ts';

type TemplateFunction = (...args: TemplateValue[]) => TemplateValue;

const LONGEST_TEXT = 4096;
const MOST_ITEMS = 4096;

const known = (data: string | number | boolean | undefined): TemplateValue =>
  data === undefined ? UNKNOWN : fromJson(data);
const unchanged: TemplateFunction = (value = NIL) => value;
const serialise: TemplateFunction = (of = NIL) => (of.type === 'scalar' ? of : { type: 'serialised', of });
const quote: TemplateFunction = (value = NIL) =>
  value.type === 'scalar' ? { ...value, isQuoted: true } : derived(value);
const not: TemplateFunction = (value = NIL) => (isTruthy(value) === undefined ? UNKNOWN : known(!isTruthy(value)));
const include: TemplateFunction = (name, dot = NIL) => ({ type: 'include', name: templateTextOf(name) ?? '', dot });
const index: TemplateFunction = (of = NIL, ...steps) =>
  steps.reduce((parent, step) => (step.type === 'scalar' ? childOf(parent, String(step.data)) : UNKNOWN), of);
const equals: TemplateFunction = (left, ...others) =>
  [left, ...others].every((value) => value?.type === 'scalar')
    ? known(others.some((other) => templateTextOf(other) === templateTextOf(left)))
    : UNKNOWN;
const merge: TemplateFunction = (...maps) =>
  maps.every((map) => map.type === 'map' || isNil(map))
    ? maps.filter((map) => !isNil(map)).reduce(overlay, NIL)
    : UNKNOWN;

/** The functions that carry a value from a values file to the output, or commonly decide a branch. */
export const TEMPLATE_FUNCTIONS: ReadonlyMap<string, TemplateFunction> = new Map(
  Object.entries<TemplateFunction>({
    and: firstThatIs(false),
    append: (list = NIL, item = NIL) => concat(list, { type: 'list', items: [item] }),
    b64enc: (value = NIL) => derived(value),
    coalesce: firstThatIs(true),
    concat,
    contains: (part, whole) =>
      known(part?.type === 'scalar' ? templateTextOf(whole)?.includes(String(part.data)) : undefined),
    deepCopy: unchanged,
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
    len: (value = NIL) => known(rangeItemsOf(value)?.length),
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
      changeText((text) =>
        text.replaceAll(templateTextOf(old) ?? '', () => templateTextOf(by) ?? '').slice(0, LONGEST_TEXT),
      )(value),
    required: (_, value = NIL) => value,
    squote: quote,
    template: include,
    ternary: (yes = NIL, no = NIL, test = NIL) => (isTruthy(test) === undefined ? UNKNOWN : isTruthy(test) ? yes : no),
    toJson: serialise,
    toString: changeText(String),
    toYaml: serialise,
    toYamlPretty: serialise,
    tpl: (of = NIL, dot = NIL) =>
      templateTextOf(of)?.includes('{{') === false || of.type === 'serialised'
        ? of
        : { type: 'tpl', of, dot, origin: of.origin },
    trim: unchanged,
    trimSuffix: (suffix, value = NIL) => {
      const end = templateTextOf(suffix) ?? '';
      if (end.trim() === '') return value;
      return changeText((text) => (text.endsWith(end) ? text.slice(0, -end.length) : text))(value);
    },
    trunc: (length, value = NIL) => changeText((text) => text.slice(0, Number(templateTextOf(length))))(value),
    typeIs: isKind,
    upper: changeText((text) => text.toUpperCase()),
  }),
);

/** An unknown value that is made from one other, whose line is thus still the one to edit. */
function derived({ origin }: TemplateValue): TemplateValue {
  return { type: 'unknown', origin };
}

function changeText(change: (text: string) => string | number): TemplateFunction {
  return (value = NIL) =>
    value.type === 'scalar' ? { ...value, data: change(templateTextOf(value) ?? '') } : derived(value);
}

function indent(breaksLine: boolean): TemplateFunction {
  return (by, of = NIL) => ({ type: 'indented', of, by: Number(templateTextOf(by)), breaksLine });
}

/** Implements `and` and `or`: the first argument that has this truth, or else the last. */
function firstThatIs(truth: boolean): TemplateFunction {
  return (...args) => {
    const deciding = args.findIndex((value) => isTruthy(value) === truth);
    const passed = args.slice(0, deciding);
    if (passed.every((value) => isTruthy(value) !== undefined)) return args.at(deciding) ?? NIL;
    return deciding >= 0 && !truth ? known(false) : UNKNOWN;
  };
}

function isKind(kind: TemplateValue = NIL, value: TemplateValue = NIL): TemplateValue {
  const name = templateTextOf(kind) ?? '';
  if (value.type === 'map') return known(name.startsWith('map'));
  if (value.type === 'list') return known(name === 'slice' || name.startsWith('[]'));
  if (value.type !== 'scalar' || typeof value.data === 'number') return UNKNOWN;
  return known(value.data === null ? name === 'invalid' : (typeof value.data).startsWith(name));
}

function dict(...args: TemplateValue[]): TemplateValue {
  const keys = args.filter((_, at) => at % 2 === 0).map(templateTextOf);
  const entries = new Map(keys.map((key, at) => [key ?? '', args[at * 2 + 1] ?? NIL]));
  return keys.includes(undefined) ? UNKNOWN : { type: 'map', entries };
}

function concat(...lists: TemplateValue[]): TemplateValue {
  const items = lists.flatMap((list) => rangeItemsOf(list)?.map(([, item]) => item) ?? [undefined]);
  return items.length <= MOST_ITEMS && items.every((item) => item !== undefined) ? { type: 'list', items } : UNKNOWN;
}

function keepKeys(isKept: boolean): TemplateFunction {
  return (map = NIL, ...keys) => {
    if (map.type !== 'map') return UNKNOWN;
    return {
      ...map,
      entries: new Map([...map.entries].filter(([key]) => keys.map(templateTextOf).includes(key) === isKept)),
    };
  };
}

function printf(format: TemplateValue = NIL, ...args: TemplateValue[]): TemplateValue {
  const origins = args.filter(({ origin }) => origin);
  const origin = origins.length === 1 ? origins[0]?.origin : undefined;
  const texts = args.map(templateTextOf);
  if (format.type !== 'scalar' || texts.includes(undefined)) return { type: 'unknown', origin };
  const data = String(format.data).replace(/%[sdv]/g, () => texts.shift() ?? '');
  return data.length > LONGEST_TEXT
    ? UNKNOWN
    : { type: 'scalar', data, origin, isComposed: data !== templateTextOf(args[0]) };
}
