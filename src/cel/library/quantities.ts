import { parseQuantity, UNIT } from '../../kube/quantity.ts';
import { quote } from '../../model/wording.ts';
import { signOf } from '../values/compare.ts';
import { fail } from '../values/failure.ts';
import { fitsInt, Opaque } from '../values/value.ts';
import { orderings } from './orderings.ts';
import { global, INT, instanceOf, method, type Overload, STRING } from './overload.ts';

const NANO = -9;
const PARTS = /^[+-]?0*(\d*)(?:\.(\d*))?(.*)$/;

/** How the server holds an amount shows: `1000m` and `1.5Gi` are whole, and yet `isInteger` is false for both. */
class QuantityValue extends Opaque {
  readonly typeName = 'kubernetes.Quantity';
  readonly nanos: bigint;
  /** The amount is held as a count of ten to this power. */
  readonly scale: number;
  /** Whether that count is held in 64 bits. */
  readonly isCompact: boolean;

  constructor(nanos: bigint, scale: number, isCompact: boolean) {
    super();
    this.nanos = nanos;
    this.scale = scale;
    this.isCompact = isCompact && fitsInt(this.count);
  }

  get identity(): string {
    return String(this.nanos);
  }

  get count(): bigint {
    return this.nanos / 10n ** BigInt(this.scale - NANO);
  }

  get isInteger(): boolean {
    return this.isCompact && this.scale >= 0 && fitsInt(this.nanos / UNIT);
  }
}

const QUANTITY = instanceOf(QuantityValue);

export const QUANTITIES: readonly Overload[] = [
  global('quantity', [STRING], quantityOf),
  global('isQuantity', [STRING], (text) => parseQuantity(text) !== undefined),
  global('sign', [QUANTITY], ({ nanos }) => BigInt(signOf(nanos, 0n))),
  ...orderings(QUANTITY, (left, right) => signOf(left.nanos, right.nanos)),
  method('isInteger', [QUANTITY], ({ isInteger }) => isInteger),
  method('asInteger', [QUANTITY], ({ isInteger, nanos }) =>
    isInteger ? nanos / UNIT : fail('cannot convert value to integer'),
  ),
  method('asApproximateFloat', [QUANTITY], ({ count, scale }) => Number(count) * Number(`1e${scale}`)),
  ...Object.entries({ add: 1n, sub: -1n }).flatMap(([name, sign]) => [
    method(name, [QUANTITY, QUANTITY], (left, right) => add(left, right, sign)),
    method(name, [QUANTITY, INT], (left, right) => add(left, new QuantityValue(right * UNIT, 0, true), sign)),
  ]),
];

function quantityOf(text: string): QuantityValue {
  const { nanos } = parseQuantity(text) ?? fail(`${quote(text)} is not a quantity`);
  const [, whole = '', fraction = '', suffix = ''] = PARTS.exec(text) ?? [];
  const digits = Math.max(whole.length, 1) + fraction.length;
  if (suffix.endsWith('i')) {
    const isCompact = fraction === '' && digits + 3 * ' KMGTPE'.indexOf(suffix.charAt(0)) <= 14;
    return new QuantityValue(nanos, isCompact ? 0 : NANO, isCompact);
  }
  const scale = String(parseQuantity(`1${suffix}`)?.nanos).length - 1 + NANO - fraction.length;
  const isCompact = digits <= 18 && scale >= NANO && !(/^e-/i.test(suffix) && Number(suffix.slice(1)) < NANO);
  return new QuantityValue(nanos, isCompact ? scale : NANO, isCompact);
}

function add(left: QuantityValue, right: QuantityValue, sign: bigint): QuantityValue {
  const nanos = left.nanos + sign * right.nanos;
  const isCompact = left.isCompact && right.isCompact;
  if (isCompact && right.nanos === 0n) return left;
  const scale = isCompact && left.nanos === 0n ? right.scale : Math.min(left.scale, right.scale);
  return new QuantityValue(nanos, scale, isCompact);
}
