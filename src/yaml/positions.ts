import { remembered } from '../model/collections.ts';
import type { Path } from '../model/path.ts';
import type { Span } from '../model/resource.ts';
import { disguise, revealText, withoutLonePlaceholders } from './disguise.ts';
import { Fault } from './faults.ts';
import { normalise, shift } from './lines.ts';
import { type Entry, type MapNode, type Node, unaliased } from './nodes.ts';
import { isMergeKey, keyText } from './scalars.ts';
import { isJson } from './split.ts';
import { parseTree } from './tree.ts';
import { buildValue, mergedNodes } from './value.ts';

export interface Position {
  /** A list item has none. */
  readonly key?: Span;
  readonly value: Span;
  /** How many steps of the path are written. The spans are those of the last such step. */
  readonly depth: number;
}

type Indexes = Map<MapNode, ReadonlyMap<string, Entry>>;

/** Parses a document once, to find any number of paths in it. An alias or a merge leads to the anchored text. */
export function positionsIn(text: string, document: Span): (path: Path) => Position {
  const source = text.slice(document.start, document.end);
  const normalised = normalise(source);
  const root = treeOf(normalised.text, isJson(source));
  if (!root) return () => ({ value: { start: document.start, end: document.start }, depth: 0 });
  const absolute = (span: Span): Span => shift(normalised.toOriginal(span), document.start);
  const indexes: Indexes = new Map();
  return (path) => {
    const { key, value, depth } = descend(root, path, indexes);
    return key ? { key: absolute(key), value: absolute(value), depth } : { value: absolute(value), depth };
  };
}

/** The tree of normalised text, which may hold placeholders. */
export function treeOf(text: string, asJson: boolean): Node | undefined {
  return readableTree(text, asJson) ?? disguisedTree(text);
}

/** Building the value shows that the keys are valid and that the merges come to an end. */
function readableTree(text: string, asJson: boolean): Node | undefined {
  try {
    const { root } = parseTree(text, asJson ? 'json' : 'yaml');
    buildValue(root);
    return root;
  } catch (error) {
    if (error instanceof Fault) return undefined;
    throw error;
  }
}

function disguisedTree(text: string): Node | undefined {
  const disguised = disguise(text);
  if (disguised === text) return undefined;
  return readableTree(disguised, false) ?? readableTree(withoutLonePlaceholders(disguised), false);
}

function descend(root: Node, path: Path, indexes: Indexes): Position {
  let found: { readonly key?: Node; readonly value: Node } = { value: root };
  let depth = 0;
  for (const step of path) {
    const child = childOf(unaliased(found.value), step, indexes);
    if (!child) break;
    found = child;
    depth++;
  }
  if (depth === 0) return { value: (root.type === 'map' && root.entries[0]?.key) || root, depth };
  return { key: found.key, value: found.value, depth };
}

function childOf(parent: Node, step: string | number, indexes: Indexes): { key?: Node; value: Node } | undefined {
  if (typeof step === 'string') return parent.type === 'map' ? indexOf(parent, indexes).get(step) : undefined;
  const item = parent.type === 'list' ? parent.items[step] : undefined;
  return item && { value: item };
}

/** The entry that gives each key of a map its value. */
function indexOf(map: MapNode, indexes: Indexes): ReadonlyMap<string, Entry> {
  return remembered(indexes, map, () => new Map(map.entries.flatMap((entry) => keysFrom(entry, indexes))));
}

function keysFrom(entry: Entry, indexes: Indexes): [string, Entry][] {
  if (!isMergeKey(entry.key)) return [[revealText(keyText(entry.key)), entry]];
  return mergedNodes(entry.value)
    .map(unaliased)
    .flatMap((merged) => (merged.type === 'map' ? [...indexOf(merged, indexes)] : []));
}
