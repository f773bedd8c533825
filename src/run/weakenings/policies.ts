import { Locator } from '../../locate/locator.ts';
import { groupBy } from '../../model/collections.ts';
import { isSameJson } from '../../model/json.ts';
import type { Location, Weakening } from '../../model/outcome.ts';
import type { Project } from '../../model/project.ts';
import { describeResource, type Resource } from '../../model/resource.ts';
import { isPolicy } from '../../rules/policy/bindings.ts';

/** Nobody can tell whether an edit to a policy, a binding or params lets more through, so each one counts. */
export function policyWeakenings(before: Project, after: Project): Weakening[] {
  if (!before.policies) return [];
  const [had, has] = [byName(before), byName(after)];
  const locator = new Locator(after);
  const weakening = (name: string, fate: string, location: Location): Weakening => ({
    kind: 'policies',
    message: `${name} under policies ${fate}`,
    location,
  });
  const removed = [...had]
    .filter(([name]) => !has.has(name))
    .map(([name, [was]]) =>
      weakening(name, 'is removed', { file: was.origin.file, line: 1, column: 1, endColumn: 1, precision: 'file' }),
    );
  const edited = [...has].flatMap(([name, copies]) => {
    const former = had.get(name);
    const resource = copies.find(({ written }) => !former?.some((was) => isSameJson(was.written, written)));
    // A new policy only refuses more. A new binding may turn Deny into Warn.
    if (!resource || (!former && isPolicy(resource))) return [];
    return weakening(
      name,
      former ? 'is changed' : 'is new',
      locator.place({ resource, path: ['metadata', 'name'] }).location,
    );
  });
  return [...removed, ...edited];
}

function byName({ policies }: Project): Map<string, [Resource, ...Resource[]]> {
  return groupBy(policies?.resources ?? [], ({ id }) => describeResource(id));
}
