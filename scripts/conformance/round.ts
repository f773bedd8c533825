import type { JsonObject } from '../../src/model/json.ts';
import type { FeatureGates } from '../../src/model/server.ts';
import type { Client } from '../cluster/client.ts';
import { withCluster } from '../cluster/cluster.ts';
import { installDefinitions } from './custom-kinds.ts';
import type { Specimen } from './files.ts';
import { serverFor } from './gates.ts';
import { Mutator } from './mutator.ts';
import { placesIn } from './places.ts';
import { Random } from './random.ts';
import { askServer, type Verdict } from './server.ts';
import { isChosen, ruleCaseSpecimens, seedSpecimens } from './specimens.ts';

const CONCURRENT_REQUESTS = 4;

export interface Plan {
  readonly release: string;
  readonly minor: number;
  readonly featureGates?: FeatureGates;
  readonly seed: number;
  readonly count: number;
  readonly edits: number;
  /** A regular expression for a specimen's file and kind. */
  readonly only: string;
  /** Whether the edits are applied over a stored object. */
  readonly updates?: boolean;
}

export interface Trial extends Specimen {
  readonly verdict: Verdict;
  /** The stored object that it was applied over. */
  readonly previous?: JsonObject;
}

export interface Round {
  readonly plan: Plan;
  readonly trials: readonly Trial[];
}

/** Puts the seeds, the rules' cases and edited seeds to a real server. */
export function runRound(plan: Plan): Promise<Round> {
  const chosen = (all: readonly Specimen[]): Specimen[] => all.filter((specimen) => isChosen(specimen, plan.only));
  const seeds = seedSpecimens(plan.minor);
  return withCluster(serverFor(plan), async ({ client }) => {
    await installDefinitions(client);
    const unedited = await askAll(client, chosen(seeds));
    // An older release refuses some seeds, and every edit of those would be refused for the same reason.
    const valid = unedited.filter(({ verdict }) => verdict.outcome === 'accepted');
    const others = [...chosen(ruleCaseSpecimens()), ...mutantsOf(valid, seeds, plan)];
    return { plan, trials: [...unedited, ...(await askAll(client, others))] };
  });
}

function mutantsOf(originals: readonly Specimen[], seeds: readonly Specimen[], plan: Plan): Specimen[] {
  const random = new Random(plan.seed);
  const mutator = new Mutator(seeds, random, plan.minor);
  // An object is drawn in proportion to its size, so that each field has the same chance.
  const lots = originals.flatMap((original) => placesIn(original.object).map(() => original));
  return Array.from({ length: plan.count }, () => {
    let specimen = random.pick(lots);
    if (!specimen) throw new Error('the server accepts none of the chosen seeds');
    for (let edit = 0; edit < plan.edits; edit++) specimen = mutator.mutate(specimen);
    return specimen;
  });
}

async function askAll(client: Client, specimens: readonly Specimen[]): Promise<Trial[]> {
  const trials: Trial[] = [];
  const queue = specimens.entries();
  const work = async (): Promise<void> => {
    for (const [index, specimen] of queue)
      trials[index] = { ...specimen, verdict: await askServer(client, specimen.object) };
  };
  await Promise.all(Array.from({ length: CONCURRENT_REQUESTS }, work));
  return trials;
}
