import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { formatJson } from '../format/json.ts';
import { formatText } from '../format/text.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Outcome } from '../model/outcome.ts';
import { resolveOptions } from '../run/options.ts';
import { run } from '../run/run.ts';
import { writeBundle } from '../run/write-bundle.ts';
import { planAnnotations } from './annotations.ts';
import { Checkouts } from './checkout.ts';
import { readEvent } from './event.ts';
import { actionHost, readInputs } from './inputs.ts';
import { annotate, log } from './log.ts';
import type { Outputs } from './outputs.ts';
import { lineLinks, writeSummary } from './summary.ts';
import { uploadBundle } from './upload.ts';
import { refuseWrongTree } from './wrong-tree.ts';

/** Runs the gate and reports to GitHub. The upload comes last, because a failing service can take minutes. */
export async function runAction(): Promise<Outputs> {
  const workspace = resolve(process.env.GITHUB_WORKSPACE ?? '.');
  const host = actionHost(workspace);
  const options = await resolveOptions(readInputs(), host);
  const event = await readEvent();
  const checkouts = new Checkouts(workspace, host.cwd);

  const result = await run(options, host);
  const { outcome } = result;
  refuseWrongTree(event, outcome.targets, checkouts);

  const { annotations, leftOut } = planAnnotations(outcome.diagnostics, (file) => checkouts.find(file)?.path);
  for (const annotation of annotations) annotate(annotation);
  log(formatText(outcome, { colour: false }));

  const bundle = result.bundle();
  const { reportPath, bundlePath } = await leaveOnDisk(outcome, bundle);
  writeSummary(outcome, {
    linkTo: lineLinks(event, checkouts),
    bundle: bundle.index,
    plans: bundle.plans,
    notes: leftOut ? [leftOut] : [],
  });
  const artifactId = options.uploadBundle ? await uploadBundle(bundle, bundlePath, options, event) : undefined;

  return {
    result: outcome.passed ? 'pass' : 'fail',
    errors: outcome.summary.errors,
    warnings: outcome.summary.warnings,
    objects: outcome.summary.objects,
    'report-path': reportPath,
    'bundle-path': bundlePath,
    'bundle-digest': bundle.digest,
    'artifact-id': artifactId,
  };
}

/** Outside the user's tree, where a later step would find the bundle as more manifests, and anew for each step. */
async function leaveOnDisk(outcome: Outcome, bundle: Bundle): Promise<{ reportPath: string; bundlePath: string }> {
  const directory = await mkdtemp(resolve(process.env.RUNNER_TEMP || tmpdir(), 'manifest-gate-'));
  const reportPath = join(directory, 'report.json');
  const bundlePath = join(directory, 'bundle');
  await writeFile(reportPath, formatJson(outcome));
  await writeBundle(bundle, bundlePath);
  return { reportPath, bundlePath };
}
