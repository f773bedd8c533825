import type { KeyEntry, KeyTable } from '../../kube/ecosystems/keys.ts';
import type { Field } from '../../model/field.ts';
import { defineRule, type Rule, type RuleInfo, type Selector } from '../../model/rule.ts';
import { type KeyDefect, type KeyFault, keyFaults } from './key-faults.ts';
import { keyUses } from './key-uses.ts';

interface KeyRule extends RuleInfo {
  readonly defect: KeyDefect;
  /** A table gets the rule only if one of its keys can have the defect. */
  appliesTo(entry: KeyEntry): boolean;
}

/** The rules that a table of labels and annotations gives to a family. */
export function keyRules(family: string, table: KeyTable): Rule[] {
  const spellings = new Map(
    table.keys.flatMap((entry) => [entry.key, ...(entry.aliases ?? [])].map((key) => [key, entry] as const)),
  );
  // The rules run on one object in turn, and share one pass over it.
  let last: { readonly object: Field<unknown>; readonly faults: readonly KeyFault[] } | undefined;
  const faultsOf = (object: Field<unknown>): readonly KeyFault[] => {
    if (last?.object !== object) {
      const uses = keyUses(object, table);
      last = { object, faults: uses.length > 0 ? uses.flatMap((use) => keyFaults(use, table, spellings)) : [] };
    }
    return last.faults;
  };
  const on: Selector<unknown> = { select: (object) => (faultsOf(object).length > 0 ? [object] : []) };
  return describeRules(table.name)
    .filter(({ appliesTo }) => table.keys.some(appliesTo))
    .map(({ id, defect, severity, summary, details }) =>
      defineRule<unknown>({
        id: `${family}/${id}`,
        severity,
        summary,
        details,
        on,
        check(object, { report }): void {
          for (const fault of faultsOf(object)) {
            if (fault.defect === defect)
              report[fault.reason](fault.field, fault.message, fault.help, undefined, fault.remedy);
          }
        },
      }),
    );
}

function describeRules(name: string): KeyRule[] {
  return [
    {
      id: 'invalid-value',
      defect: 'refused',
      severity: 'error',
      summary: `A label or annotation has a value that ${name} refuses.`,
      details: `${name}'s webhook reads the value by the key's own grammar, and refuses the object if it does not fit.`,
      appliesTo: ({ enforcedIn }) => enforcedIn !== undefined,
    },
    {
      id: 'ineffective-value',
      defect: 'ineffective',
      severity: 'warning',
      summary: `A label or annotation has a value that ${name} accepts and cannot use.`,
      details: 'Nothing checks this value when the object is applied, so a slip in it fails in silence.',
      appliesTo: ({ grammar }) => grammar !== undefined,
    },
    {
      id: 'unknown-key',
      defect: 'unknown',
      severity: 'warning',
      summary: `A label or annotation looks like one of ${name}'s, and is not.`,
      details: 'A misspelt key is accepted and never read. The finding names the nearest key, if one is close.',
      appliesTo: () => true,
    },
    {
      id: 'misplaced-key',
      defect: 'misplaced',
      severity: 'warning',
      summary: `A label or annotation stands where ${name} does not read it.`,
      details: `Each key is read from labels or from annotations, and only on certain objects or templates. Custom
resources of other projects are not judged, since they may hand the key on.`,
      appliesTo: ({ owner }) => owner === 'user',
    },
    {
      id: 'managed-key',
      defect: 'managed',
      severity: 'warning',
      summary: `A label or annotation that ${name} sets is set by hand.`,
      details: `Such a key usually comes from an object that was exported from a cluster. ${name} overwrites it or is
misled by it. Selecting by the key is fine, and so is an object that has \`ownerReferences\`.`,
      appliesTo: ({ owner }) => owner === 'controller',
    },
    {
      id: 'shadowed-key',
      defect: 'shadowed',
      severity: 'warning',
      summary: `Two spellings of one ${name} key are set, and only one is read.`,
      details: 'The current spelling wins, so a change to the other one has no effect.',
      appliesTo: ({ aliases }) => aliases !== undefined,
    },
    {
      id: 'deprecated-key',
      defect: 'deprecated',
      severity: 'warning',
      summary: `A label or annotation that ${name} has renamed, deprecated or stopped reading.`,
      details: 'The finding names the key to use, if there is one.',
      appliesTo: ({ aliases, successor, owner }) => Boolean(aliases ?? successor) || owner === 'nobody',
    },
  ];
}
