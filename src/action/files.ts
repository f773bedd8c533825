import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { formatDiffText } from '../format/diff.ts';
import { formatJson } from '../format/json.ts';
import { formatSarif } from '../format/sarif.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Outcome } from '../model/outcome.ts';
import { isInside, lineage, sha256 } from '../trees/paths.ts';
import { cannotWriteIn } from '../trees/scratch.ts';
import type { Checkouts } from './checkout.ts';
import { warn } from './log.ts';

/** Each step gets a new directory outside the user's tree. Inside it, a later step would take the bundle for manifests. */
export async function writeResults(
  outcome: Outcome,
  bundle: Bundle | undefined,
): Promise<{ reportPath: string; bundlePath: string; diffPath?: string }> {
  const parent = process.env.RUNNER_TEMP || tmpdir();
  const refuse = (error: unknown): never => {
    throw cannotWriteIn(parent, error);
  };
  const directory = await mkdtemp(resolve(parent, 'manifest-gate-')).catch(refuse);
  const reportPath = join(directory, 'report.json');
  const bundlePath = join(directory, 'bundle');
  await writeFile(reportPath, formatJson(outcome)).catch(refuse);
  const { writeBundle } = await import('../run/write-bundle.ts');
  if (bundle) await writeBundle(bundle, bundlePath);
  if (outcome.change?.commit === undefined) return { reportPath, bundlePath };
  const diffPath = join(directory, 'changes.diff');
  await writeFile(diffPath, formatDiffText(outcome.change.diff, false)).catch(refuse);
  return { reportPath, bundlePath, diffPath };
}

/** A failure is a warning: the verdict is about the manifests. Both paths are absolute. */
export function writeSarif(outcome: Outcome, path: string, workspace: string, checkouts: Checkouts): void {
  const report = formatSarif(outcome, (file) => checkouts.find(file)?.path, sha256);
  try {
    // A pull request can put a link at the path, or at a directory on the way to it.
    const existing = lineage(dirname(path)).find((directory) => existsSync(directory)) ?? path;
    if (isInside(path, workspace) && !isInside(realpathSync(existing), realpathSync(workspace))) {
      throw new Error('a link on the way to it leads outside the workspace');
    }
    mkdirSync(dirname(path), { recursive: true });
    rmSync(path, { force: true });
    writeFileSync(path, report, { flag: 'wx' });
  } catch (error) {
    warn('The SARIF report was not written', `${path}: ${error instanceof Error ? error.message : error}`);
  }
}
