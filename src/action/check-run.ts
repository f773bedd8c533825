import { randomUUID } from 'node:crypto';
import type { Annotation } from '../format/annotation.ts';
import { harmless } from '../format/escape.ts';
import { type GitHub, writeOnce } from './github.ts';

const BATCH = 50;
/** That takes twenty requests, of the thousand an hour that all the workflows of a repository share. */
export const MOST_CHECK_ANNOTATIONS = 1000;
const LONGEST_TITLE = 255;
const LONGEST_MESSAGE = 64_000;
const LEVELS = { error: 'failure', warning: 'warning', notice: 'notice' } as const;
const OUTPUT = {
  title: 'More findings',
  summary: "These did not fit within GitHub's cap on a step's annotations. The verdict is the job's, not this check's.",
};

export type PlacedAnnotation = Annotation & Required<Pick<Annotation, 'place'>>;

/** The check is complete and neutral from the start, so that a failure halfway leaves nothing pending. */
export async function postCheckRun(
  github: GitHub,
  name: string,
  commit: string,
  all: readonly PlacedAnnotation[],
): Promise<void> {
  const { checks } = github.rest;
  const run = { ...github.repo, check_run_id: await createCheckRun(github, name, commit) };
  for (let sent = 0; sent < all.length; sent += BATCH) {
    const annotations = all.slice(sent, sent + BATCH).map(({ severity, title, message, place }) => ({
      path: place.file,
      start_line: place.line,
      end_line: place.line,
      start_column: place.columns?.start,
      end_column: place.columns?.end,
      annotation_level: LEVELS[severity],
      title: withinBytes(harmless(title), LONGEST_TITLE),
      message: withinBytes(message, LONGEST_MESSAGE),
    }));
    // Each update appends.
    await writeOnce(
      () => checks.update({ ...run, output: { ...OUTPUT, annotations } }),
      async () => (await checks.get(run)).data.output.annotations_count > sent,
    );
  }
}

async function createCheckRun({ rest: { checks }, repo }: GitHub, name: string, commit: string): Promise<number> {
  const request = { ...repo, name, head_sha: commit, external_id: randomUUID(), output: OUTPUT };
  let id = 0;
  await writeOnce(
    async () => {
      id = (await checks.create({ ...request, status: 'completed', conclusion: 'neutral' })).data.id;
    },
    async () => {
      const { data } = await checks.listForRef({ ...repo, ref: commit, check_name: name });
      id = data.check_runs.find((run) => run.external_id === request.external_id)?.id ?? 0;
      return id !== 0;
    },
  );
  return id;
}

/** `encodeInto` stops before a character that does not fit whole. */
function withinBytes(text: string, most: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(most)).read).toWellFormed();
}
