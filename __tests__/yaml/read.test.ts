import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringifyJson } from '../../src/model/json.ts';
import { readDocuments } from '../../src/yaml/read.ts';
import { jsonObject, SEEDED, yamlSoup } from './arbitraries.ts';

const read = (text) => readDocuments('app.yaml', text);
const valuesOf = (text) => read(text).map(({ value }) => value);
const findingsOf = (text) => read(text).flatMap(({ findings }) => findings);
const lineOf = (text, site) => text.slice(0, site.span.start).split('\n').length;

describe('scalars', () => {
  it.each([
    ['Yes', true],
    ['OFF', false],
    ['oN', 'oN'],
    ['"yes"', 'yes'],
    ['NULL', null],
    ['0755', 493],
    ['0o17', 15],
    ['098', 98],
    ['-0xff', -255],
    ['0b11', 3],
    ['2_048', 2048],
    ['2e2', 200],
    ['-0.0', 0],
    ['.25', 0.25],
    ['2e400', '2e400'],
    ['1.2.3', '1.2.3'],
    ['22:22', '22:22'],
    ['2031-05-06', '2031-05-06'],
    ['9007199254740991', 9007199254740991],
    ['-9223372036854775808', -(2n ** 63n)],
    ['1e18', 10n ** 18n],
    ['18446744073709551615', 2 ** 64],
    ['!!str true', 'true'],
    ['!!int "0x10"', 16],
    ['!!bool "on"', true],
    ['!!float "2"', 2],
    ['!!binary w6k=', 'é'],
    ['!vault 7', '7'],
    ['!a$b!c 7', '7'],
    [String.raw`"\x41\u00e9\U0001F600\'\_"`, "Aé😀'\xa0"],
    ["'it''s \\n'", "it's \\n"],
    ['one\n  two\n\n  three', 'one two\nthree'],
    ['"one \\\n  two\\\n\n  three"', 'one two\nthree'],
    ['|\n  a\n   b\n\n', 'a\n b\n'],
    ['|-\n  a\n', 'a'],
    ['|+\n  a\n\n', 'a\n\n'],
    ['|1\n   a', '  a\n'],
    ['>\n  a\n  b\n\n  c\n   d\n  e', 'a b\nc\n d\ne\n'],
    ['|\r\n  a\r\r\n  b\r\n', 'a\nb\n'],
  ])('reads %j', (source, value) => {
    expect(valuesOf(`v: ${source}`)).toEqual([{ v: value }]);
  });

  it.each([
    ['Off', 'false'],
    ['0755', '493'],
    ['2.50', '2.5'],
    ['2.718281828', '2.7182817'],
    ['1e6', '1e+06'],
    ['-.inf', '-.inf'],
    ['"0755"', '0755'],
    ['__proto__', '__proto__'],
  ])('converts the key %s', (source, key) => {
    expect(Object.entries(valuesOf(`${source}: x`)[0])).toEqual([[key, 'x']]);
  });
});

describe('what kubectl accepts and YAML 1.2 does not', () => {
  it.each([
    ['a:\n  b: "one\ntwo"\n  c: 1', { a: { b: 'one two', c: 1 } }],
    ["a:\n- 'one\n# two'\n- 2", { a: ['one # two', 2] }],
    ['a:\n  b: {\nc: [1,\n2]\n}\n  d: 1', { a: { b: { c: [1, 2] }, d: 1 } }],
    ['a: [1]# note', { a: [1] }],
    ['a: [cat, -]', { a: ['cat', '-'] }],
    ['a: &k b\n*k: c', { a: 'b', b: 'c' }],
    ['a:\n|\n  text', { a: 'text\n' }],
    ['a: {b:}', { a: { 'b:': null } }],
    ['a: [&x, *x]', { a: [null, null] }],
    ['a: 1\n \t\nb:\t2\t', { a: 1, b: 2 }],
  ])('reads %j', (text, value) => {
    expect(read(text)).toMatchObject([{ value, findings: [] }]);
  });
});

