import type { IsOurs } from './authorship.ts';
import { type GitHub, writeOnce } from './github.ts';

/** GitHub takes 65,536 characters. The rest is room for the marker. */
export const MOST_COMMENT_BYTES = 64_000;

export interface Comment {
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
