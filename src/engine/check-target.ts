import type { Finding } from '../model/finding.ts';
import type { Neighbours } from '../model/neighbours.ts';
import type { Ordering } from '../model/plan.ts';
import { targetRules } from '../rules/index.ts';
import { reportInto } from './report.ts';
import { excuseInTarget } from './unknowns/excuse.ts';

/** Runs the rules that judge an object by its neighbours. */
export function checkTarget(neighbours: Neighbours, minor: number, ordering: Ordering): Finding[] {
  const findings: Finding[] = [];
  for (const rule of targetRules) rule.check(neighbours, { report: reportInto(findings, rule.id), minor, ordering });
  return excuseInTarget(findings).map((finding) => ({ ...finding, target: neighbours.target.name }));
}
