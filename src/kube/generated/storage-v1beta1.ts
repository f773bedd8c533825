// Generated from real API servers by `npm run generate:schemas`. Do not edit.

import type * as metaV1 from './meta-v1.ts';

export type VolumeAttributesClass = {
  readonly apiVersion?: string;
  readonly driverName?: string;
  readonly kind?: string;
  readonly metadata?: metaV1.ObjectMeta;
  readonly parameters?: Readonly<Record<string, string>>;
};
