import { createHash } from 'node:crypto';
import { buildBundle } from '../bundle/bundle.ts';
import { type Judged, judge } from '../engine/judge.ts';
import { mayCrossShards, outcomeOfShard } from '../engine/partial/shard.ts';
import { mayReachUnchanged, withUnchanged } from '../engine/partial/unchanged.ts';
import { prepareFor } from '../engine/prepare.ts';
import { brokenByPlaceholders, withheldTargets } from '../engine/withhold.ts';
import { headCommit } from '../load/git.ts';
import type { Host } from '../load/host.ts';
import { Readings } from '../load/manifests/readings.ts';
import { pathMatcher } from '../load/patterns.ts';
import { withPolicies, withTrustedPolicies } from '../load/policies.ts';
import { loadProject } from '../load/project.ts';
import { withSchemas } from '../load/schemas/index.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Outcome } from '../model/outcome.ts';
import type { Project } from '../model/project.ts';
import { loadBase } from './base.ts';
import { hiddenFiles } from './hidden-files.ts';
import type { Options } from './options.ts';
import { checkPolicyNames } from './policy-names.ts';
import { policyWeakenings } from './weakenings/policies.ts';

export interface Run {
  readonly outcome: Outcome;
  /** Built on demand: a plain check needs none. */
  bundle(): Bundle;
}

/** With `affected`, targets that the change cannot affect may be left out, and the bundle then lacks them. */
export type Extent = 'whole' | 'affected';

/** The whole gate, for the CLI and the Action alike. */
export async function run(asked: Options, host: Host, extent: Extent = 'whole'): Promise<Run> {
  const unsharded = extent === 'affected' && maySpare(asked) ? judgeAffected : loadAndJudge;
  const { options, project, outcome, decoded, findings } = await (asked.shard ? judgeShard : unsharded)(asked, host);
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

interface Pass extends Judged {
  readonly options: Options;
  readonly project: Project;
  readonly before: Project | undefined;
}

async function loadAndJudge(asked: Options, host: Host, extent: Extent = 'whole'): Promise<Pass> {
  const readings = new Readings();
  const { options, base: loaded } = await loadBase(asked, host, readings, extent === 'affected');
  const unchanged = (loaded?.commit !== undefined && loaded.project.unchanged) || [];
  const typed = await withSchemas(
    await loadProject({ ...options, readings, unchangedIn: async () => unchanged }, host),
    options,
    host,
  );
  const own = await withPolicies(typed, options, host);
  checkPolicyNames(options, own);
  const project =
    options.trust === 'base' && loaded?.commit !== undefined ? withTrustedPolicies(own, loaded.project) : own;
  const base =
    loaded?.commit === undefined
      ? loaded
      : {
          ...loaded,
          hidden: hiddenFiles(loaded.project, project, host),
          weakenings: [...loaded.weakenings, ...policyWeakenings(loaded.project, project)],
        };
  await prepareFor(project);
  if (base?.commit !== undefined) await prepareFor(base.project);
  const overrides = options.overrides.map(({ paths, ...rest }) => ({
    ...rest,
    matchesFile: paths && pathMatcher(paths),
  }));
  const before = base?.commit === undefined ? undefined : base.project;
  return { ...judge(project, { ...options, overrides }, base), options, project, before };
}

/** SARIF must hold every older finding, and standard input can be read only once. */
function maySpare({ scope, format, sarifPath, paths }: Options): boolean {
  return scope === 'changed' && format !== 'sarif' && !sarifPath && !paths.includes('-');
}

async function judgeAffected(asked: Options, host: Host): Promise<Pass> {
  const pass = await loadAndJudge(asked, host, 'affected');
  const { before, project, outcome } = pass;
  if (before && mayReachUnchanged(before, project, outcome)) return loadAndJudge(asked, host);
  return { ...pass, outcome: withUnchanged(outcome, project) };
}

async function judgeShard(asked: Options, host: Host): Promise<Pass> {
  let stdin: ReturnType<Host['readStdin']> | undefined;
  const rereading: Host = { ...host, readStdin: () => (stdin ??= host.readStdin()) };
  const own = await loadAndJudge(asked, rereading);
  const { project, before, outcome, options } = own;
  const unsharded = { ...asked, shard: undefined, given: { ...asked.given, shard: undefined } };
  const whole =
    before && mayCrossShards(before, project, outcome) ? await loadAndJudge(unsharded, rereading) : undefined;
  return project.share
    ? { ...own, outcome: outcomeOfShard(project.share, outcome, options.failOn, whole?.outcome) }
    : own;
}
