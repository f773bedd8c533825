import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkRange } from '../../checks/numbers.ts';

const SHORTEST_SECONDS = 10 * 60;
const LONGEST_SECONDS = 2 ** 32;

/** Of a service account's token that the kubelet hands to a volume or its driver. */
export function checkTokenLifetime(seconds: Field<number>, context: Context): void {
  checkRange(seconds, SHORTEST_SECONDS, LONGEST_SECONDS, context);
}
