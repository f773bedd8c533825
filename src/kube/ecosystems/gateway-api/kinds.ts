import type { LabelSelector } from '../../generated/meta-v1.ts';
import type { TypeEntry } from '../../table-entries.ts';
import { alike, type Ecosystem, partly, type WithSpec, withSpec } from '../ecosystem.ts';

export const GATEWAY_GROUP = 'gateway.networking.k8s.io';

export type ObjectReference = Readonly<Partial<Record<'group' | 'kind' | 'namespace' | 'name', string>>>;

export type ParentReference = ObjectReference & { readonly sectionName?: string; readonly port?: number };

export type AllowedNamespaces = { readonly from?: string; readonly selector?: LabelSelector };

export type Listener = {
  readonly name?: string;
  readonly hostname?: string;
  readonly port?: number;
  readonly protocol?: string;
  readonly tls?: { readonly mode?: string; readonly certificateRefs?: readonly ObjectReference[] };
  readonly allowedRoutes?: { readonly namespaces?: AllowedNamespaces; readonly kinds?: readonly ObjectReference[] };
};

type ClientValidation = { readonly validation?: { readonly caCertificateRefs?: readonly ObjectReference[] } };

/** A Gateway or a ListenerSet: what a route attaches to. Only a ListenerSet has a `parentRef`. */
export type Parent = WithSpec<{
  readonly listeners?: readonly Listener[];
  readonly parentRef?: ParentReference;
  readonly allowedListeners?: { readonly namespaces?: AllowedNamespaces };
  readonly tls?: {
    readonly backend?: { readonly clientCertificateRef?: ObjectReference };
    readonly frontend?: {
      readonly default?: ClientValidation;
      readonly perPort?: readonly { readonly tls?: ClientValidation }[];
    };
  };
}>;

type Filtered = {
  readonly filters?: readonly Readonly<
    Partial<Record<'requestMirror' | 'externalAuth', { readonly backendRef?: ObjectReference }>>
  >[];
};

export type Route = WithSpec<{
  readonly parentRefs?: readonly ParentReference[];
  readonly hostnames?: readonly string[];
  readonly rules?: readonly (Filtered & { readonly backendRefs?: readonly (ObjectReference & Filtered)[] })[];
}>;

export type ReferenceGrant = WithSpec<{
  readonly from?: readonly ObjectReference[];
  readonly to?: readonly ObjectReference[];
}>;

// Each list has the versions that any release since 0.4 has served.

export const GATEWAYS = [
  `${GATEWAY_GROUP}/v1/Gateway`,
  `${GATEWAY_GROUP}/v1beta1/Gateway`,
  `${GATEWAY_GROUP}/v1alpha2/Gateway`,
] as const;
export const LISTENER_SETS = [
  `${GATEWAY_GROUP}/v1/ListenerSet`,
  'gateway.networking.x-k8s.io/v1alpha1/XListenerSet',
] as const;
export const ROUTES = [
  `${GATEWAY_GROUP}/v1/HTTPRoute`,
  `${GATEWAY_GROUP}/v1beta1/HTTPRoute`,
  `${GATEWAY_GROUP}/v1alpha2/HTTPRoute`,
  `${GATEWAY_GROUP}/v1/GRPCRoute`,
  `${GATEWAY_GROUP}/v1alpha2/GRPCRoute`,
  `${GATEWAY_GROUP}/v1/TLSRoute`,
  `${GATEWAY_GROUP}/v1alpha3/TLSRoute`,
  `${GATEWAY_GROUP}/v1alpha2/TLSRoute`,
  `${GATEWAY_GROUP}/v1/TCPRoute`,
  `${GATEWAY_GROUP}/v1alpha2/TCPRoute`,
  `${GATEWAY_GROUP}/v1/UDPRoute`,
  `${GATEWAY_GROUP}/v1alpha2/UDPRoute`,
] as const;
export const GRANTS = [
  `${GATEWAY_GROUP}/v1/ReferenceGrant`,
  `${GATEWAY_GROUP}/v1beta1/ReferenceGrant`,
  `${GATEWAY_GROUP}/v1alpha2/ReferenceGrant`,
] as const;

export type GatewayApiTypes = Record<(typeof GATEWAYS | typeof LISTENER_SETS)[number], Parent> &
  Record<(typeof ROUTES)[number], Route> &
  Record<(typeof GRANTS)[number], ReferenceGrant>;

