import { ownValue } from '../../model/json.ts';
import { quote } from '../../model/wording.ts';

export interface FieldPathFault {
  /** What is wrong with the path, as a predicate. */
  readonly fault: string;
}

const QUOTED = String.raw`'.*?(?<!\\)'`;
/** After a dot the server takes any token for a key, even a bracket or text in quotes. */
const STEP = new RegExp(String.raw`\.(${QUOTED}|'.*|[.[\]]|[^.[\]]+)|\[(?=(${QUOTED}))\2\]`, 'gsy');
const ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  "'": "'",
  '\\': '\\',
};

/** The keys in a validation rule's `.limits['example.com/gpu']`, or in a selectable field's path, which has no brackets. */
export function parseFieldPath(text: string, allowsBrackets: boolean): readonly string[] | FieldPathFault {
  const keys: string[] = [];
  let end = 0;
  for (const [step, plain, quoted = ''] of text.matchAll(STEP)) {
    if (plain === undefined && !allowsBrackets) return { fault: 'has brackets' };
    const key = plain ?? unquote(quoted);
    if (key === undefined) return { fault: 'has an unknown escape' };
    keys.push(key);
    end += step.length;
  }
  if (end === text.length) return keys;
  return { fault: /^[.[]/.test(text) ? `cannot be read from ${quote(text.slice(end))} on` : 'does not start with "."' };
}

function unquote(quoted: string): string | undefined {
  const parts = quoted.slice(1, -1).split(/\\(.)/);
  const decoded = parts.map((part, index) => (index % 2 ? ownValue(ESCAPES, part) : part));
  return decoded.includes(undefined) ? undefined : decoded.join('');
}
