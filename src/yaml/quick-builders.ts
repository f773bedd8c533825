import { copied } from '../model/collections.ts';
import { type Json, setOwnValue } from '../model/json.ts';
import type { ListNode, MapNode, Node } from './nodes.ts';
import { keyText, plainValue, readsAsString } from './scalars.ts';

/** Thrown to leave a document to the full reader. There is only one, because a stack trace is slow to make. */
export const UNSURE: Error = new Error('the document needs the full reader');

/** What the quick reader makes of the things that it finds. `N` is any of them, `M` a map and `L` a list. */
export interface Builder<N, M extends N, L extends N> {
  scalar(text: string, isPlain: boolean, start: number, end: number): N;
  key(text: string, isPlain: boolean, start: number, end: number): N;
  map(): M;
  set(map: M, key: N, value: N): void;
  closeMap(map: M, start: number, end: number): M;
  list(items: N[], start: number, end: number): L;
}

export const VALUES: Builder<Json, Record<string, Json>, Json[]> = {
  scalar: (text, isPlain, start, end) => (isPlain ? plainValue(text, start, end) : text),
  key(text, isPlain, start, end): string {
    if (isPlain && text === '<<') throw UNSURE;
    return !isPlain || readsAsString(text) ? text : keyText(scalarNode(text, isPlain, start, end));
  },
  map: () => ({}),
  set(map, key, value): void {
    const name = String(key);
    if (Object.hasOwn(map, name)) throw UNSURE;
    setOwnValue(map, name, value);
  },
  closeMap: (map) => map,
  // An array that grew by `push` has room for 17 items or more, and a copy only for those that it holds.
  list: (items) => items.slice(),
};

/** V8 keeps a whole string alive for any slice of it. This is for text that nothing else keeps. */
export const COPIED_VALUES: typeof VALUES = {
  ...VALUES,
  scalar: (text, isPlain, start, end) => VALUES.scalar(copied(text), isPlain, start, end),
};

export const NODES: Builder<Node, MapNode, ListNode> = {
  scalar: scalarNode,
  key: scalarNode,
  map: () => ({ type: 'map', start: 0, end: 0, entries: [] }),
  set(map, key, value): void {
    map.entries.push({ key, value });
  },
  closeMap: ({ entries }, start, end) => ({ type: 'map', start, end, entries }),
  list: (items, start, end) => ({ type: 'list', start, end, items }),
};

function scalarNode(text: string, isPlain: boolean, start: number, end: number): Node {
  return { type: 'scalar', start, end, text, isPlain, tag: undefined };
}
