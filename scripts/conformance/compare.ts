import { checkObject } from '../../src/admit/object.ts';
import { checkUpdate } from '../../src/admit/update.ts';
import { namedDeployer } from '../../src/kube/deploy-methods.ts';
import { type Finding, isFieldSite } from '../../src/model/finding.ts';
import type { JsonObject } from '../../src/model/json.ts';
import { formatPath } from '../../src/model/path.ts';
import type { Resource } from '../../src/model/resource.ts';
import type { Target } from '../../src/model/target.ts';
import { settleUpdates } from '../../src/verdict/deployers.ts';
import { severityOf } from '../../src/verdict/levels.ts';
import { lookUp } from './custom-kinds.ts';
import { defaultsDifference } from './defaults.ts';
import { resourceOf } from './files.ts';
import type { Trial } from './round.ts';

export const SORTS = [
  'false error',
  'missed refusal',
  'missed warning',
  'different defaults',
  'several errors for one edit',
] as const;

/** The update round applies server-side, and some updates are refused only then. */
const APPLIED_SERVER_SIDE: Target = {
  name: 'updates',
  type: 'plain',
  reason: 'the round',
  files: [],
  resources: [],
  deployers: [namedDeployer('kubectl-server-side', 'plain')],
};

export interface Disagreement {
  readonly sort: (typeof SORTS)[number];
  readonly detail: string;
}

export interface Result {
  readonly trial: Trial;
  readonly disagreement: Disagreement | undefined;
}

/** Judges a trial's object as the gate does, and holds that against the server's verdict. */
export function compare(trial: Trial, minor: number): Result {
  return { trial, disagreement: disagreementOn(trial, minor) };
}

export function errorsAmong(findings: readonly Finding[]): Finding[] {
  // The server of a round runs without the PodSecurity plugin.
  return findings.filter((finding) => severityOf(finding) === 'error' && !finding.rule.startsWith('pod-security/'));
}

function findingsOn(resource: Resource, previous: JsonObject | undefined, minor: number): readonly Finding[] {
  const { findings, object } = checkObject(resource, minor, lookUp(resource.id));
  if (!previous) return findings;
  const stored = checkObject(resourceOf(previous), minor, lookUp(resource.id)).object;
  const pair = { previous: stored, next: object };
  const scope = { pair, target: APPLIED_SERVER_SIDE, uncertain: [], recheck: () => [] };
  return settleUpdates(checkUpdate(pair, minor, lookUp(resource.id)), scope);
}

function disagreementOn({ object, previous, edits, verdict }: Trial, minor: number): Disagreement | undefined {
  const resource = resourceOf(object);
  const findings = findingsOn(resource, previous, minor);
  const errors = errorsAmong(findings);
  if (verdict.outcome === 'depends on the cluster') return undefined;
  if (verdict.outcome === 'refused') {
    if (errors.length === 0) return { sort: 'missed refusal', detail: verdict.message };
    // An edit that writes a whole map or list can hold several faults.
    const isOneFault = edits.length === 1 && !/ = [[{]/.test(edits.join());
    return isOneFault && errors.length > 1
      ? { sort: 'several errors for one edit', detail: describe(errors) }
      : undefined;
  }
  if (errors.length > 0) return { sort: 'false error', detail: describe(errors) };
  if (verdict.warnings.length > 0 && findings.length === 0)
    return { sort: 'missed warning', detail: verdict.warnings.join('; ') };
  const detail = verdict.stored && defaultsDifference(resource, verdict.stored, minor);
  return detail ? { sort: 'different defaults', detail } : undefined;
}

function describe(findings: readonly Finding[]): string {
  return findings.map(({ at, message }) => `${isFieldSite(at) ? formatPath(at.path) : ''}: ${message}`).join('; ');
}
