import { tmpdir } from 'node:os';
import { posix } from 'node:path';
import type { Annotation } from '../format/annotation.ts';
import { formatMarkdown, type MarkdownOptions, MOST_SUMMARY_BYTES } from '../format/markdown.ts';
import { formatText } from '../format/text.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Diagnostic, Location, Outcome } from '../model/outcome.ts';
import type { Options } from '../run/options/options.ts';
import { GitObjects } from '../trees/base/store.ts';
import { withScratch } from '../trees/scratch.ts';
import { caveatWarnings, describeOverflow, distanceFromChange, planAnnotations } from './annotations.ts';
import { MOST_CHECK_ANNOTATIONS, type PlacedAnnotation, postCheckRun } from './check-run.ts';
import { describeStep, keepComment, MOST_COMMENT_BYTES, stepKey } from './comment.ts';
import { authorship, connect, describeFailure, isForbidden } from './github.ts';
import { annotate, announce, log, writeSummary } from './log.ts';
import { findPlaces, type PlaceOf } from './places.ts';
import { planSuggestions, postSuggestions } from './suggestions.ts';
import { type ChangeContext, gitCredentials, type WorkflowContext, type WorkflowEvent } from './workflow.ts';

const WHOLE_DIFF = 'The whole diff is in the file that the output "diff-path" names.';

/** This never throws, because a report that is not delivered must not change the verdict. */
export async function report(
  outcome: Outcome,
  bundle: Bundle | undefined,
  options: Options,
  workflow: WorkflowContext,
): Promise<void> {
  log(formatText(outcome, { colour: false, verbose: options.verbose, verboseSwitch: 'verbose: true' }));
  try {
    // The commits that are fetched to find lines are deleted afterwards.
    await withScratch(process.env.RUNNER_TEMP || tmpdir(), async (scratch) => {
      const access = { host: workflow.host, scratch, credentials: gitCredentials(options.token, workflow.event) };
      const github = await connect(options.token);
      await deliver(outcome, bundle, options, {
        ...workflow,
        github,
        storeOf: ({ root }) => new GitObjects(root, access),
      });
    });
  } catch (error) {
    warnUndelivered('the report', error);
  }
}

/** What needs no permission comes first, so that it is there whatever becomes of the rest. */
async function deliver(
  outcome: Outcome,
  bundle: Bundle | undefined,
  options: Options,
  context: ChangeContext,
): Promise<void> {
  const placeOf = await findPlaces(outcome, context);
  const caveats = caveatWarnings(outcome, placeOf);
  const distance = distanceFromChange(outcome, context);
  const { annotations, overflow } = planAnnotations(outcome.diagnostics, placeOf, distance, caveats.length);
  for (const annotation of [...annotations, ...caveats]) annotate(annotation);
  const whole = { maxBytes: MOST_SUMMARY_BYTES, bundle: bundle?.index, plans: bundle?.plans, verbose: options.verbose };
  writeSummary(linkedMarkdown(outcome, placeOf, context.event, whole));

  if (overflow.length > 0) {
    const message = describeOverflow(overflow, await annotateInCheck(overflow, stepKey(options.given), context));
    announce('notice', 'More findings', message);
  }
  await writeToPullRequest(outcome, placeOf, options, context);
}

async function annotateInCheck(
  overflow: readonly Annotation[],
  key: string,
  { github, event }: ChangeContext,
): Promise<{ name: string; taken: number } | undefined> {
  const commit = event.pullRequestHead ?? event.sha;
  const annotations = overflow
    .filter((one): one is PlacedAnnotation => one.place !== undefined)
    .slice(0, MOST_CHECK_ANNOTATIONS);
  if (!github || !commit || annotations.length === 0) return undefined;
  // This must not be a job's name: a neutral check of that name would satisfy the required one.
  const name = `Manifest Gate findings ${key}`;
  return attempt('the further annotations', 'checks', async () => {
    await postCheckRun(github, name, commit, annotations);
    return { name, taken: annotations.length };
  });
}

