import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Store } from '../load/base/store.ts';
import type { Host } from '../load/host.ts';
import { credentials } from './base.ts';
import type { Checkout, Checkouts } from './checkout.ts';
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
  const scratch = await mkdtemp(join(process.env.RUNNER_TEMP || tmpdir(), 'manifest-gate-'));
  const access = { host: situation.host, scratch, credentials: credentials(token, situation.event) };
  try {
    await use({ ...situation, github: await connect(token), storeOf: ({ root }) => new Store(root, access) });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
