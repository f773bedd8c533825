import type { FlowSchema, PriorityLevelConfiguration } from '../generated/flowcontrol-v1.ts';
import type { DefaultsTable, Draft } from './table.ts';

/** In `v1beta3` zero shares mean the default, unless the object has this annotation. */
export const KEEP_ZERO_SHARES = 'flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares';

export const flowControlDefaults: DefaultsTable = {
  'flowcontrol.apiserver.k8s.io/v1/FlowSchema': defaultFlowSchema,
  'flowcontrol.apiserver.k8s.io/v1beta3/FlowSchema': defaultFlowSchema,
  'flowcontrol.apiserver.k8s.io/v1/PriorityLevelConfiguration': defaultPriorityLevel,
  'flowcontrol.apiserver.k8s.io/v1beta3/PriorityLevelConfiguration'(level): void {
    const limited = level.spec?.limited;
    if (limited && level.metadata?.annotations?.[KEEP_ZERO_SHARES] !== undefined)
      limited.nominalConcurrencyShares ??= 0;
    else if (limited?.nominalConcurrencyShares === 0) delete limited.nominalConcurrencyShares;
    defaultPriorityLevel(level);
  },
};

function defaultFlowSchema(schema: Draft<FlowSchema>): void {
  schema.spec ??= {};
  schema.spec.matchingPrecedence ||= 1000;
}

function defaultPriorityLevel({ spec: { exempt, limited } = {} }: Draft<PriorityLevelConfiguration>): void {
  if (exempt) {
    exempt.nominalConcurrencyShares ??= 0;
    exempt.lendablePercent ??= 0;
  }
  if (limited) {
    limited.nominalConcurrencyShares ??= 30;
    limited.lendablePercent ??= 0;
  }
  const queuing = limited?.limitResponse?.queuing;
  if (queuing) {
    queuing.handSize ||= 8;
    queuing.queues ||= 64;
    queuing.queueLengthLimit ||= 50;
  }
}
