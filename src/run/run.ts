import { buildBundle } from '../bundle/bundle.ts';
import { brokenByPlaceholders, withheldTargets } from '../engine/withhold.ts';
import { sha256 } from '../load/digest.ts';
import { headCommit } from '../load/git.ts';
import type { Host } from '../load/host.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Outcome } from '../model/outcome.ts';
import type { Extent } from './base.ts';
import type { Options } from './options.ts';
import { judgeAffected, judgeShard } from './partial.ts';
import { loadAndJudge, type Pass } from './pass.ts';

export interface Run {
  readonly outcome: Outcome;
  /** Built on demand: a plain check needs none. */
  bundle(): Bundle;
}

/** The whole gate, for the CLI and the Action alike. */
export async function run(asked: Options, host: Host, extent: Extent = 'whole'): Promise<Run> {
  const pass = await judgeAsAsked(asked, host, extent);
  return { outcome: pass.outcome, bundle: () => bundleOf(pass, host) };
}

function judgeAsAsked(asked: Options, host: Host, extent: Extent): Promise<Pass> {
  if (asked.shard) return judgeShard(asked, host);
  return extent === 'affected' ? judgeAffected(asked, host) : loadAndJudge(asked, host, 'whole');
}

function bundleOf({ options, project, outcome, decoded, findings }: Pass, host: Host): Bundle {
  return buildBundle(decoded, project, {
    ordering: options,
    secrets: options.bundleSecrets,
    broken: brokenByPlaceholders(findings),
    kubernetesVersion: outcome.kubernetesVersion,
    commit: headCommit(host),
    withheld: withheldTargets(project, outcome),
    sha256,
  });
}
