import type { Finding } from '../model/finding.ts';
import type { Resource, Target } from '../model/resource.ts';
import { quote } from '../model/wording.ts';

export const INTERNAL_ERROR = 'gate/internal-error';

/** A bug of ours costs one object its verdict, and leaves the others theirs. */
export function failedOnObject(error: unknown, resource: Resource): Finding {
  // An exception can quote the value that caused it.
  const cause = resource.id.kind === 'Secret' ? nameOf(error) : String(error).replace(/\n.*/s, '');
  return internalError(`the gate failed on this object (${cause})`, resource);
}

/** For a check that reads all of a target's objects, so that no single one can be blamed. */
export function failedOnTarget(error: unknown, check: string, { name, resources: [first] }: Target): Finding {
  if (!first) throw error;
  const message = `${check} failed on the target ${quote(name)}, which begins with this object (${nameOf(error)})`;
  return { ...internalError(message, first), target: name };
}

function internalError(message: string, resource: Resource): Finding {
  return {
    rule: INTERNAL_ERROR,
    reason: 'invalid',
    message,
    help: 'This is a bug in Manifest Gate, and no verdict on your files. Please report it with the manifest.',
    at: { resource, path: [] },
  };
}

function nameOf(error: unknown): string {
  return error instanceof Error ? error.name : 'an exception';
}
