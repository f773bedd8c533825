import type { Json } from '../../../model/json.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { shown } from '../../checks/describe.ts';
import { type ListFault, serverSideFaults } from '../../checks/server-side-apply.ts';
import { everyObject } from '../../selectors.ts';

/** Advice for the lists where a repeat is more than a slip of the pen. */
const HELP: ReadonlyMap<string, string> = new Map([
  ['env', 'Keep one of the two. The later one wins, and client-side apply may drop either.'],
  ['hostAliases', 'List all hostnames of an address in one entry.'],
]);

export const duplicateEntry: Rule = defineRule({
  id: 'builtin/duplicate-entry',
  severity: 'warning',
  summary: 'A list that server-side apply refuses, because two entries have the same key or one has none.',
  details: `The usual cases are an environment variable, a container port, a pull secret or a host alias that is listed twice.
\`kubectl create\` and client-side \`kubectl apply\` accept them, and later patches then go wrong, since they find entries by key.
Server-side apply, which Flux uses and Argo CD and Helm can, refuses the object, so it is an error under a deployer that is
known to apply that way.

The keys of each list come from the schema. Where every way of applying refuses a repeat, the kind's own rule reports an error.`,
  upstream: 'kubernetes: sigs.k8s.io/structured-merge-diff; pkg/api/pod, GetWarningsForPod',
  on: everyObject(),
  check(object, context): void {
    for (const fault of serverSideFaults(object)) reportFault(fault, context);
  },
});

function reportFault({ list, key, isSet, first }: ListFault, { report }: Context): void {
  if (!first) {
    const message = `an entry of ${list.label} has no ${key.label}`;
    report.required(key, message, `Set ${key.label}, or remove the entry.`);
    return;
  }
  const value = shown(key.with(scalarOf(key.value)));
  report.duplicate(
    key,
    `${isSet ? value : `${key.label} ${value}`} is in ${list.label} twice`,
    HELP.get(list.key) ?? 'Change or remove one of the two.',
    { field: first, message: 'first listed here' },
  );
}

function scalarOf(value: Json | undefined): string | number {
  return typeof value === 'number' ? value : String(value);
}
