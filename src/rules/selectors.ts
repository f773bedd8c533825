import type { KindTypes } from '../kube/generated/kind-types.ts';
import type { ObjectMeta } from '../kube/generated/meta-v1.ts';
import type { Field } from '../model/field.ts';
import type { Selector } from '../model/rule.ts';

export interface AnyObject {
  readonly metadata?: ObjectMeta;
}

/** Objects of the given kinds. */
export function kind<K extends keyof KindTypes>(...kinds: readonly K[]): Selector<KindTypes[K]> {
  return { kinds, select: (object) => [decoded(object)] };
}

/** The metadata of every object, built-in or not. */
export function metadata(): Selector<ObjectMeta> {
  return { select: (object) => [decoded<AnyObject>(object).at('metadata')] };
}

function decoded<T>(object: Field<unknown>): Field<T> {
  // biome-ignore lint/plugin: the engine hands a selector only objects that were decoded against their kind's schema.
  return object as Field<T>;
}
