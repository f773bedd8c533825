// Generated from real API servers by `npm run generate:schemas`. Do not edit.

import type * as coreV1 from './core-v1.ts';
import type * as metaV1 from './meta-v1.ts';

export type Endpoint = {
  readonly addresses?: readonly string[];
  readonly conditions?: EndpointConditions;
  readonly deprecatedTopology?: Readonly<Record<string, string>>;
  readonly hints?: EndpointHints;
  readonly hostname?: string;
  readonly nodeName?: string;
  readonly targetRef?: coreV1.ObjectReference;
  readonly zone?: string;
};

export type EndpointConditions = {
  readonly ready?: boolean;
  readonly serving?: boolean;
  readonly terminating?: boolean;
};

export type EndpointHints = {
  readonly forNodes?: readonly ForNode[];
  readonly forZones?: readonly ForZone[];
};

export type EndpointPort = {
  readonly appProtocol?: string;
  readonly name?: string;
  readonly port?: number;
  readonly protocol?: string;
};

export type EndpointSlice = {
  readonly addressType?: string;
  readonly apiVersion?: string;
  readonly endpoints?: readonly Endpoint[];
  readonly kind?: string;
  readonly metadata?: metaV1.ObjectMeta;
  readonly ports?: readonly EndpointPort[];
};

export type ForNode = {
  readonly name?: string;
};

export type ForZone = {
  readonly name?: string;
};
