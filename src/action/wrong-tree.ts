import { UsageError } from '../model/usage-error.ts';
import { isOfEvent } from './base-of-event.ts';
import type { Checkout } from './checkout.ts';
import type { WorkflowEvent } from './event.ts';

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
