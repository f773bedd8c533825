import { buildBundle } from '../bundle/bundle.ts';
import { brokenByPlaceholders, withheldTargets } from '../engine/withhold.ts';
import { sha256 } from '../load/digest.ts';
import { headCommit } from '../load/git.ts';
import type { Host } from '../load/host.ts';
import { findUncommitted } from '../load/uncommitted.ts';
import type { Bundle, SecretChoice } from '../model/bundle.ts';
import type { Outcome } from '../model/outcome.ts';
import type { Extent } from './base.ts';
import { readConfigFile } from './config-file.ts';
import type { Options } from './options.ts';
import { judgeAffected, judgeShard } from './partial.ts';
import { loadAndJudge, type Pass } from './pass.ts';

export interface Run {
  readonly outcome: Outcome;
  /** Built on demand: a plain check needs none. */
  bundle(use?: { readonly isUploaded: boolean }): Bundle;
}

/** The whole gate, for the CLI and the Action alike. */
export async function run(
  asked: Options,
  host: Host,
  extent: Extent = 'whole',
  isForBundle: boolean = extent === 'whole',
): Promise<Run> {
  const selection = { ...asked, isForBundle };
  const pass = await judgeAsAsked(selection, host, extent);
  return { outcome: pass.outcome, bundle: (use) => bundleOf(pass, host, use?.isUploaded ?? false) };
}

function judgeAsAsked(asked: Options, host: Host, extent: Extent): Promise<Pass> {
  if (asked.shard) return judgeShard(asked, host);
  return extent === 'affected' ? judgeAffected(asked, host) : loadAndJudge(asked, host, 'whole');
}

function bundleOf({ options, project, outcome, decoded, findings }: Pass, host: Host, isUploaded: boolean): Bundle {
  const secrets = isUploaded ? choiceForUpload(options) : options.bundleSecrets;
  const isHeldToCommit = secrets === 'committed' || (secrets === 'omit' && isUploaded);
  return buildBundle(decoded, project, {
    ordering: options,
    secrets,
    uncommitted: isHeldToCommit
      ? findUncommitted(project, readConfigFile(options.config, host)?.file, host)
      : undefined,
    broken: brokenByPlaceholders(findings),
    kubernetesVersion: outcome.kubernetesVersion,
    commit: headCommit(host),
    withheld: withheldTargets(project, outcome),
    sha256,
  });
}

/** Only the workflow's own input can publish what the commit does not hold. */
function choiceForUpload({ bundleSecrets, given }: Options): SecretChoice {
  return bundleSecrets === 'include' && given['bundle-secrets'] === undefined ? 'committed' : bundleSecrets;
}
