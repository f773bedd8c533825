import { withCluster } from '../../cluster/cluster.ts';
import type { Plan } from '../round.ts';
import { mapConcurrently, withDirectory } from '../trials.ts';
import { type EditedApp, editedApps } from './edits.ts';
import { Deployers, type Reply, type ToleratedFault } from './programs.ts';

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
