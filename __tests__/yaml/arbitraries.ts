import fc from 'fast-check';

const { FUZZ_SEED = 20_240_607, FUZZ_SCALE = 1 } = process.env;
export const SEEDED = { seed: Number(FUZZ_SEED), numRuns: 1500 * Number(FUZZ_SCALE) };

const FRAGMENTS = [
  ...['\n', '\n', '\n  ', '\n  ', '\n    ', '\r\n', '\r', '\x85', '\u2028', ' ', '\t', '\ufeff'],
  ...['a: ', 'b:', 'c: ', '- ', '? ', ':', ',', '[', ']', '{', '}', '"', "'", '"q"', '\\', ' # c'],
  ...['&x ', '*x', '<<: ', '!t ', '!!int ', '|', '|+', '>-', '---', '...', '%', 'yes', '0644', '~', 'word'],
];

/** Text made of YAML's own punctuation, which reaches far more of the reader than random characters do. */
export const yamlSoup = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 12 }).map((parts) => parts.join(''));

const awkwardString = fc.oneof(
  fc.string({ unit: 'binary' }),
  yamlSoup,
  fc.constantFrom('y', 'No', 'null', '1e3', '0x1F', '1_0', '<<', '.inf', '__proto__', 'k'.repeat(1100)),
);

/** Any object that kubectl could have read. */
export const jsonObject = fc.letrec((tie) => ({
  object: fc.array(fc.tuple(awkwardString, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
  value: fc.oneof(
    { maxDepth: 3 },
    awkwardString,
    fc.constantFrom(null, true, false, 0.5, -1.5e-9, 1e19, 3e300),
    fc.maxSafeInteger(),
    fc.bigInt(2n ** 53n, 2n ** 63n - 1n),
    fc.array(tie('value'), { maxLength: 3 }),
    tie('object'),
  ),
})).object;
