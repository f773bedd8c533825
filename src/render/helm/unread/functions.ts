import { ANY, Collection, type Flow, joined, memberOf, membersOf, readWhole, textsOf, UNKNOWN, union } from './flow.ts';

/** What a function needs of the walk that calls it. */
export interface Heap {
  make(entries?: Iterable<readonly [string, Flow]>): Collection;
  /** Tells that a collection has gained something. */
  changed(collection: Collection): void;
}

type TemplateFunction = (args: readonly Flow[], heap: Heap) => Flow;

const VERB = /%[-+# \d.]*[a-zA-Z]/;

const copy: TemplateFunction = ([source = []], heap) => [Object.assign(heap.make(), { bases: source })];
const listOfAny = (items: Flow, heap: Heap): Flow => [heap.make([[ANY, items]])];
const itemsOf = (lists: readonly Flow[]): Flow => memberOf(union(lists), ANY);

/** A change to the values themselves can be seen from anywhere, so what is put there counts as read. */
function change(target: Flow, added: Flow, heap: Heap, edit: (collection: Collection) => boolean): Flow {
  if (target.length === 0 || target.some((one) => !(one instanceof Collection))) readWhole(added);
  for (const one of target) {
    if (!(one instanceof Collection) || !edit(one)) continue;
    one.isSequence = false;
    heap.changed(one);
  }
  return target;
}

function gains(before: Flow, after: Flow): boolean {
  return after.some((one) => !before.includes(one));
}

/** The functions through which a value can be followed. Any other reads all that it is given. */
const FOLLOWED: Readonly<Record<string, TemplateFunction>> = {
  'and or default coalesce': (args) => union(args),
  ternary: (args) => union(args.slice(0, 2)),
  required: ([message = [], value = []]) => {
    readWhole(message);
    return value;
  },
  'not empty eq ne kindIs kindOf typeIs typeIsLike typeOf all any': () => UNKNOWN,
  'len keys': (args, heap) => {
    itemsOf(args);
    return listOfAny(UNKNOWN, heap);
  },
  'index get': ([map = [], ...keys]) => keys.reduce(membersOf, map),
  hasKey: ([map = [], key = []]) => {
    membersOf(map, key);
    return UNKNOWN;
  },
  dig: (args) => union([args.slice(0, -2).reduce(membersOf, args.at(-1) ?? []), args.at(-2) ?? []]),
  pluck: ([key = [], ...maps], heap) => listOfAny(membersOf(union(maps), key), heap),
  pick: ([map = [], ...keys], heap) => [heap.make(keys.flatMap(textsOf).map((key) => [key, memberOf(map, key)]))],
  'omit deepCopy': copy,
  unset: ([map = []]) => map,
  dict: (args, heap) => [
    heap.make(
      args.flatMap((key, index) =>
        index % 2 ? [] : textsOf(key).map((name) => [name, args[index + 1] ?? []] as const),
      ),
    ),
  ],
  'list tuple': (args, heap) => [heap.make(args.map((item, index) => [String(index), item]))],
  first: ([list = []]) => memberOf(list, '0'),
  last: itemsOf,
  'values concat rest initial reverse compact': (args, heap) => listOfAny(itemsOf(args), heap),
  slice: ([list = []], heap) => listOfAny(itemsOf([list]), heap),
  'append push prepend': ([list = [], item = []], heap) => listOfAny(union([itemsOf([list]), item]), heap),
  set: ([map = [], key = [], value = []], heap) =>
    change(map, value, heap, ({ entries }) =>
      textsOf(key)
        .map((name) => {
          const before = entries.get(name) ?? [];
          entries.set(name, union([before, value]));
          return gains(before, value);
        })
        .includes(true),
    ),
  'merge mergeOverwrite': ([target = [], ...sources], heap) => {
    const added = union(sources);
    change(target, added, heap, (collection) => {
      const before = collection.bases;
      collection.bases = union([before, added]);
      return gains(before, added);
    });
    return target.length > 0 ? target : UNKNOWN;
  },
  'fromYaml fromJson': (args, heap) => {
    readWhole(union(args));
    return listOfAny(UNKNOWN, heap);
  },
  toString: (args: readonly Flow[]) => textsOf(union(args)),
  print: (args) => joined(args.map(textsOf)),
  printf: ([format = [], ...args]) => {
    const texts = args.map(textsOf);
    const fill = (text: string): Flow =>
      /%[%[*]/.test(text) || text.includes(ANY)
        ? UNKNOWN
        : joined(
            text.split(new RegExp(`(${VERB.source})`)).map((part, index) => {
              if (index % 2 === 0) return [part];
              return (/^%[sv]$/.test(part) && texts[(index - 1) / 2]) || [ANY];
            }),
          );
    return union(textsOf(format).map(fill));
  },
  splitList: ([separator = [], text = []], heap) => {
    const [[mark = ANY, other], texts] = [textsOf(separator), textsOf(text)];
    if (other !== undefined || [mark, ...texts].some((one) => one.includes(ANY))) return listOfAny(UNKNOWN, heap);
    return texts.map((one) =>
      Object.assign(heap.make(one.split(mark).map((part, index) => [String(index), [part]])), { isSequence: true }),
    );
  },
};

const FUNCTIONS: ReadonlyMap<string, TemplateFunction> = new Map(
  Object.entries(FOLLOWED).flatMap(([names, call]) => names.split(' ').map((name) => [name, call] as const)),
);

export function callFunction(name: string, args: readonly Flow[], heap: Heap): Flow {
  const call = FUNCTIONS.get(name.replace(/^must(.)/, (_, first: string) => first.toLowerCase()));
  if (call) return call(args, heap);
  for (const one of args) readWhole(one);
  return UNKNOWN;
}
