import type { LimitRangeItem } from '../generated/core-v1.ts';
import { roundUpAmounts } from '../resource-list.ts';
import type { DefaultsTable, Draft } from './table.ts';

export const quotaDefaults: DefaultsTable = {
  'v1/ResourceQuota'(quota): void {
    roundUpAmounts(quota.spec?.hard);
  },
  'v1/LimitRange'(range): void {
    for (const item of range.spec?.limits ?? []) defaultLimits(item);
  },
};

function defaultLimits(item: Draft<LimitRangeItem>): void {
  for (const list of [item.min, item.max, item.default, item.defaultRequest, item.maxLimitRequestRatio]) {
    roundUpAmounts(list);
  }
  if (item.type !== 'Container') return;
  item.default = { ...item.max, ...item.default };
  item.defaultRequest = { ...item.min, ...item.default, ...item.defaultRequest };
}