describe('documents', () => {
  it('spans each with its comments, and leaves out the empty ones', () => {
    const text = '---\n# first\na: 1\n--- # note\n# nothing\n---\n~\n---\r\n\ufeffb: 2\r\n...\r\n';
    expect(read(text).map(({ span, value }) => [text.slice(span.start, span.end), value])).toEqual([
      ['# first\na: 1\n', { a: 1 }],
      ['\ufeffb: 2\r\n...\r\n', { b: 2 }],
    ]);
  });

  it('reads on after a broken one', () => {
    expect(valuesOf('a: 1\n---\nb: "open\n--- c\n---\nd: 4')).toEqual([{ a: 1 }, undefined, undefined, { d: 4 }]);
  });

  it.each([
    ['{"a":1}{"b":"}"}\n\t{"c":3}\n\t', [{ a: 1 }, { b: '}' }, { c: 3 }]],
    ['{"a":1}\n---\nb: yes', [{ a: 1 }, { b: true }]],
    ['{a: 1,}', [{ a: 1 }]],
    ['{"a"\n:"\\/\\ud83d\\ude00\\ud83d"}', [{ a: '/😀\ufffd' }]],
    ['{"a":1}{"b":2}\n---\nc: 3', [{ a: 1 }, { b: 2 }, undefined, { c: 3 }]],
  ])('reads the stream %j', (text, values) => {
    expect(valuesOf(text)).toEqual(values);
  });
});

describe('merges', () => {
  const anchors = 'p: &p {a: 1, b: 1}\nq: &q {a: 2, c: 2}\n';

  it.each([
    ['{<<: *p, a: 3}', { a: 3, b: 1 }],
    ['{a: 3, <<: *p}', { a: 1, b: 1 }],
    ['{<<: [*p, *q]}', { a: 1, b: 1, c: 2 }],
    ['{<<: *p, <<: *q}', { a: 2, b: 1, c: 2 }],
    ["{'<<': *p}", { '<<': { a: 1, b: 1 } }],
  ])('reads %s', (source, value) => {
    expect(valuesOf(`${anchors}v: ${source}`)[0].v).toEqual(value);
  });
});

describe('warnings', () => {
  it.each([
    ['a: 1\nb: 2\na: 3', 'yaml/duplicate-key', 3, 1],
    ['on: 1\r\n\r\ntrue: 2', 'yaml/duplicate-key', 3, 1],
    ['{"a": 1,\n"a": 2}', 'yaml/duplicate-key', 2, 1],
    ['---\na: &a\n  k: 1\n  k: 2\nb: *a', 'yaml/duplicate-key', 4, 3],
    ['p: &p {a: 1}\nv:\n  a: 2\n  <<: *p', 'yaml/merge-override', 3, 4],
    ['a: 1\n...\n# note\nb: 2', 'yaml/lost-document', 4, undefined],
    ['  a: 1\nb: 2', 'yaml/lost-document', 2, undefined],
    ['---\n{"a": 1}\n{"b": 2}', 'yaml/lost-document', 3, undefined],
    ['---\n...\na: 1', 'yaml/lost-document', 3, undefined],
  ])('%j gets %s', (text, rule, line, relatedLine) => {
    const found = findingsOf(text).map(({ rule, at, related }) => [
      rule,
      lineOf(text, at),
      related && lineOf(text, related[0].at),
    ]);
    expect(found).toEqual([[rule, line, relatedLine]]);
  });

  it.each([
    'p: &p {a: 1}\nv: {<<: *p, a: 2}',
    'p: &p {a: 1}\nv: {a: 1, <<: *p}',
    'constructor: 1\ntoString: 2',
    'a: 1\n... # end\n# note\n%YAML 1.1\n---\nb: 2',
  ])('%j gets none', (text) => {
    expect(findingsOf(text)).toEqual([]);
  });
});

