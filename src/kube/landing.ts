import { areSurelyDifferent, mayHoldPlaceholder } from '../model/placeholder.ts';
import type { Target } from '../model/target.ts';
import type { Placed } from './cluster-objects.ts';

/** The namespace that an object, or a reference in one, ends up with. */
export interface Landing {
  /** Undefined where it is chosen at deployment. */
  readonly name: string | undefined;
  /** The same for two that are sure to be one namespace. One that is not known is the same only within a target. */
  readonly key: string;
}

/** A chart is rendered in `default` until it is given a namespace, so there that name may stand for any. */
export function isStandInNamespace(name: string, { type, namespace }: Target): boolean {
  return type === 'helm' && !namespace && name === 'default';
}

export function landingIn({ holder, namespace }: Pick<Placed, 'holder' | 'namespace'>): Landing {
  const name = isStandInNamespace(namespace, holder.target) ? '' : namespace;
  return name && !mayHoldPlaceholder(name)
    ? { name, key: name }
    : { name: undefined, key: `${name}\n${holder.target.name}` };
}

export function areSurelyApart(one: Landing, other: Landing): boolean {
  return one.name !== undefined && other.name !== undefined && one.name !== other.name;
}

/** Whether two definitions may be of the same object. */
export function mayBeOneObject(one: Placed, other: Placed): boolean {
  const [own, theirs] = [one.field.resource.id, other.field.resource.id];
  return (
    own.kind === theirs.kind &&
    !areSurelyDifferent(own.name, theirs.name) &&
    !areSurelyApart(landingIn(one), landingIn(other))
  );
}
