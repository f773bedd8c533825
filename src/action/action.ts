import { resolve } from 'node:path';
import { getInput, isDebug } from '@actions/core';
import { secretsIn } from '../fetch/credentials.ts';
import { harmless } from '../format/escape.ts';
import { hasChanges } from '../model/diff.ts';
import type { Comparison } from '../model/outcome.ts';
import { nearest } from '../model/spelling.ts';
import { UsageError } from '../model/usage-error.ts';
import { quote } from '../model/wording.ts';
import { type GivenOptions, optionNames, resolveOptions } from '../run/options/options.ts';
import { occasionally } from '../run/progress.ts';
import { run } from '../run/run.ts';
import type { Host } from '../trees/host.ts';
import { isInside, isWithinBounds } from '../trees/paths.ts';
import { DISK } from '../trees/storage.ts';
import { withBase } from './base.ts';
import { refuseWrongTree } from './base-of-event.ts';
import { Checkouts } from './checkout.ts';
import { writeResults, writeSarif } from './files.ts';
import { hideInLog, log } from './log.ts';
import type { Outputs } from './outputs.ts';
import { report } from './report.ts';
import { uploadBundle } from './upload.ts';
import { readEvent } from './workflow.ts';

const INPUT_PREFIX = 'INPUT_';

/** Runs the gate and reports to GitHub. The upload comes last, because a failing service can take minutes. */
export async function runAction(): Promise<Outputs> {
  for (const secret of secretsIn(getInput('credentials'))) hideInLog(secret);
  const workspace = resolve(process.env.GITHUB_WORKSPACE ?? '.');
  const host = actionHost(workspace);
  const options = await resolveOptions(readInputs(), host);
  const event = await readEvent();
  const checkouts = new Checkouts(workspace, host.cwd);
  const workflow = { event, checkouts, host };

  refuseWrongTree(event, () => checkouts.ofSelection(options, host));
  const result = await run(...withBase(options, workflow), {
    maySkipUnchanged: !options.uploadBundle,
    isForBundle: true,
  });
  const { outcome } = result;
  // With `trust: base`, other options may have chosen other files.
  refuseWrongTree(event, () => checkouts.ofFiles(outcome.targets.flatMap(({ files }) => files)));

  if (options.sarifPath) writeSarif(outcome, resolve(host.cwd, options.sarifPath), workspace, checkouts);

  // A bundle that lacks targets would prune them from a cluster.
  const bundle =
    outcome.change?.commit !== undefined && outcome.change.unchanged
      ? undefined
      : result.bundle({ isUploaded: options.uploadBundle });
  const { reportPath, bundlePath, diffPath } = await writeResults(outcome, bundle);
  await report(outcome, bundle, options, workflow);
  const artifactId =
    bundle && options.uploadBundle ? await uploadBundle(bundle, bundlePath, options, event) : undefined;

  return {
    result: outcome.passed ? 'pass' : 'fail',
    errors: outcome.summary.errors,
    warnings: outcome.summary.warnings,
    objects: outcome.summary.objects,
    changed: outcome.change?.commit === undefined ? undefined : String(mayChangeCluster(outcome.change)),
    'diff-path': diffPath,
    'report-path': reportPath,
    'bundle-path': bundle && bundlePath,
    'bundle-digest': bundle?.digest,
    'artifact-id': artifactId,
  };
}

/** A later step may skip a deployment on this, so what could not be compared counts as changed. */
function mayChangeCluster({ diff, unchecked }: Comparison): boolean {
  return hasChanges(diff) || diff.notCompared.length > 0 || unchecked.length > 0;
}

/** The runner passes every input that `action.yml` declares; an empty one leaves the choice to the config file. */
function readInputs(): GivenOptions {
  const names = optionNames('action');
  refuseMisspeltInputs(names);
  const inputs = Object.fromEntries(names.map((name) => [name, getInput(name)]).filter(([, value]) => value));
  if (isDebug()) inputs.verbose = 'true';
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

function actionHost(workspace: string): Host {
  const directory = getInput('working-directory');
  const cwd = resolve(workspace, directory);
  if (DISK.typeOf(cwd) !== 'directory') {
    throw new UsageError(`working-directory ${quote(directory)} is not a directory; is the repository checked out?`);
  }
  // A pull request can put a link in the directory's place.
  if (
    isInside(cwd, workspace) &&
    !isWithinBounds(DISK.realPathOf(cwd) ?? cwd, DISK.realPathOf(workspace) ?? workspace)
  ) {
    throw new UsageError(`working-directory ${quote(directory)} leads outside the workspace`);
  }
  return {
    cwd,
    env: process.env,
    showProgress: occasionally((line) => log(harmless(line))),
    readStdin: () =>
      Promise.reject(new UsageError('an action has no standard input; write to a file and name it in paths')),
  };
}
