import type { Finding } from '../model/finding.ts';
import type { Neighbours, TargetOptions } from '../model/neighbours.ts';
import { targetRules } from '../rules/index.ts';
import { failedOnTarget } from './internal-error.ts';
import { reportInto } from './report.ts';
import { excuseInTarget } from './unknowns/excuse.ts';

/** Runs the rules that judge an object by its neighbours. */
export function checkTarget(neighbours: Neighbours, minor: number, options: TargetOptions): Finding[] {
  const findings: Finding[] = [];
  for (const rule of targetRules) {
    try {
      rule.check(neighbours, {
        report: reportInto(findings, rule.id),
        reportAs: (severity) => reportInto(findings, rule.id, severity),
        minor,
        ordering: options,
        podSecurity: options.podSecurity,
      });
    } catch (error) {
      findings.push(failedOnTarget(error, rule.id, neighbours.target));
    }
  }
  return excuseInTarget(findings).map((finding) => ({ ...finding, target: neighbours.target.name }));
}
