import type { Target } from '../model/resource.ts';
import { UsageError } from '../model/usage-error.ts';
import type { Checkout, Checkouts } from './checkout.ts';
import type { WorkflowEvent } from './event.ts';

/** Under `pull_request_target` the default checkout is the default branch, which would pass whatever the change is. */
export function refuseWrongTree(event: WorkflowEvent, targets: readonly Target[], checkouts: Checkouts): void {
  if (event.name !== 'pull_request_target') return;
  const ofFiles = targets.flatMap((target) => target.files).flatMap((file) => checkouts.find(file)?.checkout ?? []);
  const judged = ofFiles.length > 0 ? ofFiles : [checkouts.ofWorkingDirectory()];
  const head = event.pullRequestHead;
  if (head && judged.some((checkout) => isAtOrMerges(checkout, head))) return;
  const sha = judged[0]?.commit?.sha;
  throw new UsageError(
    `this pull_request_target run did not check the pull request: the files are from ${sha ? `commit ${sha}` : 'no known commit'}, ` +
      `and its head is ${head ?? 'unknown'}\n` +
      'Run the gate on pull_request instead, which works for forks too and needs no secret.',
  );
}

function isAtOrMerges(checkout: Checkout | undefined, head: string): boolean {
  const commit = checkout?.commit;
  return commit !== undefined && (commit.sha === head || commit.parents.includes(head));
}
