import { passingFault } from '../model/passing-fault.ts';
import { TransientError } from '../model/usage-error.ts';
import { type Options, resolveWithoutConfig } from '../run/options/options.ts';
import { snapshotFromGit, unknownBase } from '../trees/base/from-git.ts';
import type { Snapshot } from '../trees/base/snapshot.ts';
import { GitObjects } from '../trees/base/store.ts';
import type { Host } from '../trees/host.ts';
import { RemoteRepository } from './base-from-api.ts';
import { baseOfEvent, isChange, isOfEvent, whyNoBase } from './base-of-event.ts';
import type { Checkout, Commit } from './checkout.ts';
import { connect, describeFailure, isPassingFailure } from './github.ts';
import { credentials, type WorkflowContext } from './workflow.ts';

const COMMIT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

/** The options and host for a run, with the base of the input or the event. A change's config file cannot choose it. */
export function withBase(options: Options, context: WorkflowContext): [Options, Host] {
  const { host, event } = context;
  const named = resolveWithoutConfig(options.given).base;
  if (named === undefined && !isChange(event)) return [{ ...options, base: undefined }, host];
  const findBase = (scratch: string): Promise<Snapshot> => new BaseFinder({ ...context, options, scratch }).find(named);
  return [
    { ...options, base: named ?? `the base of the ${event.name}` },
    { ...host, findBase, isPushed: event.name === 'push' },
  ];
}

interface BaseSearch extends WorkflowContext {
  readonly options: Options;
  readonly scratch: string;
}

/** Asks git first, and GitHub's API for what git cannot give. */
class BaseFinder {
  private readonly search: BaseSearch;
  private remote: RemoteRepository | undefined;

  constructor(search: BaseSearch) {
    this.search = search;
  }

  async find(named: string | undefined): Promise<Snapshot> {
    const { options, host, event, checkouts, scratch } = this.search;
    const why = named === undefined ? whyNoBase(event) : undefined;
    if (why) throw new Error(why);
    const judged = checkouts.ofSelection(options, host);
    const known =
      judged.find(({ commit }) => commit && isOfEvent(commit, event)) ?? judged.find(({ commit }) => commit);
    const store =
      known && new GitObjects(known.root, { host, scratch, credentials: credentials(options.token, event) });
    const { root, commit } = known?.commit ? { root: known.root, commit: known.commit } : await this.recognise(judged);
    const base =
      named === undefined
        ? await baseOfEvent(event, commit, (revision) => this.forkOf(revision, commit, store))
        : await this.resolve(named, commit, store);
    if (!COMMIT_ID.test(base)) throw new Error('the event names no commit');
    let complaint = '';
    let mayPass = false;
    try {
      if (store) return snapshotFromGit(store, base);
    } catch (error) {
      complaint = `${describeFailure(error)}; `;
      mayPass = error instanceof TransientError;
    }
    return this.ask((remote) => remote.snapshot(base, root, commit.sha), complaint, mayPass);
  }

  /** Without a repository, the files may be the event's commit or the pull request's head, in any of these directories. */
  private recognise(judged: readonly Checkout[]): Promise<{ root: string; commit: Commit }> {
    const { options, event, checkouts } = this.search;
    const commits = [...new Set([event.sha, event.pullRequestHead].flatMap((sha) => sha ?? []))];
    const roots = [...new Set([...judged.map(({ root }) => root), ...checkouts.possibleRoots(options.paths)])];
    return this.ask(async (remote) => {
      const { root, commit } = await remote.recognise(roots, commits);
      return { root, commit: { sha: commit, parents: await remote.parentsOf(commit) } };
    }, 'git has no repository here; ');
  }

  private async forkOf(revision: string, commit: Commit, store: GitObjects | undefined): Promise<string> {
    const tip = store && (store.commitOf(`refs/remotes/origin/${revision}`) ?? store.commitOf(revision));
    const fork = tip && store.forkPoint(tip);
    return fork || this.ask((remote) => remote.mergeBase(revision, commit.sha), 'the checkout lacks the history; ');
  }

  private async resolve(named: string, commit: Commit, store: GitObjects | undefined): Promise<string> {
    // A depth-1 checkout cannot follow these, though its commit names its parents.
    if (/^HEAD[~^]1?$/.test(named) && commit.parents[0]) return commit.parents[0];
    const local = store?.commitOf(named);
    const fork = local && store?.forkPoint(local);
    if (fork) return fork;
    const name = named.replace(/^origin\//, '');
    try {
      return await this.forkOf(local || name, commit, store);
    } catch (error) {
      // The tip is another base than the fork, and the verdict must not depend on a server's bad moment.
      if (error instanceof TransientError) throw error;
      const tip = local || (COMMIT_ID.test(name) ? name : store?.remoteCommit(name));
      if (tip) return tip;
      throw store || isNotFound(error) ? unknownBase(named) : error;
    }
  }

  /** `complaint` says why git could not answer, and `mayPass` whether it may on the next run. */
  private async ask<T>(
    question: (remote: RemoteRepository) => Promise<T>,
    complaint: string,
    mayPass = false,
  ): Promise<T> {
    const failure = (why: string, cause?: unknown): Error =>
      mayPass || (cause && isPassingFailure(cause))
        ? passingFault(`the base could not be fetched: ${complaint}${why}`)
        : new Error(complaint + why, { cause });
    const github = this.remote ? undefined : await connect(this.search.options.token);
    this.remote ??= github && new RemoteRepository(github);
    if (!this.remote) throw failure("there is no token for GitHub's API");
    try {
      return await question(this.remote);
    } catch (cause) {
      throw failure(`GitHub's API: ${describeFailure(cause)}`, cause);
    }
  }
}

function isNotFound(error: unknown): boolean {
  return error instanceof Error && (error.cause as { status?: number } | undefined)?.status === 404;
}
