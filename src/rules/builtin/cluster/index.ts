import type { Rule } from '../../../model/rule.ts';
import { invalidApiService } from './api-service.ts';
import { invalidCertificateRequest } from './certificate-request.ts';
import { invalidLease } from './lease.ts';
import { invalidNamespace } from './namespace.ts';
import { invalidNode } from './node.ts';
import { invalidTrustBundle } from './trust-bundle.ts';

export const clusterRules: readonly Rule[] = [
  invalidNamespace,
  invalidNode,
  invalidLease,
  invalidApiService,
  invalidCertificateRequest,
  invalidTrustBundle,
];
