import { parseInt64 } from './integer.ts';

export const POD_SECURITY_MODES = ['enforce', 'audit', 'warn'] as const;
export type PodSecurityMode = (typeof POD_SECURITY_MODES)[number];

/** From the most permissive to the least. */
export const POD_SECURITY_LEVELS = ['privileged', 'baseline', 'restricted'] as const;

/** The label of a Namespace that holds a mode's level. */
export function levelLabel(mode: PodSecurityMode): string {
  return `pod-security.kubernetes.io/${mode}`;
}

/** The label that pins that level to its definition in one release. */
export function versionLabel(mode: PodSecurityMode): string {
  return `${levelLabel(mode)}-version`;
}

/** 30 for `v1.30`, and infinity for `latest`. Undefined for what the server refuses. */
export function parsePolicyVersion(text: string): number | undefined {
  if (text === 'latest') return Number.POSITIVE_INFINITY;
  const minor = /^v1\.(0|[1-9]\d*)$/.exec(text)?.[1];
  return minor === undefined ? undefined : parseInt64(minor);
}
