import { parseFully } from './full-tree.ts';
import type { Tree } from './nodes.ts';
import { readQuickly } from './quick.ts';
import { NODES } from './quick-builders.ts';
import type { Syntax } from './split.ts';

/** Parses normalised text, or throws a `Fault`. */
export function parseTree(text: string, syntax: Syntax): Tree {
  const root = readQuickly(text, syntax, NODES);
  return root ? { root, end: text.length } : parseFully(text, syntax);
}
