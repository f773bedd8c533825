// Generated from real API servers by `npm run generate:schemas`. Do not edit.

import type * as metaV1 from './meta-v1.ts';

export type ClusterTrustBundle = {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: metaV1.ObjectMeta;
  readonly spec?: ClusterTrustBundleSpec;
};

export type ClusterTrustBundleSpec = {
  readonly signerName?: string;
  readonly trustBundle?: string;
};
