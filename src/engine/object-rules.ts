import type { Field } from '../model/field.ts';
import type { Finding } from '../model/finding.ts';
import { remembered } from '../model/maps.ts';
import { kindKey } from '../model/resource.ts';
import type { Context, Rule, Selector } from '../model/rule.ts';
import { objectRules } from '../rules/index.ts';
import { sharedReport } from './report.ts';

/** The rules for one kind, in their order. */
interface Plan {
  /** Each distinct way in which they select subjects. */
  readonly selects: readonly Selector<unknown>['select'][];
  readonly steps: readonly (Pick<Rule, 'id' | 'check'> & { readonly selectIndex: number })[];
}

const plans = new Map<string, Plan>();

/** What the rules for its kind find in a decoded and defaulted object. */
export function runObjectRules(object: Field<unknown>, minor: number): Finding[] {
  const findings: Finding[] = [];
  let running = '';
  const context: Context = { report: sharedReport(findings, () => running), minor };
  const { selects, steps } = remembered(plans, kindKey(object.resource.id), planFor);
  const selections = selects.map((select) => select(object));
  for (const { id, check, selectIndex } of steps) {
    running = id;
    const subjects = selections[selectIndex] ?? [];
    // An iterator would cost more than most of the checks.
    for (let index = 0; index < subjects.length; index++) {
      const subject = subjects[index];
      if (subject) check(subject, context);
    }
  }
  return findings;
}

function planFor(kind: string): Plan {
  const rules = objectRules.filter(({ on }) => on.kinds?.includes(kind) ?? true);
  const selects = [...new Set(rules.map(({ on }) => on.select))];
  return { selects, steps: rules.map(({ id, check, on }) => ({ id, check, selectIndex: selects.indexOf(on.select) })) };
}
