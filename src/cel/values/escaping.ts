import { KEYWORDS, RESERVED_WORDS } from '../parse.ts';

const ESCAPES: ReadonlyMap<string, string> = new Map([
  ['__', '__underscores__'],
  ['.', '__dot__'],
  ['-', '__dash__'],
  ['/', '__slash__'],
]);
const UNESCAPES: ReadonlyMap<string, string> = new Map([...ESCAPES].map(([plain, escaped]) => [escaped, plain]));
const RESERVED: ReadonlySet<string> = new Set([...KEYWORDS, ...RESERVED_WORDS]);

/** How an expression spells a schema's property. Undefined for a property that no expression can reach. */
export function escapeProperty(name: string): string | undefined {
  if (RESERVED.has(name)) return `__${name}__`;
  if (!/^[A-Za-z_./-][\w./-]*$/.test(name)) return undefined;
  return name.replaceAll(/__|[./-]/g, (plain) => ESCAPES.get(plain) ?? plain);
}

/** The property that a field in an expression stands for. Undefined if the field has an unknown escape. */
export function unescapeProperty(field: string): string | undefined {
  if (!field.includes('__')) return field;
  const word = field.slice(2, -2);
  if (RESERVED.has(word) && field === `__${word}__`) return word;
  const parts = field.split(/(__[^_]+__)/).map((part, index) => (index % 2 === 0 ? part : UNESCAPES.get(part)));
  return parts.includes(undefined) ? undefined : parts.join('');
}
