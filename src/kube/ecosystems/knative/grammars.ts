import { parseDuration } from '../../duration.ts';
import type { Format } from '../../names.ts';
import { parseQuantity } from '../../quantity.ts';

export const INT32_MAX: number = 2 ** 31 - 1;
const SECOND = 1_000_000_000n;

const DECIMAL = /^(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/;
const HEXADECIMAL = /^0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/;

export function parseInteger(text: string | undefined): number | undefined {
  return text !== undefined && /^[+-]?\d+$/.test(text) ? Number(text) : undefined;
}

/** As Go reads a float: also `0x1p4`, `1_000`, `Inf` and `NaN`. */
function parseGoFloat(text: string): number | undefined {
  const lower = text.toLowerCase();
  if (lower === 'nan') return Number.NaN;
  const sign = lower.startsWith('-') ? -1 : 1;
  const unsigned = lower.replace(/^[+-]/, '');
  if (unsigned === 'inf' || unsigned === 'infinity') return sign * Number.POSITIVE_INFINITY;
  const digits = unsigned.replace(unsigned.startsWith('0x') ? /(?<=[\da-fx])_(?=[\da-f])/g : /(?<=\d)_(?=\d)/g, '');
  const [hex, whole = '', fraction = '', exponent = ''] = HEXADECIMAL.exec(digits) ?? [];
  if (!hex && !DECIMAL.test(digits)) return undefined;
  const size = hex
    ? Number.parseInt(whole + fraction, 16) * 2 ** (Number(exponent) - 4 * fraction.length)
    : Number(digits);
  return Number.isFinite(size) ? sign * size : undefined;
}

/** `NaN` is outside no range, for Knative as here. */
function rangeFault(value: number, least: number, most: number, unit: string = ''): string | undefined {
  if (value < least) return least === 0 ? 'is negative' : `is less than ${least}${unit}`;
  return value > most ? `is more than ${most}${unit}` : undefined;
}

export function integer(least: number, most: number = INT32_MAX): Format {
  return {
    help: `Write a whole number of ${least} or more, in quotes.`,
    faultOf(text): string | undefined {
      const value = parseInteger(text);
      return value === undefined ? 'is not a whole number' : rangeFault(value, least, most);
    },
  };
}

export function float(least: number, most: number = Number.POSITIVE_INFINITY): Format {
  const range = Number.isFinite(most) ? `from ${least} to ${most}` : `of ${least} or more`;
  return {
    help: `Write a number ${range}, in quotes and without a unit.`,
    faultOf(text): string | undefined {
      const value = parseGoFloat(text);
      return value === undefined ? 'is not a number' : rangeFault(value, least, most);
    },
  };
}

export const burstCapacity: Format = {
  help: 'Write a number of 0 or more, or "-1" for no limit.',
  faultOf: (text) => (parseGoFloat(text) === -1 ? undefined : float(0).faultOf(text)),
};

/** The bounds are in seconds. */
export function duration(least: number, most: number, precision: 'whole' | 'any'): Format {
  const range = Number.isFinite(most) ? ` from ${least}s to ${most}s` : '';
  return {
    help: `Write a duration${range}, such as "90s" or "10m". The largest unit is "h".`,
    faultOf(text): string | undefined {
      const nanos = parseDuration(text);
      if (nanos === undefined) return parseInteger(text) === undefined ? 'is not a duration' : 'has no unit';
      const isTooFine = precision === 'whole' && nanos % SECOND !== 0n;
      return (
        rangeFault(Number(nanos) / Number(SECOND), least, most, 's') ?? (isTooFine ? 'is not whole seconds' : undefined)
      );
    },
  };
}

export function orEmpty({ help, faultOf }: Format): Format {
  return { help, faultOf: (text) => (text === '' ? undefined : faultOf(text)) };
}

export function matching(pattern: RegExp, fault: string, help: string): Format {
  return { help, faultOf: (text) => (pattern.test(text) ? undefined : fault) };
}

export const quantity: Format = {
  help: 'Write a quantity such as "250m" or "128Mi".',
  faultOf: (text) => (parseQuantity(text) ? undefined : 'is not a quantity'),
};
