import { ADDRESSES } from './addresses.ts';
import { CONVERSIONS } from './conversions.ts';
import { FORMATS } from './formats.ts';
import { INTERPOLATION } from './interpolation.ts';
import { KYVERNO } from './kyverno.ts';
import { LISTS } from './lists.ts';
import { OPERATORS } from './operators.ts';
import { OPTIONALS } from './optionals.ts';
import type { Overload } from './overload.ts';
import { QUANTITIES } from './quantities.ts';
import { REGEX } from './regex.ts';
import { SEMVER } from './semver.ts';
import { STRINGS } from './strings.ts';
import { TIME } from './time.ts';
import { URLS } from './urls.ts';

/** What the newest release has. Whether an older one knows a function is a question for the type checker. */
const OVERLOADS: readonly Overload[] = [
  OPERATORS,
  CONVERSIONS,
  OPTIONALS,
  STRINGS,
  INTERPOLATION,
  REGEX,
  LISTS,
  TIME,
  URLS,
  ADDRESSES,
  QUANTITIES,
  FORMATS,
  SEMVER,
].flat();

/** `sets` in `sets.contains`. */
export const NAMESPACES: readonly string[] = OVERLOADS.flatMap(({ name }) => name.split('.').slice(0, -1));

export function overloadsOf(name: string, isMethod: boolean, isKyverno: boolean): readonly Overload[] {
  const all = isKyverno ? [...OVERLOADS, ...KYVERNO] : OVERLOADS;
  return all.filter((overload) => overload.name === name && overload.isMethod === isMethod);
}
