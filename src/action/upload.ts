import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { leftOutNotice, secretsNotice } from '../bundle/notices.ts';
import { harmless } from '../format/terminal.ts';
import { type Bundle, isBundled } from '../model/bundle.ts';
import type { Outcome } from '../model/outcome.ts';
import { quote } from '../model/wording.ts';
import type { Options } from '../run/options/options.ts';
import { sarifReport } from '../run/sarif.ts';
import { isInside, lineage } from '../trees/paths.ts';
import type { Checkouts } from './checkout.ts';
import type { WorkflowEvent } from './event.ts';
import { addToSummary, annotate, log, warn } from './log.ts';

/** Returns the artifact's id, if there is one. A failure is a warning: the verdict is about the manifests. */
export async function uploadBundle(
  bundle: Bundle,
  directory: string,
  { artifactName, retentionDays, shard }: Options,
  event: WorkflowEvent,
): Promise<number | undefined> {
  const leftOut = leftOutNotice(bundle.index);
  if (leftOut) {
    annotate({ severity: 'notice', title: 'The bundle leaves out Secrets', message: leftOut });
    addToSummary(leftOut);
  }
  if (!bundle.index.targets.some(isBundled)) {
    log('No target has a bundle, so nothing is uploaded.');
    return undefined;
  }
  const notice = secretsNotice(bundle.index);
  if (notice) {
    annotate({ severity: 'notice', title: 'The bundle holds Secrets', message: notice });
    addToSummary(notice);
  }
  // The library prints the name as it is.
  const name = harmless((artifactName ?? uniqueName(event)) + (shard ? `-${shard.index}-of-${shard.total}` : ''));
  try {
    const { DefaultArtifactClient } = await import('@actions/artifact');
    const files = [...bundle.files.keys()].map((path) => join(directory, path));
    const { id } = await new DefaultArtifactClient().uploadArtifact(name, files, directory, { retentionDays });
    addToSummary(`The bundle is in the artifact ${quote(name)}.`);
    return id;
  } catch (error) {
    const message = `The artifact ${quote(name)} was not uploaded: ${causeOf(error)}. The bundle is on disk, at the bundle-path output.`;
    warn('The bundle was not uploaded', message);
    addToSummary(message);
    return undefined;
  }
}

/** A run takes a name once, and nothing in an action's environment tells the legs of a matrix apart. */
function uniqueName({ job }: WorkflowEvent): string {
  return ['manifest-gate-bundle', job, randomBytes(4).toString('hex')].filter(Boolean).join('-');
}

function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.name === 'GHESNotSupportedError') {
    return 'GitHub Enterprise Server does not take it; set upload-bundle to false';
  }
  if (error.message.includes('(409)')) {
    return 'this run has an artifact of that name already; give each step and matrix leg its own artifact-name';
  }
  return error.message.replace(/\.?\n.*|\.$/s, '');
}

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
