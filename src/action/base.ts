import { transientFault } from '../model/transient-fault.ts';
import { TransientError } from '../model/usage-error.ts';
import { type Options, resolveWithoutConfig } from '../run/options/options.ts';
import { snapshotFromGit, unknownBase } from '../trees/base/from-git.ts';
import type { Snapshot } from '../trees/base/snapshot.ts';
import { GitObjects } from '../trees/base/store.ts';
import type { Host } from '../trees/host.ts';
import { RemoteRepository } from './base-from-api.ts';
import { baseOfEvent, isChange, isOfEvent, whyNoBase } from './base-of-event.ts';
import type { Commit } from './checkout.ts';
import { connect, describeFailure, isTransientFailure } from './github.ts';
import { gitCredentials, type WorkflowContext } from './workflow.ts';

const COMMIT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

/** `complaint` says why git could not answer, and `mayPass` whether it may on the next run. */
type AskGitHub = <T>(
  question: (remote: RemoteRepository) => Promise<T>,
  complaint: string,
  mayPass?: boolean,
) => Promise<T>;

/** The options and host for a run, with the base of the input or the event. A change's config file cannot choose it. */
export function withBase(options: Options, context: WorkflowContext): [Options, Host] {
  const { host, event } = context;
  const named = resolveWithoutConfig(options.given).base;
  if (named === undefined && !isChange(event)) return [{ ...options, base: undefined }, host];
  const findBase = (scratch: string): Promise<Snapshot> => findSnapshot(named, options, context, scratch);
  return [
    { ...options, base: named ?? `the base of the ${event.name}` },
    { ...host, findBase, isPushed: event.name === 'push' },
  ];
}

/** Asks git first, and GitHub's API for what git cannot give. */
async function findSnapshot(
  named: string | undefined,
  options: Options,
  { host, event, checkouts }: WorkflowContext,
  scratch: string,
): Promise<Snapshot> {
  const why = named === undefined ? whyNoBase(event) : undefined;
  if (why) throw new Error(why);
  const ask = askGitHubWith(options.token);
  const judged = checkouts.ofSelection(options, host);
  const known = judged.find(({ commit }) => commit && isOfEvent(commit, event)) ?? judged.find(({ commit }) => commit);
  const store =
    known && new GitObjects(known.root, { host, scratch, credentials: gitCredentials(options.token, event) });
  // Without a repository, the files may be the event's commit or the pull request's head, in any of these directories.
  const recognise = (): Promise<{ root: string; commit: Commit }> => {
    const commits = [...new Set([event.sha, event.pullRequestHead].flatMap((sha) => sha ?? []))];
    const roots = [...new Set([...judged.map(({ root }) => root), ...checkouts.possibleRoots(options.paths)])];
    return ask((remote) => remote.recognise(roots, commits), 'git has no repository here; ');
  };
  const { root, commit } = known?.commit ? { root: known.root, commit: known.commit } : await recognise();
  const forkOf = async (revision: string): Promise<string> => {
    const tip = store && (store.commitOf(`refs/remotes/origin/${revision}`) ?? store.commitOf(revision));
    const fork = tip && store.forkPoint(tip);
    return fork || ask((remote) => remote.mergeBase(revision, commit.sha), 'the checkout lacks the history; ');
  };
  const base = await (named === undefined
    ? baseOfEvent(event, commit, forkOf)
    : namedBase(named, commit, store, forkOf));
  if (!COMMIT_ID.test(base)) throw new Error('the event names no commit');
  const fromApi = (remote: RemoteRepository): Promise<Snapshot> => remote.snapshot(base, root, commit.sha);
  try {
    return store ? snapshotFromGit(store, base) : ask(fromApi, '');
  } catch (error) {
    return ask(fromApi, `${describeFailure(error)}; `, error instanceof TransientError);
  }
}

async function namedBase(
  named: string,
  commit: Commit,
  store: GitObjects | undefined,
  forkOf: (revision: string) => Promise<string>,
): Promise<string> {
  // A depth-1 checkout cannot follow these, though its commit names its parents.
  if (/^HEAD[~^]1?$/.test(named) && commit.parents[0]) return commit.parents[0];
  const local = store?.commitOf(named);
  const fork = local && store?.forkPoint(local);
  if (fork) return fork;
  const name = named.replace(/^origin\//, '');
  try {
    return await forkOf(local || name);
  } catch (error) {
    // The tip is another base than the fork, and the verdict must not depend on a server's bad moment.
    if (error instanceof TransientError) throw error;
    const tip = local || (COMMIT_ID.test(name) ? name : store?.remoteCommit(name));
    if (tip) return tip;
    throw store || isNotFound(error) ? unknownBase(named) : error;
  }
}

function askGitHubWith(token: Options['token']): AskGitHub {
  let remote: Promise<RemoteRepository | undefined> | undefined;
  return async (question, complaint, mayPass) => {
    const failure = (why: string, cause?: unknown): Error =>
      mayPass || (cause && isTransientFailure(cause))
        ? transientFault(`the base could not be fetched: ${complaint}${why}`)
        : new Error(complaint + why, { cause });
    remote ??= connect(token).then((github) => github && new RemoteRepository(github));
    const repository = await remote;
    if (!repository) throw failure("there is no token for GitHub's API");
    return question(repository).catch((cause: unknown) => {
      throw failure(`GitHub's API: ${describeFailure(cause)}`, cause);
    });
  };
}

function isNotFound(error: unknown): boolean {
  return error instanceof Error && (error.cause as { status?: number } | undefined)?.status === 404;
}
