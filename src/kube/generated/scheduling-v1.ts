// Generated from real API servers by `npm run generate:schemas`. Do not edit.

import type * as metaV1 from './meta-v1.ts';

export type PriorityClass = {
  readonly apiVersion?: string;
  readonly description?: string;
  readonly globalDefault?: boolean;
  readonly kind?: string;
  readonly metadata?: metaV1.ObjectMeta;
  readonly preemptionPolicy?: string;
  readonly value?: number;
};
