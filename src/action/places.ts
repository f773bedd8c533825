import type { Location, Outcome } from '../model/outcome.ts';
import type { Checkout } from './checkout.ts';
import { type Difference, differenceByApi, differenceByGit } from './difference.ts';
import { describeFailure } from './github.ts';
import { log } from './log.ts';
import { oldLine } from './patch.ts';
import type { ChangeContext } from './workflow.ts';

interface RepositoryLine {
  /** From the root of the repository, with `/`. */
  readonly path: string;
  readonly line: number;
}

/** Where GitHub knows a location. On a pull request the gate judges the merge, and GitHub shows the head. */
interface RepositoryPlace extends RepositoryLine {
  /** The commit that has this very line: the head, unless only the base branch has it. */
  readonly commit: string | undefined;
  /** The file's path in the merge, where the base branch has renamed it. */
  readonly renamedTo?: string;
  /** Where the head lacks the line, this is the nearest line there, or null if it lacks the whole file. */
  readonly nearest?: RepositoryLine | null;
}

/** Returns nothing for a file outside the workspace. */
export type PlaceOf = (location: Location) => RepositoryPlace | undefined;

/** Answers for the checkouts that hold a finding or a weakening. A clean run has none, and so costs no fetch or request. */
export async function findPlaces(outcome: Outcome, context: ChangeContext): Promise<PlaceOf> {
  const { event, checkouts } = context;
  const { diagnostics, older = [], change } = outcome;
  const weakenings = change?.commit === undefined ? [] : change.weakenings;
  const files = new Set([...diagnostics, ...older, ...weakenings].map(({ location }) => location.file));
  const sinceHead = new Map<Checkout, Difference | undefined>();
  for (const checkout of new Set([...files].flatMap((file) => checkouts.find(file)?.checkout ?? []))) {
    sinceHead.set(checkout, await differenceFromHead(checkout, context));
  }
  return ({ file, line, precision }) => {
    const found = checkouts.find(file);
    if (!found) return undefined;
    const judged = { path: found.path, line, commit: found.checkout.commit?.sha ?? event.sha };
    const difference = sinceHead.get(found.checkout);
    if (!difference) return judged;
    const differing = difference.get(found.path);
    if (!differing) return { ...judged, commit: event.pullRequestHead };
    const path = differing.oldPath;
    if (path === undefined) return { ...judged, nearest: null };
    const inHead = { path, line, commit: event.pullRequestHead, ...(path !== found.path && { renamedTo: found.path }) };
    if (precision === 'file') return inHead;
    const patch = differing.patch();
    const there = patch ? oldLine(patch, line) : { line: 1, isSame: false };
    return there.isSame ? { ...inHead, line: there.line } : { ...judged, nearest: { path, line: there.line } };
  };
}

/** Returns nothing unless the checkout is a merge of the pull request. */
async function differenceFromHead(checkout: Checkout, context: ChangeContext): Promise<Difference | undefined> {
  const { event, github, storeOf } = context;
  const { commit } = checkout;
  const head = event.pullRequestHead;
  const merge = commit?.sha ?? event.sha;
  const isMerge = head && (commit ? commit.parents.includes(head) : event.name === 'pull_request');
  if (!isMerge || !merge || merge === head) return undefined;
  let cause = 'it could not be fetched';
  try {
    const byGit = commit && differenceByGit(head, merge, storeOf(checkout));
    if (byGit) return byGit;
    if (github) return await differenceByApi(head, merge, github);
  } catch (error) {
    cause = describeFailure(error);
  }
  log(`Lines are those of the merge commit, because the head of the pull request is not at hand: ${cause}.`);
  return undefined;
}
