import type { DownwardAPIProjection, Volume } from '../generated/core-v1.ts';
import { defaultFieldRef, pullPolicyFor } from './containers.ts';
import { defaultClaimSpec, defaultDrivers } from './storage.ts';
import type { Draft } from './table.ts';

const FILE_MODE = 0o644;
const TOKEN_SECONDS = 3600;

export function defaultVolume(volume: Draft<Volume>): void {
  if (Object.keys(volume).every((key) => key === 'name')) volume.emptyDir = {};
  for (const files of [volume.configMap, volume.secret, volume.downwardAPI, volume.projected]) {
    if (files) files.defaultMode ??= FILE_MODE;
  }
  if (volume.image) volume.image.pullPolicy ||= pullPolicyFor(volume.image.reference);
  defaultDownwardApi(volume.downwardAPI);
  for (const { downwardAPI, serviceAccountToken } of volume.projected?.sources ?? []) {
    defaultDownwardApi(downwardAPI);
    if (serviceAccountToken) serviceAccountToken.expirationSeconds ??= TOKEN_SECONDS;
  }
  const claim = volume.ephemeral?.volumeClaimTemplate;
  if (claim) {
    claim.spec ??= {};
    defaultClaimSpec(claim.spec);
  }
  defaultDrivers(volume);
}

function defaultDownwardApi(source: Draft<DownwardAPIProjection> | undefined): void {
  for (const { fieldRef } of source?.items ?? []) defaultFieldRef(fieldRef);
}
