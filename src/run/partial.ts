import { mayCrossShards, outcomeOfShard } from '../engine/partial/shard.ts';
import { mayReachUnchanged, withUnchanged } from '../engine/partial/unchanged.ts';
import type { Host } from '../load/host.ts';
import type { Options } from './options.ts';
import { loadAndJudge, type Pass } from './pass.ts';

/** Leaves out the targets that the change cannot affect, where that alters nothing. */
export async function judgeAffected(asked: Options, host: Host): Promise<Pass> {
  if (!maySpare(asked)) return loadAndJudge(asked, host, 'whole');
  const pass = await loadAndJudge(asked, host, 'affected');
  const { before, project, outcome } = pass;
  if (before && mayReachUnchanged(before, project, outcome)) return loadAndJudge(asked, host, 'whole');
  return { ...pass, outcome: withUnchanged(outcome, project) };
}

/** SARIF must hold every older finding, and standard input can be read only once. */
function maySpare({ scope, format, sarifPath, paths }: Options): boolean {
  return scope === 'changed' && format !== 'sarif' && !sarifPath && !paths.includes('-');
}

export async function judgeShard(asked: Options, host: Host): Promise<Pass> {
  let stdin: ReturnType<Host['readStdin']> | undefined;
  const rereading: Host = { ...host, readStdin: () => (stdin ??= host.readStdin()) };
  const own = await loadAndJudge(asked, rereading, 'whole');
  const { project, before, outcome, options } = own;
  if (!project.share) return own;
  const unsharded = { ...asked, shard: undefined, given: { ...asked.given, shard: undefined } };
  const whole =
    before && mayCrossShards(before, project, outcome) ? await loadAndJudge(unsharded, rereading, 'whole') : undefined;
  return { ...own, outcome: outcomeOfShard(project.share, outcome, options.failOn, whole?.outcome) };
}
