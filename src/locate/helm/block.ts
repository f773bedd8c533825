import { firstWhere, lastStartingBy } from '../../model/binary-search.ts';
import type { Path } from '../../model/path.ts';
import { Fault } from '../../yaml/faults.ts';
import type { Node } from '../../yaml/nodes.ts';
import { keyText } from '../../yaml/scalars.ts';
import { parseTree } from '../../yaml/tree.ts';

/** The innermost key or value at an offset. */
export interface Spot {
  readonly path: Path;
  readonly isKey: boolean;
}

/** Parses what one `toYaml` printed, to tell the path to any offset in it. */
export function spotsIn(text: string): (offset: number) => Spot | undefined {
  try {
    const { root } = parseTree(text, 'yaml');
    return (offset) => descend(root, offset, []);
  } catch (error) {
    if (error instanceof Fault) return () => undefined;
    throw error;
  }
}

function descend(node: Node, offset: number, path: Path): Spot {
  if (node.type === 'map') {
    const entry = lastStartingBy(node.entries, offset, ({ key }) => key.start);
    if (!entry) return { path, isKey: false };
    const inner = [...path, keyText(entry.key)];
    return offset < entry.key.end ? { path: inner, isKey: true } : descend(entry.value, offset, inner);
  }
  const index = node.type === 'list' ? firstWhere(node.items, ({ start }) => start > offset) - 1 : -1;
  const item = node.type === 'list' ? node.items[index] : undefined;
  return item ? descend(item, offset, [...path, index]) : { path, isKey: false };
}

/** A list item starts where its first key does, so only the path of the finding tells which of the two is meant. */
export function endingLike(spot: Spot, meant: Path): Spot {
  const last = meant.at(-1);
  const length =
    spot.path.findLastIndex((step) => (typeof last === 'number' ? typeof step === 'number' : step === last)) + 1;
  return length === spot.path.length ? spot : { path: spot.path.slice(0, length), isKey: false };
}
