import type { GitSetting } from '../load/base/store.ts';
import type { WorkflowEvent } from './event.ts';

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
