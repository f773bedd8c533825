import type { GitObjects, GitSetting } from '../trees/base/store.ts';
import type { Host } from '../trees/host.ts';
import type { Checkout, Checkouts } from './checkout.ts';
import type { GitHub } from './github.ts';

/** What started the workflow, and where. */
export interface WorkflowEvent {
  readonly name: string;
  /** The id of the job in its workflow. */
  readonly job: string | undefined;
  readonly sha: string | undefined;
  /** `https://github.com/owner/name`. */
  readonly repositoryUrl: string | undefined;
  readonly serverUrl: string;
  readonly pullRequestNumber: number | undefined;
  readonly pullRequestHead: string | undefined;
  readonly pullRequestBase: { readonly ref?: string; readonly sha?: string } | undefined;
  /** The commit that a push or a merge group builds on. */
  readonly before: string | undefined;
  readonly isForced: boolean;
}

export async function readEvent(): Promise<WorkflowEvent> {
  // The library parses the event's file as it loads. Imported here, its failure is reported like any other.
  const { context } = await import('@actions/github');
  const repository = process.env.GITHUB_REPOSITORY;
  return {
    name: process.env.GITHUB_EVENT_NAME ?? '',
    job: context.job,
    sha: context.sha,
    repositoryUrl: repository ? `${context.serverUrl}/${repository}` : undefined,
    serverUrl: context.serverUrl,
    pullRequestBase: context.payload.pull_request?.base,
    before: context.eventName === 'push' ? context.payload.before : context.payload.merge_group?.base_sha,
    isForced: context.payload.forced === true,
    pullRequestNumber: context.payload.pull_request?.number,
    pullRequestHead: context.payload.pull_request?.head?.sha,
  };
}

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
export function gitCredentials(token: string | undefined, { serverUrl }: WorkflowEvent): GitSetting[] | undefined {
  if (!token) return undefined;
  const key = `http.${serverUrl}/.extraheader`;
  const header = `AUTHORIZATION: basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`;
  return [
    [key, ''],
    [key, header],
  ];
}
