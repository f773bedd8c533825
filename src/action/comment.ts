import { quote } from '../model/wording.ts';
import type { GivenOptions } from '../run/options/options.ts';
import { sha256 } from '../trees/paths.ts';
import { type GitHub, isForbidden, writeOnce } from './github.ts';

/** GitHub takes 65,536 characters. The rest is room for the marker. */
export const MOST_COMMENT_BYTES = 64_000;

interface Comment {
  readonly pullRequest: number;
  /** Tells this step's comment from those of other steps and shards. */
  readonly key: string;
  readonly markdown: string;
  /** Otherwise it only replaces an earlier one. */
  readonly isNews: boolean;
}

export async function keepComment(github: GitHub, comment: Comment, isOurs: IsOurs): Promise<void> {
  const { issues } = github.rest;
  const issue = { ...github.repo, issue_number: comment.pullRequest };
  const marker = `<!-- manifest-gate report ${comment.key} -->`;
  const body = `${marker}\n${comment.markdown}`.trimEnd();
  const find = async (): Promise<{ readonly id: number; readonly body?: string } | undefined> => {
    const all = await github.paginate(issues.listComments, { ...issue, per_page: 100 });
    return all.find((other) => other.body?.startsWith(marker) && isOurs(other));
  };
  const earlier = await find();
  if (earlier ? earlier.body === body : !comment.isNews) return;
  await writeOnce(
    () =>
      earlier
        ? issues.updateComment({ ...github.repo, comment_id: earlier.id, body })
        : issues.createComment({ ...issue, body }),
    // An update can safely be repeated.
    async () => !earlier && (await find()) !== undefined,
  );
}

export type IsOurs = (comment: { readonly user: { readonly login: string; readonly type?: string } | null }) => boolean;

/** Anyone can copy a marker into a comment, so a marker counts only in what this token may have written. */
export async function authorship({ rest }: GitHub): Promise<IsOurs> {
  try {
    const { login } = (await rest.users.getAuthenticated()).data;
    return ({ user }) => user?.login === login;
  } catch (error) {
    if (!isForbidden(error)) throw error;
    // The token of an app, as the workflow's is, may not ask for its own name.
    return ({ user }) => user?.type === 'Bot';
  }
}

/** Those that say what is checked. Others, such as `base` and `artifact-name`, may differ on each run. */
const TELLING_INPUTS = ['working-directory', 'paths', 'exclude', 'config', 'kubernetes-version', 'shard'];

/** The same on each run of a step. Only their inputs tell the legs of a matrix apart. */
export function stepKey(given: GivenOptions): string {
  const { GITHUB_WORKFLOW, GITHUB_JOB, GITHUB_ACTION } = process.env;
  const identity = JSON.stringify([GITHUB_WORKFLOW, GITHUB_JOB, GITHUB_ACTION, tellingInputs(given)]);
  return sha256(identity).slice(0, 8);
}

/** `the job "check" (shard: 2/4)`. */
export function describeStep(given: GivenOptions, job: string | undefined): string {
  const inputs = tellingInputs(given).map(([name, value]) => `${name}: ${value}`);
  return `${job ? `the job ${quote(job)}` : 'a job'}${inputs.length > 0 ? ` (${inputs.join('; ')})` : ''}`;
}

function tellingInputs(given: GivenOptions): [string, unknown][] {
  return Object.entries(given)
    .filter(([name]) => TELLING_INPUTS.includes(name))
    .sort();
}