describe('syntax errors', () => {
  const aliasesOfAliases = Array.from({ length: 9 }, (_, n) => `&a${n + 1} [${Array(9).fill(`*a${n}`)}]`);

  it.each([
    ['a:\n\tb: hunter2', 2, 'tab'],
    ['a: "hunter2"\n\t\nb: 1', 2, 'tab'],
    ['a: |\n  \thunter2', 2, 'tab'],
    ['a: 1\nb: {{ .hunter2 }}', 2, 'template'],
    ['a:\n  {{- include "hunter2" . }}\nb: 1', 2, 'template'],
    ['a: 1\n<<<<<<< ours\nb: hunter2\n=======\nb: 2\n>>>>>>> theirs', 2, 'conflict'],
    ['a: 1\nb: hunter2: c', 2, 'holds a colon'],
    ['a: hunter2\n  b: 2', 2, 'indented under a key'],
    ['a:\n    b: "hunter2"\n\n  # note\n  c: 2', 5, 'does not line up'],
    ['? a\n- hunter2', 2, 'does not line up'],
    ['a:\n  b:hunter2\n  c: 2', 2, 'not a key with its value'],
    ['a: 1\nhunter2\nb: 2', 2, 'not a key with its value'],
    ['a: "b"\n: hunter2', 2, 'no key before it'],
    ['a: - hunter2', 1, 'list cannot start'],
    ['a: "hunter2\nb: 1\nc: "d"', 1, 'quote that opens'],
    ["a: 'hunter2's'", 1, 'more text follows'],
    ['a: [hunter2,\n  b', 1, 'bracket that opens'],
    ['{\n"a": "hunter2"\n"b": 2}', 3, 'comma'],
    ['a: [/hunter2?b]', 1, 'a ? as part'],
    ['a: "hunter2\\/"', 1, 'backslash escape'],
    ['a: "\\ud83dhunter2"', 1, 'whole Unicode character'],
    ['a: | hunter2', 1, 'block of text'],
    ['a: @hunter2', 1, 'cannot start with'],
    ['a: *.hunter2', 1, 'alias or an anchor'],
    ['a: &b 1\n---\nc: *b', 3, 'names no anchor'],
    ['a: &hunter2 [*hunter2]', 1, 'inside the value'],
    ['a: &b &c hunter2', 1, 'one anchor'],
    ['a: !hunter2!b c', 1, 'tag is not valid'],
    ['a: !!int hunter2', 1, 'type that its tag names'],
    ['<<: hunter2', 1, 'merge only'],
    ['a: 1\nnull: hunter2', 2, 'a key cannot be'],
    ['a: -.inf', 1, 'infinite'],
    ['{"a": 1e400}', 1, 'infinite'],
    ['a: 1\r\nb: hunter2\x07', 2, 'control character'],
    ['a\0:\0', 1, 'UTF-16'],
    ['a: 1\n--- hunter2', 2, 'separates documents'],
    ['---#hunter2\na: 1', 1, 'touches'],
    ['%YAML 1.2\n---\na: 1', 1, 'directive'],
    ['# note\n...', 2, 'has not begun'],
  ])('%j fails on line %i, without showing a value', (text, line, words) => {
    const [broken, ...others] = read(text).filter(({ value }) => value === undefined);
    expect(others).toEqual([]);
    expect(broken.findings).toMatchObject([{ rule: 'yaml/syntax-error', message: expect.stringContaining(words) }]);
    expect(lineOf(text, broken.findings[0].at)).toBe(line);
    expect(JSON.stringify(broken.findings)).not.toContain('hunter2');
  });

  it.each([
    ['a long key', `${'k'.repeat(1025)}: 1`, '1024'],
    ['deep brackets', '['.repeat(100_000), 'nested'],
    ['deep dashes', '- '.repeat(100_000), 'nested'],
    ['depth through an alias', `- &a\n  ${'- '.repeat(300)}\n${'- '.repeat(300)}*a`, 'nested'],
    ['a million tokens with an anchor', `&a [${'a,'.repeat(500_000)}]`, 'million'],
    ['aliases of aliases', `[&a0 x, ${aliasesOfAliases}]`, 'expand'],
    ['aliases of a long text', `[&a ${'x'.repeat(100_000)}, ${Array(1000).fill('*a')}]`, 'expand'],
  ])('refuses %s', (_, text, words) => {
    expect(findingsOf(text)).toMatchObject([{ message: expect.stringContaining(words) }]);
  });
});

describe('any text', () => {
  it('gives values or one error each, with every site inside the text', () => {
    const property = fc.property(fc.oneof(yamlSoup, fc.string({ unit: 'binary' })), (text) => {
      for (const { value, findings } of read(text)) {
        const errors = findings.filter(({ rule }) => rule === 'yaml/syntax-error');
        expect(errors).toHaveLength(value === undefined ? 1 : 0);
        for (const { at } of findings) {
          expect(0 <= at.span.start && at.span.start <= at.span.end && at.span.end <= text.length).toBe(true);
        }
      }
    });
    fc.assert(property, SEEDED);
  });

  it('that is a JSON object reads as that object', () => {
    const property = fc.property(jsonObject, (value) => {
      expect(valuesOf(stringifyJson(value)).map(stringifyJson)).toEqual([stringifyJson(value)]);
    });
    fc.assert(property, { ...SEEDED, numRuns: 300 });
  });
});
