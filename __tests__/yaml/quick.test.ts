import { deepStrictEqual } from 'node:assert';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readDocument, readTree } from '../../src/yaml/document.ts';
import { parseFully } from '../../src/yaml/full-tree.ts';
import { normalisedText } from '../../src/yaml/lines.ts';
import { readQuickly } from '../../src/yaml/quick.ts';
import { NODES, VALUES } from '../../src/yaml/quick-builders.ts';
import { SEEDED, yamlSoup } from './arbitraries.ts';
import { blockYaml, jsonText, mutatedYaml } from './documents.ts';

function quickValue(source, syntax = 'yaml') {
  return readQuickly(normalisedText(source), syntax, VALUES);
}

describe('the quick reader', () => {
  it.each([
    ['generated YAML', blockYaml, 'yaml', 0.7],
    ['mutated YAML', mutatedYaml, 'yaml', 0.25],
    ['punctuation', yamlSoup, 'yaml', 0.1],
    ['JSON', jsonText, 'json', 0.8],
  ])('gives the values and positions of the full reader for %s', (_, texts, syntax, leastShare) => {
    let taken = 0;
    const property = fc.property(texts, (source) => {
      const text = normalisedText(source);
      const root = readQuickly(text, syntax, NODES);
      if (root) deepStrictEqual({ root, end: text.length }, parseFully(text, syntax));
      if (quickValue(source, syntax) === undefined) return;
      taken++;
      deepStrictEqual({ lost: undefined, ...readDocument(source, syntax) }, readTree(source, syntax, parseFully));
    });
    fc.assert(property, SEEDED);
    expect(taken / SEEDED.numRuns).toBeGreaterThan(leastShare);
  });

  it.each([
    ['lists at and under their key', 'a:\n- b: 1\n  c:\n    - - x\n-\n', { a: [{ b: 1, c: [['x']] }, null] }],
    ['markers, comments and CRLF', '--- # c\r\n# d\r\non: 0644 # e\r\n', { true: 420 }],
    ['text over several lines', "a: b\n  c\n\n  d\ne: 'f\ng'\n", { a: 'b c\nd', e: 'f g' }],
    ['blocks', 'a: |\n  b\n  \tc\nd: >-\n  e\n  f\n', { a: 'b\n\tc\n', d: 'e f' }],
    ['brackets', 'a: [b, {c: "d"},\n  []]', { a: ['b', { c: 'd' }, []] }],
    ['only a comment', '# Source: chart/templates/empty.yaml\n', null],
  ])('takes %s', (_, source, value) => {
    expect(quickValue(source)).toEqual(value);
  });

  it('keeps the big integers of JSON exact, and leaves its duplicate keys to be reported', () => {
    expect(quickValue('{\n\t"a":9007199254740993}', 'json')).toEqual({ a: 9007199254740993n });
    expect(quickValue('{"a":1,"\\u0061":2}', 'json')).toBeUndefined();
  });

  it.each([
    'a: 1\na: 2',
    'yes: 1\non: 2',
    'a: &x 1',
    'a: !t 1',
    '<<: {a: 1}',
    '? a',
    'a:\n\tb: 1',
    'a: b: c',
    'a: 1\n...\nb: 2',
    '  a: 1\nb: 2',
  ])('gives no value for %j', (source) => {
    expect(quickValue(source)).toBeUndefined();
  });
});
