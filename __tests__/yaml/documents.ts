import fc from 'fast-check';

const PLAIN = [
  ...['a', 'name', 'two words', 'é😀', 'a:b', 'a#b', 'http://x/y?z=1', '-x', '--flag=1', '?x', ':x', 'a\tb', "it's"],
  ...['yes', 'N', 'False', 'null', '~', '0', '80', '-1', '-0', '0644', '1.0', '1e3', '0x1F', '1_0', '1.2.3', '500m'],
  ...['999999999999999', '9007199254740993', '18446744073709551616', '__proto__', 'constructor', 'x,y', 'x]', '..'],
];
const QUOTED = ['""', "''", '"a: b"', "'it''s # no'", '"\\n\\"\\\\\\u00e9"', '"1"', "' \t '", '"<<"', "'\\'"];
const NOISE = [
  ...['\n', '\n', '\n\n', ' ', ' ', '  ', '\t', '\r', '\r\n', '\x85', '\u2028', '\ufeff', '\0', '#', ' # c', '\n# c\n'],
  ...[':', ': ', '-', '- ', '? ', ',', '[', ']', '{', '}', '"', "'", '\\', '|', '>', '&x ', '*x', '!t ', '%', '@', '`'],
  ...['<<: ', '\n---', '\n...', '--- ', '... ', '\n%YAML ', '.inf', '1e999', 'a: 1', 'k'.repeat(1030)],
];

type Random = (below: number) => number;

function pick<T>(random: Random, choices: readonly T[]): T {
  return choices[random(choices.length)] as T;
}

function several(random: Random, least: number, make: (index: number) => string): string[] {
  return Array.from({ length: least + random(3) }, (_, index) => make(index));
}

function word(random: Random): string {
  return pick(random, random(4) ? PLAIN : QUOTED);
}

function key(random: Random, index: number): string {
  return random(3) ? `key${index}` : word(random);
}

function lineBreak(random: Random): string {
  return pick(random, ['\n', '\n', '\n', '\n', ' \n', ' # c: d\n', '\n\n', '\n   \n', '\n# c\n', '\n      # c\n']);
}

function bracketed(random: Random, depth: number): string {
  const gap = (): string => pick(random, ['', '', ' ', ' ', '\n', '\n    ', ' # c\n ']);
  const item = (): string => (depth > 0 && !random(3) ? bracketed(random, depth - 1) : word(random));
  const isList = random(2) === 0;
  const entries = several(random, 0, (index) => `${gap()}${isList ? '' : `${key(random, index)}: `}${item()}${gap()}`);
  const body = entries.join(',') + (entries.length > 0 && !random(5) ? ',' : '');
  return isList ? `[${body}]` : `{${body}}`;
}

function leaf(random: Random, margin: string): string {
  const lines = (): string =>
    several(random, 1, () => `${pick(random, ['\n', '\n', ' \n', '\n\n'])}${margin}${pick(random, PLAIN)}`).join('');
  const blockLine = (): string => `\n${margin}${pick(random, ['text', 'a: b # c', '  deeper', '', ' ', '\ttab'])}`;
  return pick(random, [
    () => word(random),
    () => word(random),
    () => word(random),
    () => '',
    () => bracketed(random, 2),
    () => `text${lines()}`,
    () => `"text${pick(random, ['', '\\', '\\ '])}${lines()}"`,
    () => `'text\nleft ${pick(random, ['', '\n'])}'`,
    () => pick(random, ['|', '|-', '|+', '>', '>-', '>+', '|1', '| # c']) + several(random, 0, blockLine).join(''),
  ])();
}

function collection(random: Random, margin: string, depth: number, isList: boolean): string {
  const entries = several(random, 1, (index) => {
    const head = isList ? '-' : `${key(random, index)}:`;
    const inner = margin + pick(random, [' ', '  ', '    ']);
    if (depth === 0 || random(2)) return `${head}${random(8) ? ' ' : `\n${inner}`}${leaf(random, inner)}`;
    const holdsList = random(3) === 0;
    if (isList && random(4)) return `- ${collection(random, `${margin}  `, depth - 1, holdsList)}`;
    const next = holdsList && !isList && random(2) ? margin : inner;
    return head + lineBreak(random) + next + collection(random, next, depth - 1, holdsList);
  });
  return entries.reduce((text, entry) => text + lineBreak(random) + margin + entry);
}

function document(random: Random): string {
  const margin = pick(random, ['', '', '', '  ']);
  const body = random(12) ? collection(random, margin, 3, random(6) === 0) : bracketed(random, 3);
  const text = pick(random, ['', '', '---\n', '--- # c\n', '# c\n\n']) + margin + body + pick(random, ['\n', '\n', '']);
  return random(6) ? text : text.replaceAll('\n', '\r\n');
}

function mutate(random: Random, text: string): string {
  const at = random(text.length + 1);
  return text.slice(0, at) + (random(4) ? pick(random, NOISE) : '') + text.slice(at + pick(random, [0, 0, 1, 1, 3]));
}

function json(random: Random, depth: number): string {
  const gap = (): string => pick(random, ['', '', ' ', '\n\t', '\r\n  ']);
  const text = (): string => pick(random, ['"a"', '"b"', '"1"', '"<<"', '"__proto__"', '"\\/\\ud83d"', '"é: #\\""']);
  const numbers = ['0', '-0', '1.0', '1.5E+3', '1e999', '1e21', '9007199254740993', '-9223372036854775809'];
  if (depth < 3 && (depth === 0 || random(2))) return random(2) ? text() : pick(random, [...numbers, 'true', 'null']);
  const isList = random(3) === 0;
  const entry = (): string => `${gap()}${isList ? '' : `${text()}:${gap()}`}${json(random, depth - 1)}${gap()}`;
  const body = several(random, 0, entry).join(',');
  return isList ? `[${body}]` : `{${body}}`;
}

/** One seed makes a whole text, which is many times quicker than an arbitrary for each choice. */
function texts(make: (random: Random) => string): fc.Arbitrary<string> {
  return fc.noBias(fc.integer({ min: 1, max: 2 ** 31 - 2 })).map((seed) => {
    let state = seed;
    return make((below) => {
      state = (state * 48_271) % (2 ** 31 - 1);
      return state % below;
    });
  });
}

/** Block YAML in every layout that people and tools write; most of it is valid. */
export const blockYaml = texts(document);
export const mutatedYaml = texts((random) => {
  const once = mutate(random, document(random));
  return random(2) ? once : mutate(random, once);
});
export const jsonText = texts((random) => json(random, 3));
