import { compilePattern, type Pattern } from '../../kube/regex.ts';
import { fail } from '../values/failure.ts';
import { isFirstUse, spend, spendOnText } from '../values/meter.ts';
import { listOfValues } from '../values/value.ts';
import { global, INT, method, type Overload, STRING } from './overload.ts';

/** Compiling is dear, and an expression can make a new pattern in each turn of a loop. */
const STEPS_TO_COMPILE = 100;

export const REGEX: readonly Overload[] = [
  ...[global, method].map((define) =>
    define('matches', [STRING, STRING], (text, source) => patternFor(text, source).test(text)),
  ),
  method('find', [STRING, STRING], (text, source) => findAll(text, source, 1n)[0] ?? ''),
  method('findAll', [STRING, STRING], (text, source) => listOfValues(findAll(text, source, -1n))),
  method('findAll', [STRING, STRING, INT], (text, source, most) => listOfValues(findAll(text, source, most))),
];

function patternFor(text: string, source: string): Pattern {
  const isNew = isFirstUse(source);
  if (isNew) spend(STEPS_TO_COMPILE + source.length);
  const pattern = compilePattern(source);
  if ('fault' in pattern) return fail(`error parsing regexp: ${pattern.fault}`);
  if (isNew) spend(pattern.programSize());
  spendOnText((text.length * Math.max(source.length, pattern.programSize() / 10)) / 4);
  return pattern;
}

/** A negative limit is none. */
function findAll(text: string, source: string, most: bigint): string[] {
  const matcher = patternFor(text, source).matcher(text);
  const found: string[] = [];
  let from = 0;
  let lastEnd = -1;
  while ((most < 0n || found.length < most) && from <= text.length && matcher.find(from)) {
    const [start, end] = [matcher.start(), matcher.end()];
    // Each search may have looked at all the rest of the text.
    spend(1 + Math.floor((text.length - from) / 1000));
    // Go skips an empty match that touches the one before it.
    if (end > lastEnd) found.push(text.slice(start, end));
    lastEnd = end;
    from = end > start ? end : end + String.fromCodePoint(text.codePointAt(end) ?? 0).length;
  }
  return found;
}
