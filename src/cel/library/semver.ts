import { compareText, quote } from '../../model/wording.ts';
import { signOf } from '../values/compare.ts';
import { fail } from '../values/failure.ts';
import { spendOnText } from '../values/meter.ts';
import { Opaque } from '../values/value.ts';
import { orderings } from './orderings.ts';
import { BOOL, global, instanceOf, method, type Overload, STRING } from './overload.ts';

const VERSION = /^(\d+\.\d+\.\d+)(?:-([\da-z.-]+))?(?:\+([\da-z.-]+))?$/i;
const DIGITS = /^\d+$/;

class Semver extends Opaque {
  readonly typeName = 'kubernetes.Semver';
  readonly identity: string;
  /** Major, minor and patch, then the parts of the pre-release. */
  readonly parts: readonly string[];

  constructor(parts: readonly string[]) {
    super();
    this.parts = parts;
    this.identity = parts.join('.');
  }
}

const VALUE = instanceOf(Semver);

export const SEMVER: readonly Overload[] = [
  global('semver', [STRING], (text) => semverOf(text, false)),
  global('semver', [STRING, BOOL], semverOf),
  global('isSemver', [STRING], (text) => parse(text) !== undefined),
  global('isSemver', [STRING, BOOL], (text, isLenient) => parse(isLenient ? normalised(text) : text) !== undefined),
  ...orderings(VALUE, order),
  ...['major', 'minor', 'patch'].map((name, index) =>
    method(name, [VALUE], ({ parts }) => BigInt.asIntN(64, BigInt(parts[index] ?? 0))),
  ),
];

function semverOf(text: string, isLenient: boolean): Semver {
  return parse(isLenient ? normalised(text) : text) ?? fail(`${quote(text)} is not a semantic version`);
}

function parse(text: string): Semver | undefined {
  const [, release, preRelease, build] = VERSION.exec(text) ?? [];
  if (!release || build?.split('.').includes('')) return undefined;
  const parts = [...release.split('.'), ...(preRelease?.split('.') ?? [])];
  const isValid = (part: string): boolean =>
    DIGITS.test(part) ? /^(?:0|[1-9]\d{0,19})$/.test(part) && BigInt(part) < 2n ** 64n : part !== '';
  return parts.every(isValid) ? new Semver(parts) : undefined;
}

/** Drops a "v" and leading zeros, and fills in a missing minor and patch. */
function normalised(text: string): string {
  const [major = '', minor = '0', ...rest] = text.replace(/^v/, '').split('.');
  const parts = [major, minor, rest.length > 0 ? rest.join('.') : '0'];
  return parts.map((part) => (part.length > 1 ? part.replace(/^0*/, '').replace(/^(?!\d)/, '0') : part)).join('.');
}

function order({ parts: left, identity }: Semver, { parts: right }: Semver): number {
  spendOnText(identity.length);
  for (const [index, mine] of left.entries()) {
    const theirs = right[index];
    if (theirs !== undefined && theirs !== mine) return comparePart(mine, theirs);
  }
  // A release follows its pre-releases, but a longer pre-release follows a shorter.
  return Math.min(left.length, right.length) === 3
    ? signOf(right.length, left.length)
    : signOf(left.length, right.length);
}

function comparePart(left: string, right: string): number {
  if (DIGITS.test(left)) return DIGITS.test(right) ? signOf(BigInt(left), BigInt(right)) : -1;
  return DIGITS.test(right) ? 1 : compareText(left, right);
}
