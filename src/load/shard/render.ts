import type { Resource, Target } from '../../model/resource.ts';
import type { Shard } from '../../model/shard.ts';
import { deploys } from '../gitops/objects.ts';
import type { Job } from '../render/job.ts';
import type { RenderedTarget } from '../render/target.ts';
import { borrows } from '../schemas/kinds.ts';
import { type Deal, deal } from './deal.ts';
import { forecast, type Sight } from './forecast.ts';

export interface ShardRendering {
  readonly jobs: readonly Job[];
  /** In the jobs' order. */
  readonly rendered: readonly RenderedTarget[];
  /** Absent where the targets are known only once Flux and Argo CD were followed. */
  readonly deal?: Deal;
  /** Other shards found no cause to follow them, so only this one can check what they deploy. */
  readonly takesAll?: boolean;
  /** The files of the jobs that were left to other shards, and the objects of those that were rendered for a CRD. */
  readonly left?: { readonly files: readonly string[]; readonly resources: readonly Resource[] };
}

interface Tools extends Sight {
  readonly minor: number;
  render(jobs: readonly Job[]): Promise<RenderedTarget[]>;
}

/** Renders no more than a shard needs. */
export async function renderShard(
  plain: readonly Target[],
  jobs: readonly Job[],
  shard: Shard,
  tools: Tools,
): Promise<ShardRendering> {
  const forecasts = forecast(jobs, tools);
  if (plain.some(deploys) || forecasts.some(({ mayDeploy }) => mayDeploy)) {
    return { jobs, rendered: await tools.render(jobs) };
  }
  const dealt = deal([...plain, ...jobs], shard);
  const own = jobs.filter(({ name }) => dealt.own.has(name));
  const rendered = await tools.render(own);
  const targets = [...plain.filter(({ name }) => dealt.own.has(name)), ...rendered.map(({ target }) => target)];
  if (targets.some(deploys)) return { jobs, rendered: await tools.render(jobs), takesAll: true };

  const others = forecasts.filter(({ job }) => !dealt.own.has(job.name));
  const lenders = borrows(targets, tools.minor) ? others.filter(({ mayDefine }) => mayDefine) : [];
  const lent = await tools.render(lenders.map(({ job }) => job));
  const left = {
    files: others.flatMap(({ files }) => files),
    resources: lent.flatMap(({ target }) => target.resources),
  };
  return { jobs: own, rendered, deal: dealt, left };
}
