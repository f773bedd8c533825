/** The minor releases that have something. An end is absent where it lies beyond the releases that we know. */
export interface Releases {
  readonly addedIn?: number;
  readonly removedIn?: number;
}

export interface Deprecation {
  readonly deprecatedIn: number;
  /** The release that is to remove it, where one is announced. */
  readonly removalIn?: number;
  /** A key such as `discovery.k8s.io/v1/EndpointSlice`. */
  readonly successor?: string;
}

export interface KindEntry extends Releases {
  /** Its key in the type table. */
  readonly type: string;
  readonly plural: string;
  readonly namespaced: boolean;
  /** `stored` kinds can be applied. A `request` is answered and not kept, and a `read-only` kind cannot be created. */
  readonly access: 'stored' | 'request' | 'read-only';
  /** An alpha or beta API that the server serves only when its flags turn it on. */
  readonly needsFlags?: true;
  readonly deprecation?: Deprecation;
}

/** How the items of a list are told apart. A list with none of these is replaced whole. */
export interface ListIdentity {
  /** What server-side apply goes by: in a `set` the items themselves, in a `map` their `listKeys`. */
  readonly listType?: 'set' | 'map';
  readonly listKeys?: readonly string[];
  /** What a strategic merge patch goes by. */
  readonly mergeKey?: string;
}

export interface FieldEntry extends Releases, ListIdentity {
  /** A key of the type table or a primitive, after `[]` for a list of it or `{}` for a map of it. */
  readonly type: string;
}

/** A field that has nothing but a type is written as that type. */
export type TypeEntry = Readonly<Record<string, string | FieldEntry>>;

/** The types that have no fields of their own, or that Go reads with code of their own. */
export type Primitive =
  | 'string'
  | 'boolean'
  | 'int32'
  | 'int64'
  | 'number'
  | 'bytes'
  | 'quantity'
  | 'time'
  | 'micro-time'
  | 'int-or-string'
  | 'any'
  | 'schema-or-boolean'
  | 'schema-or-schemas'
  | 'schema-or-strings';
