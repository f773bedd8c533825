import type { Shard } from '../model/project.ts';
import type { ValueType } from './options-types.ts';

const SHARD = /^([1-9]\d{0,5})\/([1-9]\d{0,5})$/;

/** `2/4`. */
export const shardOfTotal: ValueType<Shard> = {
  arity: 'one',
  schema: { type: 'string', pattern: SHARD.source },
  read(setting): Shard {
    const [, index, total] = (SHARD.exec(String(setting.value)) ?? []).map(Number);
    if (index && total && index <= total) return { index, total };
    return setting.expected('INDEX/TOTAL with an index from 1 to the total, such as 2/4');
  },
};
