import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isInside, lineage } from '../load/files/paths.ts';
import type { Outcome } from '../model/outcome.ts';
import { sarifReport } from '../run/sarif.ts';
import type { Checkouts } from './checkout.ts';
import { warn } from './log.ts';

/** A failure is a warning: the verdict is about the manifests. Both paths are absolute. */
export function writeSarif(outcome: Outcome, path: string, workspace: string, checkouts: Checkouts): void {
  const report = sarifReport(outcome, (file) => checkouts.find(file)?.path);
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
