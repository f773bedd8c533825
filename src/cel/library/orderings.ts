import type { Value } from '../values/value.ts';
import { method, type Overload, type Parameter } from './overload.ts';

/** The methods that stand in for `<` and `>` on Kubernetes' own types. `order` gives -1, 0 or 1. */
export function orderings<T extends Value>(type: Parameter<T>, order: (left: T, right: T) => number): Overload[] {
  return [
    method<[T, T]>('compareTo', [type, type], (left, right) => BigInt(order(left, right))),
    method<[T, T]>('isGreaterThan', [type, type], (left, right) => order(left, right) > 0),
    method<[T, T]>('isLessThan', [type, type], (left, right) => order(left, right) < 0),
  ];
}
