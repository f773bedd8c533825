import type { TargetChange } from '../model/change.ts';
import { groupBy, remembered } from '../model/collections.ts';
import type { Field } from '../model/field.ts';
import type { Neighbours } from '../model/neighbours.ts';
import type { Resource } from '../model/resource.ts';

export type PreviousFinder = <T>(holder: Neighbours, object: Field<T>) => Field<T> | undefined;

/** Finds the base's version of an object. A target that is installed several times holds it only if all of them do. */
export function previousFinder(changes: readonly TargetChange[] = []): PreviousFinder {
  const byTarget = groupBy(changes, ({ neighbours }) => neighbours.target.name);
  const versions = new Map<string, Map<Resource, Field<unknown> | undefined>>();
  return ({ target: { name } }, object) => {
    const ofTarget = byTarget.get(name);
    if (!ofTarget) return undefined;
    const differing = remembered(versions, name, () => {
      const pairs = ofTarget.flatMap(({ changed, moved }) => [...changed, ...moved]);
      const added = ofTarget.flatMap(({ added, moved }) => {
        const known = new Set(moved.map(({ next }) => next.resource));
        return added.filter((resource) => !known.has(resource));
      });
      return new Map([
        ...pairs.map(({ next, previous }) => [next.resource, previous] as const),
        ...added.map((resource) => [resource, undefined] as const),
      ]);
    });
    return differing.has(object.resource) ? (differing.get(object.resource) as typeof object | undefined) : object;
  };
}
