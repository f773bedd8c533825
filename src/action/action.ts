import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { formatJson } from '../format/json.ts';
import { cannotWriteIn } from '../load/scratch.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Outcome } from '../model/outcome.ts';
import { resolveOptions } from '../run/options.ts';
import { run } from '../run/run.ts';
import { writeBundle } from '../run/write-bundle.ts';
import { withBase } from './base.ts';
import { Checkouts } from './checkout.ts';
import { readEvent } from './event.ts';
import { actionHost, readInputs } from './inputs.ts';
import type { Outputs } from './outputs.ts';
import { report } from './report.ts';
import { writeSarif } from './sarif.ts';
import { uploadBundle } from './upload.ts';
import { refuseWrongTree } from './wrong-tree.ts';

/** Runs the gate and reports to GitHub. The upload comes last, because a failing service can take minutes. */
export async function runAction(): Promise<Outputs> {
  const workspace = resolve(process.env.GITHUB_WORKSPACE ?? '.');
  const host = actionHost(workspace);
  const options = await resolveOptions(readInputs(), host);
  const event = await readEvent();
  const checkouts = new Checkouts(workspace, host.cwd);
  const situation = { event, checkouts, host };

  refuseWrongTree(event, () => checkouts.ofSelection(options, host));
  const result = await run(...withBase(options, situation), {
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
  const { reportPath, bundlePath } = await leaveOnDisk(outcome, bundle);
  await report(outcome, bundle, options, situation);
  const artifactId =
    bundle && options.uploadBundle ? await uploadBundle(bundle, bundlePath, options, event) : undefined;

  return {
    result: outcome.passed ? 'pass' : 'fail',
    errors: outcome.summary.errors,
    warnings: outcome.summary.warnings,
    objects: outcome.summary.objects,
    'report-path': reportPath,
    'bundle-path': bundle && bundlePath,
    'bundle-digest': bundle?.digest,
    'artifact-id': artifactId,
  };
}

/** Outside the user's tree, where a later step would find the bundle as more manifests, and anew for each step. */
async function leaveOnDisk(
  outcome: Outcome,
  bundle: Bundle | undefined,
): Promise<{ reportPath: string; bundlePath: string }> {
  const parent = process.env.RUNNER_TEMP || tmpdir();
  const refuse = (error: unknown): never => {
    throw cannotWriteIn(parent, error);
  };
  const directory = await mkdtemp(resolve(parent, 'manifest-gate-')).catch(refuse);
  const reportPath = join(directory, 'report.json');
  const bundlePath = join(directory, 'bundle');
  await writeFile(reportPath, formatJson(outcome)).catch(refuse);
  if (bundle) await writeBundle(bundle, bundlePath);
  return { reportPath, bundlePath };
}
