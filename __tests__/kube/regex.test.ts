import { beforeAll, describe, expect, it } from 'vitest';
import { compilePattern, loadRegexEngine } from '../../src/kube/regex.ts';

const MATCHES = [
  ['b', 'abc', true],
  ['^b', 'abc', false],
  ['^a$', 'a\n', false],
  ['(?m)^a$', 'b\na\n', true],
  ['^.$', '\n', false],
  ['^.$', '\r', true],
  ['^.$', '😀', true],
  ['(?i)^web$', 'WEB', true],
  ['^(?P<name>a)$', 'a', true],
  ['^[[:alpha:]]+$', 'abc', true],
  ['^\\pL+$', 'größe', true],
  ['^\\w+$', 'größe', false],
  ['^\\s$', '\u00a0', false],
  ['\\Aa\\z', 'a', true],
  ['^\\Qa.b\\E$', 'axb', false],
  ['^a{,2}$', 'a{,2}', true],
  ['^[\\w-.]+$', 'a-b.c', true],
  ['^a\\/b\\_c$', 'a/b_c', true],
] as const;

const REFUSED = [
  '(?=a)',
  '(?!a)',
  '(?<=a)b',
  '(?<!a)b',
  '(a)\\1',
  '(?>a)',
  'a++',
  'a{1001}',
  '(a{100}){100}',
  '\\u0041',
  'a\\Z',
  '[^]',
  '[z-a]',
  '(a',
  'a)',
  '*.example.com',
  'a\\',
];

describe('compilePattern', () => {
  beforeAll(loadRegexEngine);

  it.each(MATCHES)('holds %j against %j as Go does', (source, text, matches) => {
    const pattern = compilePattern(source);
    expect('fault' in pattern ? pattern : pattern.test(text)).toBe(matches);
  });

  it.each(REFUSED)('refuses %j', (source) => {
    expect(compilePattern(source)).toEqual({ fault: expect.stringMatching(/^[a-z]/) });
  });

  it('gives the cause without repeating the pattern', () => {
    expect(compilePattern('(one\ntwo')).toEqual({ fault: 'missing closing )' });
  });

  it('answers where a backtracking engine would never finish', () => {
    const pattern = compilePattern('^(a+)+$');
    expect('fault' in pattern ? pattern : pattern.test(`${'a'.repeat(200)}b`)).toBe(false);
  });

  it('compiles a pattern once', () => {
    expect(compilePattern('^once$')).toBe(compilePattern('^once$'));
  });
});
