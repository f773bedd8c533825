import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { withCluster } from '../../cluster/cluster.ts';
import type { Plan } from '../round.ts';
import { type EditedApp, editedApps } from './edits.ts';
import { Deployers, type Reply, type ToleratedFault } from './programs.ts';

/** More than the cores, since the programs also wait for the server. */
const CONCURRENT_CASES = Math.min(availableParallelism() * 2, 8);

export interface DeployerTrial extends EditedApp {
  readonly replies: readonly Reply[];
  readonly tolerated: ToleratedFault | undefined;
}

export interface DeployerRound {
  readonly plan: Plan;
  readonly trials: readonly DeployerTrial[];
  /** The edits that got no verdict, as when a program timed out. They fail the round, and the others still count. */
  readonly failures: readonly string[];
}

/** Has the real programs deploy edited apps to a real server. */
export function runDeployerRound(plan: Plan): Promise<DeployerRound> {
  const chosen = editedApps(plan).filter((edited) => isChosenEdit(edited, plan.only));
  return withCluster({ release: plan.release }, (cluster) =>
    withDirectory(async (scratch) => {
      const deployers = new Deployers(cluster, scratch);
      await deployers.installDefinitions();
      const failures: string[] = [];
      const trials = await mapConcurrently(chosen, (edited) =>
        tryEdit(deployers, edited).catch((error: unknown) => {
          failures.push(`#${edited.number}: ${error}`);
          return [];
        }),
      );
      return { plan, trials: trials.flat(), failures };
    }),
  );
}

async function tryEdit(deployers: Deployers, edited: EditedApp): Promise<DeployerTrial> {
  const replies = await deployers.ask(edited);
  const isAccepted = replies.some(({ refusal }) => refusal === undefined);
  return { ...edited, replies, tolerated: isAccepted ? await deployers.toleratedFault(edited, replies) : undefined };
}

/** `only` is a regular expression for text such as `#12 helm repeated key`. */
export function isChosenEdit({ number, deployer, sort }: EditedApp, only: string): boolean {
  return new RegExp(only).test(`#${number} ${deployer} ${sort}`);
}

export async function withDirectory<T>(use: (directory: string) => Promise<T>): Promise<T> {
  const directory = await realpath(await mkdtemp(join(tmpdir(), 'manifest-gate-deployers-')));
  try {
    return await use(directory);
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}

export async function mapConcurrently<T, R>(items: readonly T[], map: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  const work = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await map(item);
  };
  await Promise.all(Array.from({ length: CONCURRENT_CASES }, work));
  return results;
}
