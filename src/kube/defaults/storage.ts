import type { PersistentVolumeClaimSpec } from '../generated/core-v1.ts';
import type { Draft } from './table.ts';

/** What every claim gets, whether it stands alone or in a template. */
export function defaultClaimSpec(spec: Draft<PersistentVolumeClaimSpec>): void {
  spec.volumeMode ??= 'Filesystem';
}
