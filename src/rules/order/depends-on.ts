import { annotationField, entriesOf } from '../../kube/annotations.ts';
import type { Field } from '../../model/field.ts';
import type { Address, Neighbours, TargetRule } from '../../model/neighbours.ts';
import { groupOf, type ResourceId } from '../../model/resource.ts';
import { nearest } from '../../model/spelling.ts';
import { quote } from '../../model/wording.ts';
import { cyclesOf } from '../../order/graph.ts';
import { DEPENDS_ON, declaredNeeds, parseDependency } from '../../order/named-needs.ts';
import { describeChain } from './chain.ts';

/** A suggestion costs a pass over all objects. */
const MOST_SUGGESTIONS = 20;

export const dependencyCycle: TargetRule = {
  id: 'order/dependency-cycle',
  severity: 'error',
  summary: 'Objects whose depends-on annotations form a cycle.',
  details: `No order satisfies a cycle of \`${DEPENDS_ON}\` annotations, and mlp 2 refuses to apply one. The message shows the
chain. If this rule is turned down, the bundle keeps every object and breaks the cycle.`,
  check(neighbours, { report }): void {
    const needs = declaredNeeds(neighbours);
    if (needs.length === 0) return;
    for (const { need, chain } of cyclesOf(neighbours.target.resources, needs).cycles) {
      const message = `this object depends on itself: ${describeChain(chain)}`;
      report.invalid(need.field, message, 'Remove one of these dependencies.');
    }
  },
};

export const invalidDependsOn: TargetRule = {
  id: 'order/invalid-depends-on',
  severity: 'warning',
  summary: 'A depends-on entry that is not the address of an object.',
  details: `\`${DEPENDS_ON}\` is a list with commas of \`GROUP/namespaces/NAMESPACE/KIND/NAME\` or, for a cluster-scoped object,
\`GROUP/KIND/NAME\`. The core group is empty. The server accepts any text, and the bundle ignores an entry that it cannot read.`,
  check(neighbours, { report }): void {
    for (const { field, entry } of entriesIn(neighbours)) {
      if (parseDependency(entry)) continue;
      report.invalid(
        field,
        entry ? `the dependency ${quote(entry)} is not the address of an object` : 'a dependency is empty',
        'Write GROUP/namespaces/NAMESPACE/KIND/NAME or GROUP/KIND/NAME, with no version and with nothing for the core group: /namespaces/shop/Secret/db.',
      );
    }
  },
};

export const missingDependency: TargetRule = {
  id: 'order/missing-dependency',
  severity: 'warning',
  summary: 'A depends-on entry that names an object that the target lacks.',
  details: `The bundle cannot order or wait for an object that it does not hold, and mlp 2 refuses such a dependency. The object may be
in the cluster, so this is a warning.`,
  check(neighbours, { report }): void {
    let reported = 0;
    for (const { field, entry } of entriesIn(neighbours)) {
      const address = parseDependency(entry);
      if (!address || neighbours.find(address)) continue;
      const meant = reported++ < MOST_SUGGESTIONS ? meantBy(address, entry, neighbours) : undefined;
      const help = meant ? `Did you mean ${quote(meant)}?` : 'Add the object to this target, or remove the entry.';
      report.notFound(field, `the dependency ${quote(entry)} is not in this target`, help);
    }
  },
};

function entriesIn({ annotated }: Neighbours): { field: Field<string>; entry: string }[] {
  return annotated.flatMap(({ resource, isSet }) => {
    const entries = isSet ? entriesOf(resource, DEPENDS_ON) : undefined;
    return entries?.map((entry) => ({ field: annotationField(resource, DEPENDS_ON), entry })) ?? [];
  });
}

function meantBy({ kind, name }: Address, entry: string, { target }: Neighbours): string | undefined {
  const ids = target.resources.map(({ id }) => id).filter((id) => id.kind.toLowerCase() === kind.toLowerCase());
  const meant = nearest(name, new Set(ids.map((id) => id.name)));
  const entries = ids.filter((id) => id.name === meant).map(entryFor);
  return nearest(entry, entries) ?? entries[0];
}

function entryFor({ apiVersion, kind, namespace, name }: ResourceId): string {
  return `${groupOf(apiVersion)}/${namespace && `namespaces/${namespace}/`}${kind}/${name}`;
}
