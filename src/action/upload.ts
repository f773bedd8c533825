import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { leftOutNotice, secretsNotice } from '../bundle/notices.ts';
import { harmless } from '../format/escape.ts';
import { type Bundle, isBundled } from '../model/bundle.ts';
import { quote } from '../model/wording.ts';
import type { Options } from '../run/options/options.ts';
import { addToSummary, announce, log } from './log.ts';
import type { WorkflowEvent } from './workflow.ts';

/** Returns the artifact's id, if there is one. A failure is a warning: the verdict is about the manifests. */
export async function uploadBundle(
  bundle: Bundle,
  directory: string,
  { artifactName, retentionDays, shard }: Options,
  event: WorkflowEvent,
): Promise<number | undefined> {
  const leftOut = leftOutNotice(bundle.index);
  if (leftOut) announce('notice', 'The bundle leaves out Secrets', leftOut);
  if (!bundle.index.targets.some(isBundled)) {
    log('No target has a bundle, so nothing is uploaded.');
    return undefined;
  }
  const notice = secretsNotice(bundle.index);
  if (notice) announce('notice', 'The bundle holds Secrets', notice);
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
    announce('warning', 'The bundle was not uploaded', message);
    return undefined;
  }
}

/** A run accepts each name only once, and nothing in an action's environment tells the legs of a matrix apart. */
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
