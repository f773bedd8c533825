import type { Format } from '../names.ts';

export type Block = 'labels' | 'annotations';

/**
 * Where in an object a key stands: its own metadata, that of its Pods or of another template, or a choice of nodes.
 * `node` is for what an object hands on to Nodes.
 */
export type ObjectPart = 'top' | 'pod' | 'template' | 'node' | 'node-selector';

export interface Place {
  /** As it follows "on" in a message: `a Node`. */
  readonly name: string;
  readonly part: ObjectPart;
  /** Keys such as `v1/Node`. Without them, any kind. */
  readonly kinds?: readonly string[];
}

/** One well-known label or annotation. */
export interface KeyEntry {
  readonly key: string;
  /** Older spellings, in falling priority. Only the first one present is read, even if it is empty. */
  readonly aliases?: readonly string[];
  readonly block: Block;
  /** Who sets it. A key of `nobody` is no longer read. */
  readonly owner: 'user' | 'controller' | 'nobody';
  /** Where a user's key has an effect, or where the controller sets its own. Without them, anywhere. */
  readonly places?: readonly Place[];
  readonly grammar?: Format;
  /** Where a value outside the grammar is refused. Elsewhere it is accepted, and does not work. */
  readonly enforcedIn?: readonly Place[];
  /** Marks a deprecated key, and says what to use: `"openyurt.io/is-edge-worker"`. */
  readonly successor?: string;
  /** What follows from any warning about this key, as a clause: `the service stays public`. */
  readonly consequence?: string;
}

/** Keys inside one of the ecosystem's own kinds. Every object's metadata, and built-in Pod templates, need no entry. */
export interface KeySource {
  readonly kinds: readonly string[];
  /** `*` stands for each item of a list. */
  readonly path: readonly string[];
  readonly part: ObjectPart;
  /**
   * `metadata` has labels and annotations, and `labels` is one map. A `pod-spec` is read for its choice of nodes.
   * `requirements` is a list of `key` and `values`.
   */
  readonly shape: 'metadata' | 'labels' | 'pod-spec' | 'requirements';
}

export interface KeyTable {
  /** `Knative`. */
  readonly name: string;
  /** Keys such as `serving.knative.dev/v1/Service`. Other custom kinds may give the keys a meaning of their own. */
  readonly kinds: readonly string[];
  /** Matches every key of the table, and slips for them. Keys that do not match cost nothing more. */
  readonly hint: RegExp;
  /** The prefixes whose keys are all in the table. On the ecosystem's kinds, any other key under them is unknown. */
  readonly closedPrefixes: readonly string[];
  readonly sources: readonly KeySource[];
  readonly keys: readonly KeyEntry[];
}

export const NODE_SELECTOR: Place = { name: 'a node selector', part: 'node-selector' };

/** The spelling of the key that is read from these labels or annotations, if they have one. */
export function spellingIn({ key, aliases = [] }: KeyEntry, map: object | undefined): string | undefined {
  return map && [key, ...aliases].find((spelling) => Object.hasOwn(map, spelling));
}
