import type { Json } from '../../model/json.ts';
import type { KindTypes } from '../generated/kind-types.ts';

/** A decoded copy that defaulting may change in place. Free-form JSON is left as it is, since its type has no end. */
export type Draft<T> = Json extends T ? T : T extends object ? { -readonly [K in keyof T]: Draft<T[K]> } : T;

/**
 * For each kind, what the server does to a new object before it validates it: fill in defaults, and drop what its
 * release has switched off. Fields that Go holds by value count as set when absent, and as unset when empty.
 */
export type DefaultsTable = {
  readonly [K in keyof KindTypes]?: (object: Draft<KindTypes[K]>, minor: number) => void;
};
