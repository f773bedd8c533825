import { describeRelease, NEWEST_MINOR, VERIFIED_MINOR } from '../kube/versions.ts';
import type { Finding } from '../model/finding.ts';
import type { Project } from '../model/project.ts';

/** One notice for the whole run, on its first object. */
export function unverifiedRelease({ targets }: Project, minor: number): Finding[] {
  const resource = targets.find(({ resources }) => resources.length > 0)?.resources[0];
  if (minor <= VERIFIED_MINOR || !resource) return [];
  const message =
    minor > NEWEST_MINOR
      ? `${describeRelease(minor)} is newer than the gate knows: it judges as for 1.${NEWEST_MINOR}, and only warns of unknown fields and kinds`
      : `the checks for ${describeRelease(minor)} were not verified against a server`;
  const help = `There is nothing to change. The newest release that was verified is 1.${VERIFIED_MINOR}.`;
  const at = { resource, path: ['apiVersion'] };
  return [{ rule: 'schema/unverified-release', reason: 'unsupported', message, help, at }];
}
