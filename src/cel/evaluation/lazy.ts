import { ownValue } from '../../model/json.ts';
import type { Evaluation } from '../program.ts';
import { fail, Unknown } from '../values/failure.ts';
import { isFirstUse, meter, spend, type Trail } from '../values/meter.ts';
import { Mapping, type Value } from '../values/value.ts';

export type LazyMembers = Readonly<Record<string, () => Evaluation>>;

interface Computed {
  readonly outcome: Evaluation;
  readonly reads: readonly Trail[];
}

export class LazyMap extends Mapping {
  readonly size: number;
  private readonly members: LazyMembers;
  private readonly computed = new Map<string, Computed>();

  constructor(members: LazyMembers) {
    super();
    this.members = members;
    this.size = Object.keys(members).length;
  }

  keys(): string[] {
    return Object.keys(this.members);
  }

  get(key: Value): Value | undefined {
    if (typeof key !== 'string') return undefined;
    const compute = ownValue(this.members, key);
    if (!compute) return undefined;
    const member = this.computed.get(key) ?? this.computeOnce(key, compute);
    // Whoever uses the member depends on what it read. In a loop, its last read is reminder enough.
    const reads = isFirstUse(member) ? member.reads : member.reads.slice(-1);
    spend(reads.length);
    for (const read of reads) meter().reads.push(read);
    const { outcome } = member;
    if (outcome.type === 'unsupported') throw new Unknown(outcome.reason);
    return outcome.type === 'value' ? outcome.value : fail(outcome.message);
  }

  private computeOnce(key: string, compute: () => Evaluation): Computed {
    this.computed.set(key, { outcome: { type: 'error', message: `${key} depends on itself` }, reads: [] });
    const { reads } = meter();
    const start = reads.length;
    try {
      const member = { outcome: compute(), reads: reads.splice(start) };
      this.computed.set(key, member);
      return member;
    } catch (thrown) {
      this.computed.delete(key);
      throw thrown;
    }
  }
}
