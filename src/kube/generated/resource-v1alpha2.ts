// Generated from real API servers by `npm run generate:schemas`. Do not edit.

import type * as coreV1 from './core-v1.ts';
import type * as metaV1 from './meta-v1.ts';
import type { Json } from '../../model/json.ts';

export type AllocationResult = {
  readonly availableOnNodes?: coreV1.NodeSelector;
  readonly resourceHandles?: readonly ResourceHandle[];
  readonly shareable?: boolean;
};

export type DriverAllocationResult = {
  readonly namedResources?: NamedResourcesAllocationResult;
  readonly vendorRequestParameters?: Json;
};

export type DriverRequests = {
  readonly driverName?: string;
  readonly requests?: readonly ResourceRequest[];
  readonly vendorParameters?: Json;
};

export type NamedResourcesAllocationResult = {
  readonly name?: string;
};

export type NamedResourcesAttribute = {
  readonly bool?: boolean;
  readonly int?: number;
  readonly intSlice?: NamedResourcesIntSlice;
  readonly name?: string;
  readonly quantity?: string;
  readonly string?: string;
  readonly stringSlice?: NamedResourcesStringSlice;
  readonly version?: string;
};

export type NamedResourcesFilter = {
  readonly selector?: string;
};

export type NamedResourcesInstance = {
  readonly attributes?: readonly NamedResourcesAttribute[];
  readonly name?: string;
};

export type NamedResourcesIntSlice = {
  readonly ints?: readonly number[];
};

export type NamedResourcesRequest = {
  readonly selector?: string;
};

export type NamedResourcesResources = {
  readonly instances?: readonly NamedResourcesInstance[];
};

export type NamedResourcesStringSlice = {
  readonly strings?: readonly string[];
};

export type PodSchedulingContext = {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: metaV1.ObjectMeta;
  readonly spec?: PodSchedulingContextSpec;
  readonly status?: PodSchedulingContextStatus;
};

export type PodSchedulingContextSpec = {
  readonly potentialNodes?: readonly string[];
  readonly selectedNode?: string;
};

export type PodSchedulingContextStatus = {
  readonly resourceClaims?: readonly ResourceClaimSchedulingStatus[];
};

export type ResourceClaim = {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: metaV1.ObjectMeta;
  readonly spec?: ResourceClaimSpec;
  readonly status?: ResourceClaimStatus;
};

export type ResourceClaimConsumerReference = {
  readonly apiGroup?: string;
  readonly name?: string;
  readonly resource?: string;
  readonly uid?: string;
};

export type ResourceClaimParameters = {
  readonly apiVersion?: string;
  readonly driverRequests?: readonly DriverRequests[];
  readonly generatedFrom?: ResourceClaimParametersReference;
  readonly kind?: string;
  readonly metadata?: metaV1.ObjectMeta;
  readonly shareable?: boolean;
};

export type ResourceClaimParametersReference = {
  readonly apiGroup?: string;
  readonly kind?: string;
  readonly name?: string;
};

export type ResourceClaimSchedulingStatus = {
  readonly name?: string;
  readonly unsuitableNodes?: readonly string[];
};

export type ResourceClaimSpec = {
  readonly allocationMode?: string;
  readonly parametersRef?: ResourceClaimParametersReference;
  readonly resourceClassName?: string;
};

export type ResourceClaimStatus = {
  readonly allocation?: AllocationResult;
  readonly deallocationRequested?: boolean;
  readonly driverName?: string;
  readonly reservedFor?: readonly ResourceClaimConsumerReference[];
};

export type ResourceClaimTemplate = {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: metaV1.ObjectMeta;
  readonly spec?: ResourceClaimTemplateSpec;
};

export type ResourceClaimTemplateSpec = {
  readonly metadata?: metaV1.ObjectMeta;
  readonly spec?: ResourceClaimSpec;
};

export type ResourceClass = {
  readonly apiVersion?: string;
  readonly driverName?: string;
  readonly kind?: string;
  readonly metadata?: metaV1.ObjectMeta;
  readonly parametersRef?: ResourceClassParametersReference;
  readonly structuredParameters?: boolean;
  readonly suitableNodes?: coreV1.NodeSelector;
};

export type ResourceClassParameters = {
  readonly apiVersion?: string;
  readonly filters?: readonly ResourceFilter[];
  readonly generatedFrom?: ResourceClassParametersReference;
  readonly kind?: string;
  readonly metadata?: metaV1.ObjectMeta;
  readonly vendorParameters?: readonly VendorParameters[];
};

export type ResourceClassParametersReference = {
  readonly apiGroup?: string;
  readonly kind?: string;
  readonly name?: string;
  readonly namespace?: string;
};

export type ResourceFilter = {
  readonly driverName?: string;
  readonly namedResources?: NamedResourcesFilter;
};

export type ResourceHandle = {
  readonly data?: string;
  readonly driverName?: string;
  readonly structuredData?: StructuredResourceHandle;
};

export type ResourceRequest = {
  readonly namedResources?: NamedResourcesRequest;
  readonly vendorParameters?: Json;
};

export type ResourceSlice = {
  readonly apiVersion?: string;
  readonly driverName?: string;
  readonly kind?: string;
  readonly metadata?: metaV1.ObjectMeta;
  readonly namedResources?: NamedResourcesResources;
  readonly nodeName?: string;
};

export type StructuredResourceHandle = {
  readonly nodeName?: string;
  readonly results?: readonly DriverAllocationResult[];
  readonly vendorClaimParameters?: Json;
  readonly vendorClassParameters?: Json;
};

export type VendorParameters = {
  readonly driverName?: string;
  readonly parameters?: Json;
};
