import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { commitAll, git, workspace, writeFiles } from './workspace.ts';

/** Commits an edit: files by path, where `null` deletes one, or a function of the directory. */
export function commitEdit(directory, edit) {
  if (typeof edit === 'function') edit(directory);
  else {
    for (const [path, content] of Object.entries(edit)) {
      if (content === null) rmSync(join(directory, path), { recursive: true });
      else writeFiles(directory, { [path]: content });
    }
  }
  return commitAll(directory);
}

/**
 * A repository as GitHub holds it during a pull request. `change` branches from `base`, `meanwhile` lands on main after
 * that, and `refs/pull/1/merge` merges the two. As on GitHub, the event's `base.sha` is from before `meanwhile`.
 */
export function pullRequest({ base, change, meanwhile = undefined, fork = false }) {
  const origin = workspace();
  const start = commitEdit(origin, base);
  git(origin, 'config', 'uploadpack.allowAnySHA1InWant', 'true');
  git(origin, 'config', 'uploadpack.allowFilter', 'true');
  git(origin, 'switch', '--quiet', '--create', 'change');
  const head = commitEdit(origin, change);
  git(origin, 'switch', '--quiet', 'main');
  const main = meanwhile ? commitEdit(origin, meanwhile) : start;
  git(origin, 'switch', '--quiet', '--detach');
  git(origin, 'merge', '--quiet', '--no-ff', '--no-edit', 'change');
  const merge = git(origin, 'rev-parse', 'HEAD');
  git(origin, 'update-ref', 'refs/pull/1/merge', merge);
  const event = {
    number: 1,
    pull_request: {
      number: 1,
      head: { ref: 'change', sha: head, repo: { full_name: fork ? 'visitor/shop' : 'acme/shop' } },
      base: { ref: 'main', sha: start, repo: { full_name: 'acme/shop' } },
    },
  };
  return { origin, start, main, head, merge, trigger: { eventName: 'pull_request', event, sha: merge } };
}

/** What actions/checkout leaves: one commit, detached, with a remote. Returns the workspace. */
export function checkOut(origin, commit, { path = '.', sparse = undefined } = {}) {
  const directory = workspace();
  const root = join(directory, path);
  git(directory, 'init', '--quiet', root);
  git(root, 'remote', 'add', 'origin', pathToFileURL(origin).href);
  const filter = sparse ? ['--filter=blob:none'] : [];
  git(root, 'fetch', '--quiet', '--no-tags', '--depth=1', ...filter, 'origin', `+${commit}:refs/remotes/pull/1/merge`);
  if (sparse) git(root, 'sparse-checkout', 'set', ...sparse);
  git(root, 'checkout', '--quiet', '--detach', commit);
  return directory;
}

/** What actions/checkout leaves where there is no git: the files alone. */
export function download(origin, commit, { path = '.' } = {}) {
  const directory = checkOut(origin, commit, { path });
  rmSync(join(directory, path, '.git'), { recursive: true });
  return directory;
}
