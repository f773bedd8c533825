import type { ExactDeviceRequest, ResourceClaimSpec } from '../generated/resource-v1.ts';
import type { DefaultsTable, Draft } from './table.ts';

export const deviceDefaults: DefaultsTable = {
  'resource.k8s.io/v1/ResourceClaim': ({ spec }) => defaultRequests(spec),
  'resource.k8s.io/v1/ResourceClaimTemplate': ({ spec }) => defaultRequests(spec?.spec),
};

function defaultRequests({ devices }: Draft<ResourceClaimSpec> = {}): void {
  for (const { exactly, firstAvailable = [] } of devices?.requests ?? []) {
    if (exactly) defaultRequest(exactly);
    for (const alternative of firstAvailable) defaultRequest(alternative);
  }
}

function defaultRequest(request: Draft<ExactDeviceRequest>): void {
  request.allocationMode ||= 'ExactCount';
  if (request.allocationMode === 'ExactCount') request.count ||= 1;
  for (const toleration of request.tolerations ?? []) toleration.operator ||= 'Equal';
}
