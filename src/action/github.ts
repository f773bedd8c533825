import { setTimeout as sleep } from 'node:timers/promises';
import type { getOctokit } from '@actions/github';
import { isTransientStatus } from '../model/usage-error.ts';

export interface GitHub {
  readonly rest: Octokit['rest'];
  readonly paginate: Octokit['paginate'];
  /** To spread into each request. */
  readonly repo: { readonly owner: string; readonly repo: string };
}

export interface PullRequest {
  readonly number: number;
  readonly head: string;
  /** Whether this token may have written a comment. */
  isOurs(comment: { readonly user: { readonly login: string; readonly type?: string } | null }): boolean;
}

type Octokit = ReturnType<typeof getOctokit>;

/** What Octokit throws. A lost connection has the status 500. */
interface OctokitError {
  readonly status?: number;
  readonly message?: string;
  readonly response?: { readonly headers: Readonly<Record<string, string | undefined>> };
}

const ATTEMPTS = 3;
const REQUEST_SECONDS = 30;
/** This bounds the waits of all the requests of one client together. */
const MOST_SECONDS_WAITED = 90;
const UNSTATED_LIMIT_SECONDS = 60;
const SERVER_FAULT_SECONDS = 0.5;

/**
 * A client for the workflow's repository, if there is a token. It waits out rate limits within a bound, and repeats
 * a read after a fault of the server. A write may have landed despite such a fault: see `writeOnce`.
 */
export async function connect(token: string | undefined): Promise<GitHub | undefined> {
  if (!token || !process.env.GITHUB_REPOSITORY) return undefined;
  const { context, getOctokit } = await import('@actions/github');
  const octokit = getOctokit(token);
  let secondsLeft = MOST_SECONDS_WAITED;
  octokit.hook.wrap('request', async (request, options) => {
    for (let attempt = 1; ; attempt++) {
      try {
        // It is changed in place, because the hooks within this one are bound to this very object.
        options.request = { ...options.request, signal: AbortSignal.timeout(REQUEST_SECONDS * 1000) };
        return await request(options);
      } catch (error) {
        const mayRepeat = options.method === 'GET' && isServerFault(error);
        const seconds = mayRepeat ? SERVER_FAULT_SECONDS * attempt : rateLimitSeconds(error);
        if (seconds === undefined || seconds > secondsLeft || attempt === ATTEMPTS) throw error;
        secondsLeft -= seconds;
        await sleep(seconds * 1000);
      }
    }
  });
  return { rest: octokit.rest, paginate: octokit.paginate, repo: context.repo };
}

/** After a fault of the server, writes again only when `hasLanded` shows that the write was lost. */
export async function writeOnce(write: () => Promise<unknown>, hasLanded: () => Promise<boolean>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await write();
      return;
    } catch (error) {
      if (!isServerFault(error)) throw error;
      await sleep(SERVER_FAULT_SECONDS * attempt * 1000);
      if (await hasLanded()) return;
      if (attempt === ATTEMPTS) throw error;
    }
  }
}

/** Anyone can copy a marker into a comment, so a marker counts only in what this token may have written. */
export async function authorship({ rest }: GitHub): Promise<PullRequest['isOurs']> {
  try {
    const { login } = (await rest.users.getAuthenticated()).data;
    return ({ user }) => user?.login === login;
  } catch (error) {
    if (!isForbidden(error)) throw error;
    // The token of an app, as the workflow's is, may not ask for its own name.
    return ({ user }) => user?.type === 'Bot';
  }
}

/** The token lacks a permission, as on a fork. Asking again cannot help. */
export function isForbidden(error: unknown): boolean {
  return (error as OctokitError).status === 403 && rateLimitSeconds(error) === undefined;
}

/** Whether it is a fault of the server, a rate limit or a time-out. An unknown host or a refused connection is not. */
export function isTransientFailure(error: unknown): boolean {
  const { status = 0, response } = error as OctokitError;
  return (response && isTransientStatus(status)) || rateLimitSeconds(error) !== undefined || isTimeOut(error);
}

function isTimeOut(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return /TimeoutError$/.test(error.name) || ('code' in error && error.code === 'ETIMEDOUT') || isTimeOut(error.cause);
}

/** One line, with the status where there is one. */
export function describeFailure(error: unknown): string {
  const { response, status, message } = error as OctokitError;
  const [line = ''] = (message ?? String(error)).split('\n', 1);
  return response ? `${status} ${line.slice(0, 200)}`.trim() : line;
}

function isServerFault(error: unknown): boolean {
  const { status = 0 } = error as OctokitError;
  return status >= 500 || (error instanceof Error && error.name === 'TimeoutError');
}

function rateLimitSeconds(error: unknown): number | undefined {
  const { status, message = '', response } = error as OctokitError;
  if (status !== 403 && status !== 429) return undefined;
  const header = (name: string): number => Number(response?.headers[name] ?? Number.NaN);
  if (header('retry-after') >= 0) return header('retry-after');
  if (header('x-ratelimit-remaining') === 0 && header('x-ratelimit-reset') > 0) {
    return Math.max(1, header('x-ratelimit-reset') - Date.now() / 1000);
  }
  return status === 429 || /rate limit/i.test(message) ? UNSTATED_LIMIT_SECONDS : undefined;
}
