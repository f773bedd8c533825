import { posix } from 'node:path';
import type { Finding } from '../model/finding.ts';
import type { Deployment } from '../model/target.ts';
import { quote } from '../model/wording.ts';
import { MISSING_VALUE } from '../render/helm/errors.ts';
import type { Plan } from './plan.ts';
import type { PlannedTarget } from './targets.ts';

/** A template that prints all of `.Values`, or all but some keys. */
const HANDS_DOWN_VALUES = /toYaml[ (]+(?:omit +)?\$?\.Values(?![.\w])|\.Values *\| *toYaml/;
const SETS_KEY = /^[^#\n]*:/m;

/** Whoever installs an unlisted chart may give it more values, and those reach each chart to which it hands down its own. */
export function unlessHandedDown(fault: Finding, { deployers, deployments = [] }: PlannedTarget, plan: Plan): Finding {
  const [first] = deployments;
  if (!fault.lacksValue || !first || !deployers.every(({ isGuessed }) => isGuessed)) return fault;
  if (!deployments.every((one) => handsDown(one, plan))) return fault;
  const help = `The value may be given to ${quote(first.root)}, which was rendered with its defaults. To have this checked, list that chart as a target with its values.`;
  return {
    ...fault,
    rule: MISSING_VALUE,
    reason: 'required',
    message: `the chart was not checked: ${fault.message}`,
    help,
  };
}

/** The unlisted chart at the top of all a chart's deployments, if it hands down its values and has none by itself. */
export function rootWithoutValues(
  { unit, deployers, deployments = [] }: PlannedTarget,
  plan: Plan,
): string | undefined {
  if (unit.type !== 'helm' || !deployers.every(({ isGuessed }) => isGuessed)) return undefined;
  return deployments.every((one) => startsWithoutValues(one, plan)) ? deployments[0]?.root : undefined;
}

function startsWithoutValues({ file, parent, via }: Deployment, plan: Plan): boolean {
  const { unit, deployments = [] } = plan.targets.find(({ name }) => name === parent) ?? {};
  const above = deployments.filter((one) => one.via.length < via.length);
  if (above.length > 0) return above.every((one) => startsWithoutValues(one, plan));
  if (unit?.type !== 'helm' || unit.values.length > 0) return false;
  const defaults = plan.tree.peek(posix.join(unit.directory, 'values.yaml')) ?? '';
  return !SETS_KEY.test(defaults) && HANDS_DOWN_VALUES.test(plan.tree.peek(file) ?? '');
}

/** Whether each chart from the root down to this deployment does so. */
function handsDown({ file, parent, via }: Deployment, plan: Plan): boolean {
  if (!HANDS_DOWN_VALUES.test(plan.tree.peek(file) ?? '')) return false;
  const above = plan.targets.find(({ name }) => name === parent)?.deployments ?? [];
  return above.every((one) => one.via.length >= via.length || handsDown(one, plan));
}
