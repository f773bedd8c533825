import type { PodSpec } from '../../generated/core-v1.ts';
import type { ObjectMeta } from '../../generated/meta-v1.ts';
import type { Ecosystem } from '../ecosystem.ts';
import { REVISION_TYPES } from './revision.ts';

export const SERVICE = 'serving.knative.dev/v1/Service';
export const CONFIGURATION = 'serving.knative.dev/v1/Configuration';
export const ROUTE = 'serving.knative.dev/v1/Route';
export const REVISION = 'serving.knative.dev/v1/Revision';
export const DOMAIN_MAPPING = 'serving.knative.dev/v1beta1/DomainMapping';

export interface RevisionSpec extends PodSpec {
  readonly containerConcurrency?: number;
  readonly timeoutSeconds?: number;
}

/** A Revision, or the template for one. */
export interface Revision {
  readonly metadata?: ObjectMeta;
  readonly spec?: RevisionSpec;
}

export interface TrafficTarget {
  readonly configurationName?: string;
  readonly latestRevision?: boolean;
  readonly percent?: number;
  readonly revisionName?: string;
  readonly tag?: string;
  readonly url?: string;
}

export interface Configuration {
  readonly metadata?: ObjectMeta;
  readonly spec?: { readonly template?: Revision };
}

export interface Route {
  readonly metadata?: ObjectMeta;
  readonly spec?: { readonly traffic?: readonly TrafficTarget[] };
}

export interface DomainMapping {
  readonly metadata?: ObjectMeta;
  readonly spec?: {
    readonly ref?: Readonly<Partial<Record<'apiVersion' | 'group' | 'kind' | 'name' | 'namespace', string>>>;
  };
}

export interface KnativeTypes {
  [SERVICE]: { readonly metadata?: ObjectMeta; readonly spec?: Configuration['spec'] & Route['spec'] };
  [CONFIGURATION]: Configuration;
  [ROUTE]: Route;
  [REVISION]: Revision;
  [DOMAIN_MAPPING]: DomainMapping;
}

const KIND = { namespaced: true, isComplete: true, isRewritten: true } as const;
const HEAD = { apiVersion: 'string', kind: 'string', metadata: 'meta-v1.ObjectMeta', status: 'any' };
const TEMPLATE = { template: 'knative.RevisionTemplate' };
const TRAFFIC = { traffic: '[]knative.TrafficTarget' };

/** Knative Serving 1.23. */
export const knative: Ecosystem = {
  kinds: {
    [SERVICE]: { type: 'knative.KnativeService', ...KIND },
    [CONFIGURATION]: { type: 'knative.Configuration', ...KIND },
    [ROUTE]: { type: 'knative.Route', ...KIND },
    [REVISION]: { type: 'knative.Revision', ...KIND },
    [DOMAIN_MAPPING]: { type: 'knative.DomainMapping', ...KIND },
  },
  types: {
    ...REVISION_TYPES,
    'knative.KnativeService': { ...HEAD, spec: 'knative.KnativeServiceSpec' },
    'knative.KnativeServiceSpec': { ...TEMPLATE, ...TRAFFIC },
    'knative.Configuration': { ...HEAD, spec: 'knative.ConfigurationSpec' },
    'knative.ConfigurationSpec': TEMPLATE,
    'knative.Route': { ...HEAD, spec: 'knative.RouteSpec' },
    'knative.RouteSpec': TRAFFIC,
    'knative.Revision': { ...HEAD, spec: 'knative.RevisionSpec' },
    'knative.RevisionTemplate': { metadata: '~meta-v1.ObjectMeta', spec: 'knative.RevisionSpec' },
    'knative.TrafficTarget': {
      configurationName: 'string',
      latestRevision: 'boolean',
      percent: 'int64',
      revisionName: 'string',
      tag: 'string',
      url: 'string',
    },
    'knative.DomainMapping': { ...HEAD, spec: 'knative.DomainMappingSpec' },
    'knative.DomainMappingSpec': { ref: 'knative.KReference', tls: 'knative.SecretTLS' },
    'knative.KReference': {
      address: 'string',
      apiVersion: 'string',
      group: 'string',
      kind: 'string',
      name: 'string',
      namespace: 'string',
    },
    'knative.SecretTLS': { secretName: 'string' },
  },
};
