import fc from 'fast-check';
import { stringify } from 'yaml';
import { readDocuments } from '../../src/yaml/read.ts';

/** A longer search: `FUZZ_SEED=7 FUZZ_SCALE=20 npx vitest run __tests__/robust`. */
export function rounds(count) {
  const { FUZZ_SEED = 1, FUZZ_SCALE = 1 } = process.env;
  return { seed: Number(FUZZ_SEED), numRuns: Math.ceil(count * Number(FUZZ_SCALE)), endOnFailure: true };
}

const INHERITED = ['__proto__', 'constructor', 'toString', 'hasOwnProperty', 'valueOf', 'prototype', 'length'];
const NUMERIC = [
  '0',
  '-1',
  '1e999',
  '9'.repeat(400),
  '1e-999999999',
  '9Ei',
  '0x',
  'NaN',
  '1.5',
  '101%',
  '-0s',
  '999999999999h',
];
const BROKEN = [
  '',
  ' ',
  '\n',
  '\0',
  '\u001b[2J',
  '\ufffd',
  '\ud800',
  'a\udc00',
  '\u2028',
  'é',
  'e\u0301',
  '😀',
  'İ',
  'a'.repeat(300),
];
const SYNTAX = [
  '.',
  '..',
  '/',
  '*',
  '**',
  '(',
  '[',
  '{',
  '\\',
  '%',
  '%zz',
  ':',
  '::/0',
  'http://[',
  'a/b/c',
  ',',
  '=',
  '$&',
];
const EMBEDDED = ['null', '[]', '{}', '[null]', '{"a":null}', 'self', 'self.', 'true', '{{ .Values.a }}', '$(A)'];
const PLACEHOLDERS = [`\${A}`, `\${A:=1}`, `a-\${constructor}`, 'ENC[AES256_GCM,data:a,iv:a,tag:a,type:str]'];
const word = fc.oneof(
  ...[INHERITED, NUMERIC, BROKEN, SYNTAX, EMBEDDED, PLACEHOLDERS].map((words) => fc.constantFrom(...words)),
);
const number = fc.constantFrom(0, -1, 1, 0.5, 65536, 2 ** 31, -(2 ** 31), 2 ** 53, 2n ** 63n - 1n, 2n ** 64n, 1e308);
const scalar = fc.oneof(word, number, fc.constantFrom(null, true, false));

/** What `String`, `Number`, `JSON.stringify` or a plain look-up cannot take. */
export const AWKWARD = [
  { toString: 1, valueOf: 1, constructor: 1, ['__proto__']: { a: 2n ** 60n } },
  [{ toString: 1 }, [[null]], 2n ** 60n],
  2n ** 60n,
  null,
  '__proto__',
  'constructor',
  'a'.repeat(200_000),
];

const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 2 },
    scalar,
    fc.constantFrom(...AWKWARD),
    fc.array(tie('json'), { maxLength: 2 }),
    fc.array(fc.tuple(word, tie('json')), { maxLength: 2 }).map(Object.fromEntries),
  ),
}));

const pick = fc.noBias(fc.nat());
const OPERATIONS = ['any', 'alike', 'alike', 'alike', 'empty', 'drop', 'null', 'rename', 'add', 'repeat', 'swap'];

/** One edit to some field of a value. Most keep the field's type, since a wrong type hides an object from the rules. */
const edit = fc.noBias(
  fc.record({ operation: fc.constantFrom(...OPERATIONS), at: pick, other: pick, json, word, number }),
);

/** Some edits for each document, and whether to write JSON, the only way to give a lone surrogate. */
export const edits = fc.record({
  lists: fc.array(fc.array(edit, { maxLength: 2 }), { minLength: 12, maxLength: 12 }),
  asJson: fc.noBias(fc.boolean()),
});

const valuesIn = (text) => readDocuments('', text).map(({ value }) => value ?? null);

export function withEdits(text, { lists, asJson }) {
  const values = valuesIn(text).map((value, index) => edited(value, lists[index % lists.length]));
  return written(values, asJson);
}

/** One awkward value, in the place of a field or under a new key beside it. */
export const plantings = fc.noBias(
  fc.record({
    at: pick,
    value: fc.constantFrom(...AWKWARD),
    key: fc.constantFrom(undefined, undefined, '__proto__', 'toString'),
  }),
);

