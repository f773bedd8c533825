import { tmpdir } from 'node:os';
import { GitObjects, type GitSetting } from '../trees/base/store.ts';
import type { Host } from '../trees/host.ts';
import { withScratch } from '../trees/scratch.ts';
import type { Checkout, Checkouts } from './checkout.ts';
import type { WorkflowEvent } from './event.ts';
import { connect, type GitHub } from './github.ts';

export interface WorkflowContext {
  readonly event: WorkflowEvent;
  readonly checkouts: Checkouts;
  readonly host: Host;
}

/** What a report can ask about the commits and the pull request. */
export interface ChangeContext extends WorkflowContext {
  readonly github: GitHub | undefined;
  storeOf(checkout: Checkout): GitObjects;
}

/** What `use` fetches is deleted afterwards. */
export async function withChangeContext(
  workflow: WorkflowContext,
  token: string | undefined,
  use: (context: ChangeContext) => Promise<void>,
): Promise<void> {
  await withScratch(process.env.RUNNER_TEMP || tmpdir(), async (scratch) => {
    const access = { host: workflow.host, scratch, credentials: credentials(token, workflow.event) };
    await use({ ...workflow, github: await connect(token), storeOf: ({ root }) => new GitObjects(root, access) });
  });
}

/** The empty value drops a header that the checkout stored: GitHub refuses a request with two. */
export function credentials(token: string | undefined, { serverUrl }: WorkflowEvent): GitSetting[] | undefined {
  if (!token) return undefined;
  const key = `http.${serverUrl}/.extraheader`;
  const header = `AUTHORIZATION: basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`;
  return [
    [key, ''],
    [key, header],
  ];
}
