import { UsageError } from '../model/usage-error.ts';
import type { Checkout, Commit } from './checkout.ts';
import type { WorkflowEvent } from './workflow.ts';

const NO_COMMIT = /^0+$/;

/** Events that are no change, such as `schedule` and `workflow_dispatch`, audit everything. */
export function isChange({ name, pullRequestHead, before }: WorkflowEvent): boolean {
  return name.startsWith('pull_request') ? pullRequestHead !== undefined : before !== undefined;
}

/** Why a push has no base, if it has none. */
export function whyNoBase({ before, isForced }: WorkflowEvent): string | undefined {
  if (before !== undefined && NO_COMMIT.test(before)) return 'this is the first push of a branch or tag';
  return isForced ? 'this is a force push' : undefined;
}

/** Whether a commit holds what the event is about. */
export function isOfEvent({ sha, parents }: Commit, event: WorkflowEvent): boolean {
  const head = event.pullRequestHead;
  if (head !== undefined && (sha === head || parents.includes(head))) return true;
  return sha === event.sha && event.name !== 'pull_request_target';
}

/** The base for the commit that is checked out. `forkOf` gives the merge base of that commit and a branch or commit. */
export async function baseOfEvent(
  event: WorkflowEvent,
  commit: Commit,
  forkOf: (revision: string) => Promise<string>,
): Promise<string> {
  if (!isOfEvent(commit, event)) throw new Error(`commit ${commit.sha} is checked out, which is not the event's`);
  if (event.before !== undefined) return event.before;
  const { pullRequestHead: head, pullRequestBase: base } = event;
  const [first, second] = commit.parents;
  // The event's `base.sha` can be older than what the merge was made with.
  if (commit.sha !== head && second !== undefined && first !== undefined && first !== head) return first;
  for (const revision of [base?.ref, base?.sha]) {
    const fork = revision && (await forkOf(revision));
    // Once it is merged, the branch holds the head, and every finding would seem older.
    if (fork && fork !== commit.sha && fork !== head) return fork;
  }
  throw new Error('the base branch already holds the pull request');
}

/** Under `pull_request_target` the default checkout is the default branch, which would pass whatever the change is. */
export function refuseWrongTree(event: WorkflowEvent, findJudged: () => readonly Checkout[]): void {
  if (event.name !== 'pull_request_target') return;
  const judged = findJudged();
  if (judged.some(({ commit }) => commit && isOfEvent(commit, event))) return;
  const sha = judged[0]?.commit?.sha;
  throw new UsageError(
    `this pull_request_target run did not check the pull request: the files are from ${sha ? `commit ${sha}` : 'no known commit'}, ` +
      `and its head is ${event.pullRequestHead ?? 'unknown'}\n` +
      'Run the gate on pull_request instead, which works for forks too and needs no secret.',
  );
}
