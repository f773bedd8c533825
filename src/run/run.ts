import { createHash } from 'node:crypto';
import { buildBundle } from '../bundle/bundle.ts';
import { judge } from '../engine/judge.ts';
import { prepareFor } from '../engine/prepare.ts';
import { brokenByPlaceholders, withheldTargets } from '../engine/withhold.ts';
import { headCommit } from '../load/git.ts';
import type { Host } from '../load/host.ts';
import { Readings } from '../load/manifests/readings.ts';
import { pathMatcher } from '../load/patterns.ts';
import { loadProject } from '../load/project.ts';
import { withSchemas } from '../load/schemas/index.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Outcome } from '../model/outcome.ts';
import { hiddenFiles, loadBase } from './base.ts';
import type { Options } from './options.ts';

export interface Run {
  readonly outcome: Outcome;
  /** Built on demand: a plain check needs none. */
  bundle(): Bundle;
}

/** The whole gate, for the CLI and the Action alike. */
export async function run(asked: Options, host: Host): Promise<Run> {
  const readings = new Readings();
  const { options, base: loaded } = await loadBase(asked, host, readings);
  const project = await withSchemas(await loadProject({ ...options, readings }, host), options, host);
  const base =
    loaded?.commit === undefined ? loaded : { ...loaded, hidden: hiddenFiles(loaded.project, project, host) };
  await prepareFor(project);
  if (base?.commit !== undefined) await prepareFor(base.project);
  const overrides = options.overrides.map(({ paths, ...rest }) => ({
    ...rest,
    matchesFile: paths && pathMatcher(paths),
  }));
  const { outcome, decoded, findings } = judge(project, { ...options, overrides }, base);
  return {
    outcome,
    bundle: () =>
      buildBundle(decoded, project, {
        ordering: options,
        secrets: options.bundleSecrets,
        broken: brokenByPlaceholders(findings),
        kubernetesVersion: outcome.kubernetesVersion,
        commit: headCommit(host),
        withheld: withheldTargets(project, outcome),
        sha256: (text) => createHash('sha256').update(text).digest('hex'),
      }),
  };
}
