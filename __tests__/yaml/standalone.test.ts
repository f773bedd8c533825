import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isJsonObject, isSameJson, stringifyJson } from '../../src/model/json.ts';
import { readDocuments } from '../../src/yaml/read.ts';
import { standaloneText } from '../../src/yaml/standalone.ts';
import { jsonObject, SEEDED, yamlSoup } from './arbitraries.ts';

function expectReadsBack(text, value) {
  const documents = readDocuments('bundle.yaml', `---\n# Source: app.yaml\n${text}---\nnext: 1\n`);
  expect(text).toMatch(/^[^\r]*\n$/);
  expect(documents).toHaveLength(2);
  expect(isSameJson(documents[0].value, value), text).toBe(true);
  return text;
}

function standalone(text) {
  return readDocuments('app.yaml', text)
    .filter(({ value }) => isJsonObject(value))
    .map(({ span, value }) => expectReadsBack(standaloneText(text, span, [], value), value));
}

function items(text, added = {}) {
  const [{ span, value }] = readDocuments('app.yaml', text);
  return (Array.isArray(value?.items) ? value.items : []).flatMap((item, index) => {
    const whole = { ...added, ...item };
    return isJsonObject(item) ? [expectReadsBack(standaloneText(text, span, ['items', index], whole), whole)] : [];
  });
}

describe('a whole document', () => {
  it.each([
    ['keeps its comments and spelling', '# note\nmode: 0755 # octal\n', '# note\nmode: 0755 # octal\n'],
    ['gets LF line ends and a last newline', '\r\na: |\r\n  b', 'a: |\n  b\n'],
    ['loses its trailing blank lines', 'a: 1\n\n\n', 'a: 1\n'],
    ['keeps blank lines that are part of a value', 'a: |+\n  b\n\n\n', 'a: |+\n  b\n\n\n'],
    ['loses a byte order mark', '~\n---\n\ufeffa: 1 # note\n', 'a: 1 # note\n'],
    ['keeps one that is part of a key', '---\n\ufeffa: 1\n', '"\\ufeffa": 1\n'],
    ['loses what follows ...', 'a: 1 # note\n...\nb: 2\n', 'a: 1 # note\n'],
    ['keeps JSON that is YAML too', '{\n\t"a": 1.0\n}', '{\n\t"a": 1.0\n}\n'],
    ['rewrites JSON that is not', '{"a": "b\\/c", "on": ["1", {}]}', 'a: b/c\n"on":\n  - "1"\n  - {}\n'],
  ])('%s', (_, source, expected) => {
    expect(standalone(source)).toEqual([expected]);
  });
});

describe('the items of a List', () => {
  it('keep their text and comments, moved to the first column', () => {
    const list = [
      'items:',
      '  # about a',
      '  - a: 0755 # octal',
      '    text: |',
      '      - not an item',
      '      # nor a comment',
      '  # about b',
      '  -',
      '     b:',
      '     - 1',
      'kind: List',
    ];
    expect(items(list.join('\n'))).toEqual([
      '# about a\na: 0755 # octal\ntext: |\n  - not an item\n  # nor a comment\n',
      '# about b\nb:\n- 1\n',
    ]);
  });

  it('keep their JSON', () => {
    expect(items(JSON.stringify({ items: [{ a: 1 }] }, null, 2))).toEqual(['{\n  "a": 1\n}\n']);
  });

  it('gain the keys that a typed list supplies', () => {
    expect(items('items:\n- a: 1 # note\n', { apiVersion: 'v1', kind: 'Pod' })).toEqual([
      'apiVersion: v1\nkind: Pod\na: 1 # note\n',
    ]);
  });

  it('are rewritten where they use an anchor of another', () => {
    expect(items('items:\n- a: &x [1]\n- b: *x\n')).toEqual(['a: &x [1]\n', 'b:\n  - 1\n']);
  });

  it('are rewritten where the first column would make a separator of a key', () => {
    expect(items('items:\n- a: 1\n  ---b: 2\n')).toEqual(['a: 1\n"---b": 2\n']);
  });
});

describe('kubectl reads back', () => {
  it('any readable document', () => {
    const property = fc.property(fc.constantFrom('', 'k: ', ' k: ', 'k: |+\n '), yamlSoup, (start, soup) => {
      standalone(start + soup);
    });
    fc.assert(property, SEEDED);
  });

  it('any item of a List', () => {
    const property = fc.property(yamlSoup, (soup) => {
      items(`items:\n- k: &x {a: 1}\n- k: ${soup}`, { kind: 'Pod' });
    });
    fc.assert(property, SEEDED);
  });

  it('any value, from JSON or from no text at all', () => {
    const property = fc.property(jsonObject, (value) => {
      expect(standalone(stringifyJson(value))).toHaveLength(1);
      expectReadsBack(standaloneText('', { start: 0, end: 0 }, [], value), value);
    });
    fc.assert(property, { ...SEEDED, numRuns: 300 });
  });
});
