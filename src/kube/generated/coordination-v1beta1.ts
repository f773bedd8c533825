// Generated from real API servers by `npm run generate:schemas`. Do not edit.

import type * as metaV1 from './meta-v1.ts';

export type LeaseCandidate = {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: metaV1.ObjectMeta;
  readonly spec?: LeaseCandidateSpec;
};

export type LeaseCandidateSpec = {
  readonly binaryVersion?: string;
  readonly emulationVersion?: string;
  readonly leaseName?: string;
  readonly pingTime?: string;
  readonly renewTime?: string;
  readonly strategy?: string;
};
