import { tmpdir } from 'node:os';
import { Store } from '../load/base/store.ts';
import type { Host } from '../load/host.ts';
import { withScratch } from '../load/scratch.ts';
import type { Checkout, Checkouts } from './checkout.ts';
import { credentials } from './credentials.ts';
import type { WorkflowEvent } from './event.ts';
import { connect, type GitHub } from './github.ts';

export interface Situation {
  readonly event: WorkflowEvent;
  readonly checkouts: Checkouts;
  readonly host: Host;
}

/** What a report can ask about the commits and the pull request. */
export interface Surroundings extends Situation {
  readonly github: GitHub | undefined;
  storeOf(checkout: Checkout): Store;
}

/** What `use` fetches is deleted afterwards. */
export async function inSurroundings(
  situation: Situation,
  token: string | undefined,
  use: (around: Surroundings) => Promise<void>,
): Promise<void> {
  await withScratch(process.env.RUNNER_TEMP || tmpdir(), async (scratch) => {
    const access = { host: situation.host, scratch, credentials: credentials(token, situation.event) };
    await use({ ...situation, github: await connect(token), storeOf: ({ root }) => new Store(root, access) });
  });
}
