import { quote } from '../model/wording.ts';
import type { GivenOptions } from '../run/options/options.ts';
import { sha256 } from '../trees/paths.ts';
import { type GitHub, type PullRequest, writeOnce } from './github.ts';

/** GitHub takes 65,536 characters. The rest is room for the marker. */
export const MOST_COMMENT_BYTES = 64_000;

/** These inputs say what is checked. Others, such as `base` and `artifact-name`, may differ on each run. */
const IDENTIFYING_INPUTS = ['working-directory', 'paths', 'exclude', 'config', 'kubernetes-version', 'shard'];

/** `key` tells this step's comment from those of other steps. A report that is no news only replaces an earlier one. */
export async function keepComment(
  github: GitHub,
  { number, isOurs }: PullRequest,
  { key, markdown, isNews }: { key: string; markdown: string; isNews: boolean },
): Promise<void> {
  const { issues } = github.rest;
  const issue = { ...github.repo, issue_number: number };
  const marker = `<!-- manifest-gate report ${key} -->`;
  const body = `${marker}\n${markdown}`.trimEnd();
  const find = async (): Promise<{ readonly id: number; readonly body?: string } | undefined> => {
    const all = await github.paginate(issues.listComments, { ...issue, per_page: 100 });
    return all.find((other) => other.body?.startsWith(marker) && isOurs(other));
  };
  const earlier = await find();
  if (earlier ? earlier.body === body : !isNews) return;
  await writeOnce(
    () =>
      earlier
        ? issues.updateComment({ ...github.repo, comment_id: earlier.id, body })
        : issues.createComment({ ...issue, body }),
    // An update can safely be repeated.
    async () => !earlier && (await find()) !== undefined,
  );
}

/** The key is the same on each run of a step. Only their inputs tell the legs of a matrix apart. */
export function stepKey(given: GivenOptions): string {
  const { GITHUB_WORKFLOW, GITHUB_JOB, GITHUB_ACTION } = process.env;
  const identity = JSON.stringify([GITHUB_WORKFLOW, GITHUB_JOB, GITHUB_ACTION, identifyingInputs(given)]);
  return sha256(identity).slice(0, 8);
}

/** `the job "check" (shard: 2/4)`. */
export function describeStep(given: GivenOptions, job: string | undefined): string {
  const inputs = identifyingInputs(given).map(([name, value]) => `${name}: ${value}`);
  return `${job ? `the job ${quote(job)}` : 'a job'}${inputs.length > 0 ? ` (${inputs.join('; ')})` : ''}`;
}

function identifyingInputs(given: GivenOptions): [string, unknown][] {
  return Object.entries(given)
    .filter(([name]) => IDENTIFYING_INPUTS.includes(name))
    .sort();
}
