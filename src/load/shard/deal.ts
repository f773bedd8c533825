import type { Target } from '../../model/resource.ts';
import type { Shard } from '../../model/shard.ts';
import { compareText } from '../../model/wording.ts';

export interface Deal {
  readonly dealt: readonly string[];
  readonly own: ReadonlySet<string>;
}

/** Deals like cards, one type after another. Sizes play no part: a base with the same names must get the same deal. */
export function deal(targets: readonly Pick<Target, 'name' | 'type'>[], { index, total }: Shard): Deal {
  const dealt = targets
    .toSorted((left, right) => compareText(left.type, right.type) || compareText(left.name, right.name))
    .map(({ name }) => name);
  return { dealt, own: new Set(dealt.filter((_, place) => place % total === index - 1)) };
}
