import { withHooksReadBy } from '../../kube/deploy-marks.ts';
import { isHook } from '../../kube/hooks.ts';
import type { Field } from '../../model/field.ts';
import { isSameJson } from '../../model/json.ts';
import type { Neighbours, TargetRule } from '../../model/neighbours.ts';
import { describeResource } from '../../model/resource.ts';
import type { RuleInfo } from '../../model/rule.ts';
import { Links, nameOf } from './links.ts';

export const duplicateObject: TargetRule = {
  id: 'refs/duplicate-object',
  severity: 'warning',
  summary: 'One object that a target defines twice.',
  details: `Client-side and server-side apply both accept the two, and the later one replaces the earlier: they are not merged. If they
differ in a field that cannot change, \`refs/refused-duplicate\` reports that instead.

Flux and Helm 3 refuse a second definition, even an equal one, so it is an error where the deployer is known to be among them.
Under the others, equal copies are not reported. Nor are Helm and Argo CD hooks, which live at another time than their namesakes.`,
  check(neighbours, { report }): void {
    for (const [first, ...later] of duplicatesIn(neighbours)) {
      const differing = later.find(({ resource }) => !isSameJson(first?.resource.written, resource.written));
      const other = differing ?? later[0];
      if (!first || !other) continue;
      const times = later.length === 1 ? 'twice' : `${later.length + 1} times`;
      report.duplicate(
        nameOf(other),
        `${describeResource(other.resource.id)} is defined ${times}${differing ? ', and only the one that is applied last counts' : ''}`,
        'Keep one definition, or give each its own name. If they are alternatives, put each in a directory of its own.',
        { field: nameOf(first), message: 'also defined here' },
      );
    }
  },
};

/** It has no `check`: `verdict/duplicates.ts` puts it in the place of the warning. */
export const refusedDuplicate: RuleInfo = {
  id: 'refs/refused-duplicate',
  severity: 'error',
  summary: 'One object that a target defines twice, with a difference that the server refuses as an update.',
  details: `The first definition creates the object, so the second is an update, and is judged as the \`update/\` rules judge one.`,
};

/** The definitions of each object that has several. */
export function duplicatesIn(neighbours: Neighbours): Field<unknown>[][] {
  const isReadAsHook = ({ resource }: Field<unknown>): boolean =>
    isHook(withHooksReadBy(neighbours.target.deployers, resource));
  return Links.of(neighbours)
    .definitions()
    .filter(({ length }) => length > 1)
    .map((all) => all.flatMap(({ object, product }) => (product || isReadAsHook(object) ? [] : object)));
}
