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

export type PodCertificateRequest = {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: metaV1.ObjectMeta;
  readonly spec?: PodCertificateRequestSpec;
  readonly status?: PodCertificateRequestStatus;
};

export type PodCertificateRequestSpec = {
  readonly maxExpirationSeconds?: number;
  readonly nodeName?: string;
  readonly nodeUID?: string;
  readonly pkixPublicKey?: string;
  readonly podName?: string;
  readonly podUID?: string;
  readonly proofOfPossession?: string;
  readonly serviceAccountName?: string;
  readonly serviceAccountUID?: string;
  readonly signerName?: string;
};

export type PodCertificateRequestStatus = {
  readonly beginRefreshAt?: string;
  readonly certificateChain?: string;
  readonly conditions?: readonly metaV1.Condition[];
  readonly notAfter?: string;
  readonly notBefore?: string;
};