export function planted(text, { at, value, key }) {
  const values = valuesIn(text);
  const slots = values.flatMap(slotsIn);
  if (slots.length === 0) return text;
  const [parent, own] = slots[at % slots.length];
  put(parent, key && !Array.isArray(parent) ? key : own, value);
  return written(values, text.startsWith('{'));
}

function written(values, asJson) {
  if (!asJson) return values.map((value) => `---\n${stringify(value, { version: '1.1' })}`).join('');
  const marked = (_, value) => (typeof value === 'bigint' ? `bigint:${value}` : value);
  return values.map((value) => JSON.stringify(value, marked, 1).replace(/"bigint:(-?\d+)"/g, '$1')).join('\n');
}

function edited(value, edits) {
  const copy = structuredClone(value);
  for (const one of edits) apply(copy, one);
  return copy;
}

function apply(root, { operation, at, other, json, word, number }) {
  const slots = slotsIn(root);
  if (slots.length === 0) return;
  const [parent, key] = slots[at % slots.length];
  const old = parent[key];
  const set = (name, value) => put(parent, name, structuredClone(value));
  const drop = () => (Array.isArray(parent) ? parent.splice(key, 1) : delete parent[key]);
  const alike = slots.map(([holder, name]) => holder[name]).filter((value) => typeof value === typeof old);
  if (operation === 'drop') drop();
  else if (operation === 'null') set(key, null);
  else if (operation === 'swap') set(key, alike[other % alike.length]);
  else if (operation === 'empty')
    set(key, Array.isArray(old) ? [] : ({ string: '', number: 0, object: {} }[typeof old] ?? false));
  else if (operation === 'alike') set(key, likeOf(old, word, number, other));
  else if (operation === 'any') set(key, json);
  else if (Array.isArray(parent)) set(parent.length, operation === 'add' ? json : old);
  else if (operation === 'rename') drop() && set(word, old);
  else set(operation === 'add' ? word : `${key}s`, old);
}

function likeOf(old, word, number, choice) {
  if (typeof old === 'string') return [word, word, old + word, old.replace(/\w+/, () => word)][choice % 4];
  if (typeof old === 'boolean') return !old;
  if (Array.isArray(old)) return [...old, [null, {}, word][choice % 3]];
  return typeof old === 'object' ? { ...old, [word]: Object.values(old ?? {})[0] ?? word } : number;
}

/** An assignment to `__proto__` would make no key. */
function put(parent, key, value) {
  Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
}

function slotsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...slotsIn(value[key])]);
}

const FRAGMENTS = [
  ...[
    '\n---\n',
    '\n...\n',
    '\r',
    '\t',
    '\0',
    '\ufeff',
    '\u0085',
    ': ',
    '- ',
    '? ',
    '"',
    "'",
    '[',
    '{',
    '}',
    '|',
    '>+9',
    '#',
  ],
  ...['&a ', '*a', '<<: *a\n', '<<: 1\n', '!!binary ', '!!set ', '!!int ', '!x ', '%YAML 1.1\n', '.inf', '.nan', '~'],
  ...[
    '"\\ud800"',
    '"\\U00110000"',
    '__proto__: {a: 1}\n',
    '{{',
    '}}',
    `\${`,
    ' # manifest-gate: ignore ',
    '['.repeat(5000),
  ],
];
const bytes = fc.oneof(
  fc.constantFrom(...FRAGMENTS).map((text) => Buffer.from(text)),
  fc.constantFrom(...FRAGMENTS).map((text) => Buffer.from(text)),
  fc.uint8Array({ maxLength: 6 }),
);

/** Bytes that take the place of some others. */
export const splices = fc.array(fc.record({ at: pick, cut: fc.constantFrom(0, 0, 1, 5, 40, 1e6), bytes }), {
  minLength: 1,
  maxLength: 3,
});

export function spliced(text, changes) {
  return changes.reduce((old, { at, cut, bytes }) => {
    const start = at % (old.length + 1);
    return Buffer.concat([old.subarray(0, start), bytes, old.subarray(start + cut)]);
  }, Buffer.from(text));
}
