import { NEWEST_MINOR } from '../../kube/versions.ts';
import type { Finding } from '../../model/finding.ts';
import type { Server } from '../../model/server.ts';
import { type HelmInput, servedIn } from './command.ts';
import { framesIn, templateFault } from './errors.ts';
import type { HelmRuns } from './runs.ts';

/** Where no release is stated, a template that fails on what the oldest one can do is tried with the newest. */
export async function withNewestRelease(
  error: string,
  input: HelmInput,
  runs: HelmRuns,
  { minor, isMinorStated }: Server,
): Promise<{ input: HelmInput; warning: Finding } | undefined> {
  const { unit } = input;
  if (isMinorStated || unit.kubeVersion) return undefined;
  // The test may be in a helper, which has returned by the time of the failure.
  const helpers = input.tree.files.filter(({ path }) => /(?:^|\/)_[^/]*$/.test(path));
  const asks =
    framesIn(error, input).some(({ file }) => file.bytes.includes('.Capabilities')) ||
    helpers.some(({ bytes }) => bytes.includes('.KubeVersion'));
  const fault = asks && templateFault(error, input);
  if (!fault) return undefined;
  const apiVersions = [...(unit.apiVersions ?? []), ...servedIn(NEWEST_MINOR)];
  const trial = { ...input, unit: { ...unit, kubeVersion: `v1.${NEWEST_MINOR}.0`, apiVersions } };
  if ((await runs.run(trial)).status !== 'succeeded') return undefined;
  const warning: Finding = {
    rule: 'render/helm-kube-version',
    reason: 'unsupported',
    message: `${fault.message}; that is for Kubernetes 1.${minor}, so the chart was rendered for 1.${NEWEST_MINOR}`,
    help: "Set kubernetes-version to your cluster's.",
    at: fault.at,
  };
  return { input: trial, warning };
}
