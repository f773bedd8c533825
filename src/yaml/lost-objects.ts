import type { Span } from '../model/resource.ts';
import { type Entry, type MapNode, type Node, unaliased } from './nodes.ts';

/** Two objects that kubectl reads as one map, in which the later one's keys replace the earlier one's. */
export interface JoinedObjects {
  /** The first key of each. */
  readonly earlier: Span;
  readonly later: Span;
  /** They are items of a List, where a dash parts them. */
  readonly areItems: boolean;
}

const HEADER_KEYS = ['apiVersion', 'kind', 'metadata'];
const TYPE_FIELDS = [/(?:^|[\s\x85{,])["']?apiVersion["']?\s*:/, /(?:^|[\s\x85{,])["']?kind["']?\s*:/];
const COMMENT_LINE = /(?<=^|[\n\r\x85\u2028\u2029])[ \t]*#[^\n\r\x85\u2028\u2029]*/g;

/** Whether text that kubectl never parses has an object in it. */
export function holdsObject(text: string): boolean {
  const content = text.replace(COMMENT_LINE, '');
  return TYPE_FIELDS.every((field) => field.test(content));
}

export function findJoinedObjects(root: Node): JoinedObjects | undefined {
  const list = valuesUnder(root, 'items').at(-1);
  for (const node of [root, ...(list?.type === 'list' ? list.items : [])]) {
    if (node.type !== 'map' || !describesTwo(node)) continue;
    const keys = node.entries.filter((entry) => HEADER_KEYS.some((name) => hasKey(entry, name))).map(({ key }) => key);
    const later = keys.find((key, index) => keys.slice(0, index).some((other) => textOf(other) === textOf(key)));
    if (keys[0] && later) return { earlier: keys[0], later, areItems: node !== root };
  }
  return undefined;
}

/** A repeated `kind` or `metadata` alone loses no object, and neither does the same object written twice. */
function describesTwo(map: MapNode): boolean {
  const [kinds, metadata, items] = [valuesUnder(map, 'kind'), valuesUnder(map, 'metadata'), valuesUnder(map, 'items')];
  if (kinds.length < 2 && valuesUnder(map, 'apiVersion').length < 2) return false;
  if (metadata.length + items.length < 2) return false;
  const names = metadata.flatMap((one) => identityIn(one) ?? []);
  return items.length > 1 || new Set(kinds.map(textOf)).size > 1 || new Set(names).size > 1;
}

function identityIn(metadata: Node): string | undefined {
  const field = (key: string): string | undefined => textOf(valuesUnder(metadata, key).at(-1));
  if (field('name') !== undefined) return `${field('namespace') ?? ''}/${field('name')}`;
  // Objects with only a generateName are never the same.
  return field('generateName') === undefined ? undefined : String(metadata.start);
}

function valuesUnder(node: Node, key: string): Node[] {
  return node.type === 'map'
    ? node.entries.filter((entry) => hasKey(entry, key)).map(({ value }) => unaliased(value))
    : [];
}

function hasKey({ key }: Entry, name: string): boolean {
  return textOf(key) === name;
}

function textOf(node: Node | undefined): string | undefined {
  return node?.type === 'scalar' ? node.text : undefined;
}
