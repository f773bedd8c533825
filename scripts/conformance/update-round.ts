import { checkObject } from '../../src/admit/object.ts';
import { onServer } from '../../src/kube/server.ts';
import { isSameJson } from '../../src/model/json.ts';
import { valueAt } from '../../src/model/path.ts';
import type { Server } from '../../src/model/server.ts';
import type { Client } from '../cluster/client.ts';
import { withCluster } from '../cluster/cluster.ts';
import { errorsAmong } from './compare.ts';
import { installDefinitions, lookUp, prepareGate } from './custom-kinds.ts';
import { resourceOf, type Specimen } from './files.ts';
import { serverFor } from './gates.ts';
import { Mutator } from './mutator.ts';
import { placesIn } from './places.ts';
import { Random } from './random.ts';
import type { Plan, Round, Trial } from './round.ts';
import { askServer } from './server.ts';
import { isChosen, seedSpecimens } from './specimens.ts';
import { askToApply, remove, store } from './store.ts';

const EDITS_PER_STORED_OBJECT = 12;
const MOST_IDLE_DRAWS = 200;

/** Once stored, these would judge the round's other requests, or have the server call the address that they name. */
const TAKES_EFFECT = /WebhookConfiguration$|PolicyBinding$|^APIService$/;

/** Stores valid objects, and applies edits that are valid by themselves over them. */
export async function runUpdateRound(plan: Plan): Promise<Round> {
  const seeds = seedSpecimens(plan.minor);
  await prepareGate(seeds.map(({ object }) => resourceOf(object)));
  const random = new Random(plan.seed);
  const editor = new Editor(new Mutator(seeds, random, plan.minor), plan);
  // The square root keeps the large Pods from crowding out the small kinds.
  const lots = seeds
    .filter((seed) => canBeStored(seed) && isChosen(seed, plan.only))
    .flatMap((seed) => Array<Specimen>(Math.ceil(Math.sqrt(placesIn(seed.object).length))).fill(seed));
  return withCluster(serverFor(plan), async ({ client }) => {
    await installDefinitions(client);
    const trials: Trial[] = [];
    for (let idle = 0; trials.length < plan.count; idle++) {
      const seed = random.pick(lots);
      if (!seed || idle > MOST_IDLE_DRAWS) throw new Error('the server stores none of the chosen seeds');
      // Half the stored objects are edited too, so that a change can also take away what no seed has.
      const stored = (random.below(2) ? editor.edit(seed, 1) : undefined) ?? seed;
      const edited = Array.from(
        { length: EDITS_PER_STORED_OBJECT },
        () => editor.edit(stored, plan.edits) ?? [],
      ).flat();
      const undone = stored === seed ? [] : [{ ...seed, edits: [...stored.edits, 'undone'] }];
      const batch = await tryOver(client, stored, [...undone, ...edited]);
      trials.push(...batch);
      if (batch.length > 0) idle = 0;
    }
    return { plan, trials: trials.slice(0, plan.count) };
  });
}

function canBeStored({ object }: Specimen): boolean {
  const callsWebhook = valueAt(object, ['spec', 'conversion', 'webhook']) !== undefined;
  // Server-side apply stores Go's zero time, which reads back as null: no later patch passes, so no finalizer comes off.
  const isStuck = String(valueAt(object, ['metadata', 'deletionTimestamp'])).startsWith('0001-01-01T00:00:00');
  return resourceOf(object).id.name !== '' && !callsWebhook && !isStuck && !TAKES_EFFECT.test(String(object.kind));
}

/** Whether an edit adds to a Pod what a real cluster's admission plugins, which are off here, would have filled in. */
function addsAdmittedField({ object }: Specimen, stored: Specimen): boolean {
  const isAdded = (key: string): boolean =>
    valueAt(object, ['spec', key]) !== undefined && valueAt(stored.object, ['spec', key]) === undefined;
  return object.kind === 'Pod' && ['overhead', 'preemptionPolicy', 'priority'].some(isAdded);
}

async function tryOver(client: Client, stored: Specimen, edited: readonly Specimen[]): Promise<Trial[]> {
  if (!canBeStored(stored) || (await askServer(client, stored.object)).outcome !== 'accepted') return [];
  const validity = await Promise.all(
    edited.map(async ({ object }) => (await askToApply(client, object)).outcome === 'accepted'),
  );
  if (!(await store(client, stored.object))) return [];
  // The server rewrites some objects so that it refuses even the same file again, whatever the edit.
  const isRepeatable = (await askToApply(client, stored.object)).outcome === 'accepted';
  const trials = await Promise.all(
    edited
      .filter((next, index) => isRepeatable && validity[index] && !addsAdmittedField(next, stored))
      .map(async (next) => ({ ...next, previous: stored.object, verdict: await askToApply(client, next.object) })),
  );
  await remove(client, stored.object);
  return trials;
}

/** Makes edits that keep an object's identity, and spares the server those that the gate refuses as new objects. */
class Editor {
  private static readonly MOST_TRIES = 20;
  private readonly mutator: Mutator;
  private readonly server: Server;

  constructor(mutator: Mutator, server: Server) {
    this.mutator = mutator;
    this.server = server;
  }

  edit(original: Specimen, edits: number): Specimen | undefined {
    for (let tries = 0; tries < Editor.MOST_TRIES; tries++) {
      let specimen = original;
      for (let edit = 0; edit < edits; edit++) specimen = this.mutator.mutate(specimen);
      const resource = resourceOf(specimen.object);
      if (!isSameJson({ ...resource.id }, { ...resourceOf(original.object).id })) continue;
      const { findings } = onServer(this.server, () => checkObject(resource, this.server.minor, lookUp(resource.id)));
      if (errorsAmong(findings).length === 0) return specimen;
    }
    return undefined;
  }
}
