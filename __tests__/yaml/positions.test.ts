import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isJsonObject } from '../../src/model/json.ts';
import { positionsIn } from '../../src/yaml/positions.ts';
import { readDocuments } from '../../src/yaml/read.ts';
import { SEEDED, yamlSoup } from './arbitraries.ts';

/** Where a path is in the last document of the text. */
function find(text, path) {
  const { key, value, depth } = positionsIn(text, readDocuments('app.yaml', text).at(-1).span)(path);
  const line = text.slice(0, (key ?? value).start).split('\n').length;
  return { line, key: key && text.slice(key.start, key.end), value: text.slice(value.start, value.end), depth };
}

const SOURCE = `first: document
---
# note
base: &base
  tier: front
  team: shop
ports:
  - 80 # http
  - name: "web"
0755: mode
yes: flag
twice: 1
twice: 2
copy: *base
merged:
  tier: early
  <<: [{zone: a}, {zone: b}, *base]
  team: late
empty:
`;

describe.each([
  ['LF', SOURCE],
  ['CRLF', SOURCE.replaceAll('\n', '\r\n')],
])('with %s line ends', (_, text) => {
  it.each([
    [[], { line: 4, key: undefined, value: 'base', depth: 0 }],
    [['absent', 'deeper'], { line: 4, value: 'base', depth: 0 }],
    [['base', 'team'], { line: 6, key: 'team', value: 'shop', depth: 2 }],
    [['ports', 0], { line: 8, key: undefined, value: '80', depth: 2 }],
    [['ports', 1, 'name'], { line: 9, key: 'name', value: '"web"', depth: 3 }],
    [['ports', 1, 'port'], { line: 9, key: undefined, depth: 2 }],
    [['ports', 7], { line: 7, key: 'ports', depth: 1 }],
    [['493'], { key: '0755', depth: 1 }],
    [['true'], { key: 'yes', depth: 1 }],
    [['twice'], { line: 13, value: '2' }],
    [['copy'], { line: 14, value: '*base' }],
    [['copy', 'tier'], { line: 5, value: 'front', depth: 2 }],
    [['merged', 'tier'], { line: 5, value: 'front' }],
    [['merged', 'team'], { line: 18, value: 'late' }],
    [['merged', 'zone'], { line: 17, value: 'a' }],
    [['empty'], { line: 19, key: 'empty', value: '' }],
  ])('finds %j', (path, expected) => {
    expect(find(text, path)).toMatchObject(expected);
  });
});

describe('positionsIn', () => {
  it('finds a field of JSON that is not valid YAML', () => {
    expect(find('{"a": 1}\n{"b\\/c":\n [1, "d"]}', ['b/c', 1])).toMatchObject({ line: 3, value: '"d"', depth: 2 });
  });

  it('points at the start of a document that cannot be read', () => {
    expect(find('a: 1\n---\nb: &b {<<: *b}', ['b', 'c'])).toMatchObject({ line: 3, depth: 0 });
  });

  it('finds every key of any readable map, inside its document', () => {
    const property = fc.property(yamlSoup, (soup) => {
      const text = `x: &x {k: 1}\n${soup}`;
      for (const { span, value } of readDocuments('app.yaml', text)) {
        const positionOf = positionsIn(text, span);
        for (const name of isJsonObject(value) ? Object.keys(value) : []) {
          const { key, depth } = positionOf([name]);
          expect(depth).toBe(1);
          expect(span.start <= key.start && key.end <= span.end).toBe(true);
        }
      }
    });
    fc.assert(property, SEEDED);
  });
});
