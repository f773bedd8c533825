import type { Rule } from '../../../model/rule.ts';
import { invalidIpAddress, invalidServiceCidr } from './address-allocation.ts';
import { invalidEndpointSlice } from './endpoint-slice.ts';
import { invalidEndpoints } from './endpoints.ts';
import { invalidIngress } from './ingress.ts';
import { invalidIngressClass } from './ingress-class.ts';
import { invalidNetworkPolicy } from './network-policy.ts';
import { invalidService } from './service.ts';

export const networkRules: readonly Rule[] = [
  invalidService,
  invalidEndpoints,
  invalidEndpointSlice,
  invalidIngress,
  invalidIngressClass,
  invalidNetworkPolicy,
  invalidIpAddress,
  invalidServiceCidr,
];
