import type { ObjectMeta } from '../generated/meta-v1.ts';
import type { TypeEntry } from '../table-entries.ts';

/** A custom kind that rules know without its CustomResourceDefinition. */
export interface EcosystemKind {
  /** Its key in the ecosystem's `types`. */
  readonly type: string;
  readonly namespaced: boolean;
  /** Otherwise the types list only what rules read: no field is unknown, and the kind still needs a schema. */
  readonly isComplete: boolean;
  /** A webhook writes the object anew from its Go type before the CRD's schema is applied. */
  readonly isRewritten?: true;
}

export interface Ecosystem {
  /** By keys such as `serving.knative.dev/v1/Service`. */
  readonly kinds: Readonly<Record<string, EcosystemKind>>;
  /**
   * Written like the built-in type table, whose types they may use. A key has a dot: `knative.Route`. After `~`, a
   * type's unknown fields are dropped and not refused.
   */
  readonly types: Readonly<Record<string, TypeEntry>>;
}

export type WithSpec<Spec> = { readonly metadata?: ObjectMeta; readonly spec?: Spec };

export function partly(type: string, namespaced: boolean): EcosystemKind {
  return { type, namespaced, isComplete: false };
}

/** One kind under several keys, as for its versions. */
export function alike(keys: readonly string[], kind: EcosystemKind): Record<string, EcosystemKind> {
  return Object.fromEntries(keys.map((key) => [key, kind]));
}

export function withSpec(spec: string): TypeEntry {
  return { apiVersion: 'string', kind: 'string', metadata: 'meta-v1.ObjectMeta', spec };
}
