import type { Pair, TargetChange } from '../model/change.ts';
import type { Field } from '../model/field.ts';
import { isSameJson } from '../model/json.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { groupOf, type Resource } from '../model/resource.ts';

/** Pairs objects by identity within a target, so that a moved file is no change. */
export function changesBetween(base: readonly Neighbours[], head: readonly Neighbours[]): TargetChange[] {
  const baseByName = new Map(base.map(({ target, objects }) => [target.name, objects]));
  return head.map((neighbours) => changeOf(baseByName.get(neighbours.target.name) ?? [], neighbours));
}

function changeOf(before: readonly Field<unknown>[], neighbours: Neighbours): TargetChange {
  const unpaired = new Map(before.map((object) => [identityOf(object.resource), object]));
  const added: Resource[] = [];
  const changed: Pair[] = [];
  for (const next of neighbours.objects) {
    const identity = identityOf(next.resource);
    const previous = unpaired.get(identity);
    unpaired.delete(identity);
    if (!previous) added.push(next.resource);
    else if (!isSameJson(previous.resource.written, next.resource.written)) changed.push({ previous, next });
  }
  return { neighbours, added, changed, removed: [...unpaired.values()].map(({ resource }) => resource) };
}

function identityOf({ id }: Resource): string {
  return [groupOf(id.apiVersion), id.kind, id.namespace, id.name].join('\0');
}
