import { UsageError } from '../../model/usage-error.ts';
import { quote } from '../../model/wording.ts';
import type { Store } from './store.ts';

export function localCommit(store: Store, revision: string): string | undefined {
  return store.ask('rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`)?.trim();
}

/** Where HEAD left a commit's line, if the history shows it. What that line gained since is not the change's doing. */
export function forkPoint(store: Store, commit: string): string | undefined {
  return store.ask('merge-base', '--end-of-options', commit, 'HEAD')?.trim();
}

export function unknownBase(revision: string): UsageError {
  return new UsageError(`the base ${quote(revision)} is not a commit of this repository`);
}
