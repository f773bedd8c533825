import { resolve } from 'node:path';
import { getInput } from '@actions/core';
import { isInside } from '../load/files/paths.ts';
import { isWithinBounds, realPathOf, statOf } from '../load/files/workspace.ts';
import type { Host } from '../load/host.ts';
import { nearest } from '../model/nearest.ts';
import { UsageError } from '../model/usage-error.ts';
import { quote } from '../model/wording.ts';
import { type GivenOptions, optionNames } from '../run/options.ts';

const INPUT_PREFIX = 'INPUT_';

/** The runner passes every input that `action.yml` declares; an empty one leaves the choice to the config file. */
export function readInputs(): GivenOptions {
  const names = optionNames('action');
  refuseMisspeltInputs(names);
  const inputs = Object.fromEntries(names.map((name) => [name, getInput(name)]).filter(([, value]) => value));
  // What is pushed is on its branch already, so it waits for no merge.
  return process.env.GITHUB_EVENT_NAME === 'push' ? inputs : { trust: 'facts', ...inputs };
}

/** The runner only warns of an unknown input. Those unlike any of ours may be a wrapping action's own, and pass. */
function refuseMisspeltInputs(names: readonly string[]): void {
  for (const variable of Object.keys(process.env)) {
    if (!variable.startsWith(INPUT_PREFIX)) continue;
    const name = variable.slice(INPUT_PREFIX.length).toLowerCase();
    const meant = names.includes(name) ? undefined : nearest(name, names);
    if (meant) throw new UsageError(`unknown input ${quote(name)}; did you mean ${quote(meant)}?`);
  }
}

export function actionHost(workspace: string): Host {
  const directory = getInput('working-directory');
  const cwd = resolve(workspace, directory);
  if (!statOf(cwd)?.isDirectory()) {
    throw new UsageError(`working-directory ${quote(directory)} is not a directory; is the repository checked out?`);
  }
  // A pull request can put a link in the directory's place.
  if (
    isInside(cwd, resolve(workspace)) &&
    !isWithinBounds(realPathOf(cwd) ?? cwd, realPathOf(workspace) ?? workspace)
  ) {
    throw new UsageError(`working-directory ${quote(directory)} leads outside the workspace`);
  }
  return {
    cwd,
    env: process.env,
    readStdin: () =>
      Promise.reject(new UsageError('an action has no standard input; write to a file and name it in paths')),
  };
}