async function writeToPullRequest(
  outcome: Outcome,
  placeOf: PlaceOf,
  options: Options,
  { github, event }: ChangeContext,
): Promise<void> {
  const { pullRequestNumber: number, pullRequestHead: head } = event;
  const suggestions = options.suggestions ? planSuggestions(outcome.diagnostics, placeOf) : [];
  if (!github || !number || !head || (!options.comment && suggestions.length === 0)) return;
  const pull = await attempt('to the pull request', 'pull-requests', async () => {
    const { data } = await github.rest.pulls.get({ ...github.repo, pull_number: number });
    if (data.head.sha === head) return { number, head, isOurs: await authorship(github) };
    log('The pull request has a newer commit, so its comment and suggestions are left to the run for that one.');
    return undefined;
  });
  if (!pull) return;
  if (options.comment) {
    const notes = [`This report is on commit ${head.slice(0, 7)}, from ${describeStep(options.given, event.job)}.`];
    const markdown = linkedMarkdown(outcome, placeOf, event, { maxBytes: MOST_COMMENT_BYTES, notes });
    const comment = { key: stepKey(options.given), markdown, isNews: isNews(outcome) };
    await attempt('the comment', 'pull-requests', () => keepComment(github, pull, comment));
  }
  if (suggestions.length > 0) {
    await attempt('the suggestions', 'pull-requests', () => postSuggestions(github, pull, suggestions));
  }
}

/** A required check runs on every pull request, and most of them touch no manifest. */
function isNews({ diagnostics, change }: Outcome): boolean {
  if (change?.commit === undefined) return true;
  return diagnostics.length + change.targets.length + change.weakenings.length > 0;
}

/** No failure here may change the verdict. A missing permission is usual, and so gets only a line in the log. */
async function attempt<T>(what: string, permission: string, write: () => Promise<T>): Promise<T | undefined> {
  try {
    return await write();
  } catch (error) {
    if (isForbidden(error)) {
      log(`The token may not write ${what}. That takes "${permission}: write", which a run for a fork never has.`);
    } else {
      warnUndelivered(what, error);
    }
    return undefined;
  }
}

function warnUndelivered(what: string, error: unknown): void {
  const message = `Could not write ${what}: ${describeFailure(error)}. The verdict is not affected.`;
  announce('warning', 'A report was not delivered', message);
}

/** The report with each line as GitHub numbers it, linked to the commit that has it. */
function linkedMarkdown(
  outcome: Outcome,
  placeOf: PlaceOf,
  { repositoryUrl }: WorkflowEvent,
  options: Omit<MarkdownOptions, 'linkTo'>,
): string {
  const links = new Map<Location, string>();
  const move = <T extends { readonly location: Location }>(item: T): T => {
    const place = placeOf(item.location);
    if (!place) return item;
    const { path, line, commit, renamedTo } = place;
    const file = renamedTo ? posix.join(item.location.file, posix.relative(renamedTo, path)) : item.location.file;
    const location = { ...item.location, file, line };
    const address = path.toWellFormed().split('/').map(encodeURIComponent).join('/');
    const anchor = location.precision === 'file' ? '' : `#L${line}`;
    if (commit && repositoryUrl) links.set(location, `${repositoryUrl}/blob/${commit}/${address}${anchor}`);
    return { ...item, location };
  };
  const moveWhole = (one: Diagnostic): Diagnostic => ({ ...move(one), related: one.related.map(move) });
  const { diagnostics, older, change } = outcome;
  const moved = {
    ...outcome,
    diagnostics: diagnostics.map(moveWhole),
    older: older?.map(move),
    change: change?.commit === undefined ? change : { ...change, weakenings: change.weakenings.map(move) },
  };
  return formatMarkdown(moved, { ...options, wholeDiffNote: WHOLE_DIFF, linkTo: (location) => links.get(location) });
}
