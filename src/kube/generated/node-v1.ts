// Generated from real API servers by `npm run generate:schemas`. Do not edit.

import type * as coreV1 from './core-v1.ts';
import type * as metaV1 from './meta-v1.ts';

export type Overhead = {
  readonly podFixed?: Readonly<Record<string, string>>;
};

export type RuntimeClass = {
  readonly apiVersion?: string;
  readonly handler?: string;
  readonly kind?: string;
  readonly metadata?: metaV1.ObjectMeta;
  readonly overhead?: Overhead;
  readonly scheduling?: Scheduling;
};

export type Scheduling = {
  readonly nodeSelector?: Readonly<Record<string, string>>;
  readonly tolerations?: readonly coreV1.Toleration[];
};
