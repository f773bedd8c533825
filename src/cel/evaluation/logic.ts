import { Failure, noSuchOverload, Unknown } from '../values/failure.ts';
import type { Value } from '../values/value.ts';

export function truthOf(value: Value): boolean {
  return typeof value === 'boolean' ? value : noSuchOverload();
}

/**
 * `||` and `exists` if `decisive` is true, `&&` and `all` if it is false. One decisive operand outweighs any that
 * fail, wherever it stands. Short of that, an operand that we cannot judge might have been the decisive one.
 */
export function decide(decisive: boolean, count: number, operand: (index: number) => Value): boolean {
  let obstacle: Failure | Unknown | undefined;
  for (let index = 0; index < count; index++) {
    try {
      if (truthOf(operand(index)) === decisive) return decisive;
    } catch (thrown) {
      if (!(thrown instanceof Failure || thrown instanceof Unknown)) throw thrown;
      if (!obstacle || (thrown instanceof Unknown && obstacle instanceof Failure)) obstacle = thrown;
    }
  }
  if (obstacle) throw obstacle;
  return !decisive;
}
