import { execFileSync } from 'node:child_process';
import { FORBIDDEN, invalid, page, restRoute } from './fake-github-rest.ts';

const LONGEST_COMMENT = 65_536;
const STATUSES = { A: 'added', D: 'removed', M: 'modified', R: 'renamed' };

/** The files of `older...newer` as GitHub lists them, each with its hunks and three lines of context. */
export function comparedFiles(origin, older, newer) {
  const diff = (...args) =>
    execFileSync('git', ['diff', '--find-renames', `${older}...${newer}`, ...args], { cwd: origin, encoding: 'utf8' });
  const lines = diff('--name-status').split('\n').filter(Boolean);
  return lines.map((line) => {
    const [status, ...paths] = line.split('\t');
    const patch = /^@@.*/ms.exec(diff('--', ...paths))?.[0].replace(/\n$/, '');
    return {
      filename: paths.at(-1),
      previous_filename: paths.at(-2),
      status: STATUSES[status[0]],
      changes: patch?.match(/^[+-]/gm).length ?? 0,
      patch,
    };
  });
}

/** Pull request 1, which a test sets as `github.pull`, with `github.comments` and `github.reviewComments`. */
export function pullRoutes(github) {
  Object.assign(github, { comments: [], reviewComments: [], user: { login: 'github-actions[bot]', type: 'Bot' } });
  const route = (...rest) => restRoute(github, 'pull-requests', ...rest);
  const files = () => comparedFiles(github.pull.origin, github.pull.main, github.pull.head);

  function comment({ json, params }) {
    const { body } = json();
    if (!body || body.length > LONGEST_COMMENT) return invalid('body');
    if (!params.id) github.comments.push({ id: github.comments.length + 1, user: github.user });
    const stored = github.comments.at(params.id ? params.id - 1 : -1);
    return [params.id ? 200 : 201, Object.assign(stored, { body })];
  }

  function review({ json }) {
    const { event, body, commit_id: commit, comments } = json();
    if (event === 'COMMENT' && !body) return invalid('body');
    const listed = files();
    if (commit !== github.pull.head || !comments.every((one) => isInDiff(one, listed))) return invalid('line');
    // Without an event the review stays pending, and nobody sees it.
    if (event) github.reviewComments.push(...comments.map((one) => ({ ...one, user: github.user })));
    return [200, { id: 1 }];
  }

  return [
    { method: 'GET', path: /^\/user$/, handle: () => (github.user.type === 'Bot' ? FORBIDDEN : [200, github.user]) },
    route('GET', 'pulls/1', () => [200, { head: { sha: github.pull.head } }]),
    route('GET', 'pulls/1/files', (request) => page(files(), request)),
    route('GET', 'pulls/1/comments', (request) => page(github.reviewComments, request)),
    route('POST', 'pulls/1/reviews', review),
    route('GET', 'issues/1/comments', (request) => page(github.comments, request)),
    route('POST', 'issues/1/comments', comment),
    route('PATCH', 'issues/comments/(?<id>\\d+)', comment),
  ];
}

function isInDiff({ path, line, side }, files) {
  const hunks = files.find(({ filename }) => filename === path)?.patch?.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm) ?? [];
  return side === 'RIGHT' && [...hunks].some(([, start, count = 1]) => line >= start && line - start < count);
}
