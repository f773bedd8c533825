import { encodeUtf8, hexOf } from '../../kube/text.ts';
import { compare } from '../values/compare.ts';
import { fail, Unknown } from '../values/failure.ts';
import { meter, spend, spendOnText } from '../values/meter.ts';
import { celTextOf } from '../values/text.ts';
import { Duration, List, Mapping, numberIn, Timestamp, TypeValue, typeNameOf, type Value } from '../values/value.ts';
import { LIST, method, type Overload, STRING } from './overload.ts';
import { quoted } from './strings.ts';

const CLAUSE = /%%|%(?:\.(\d*))?(.?)/gs;
const RADIXES: Readonly<Record<string, number>> = { b: 2, o: 8, d: 10, x: 16, X: 16 };
const DEFAULT_PRECISION = 6;
const UNSPACED_TIMES_SINCE = 33;
/** The most that `toFixed` takes. */
const MOST_DECIMALS = 100;

export const INTERPOLATION: readonly Overload[] = [method('format', [STRING, LIST], interpolate)];

function interpolate(template: string, args: List): string {
  let used = 0;
  return template.replaceAll(CLAUSE, (clause: string, precision: string | undefined, verb: string) => {
    if (clause === '%%') return '%';
    if (precision === '') return fail('could not parse formatting clause: it has no precision after its "."');
    if (used >= args.size) return fail(`index ${used} out of range`);
    const text = formatted(args.at(used++), verb, Number(precision ?? DEFAULT_PRECISION));
    spendOnText(text.length + 10);
    return text;
  });
}

function formatted(value: Value, verb: string, precision: number): string {
  if (verb === 's') return plainText(value);
  if (verb === 'f' || verb === 'e') {
    const isSpecial = value === 'NaN' || value === 'Infinity' || value === '-Infinity';
    return typeof value === 'number' || isSpecial
      ? localNumber(Number(value), verb, precision)
      : cannotFormat(value, verb);
  }
  const radix = RADIXES[verb] ?? fail(`unrecognized formatting clause "${verb}"`);
  const amount = typeof value === 'boolean' && verb === 'b' ? BigInt(value) : numberIn(value);
  const bytes = typeof value === 'string' ? encodeUtf8(value) : value;
  const hex = radix === 16 && bytes instanceof Uint8Array ? hexOf(bytes) : undefined;
  const digits = typeof amount === 'bigint' ? amount.toString(radix) : (hex ?? cannotFormat(value, verb));
  return verb === 'X' ? digits.toUpperCase() : digits;
}

/** The server writes these two for American readers: `1,234.50` and `1.234500×10⁰³`. */
function localNumber(value: number, verb: 'e' | 'f', precision: number): string {
  if (!Number.isFinite(value)) return String(value).replace('Infinity', '∞');
  if (verb === 'f')
    return fixed(value, precision).replace(/\d+/, (whole) => whole.replaceAll(/\B(?=(?:\d{3})+$)/g, ','));
  const [mantissa, exponent = ''] = value.toExponential(DEFAULT_PRECISION).split('e');
  const raised = exponent
    .slice(1)
    .padStart(2, '0')
    .replaceAll(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'.charAt(Number(digit)));
  const times = meter().minor < UNSPACED_TIMES_SINCE ? '\u202f×\u202f' : '×';
  return `${mantissa}${times}10${exponent.startsWith('-') ? '⁻' : ''}${raised}`;
}

/** Rounds a tie to the even digit, as Go does. */
function fixed(value: number, decimals: number): string {
  if (decimals >= MOST_DECIMALS) throw new Unknown(`it formats a number with ${decimals} decimals`);
  if (Math.abs(value) >= 1e21) return `${BigInt(value)}${(0).toFixed(decimals).slice(1)}`;
  const exact = value.toFixed(MOST_DECIMALS);
  const cut = exact.length - MOST_DECIMALS + decimals;
  const kept = exact.slice(0, cut).replace(/\.$/, '');
  return /^50*$/.test(exact.slice(cut)) && /[02468]$/.test(kept) ? kept : value.toFixed(decimals);
}

function plainText(value: Value): string {
  if (value instanceof List) return `[${value.items().map(memberText).join(', ')}]`;
  if (value instanceof Mapping) {
    spend(value.size);
    const entries = value.keys().map((key) => [memberText(key), memberText(value.get(key) ?? null)] as const);
    return `{${entries
      .sort(([left], [right]) => compare(left, right))
      .map((entry) => entry.join(':'))
      .join(', ')}}`;
  }
  if (value === null) return 'null';
  return value instanceof TypeValue ? value.identity : (celTextOf(value) ?? cannotFormat(value, 's'));
}

/** Inside a list or a map, values are written much as in an expression. */
function memberText(value: Value): string {
  const text = plainText(value);
  spendOnText(text.length);
  if (typeof value === 'number') return Number.isFinite(value) ? fixed(value, DEFAULT_PRECISION) : `"${text}"`;
  if (typeof value === 'string') return goQuoted(text);
  if (value instanceof Uint8Array) return `b${goQuoted(text)}`;
  if (value instanceof Duration) return `duration("${text}")`;
  return value instanceof Timestamp ? `timestamp("${text}")` : text;
}

function goQuoted(text: string): string {
  return quoted(text).replaceAll(/(?! )[\p{C}\p{Z}]/gu, (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16);
    if (character < '\x80') return `\\x${hex.padStart(2, '0')}`;
    return character.length === 1 ? `\\u${hex.padStart(4, '0')}` : `\\U${hex.padStart(8, '0')}`;
  });
}

function cannotFormat(value: Value, verb: string): never {
  return fail(`error during formatting: %${verb} cannot be used on a value of type ${typeNameOf(value)}`);
}
