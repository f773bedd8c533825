import type { Span } from '../model/resource.ts';
import { normalise } from './lines.ts';
import type { Node } from './nodes.ts';
import { treeOf } from './positions.ts';
import { isJson } from './split.ts';

/** A scalar that can be edited by itself. */
export interface Literal {
  readonly end: number;
  /** For a key: all the keys of its map. */
  readonly siblings?: ReadonlySet<string>;
}

/** A document's scalars by their start, less those that have a tag, that an alias repeats, or that are a key twice. */
export function literalsIn(text: string, document: Span): ReadonlyMap<number, Literal> {
  const source = text.slice(document.start, document.end);
  const normalised = normalise(source);
  const root = treeOf(normalised.text, isJson(source));
  const literals = new Map<number, Literal>();
  if (!root) return literals;
  const shared = new Set(aliasTargets(root));
  const visit = (node: Node, siblings?: ReadonlySet<string>): void => {
    if (shared.has(node)) return;
    if (node.type === 'scalar' && node.tag === undefined) {
      const { start, end } = normalised.toOriginal(node);
      literals.set(document.start + start, { end: document.start + end, siblings });
    }
    if (node.type === 'list') for (const item of node.items) visit(item);
    if (node.type !== 'map') return;
    const names = node.entries.flatMap(({ key }) => (key.type === 'scalar' ? key.text : []));
    const keys = new Set(names);
    for (const { key, value } of node.entries) {
      if (keys.size === names.length) visit(key, keys);
      visit(value);
    }
  };
  visit(root);
  return literals;
}

function aliasTargets(node: Node): Node[] {
  if (node.type === 'alias') return [node.target];
  if (node.type === 'list') return node.items.flatMap(aliasTargets);
  return node.type === 'map' ? node.entries.flatMap(({ key, value }) => [key, value].flatMap(aliasTargets)) : [];
}
