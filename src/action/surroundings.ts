import type { GitObjects, GitSetting } from '../trees/base/store.ts';
import type { Host } from '../trees/host.ts';
import type { Checkout, Checkouts } from './checkout.ts';
import type { WorkflowEvent } from './event.ts';
import type { GitHub } from './github.ts';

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