/** `group/Kind`, for one of the keys above. */
export function withoutVersion(key: string): string {
  return key.replace(/\/.*\//, '/');
}

const REFERENCE = { group: 'string', kind: 'string', namespace: 'string', name: 'string' };

/** These types list all their fields, so any other key in one is a slip. */
export const WHOLE_TYPES = {
  'gateway-api.ObjectReference': REFERENCE,
  'gateway-api.ParentReference': { ...REFERENCE, sectionName: 'string', port: 'int32' },
  'gateway-api.Listener': {
    name: 'string',
    hostname: 'string',
    port: 'int32',
    protocol: 'string',
    tls: 'gateway-api.ListenerTLSConfig',
    allowedRoutes: 'gateway-api.AllowedRoutes',
  },
  'gateway-api.AllowedRoutes': { namespaces: 'gateway-api.Namespaces', kinds: '[]gateway-api.ObjectReference' },
  'gateway-api.Namespaces': { from: 'string', selector: 'meta-v1.LabelSelector' },
} satisfies Record<string, TypeEntry>;

const LISTENERS = { listeners: '[]gateway-api.Listener' };
const FILTERS = { filters: '[]gateway-api.RouteFilter' };

/** Gateway API 1.6. */
export const gatewayApi: Ecosystem = {
  kinds: {
    ...alike(GATEWAYS, partly('gateway-api.Gateway', true)),
    ...alike(LISTENER_SETS, partly('gateway-api.ListenerSet', true)),
    ...alike(ROUTES, partly('gateway-api.Route', true)),
    ...alike(GRANTS, partly('gateway-api.ReferenceGrant', true)),
  },
  types: {
    ...WHOLE_TYPES,
    'gateway-api.Gateway': withSpec('gateway-api.GatewaySpec'),
    'gateway-api.GatewaySpec': {
      ...LISTENERS,
      allowedListeners: 'gateway-api.AllowedListeners',
      tls: 'gateway-api.GatewayTLSConfig',
    },
    'gateway-api.AllowedListeners': { namespaces: 'gateway-api.Namespaces' },
    'gateway-api.GatewayTLSConfig': { backend: 'gateway-api.BackendTLS', frontend: 'gateway-api.FrontendTLSConfig' },
    'gateway-api.BackendTLS': { clientCertificateRef: 'gateway-api.ObjectReference' },
    'gateway-api.FrontendTLSConfig': { default: 'gateway-api.TLSConfig', perPort: '[]gateway-api.TLSPortConfig' },
    'gateway-api.TLSPortConfig': { tls: 'gateway-api.TLSConfig' },
    'gateway-api.TLSConfig': { validation: 'gateway-api.FrontendTLSValidation' },
    'gateway-api.FrontendTLSValidation': { caCertificateRefs: '[]gateway-api.ObjectReference' },
    'gateway-api.ListenerTLSConfig': { mode: 'string', certificateRefs: '[]gateway-api.ObjectReference' },

    'gateway-api.ListenerSet': withSpec('gateway-api.ListenerSetSpec'),
    'gateway-api.ListenerSetSpec': { ...LISTENERS, parentRef: 'gateway-api.ParentReference' },

    'gateway-api.Route': withSpec('gateway-api.RouteSpec'),
    'gateway-api.RouteSpec': {
      parentRefs: '[]gateway-api.ParentReference',
      hostnames: '[]string',
      rules: '[]gateway-api.RouteRule',
    },
    'gateway-api.RouteRule': { ...FILTERS, backendRefs: '[]gateway-api.BackendRef' },
    'gateway-api.BackendRef': { ...REFERENCE, ...FILTERS },
    'gateway-api.RouteFilter': {
      requestMirror: 'gateway-api.BackendFilter',
      externalAuth: 'gateway-api.BackendFilter',
    },
    'gateway-api.BackendFilter': { backendRef: 'gateway-api.ObjectReference' },

    'gateway-api.ReferenceGrant': withSpec('gateway-api.ReferenceGrantSpec'),
    'gateway-api.ReferenceGrantSpec': { from: '[]gateway-api.ObjectReference', to: '[]gateway-api.ObjectReference' },
  },
};
