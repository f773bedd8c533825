import type { Unit } from '../load/unit.ts';
import type { Finding } from '../model/finding.ts';
import type { Gap } from '../model/project.ts';
import { describeResource } from '../model/resource.ts';
import type { Setting } from './setting.ts';

export const MISSING_PATH = 'render/missing-path';

/** Thrown where an object deploys something that the gate cannot follow. */
export class Refusal {
  readonly gap: Gap;
  /** A directory that helm or kustomize alone need not be able to render. */
  excuses?: string;

  /** `why` is a phrase, for the message and the list of what was not checked alike. */
  constructor(
    { resource, path }: Setting,
    why: string,
    kind: Pick<Finding, 'rule' | 'reason' | 'help'>,
    type: Gap['type'],
  ) {
    const cause = { ...kind, message: `what this deploys was not rendered: ${why}`, at: { resource, path } };
    const subject = `what ${describeResource(resource.id)} deploys`;
    this.gap = { type, subject, reason: why, objects: 0, causes: [cause], paths: [], resources: [resource] };
  }
}

export function notFollowed(at: Setting, why: string, help: string, type: Gap['type'] = 'unreadable'): Refusal {
  return new Refusal(at, why, { rule: 'render/not-followed', reason: 'unsupported', help }, type);
}

export function fromElsewhere(at: Setting, what: string, origin: string = 'outside this repository'): Refusal {
  const help = 'To check it too, render it in an earlier step and give the output to the gate.';
  return notFollowed(at, `${what} comes from ${origin}`, help, 'remote');
}

export function notReproducible(at: Setting, why: string): Refusal {
  return notFollowed(
    at,
    why,
    'To check it as it is deployed, render it in an earlier step and give the output to the gate.',
  );
}

export function madeByPlugin(at: Setting, directory: string): Refusal {
  return Object.assign(notReproducible(at, 'a plugin makes its manifests'), { excuses: directory });
}

export function missingPath(at: Setting, why: string): Refusal {
  const help = 'Correct the path, or commit what it names.';
  return new Refusal(at, why, { rule: MISSING_PATH, reason: 'notFound', help }, 'unreadable');
}

/** What a reader gives, or the refusal that it throws. Nothing where the user excluded the path. */
export function attempt(read: () => Unit | undefined): (Unit | Refusal)[] {
  try {
    const unit = read();
    return unit ? [unit] : [];
  } catch (error) {
    if (error instanceof Refusal) return [error];
    throw error;
  }
}
