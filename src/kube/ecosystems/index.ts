import { ownValue } from '../../model/json.ts';
import { kindKey } from '../../model/resource.ts';
import type { KindId } from '../kinds.ts';
import type { TypeEntry } from '../table-entries.ts';
import { type CertManagerTypes, certManager } from './cert-manager/kinds.ts';
import type { Ecosystem, EcosystemKind } from './ecosystem.ts';
import { type ExternalSecretsTypes, externalSecrets } from './external-secrets/kinds.ts';
import { type GatewayApiTypes, gatewayApi } from './gateway-api/kinds.ts';
import { type KnativeTypes, knative } from './knative/kinds.ts';
import { type KyvernoTypes, kyverno } from './kyverno/kinds.ts';
import { type OpenYurtTypes, openYurt } from './openyurt/kinds.ts';
import { type PrometheusTypes, prometheus } from './prometheus/kinds.ts';

/** The TypeScript type of each kind, by its key. */
export type EcosystemTypes = KnativeTypes &
  KyvernoTypes &
  OpenYurtTypes &
  CertManagerTypes &
  ExternalSecretsTypes &
  GatewayApiTypes &
  PrometheusTypes;

export const ECOSYSTEMS: readonly Ecosystem[] = [
  knative,
  kyverno,
  openYurt,
  certManager,
  externalSecrets,
  gatewayApi,
  prometheus,
];

export function ecosystemKind(id: KindId): EcosystemKind | undefined {
  return ECOSYSTEMS.map(({ kinds }) => ownValue(kinds, kindKey(id))).find(Boolean);
}

export function ecosystemType(type: string): TypeEntry | undefined {
  return ECOSYSTEMS.map(({ types }) => ownValue(types, type)).find(Boolean);
}
