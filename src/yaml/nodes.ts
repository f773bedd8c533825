import type { Span } from '../model/resource.ts';

export interface ScalarNode extends Span {
  readonly type: 'scalar';
  readonly text: string;
  /** Written with no quotes and no `|` or `>`, so its text decides its type. */
  readonly isPlain: boolean;
  readonly tag: string | undefined;
}

export interface MapNode extends Span {
  readonly type: 'map';
  readonly entries: Entry[];
}

export interface ListNode extends Span {
  readonly type: 'list';
  readonly items: Node[];
}

export interface AliasNode extends Span {
  readonly type: 'alias';
  readonly target: ScalarNode | MapNode | ListNode;
}

export interface Entry {
  readonly key: Node;
  readonly value: Node;
}

export type Node = ScalarNode | MapNode | ListNode | AliasNode;

export interface Tree {
  readonly root: Node;
  /** Where kubectl stops reading. */
  readonly end: number;
}

export function unaliased(node: Node): AliasNode['target'] {
  return node.type === 'alias' ? node.target : node;
}
