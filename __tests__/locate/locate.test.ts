import { describe, expect, it } from 'vitest';
import { configMap, gate } from '../support/gate.ts';

const diagnose = async (text) => (await gate({ 'a.yaml': text })).outcome.diagnostics;

describe('a location', () => {
  it.each([
    ['a wrong value', configMap('Web'), { line: 4, column: 9, endColumn: 12, precision: 'exact' }],
    ['a wrong key', configMap('a', '  labels:\n    a b: c\n'), { line: 6, column: 5, endColumn: 8 }],
    ['the key of a block', configMap('a', 'data:\n  - a\n'), { line: 5, column: 1, endColumn: 5 }],
    ['the parent of what is missing', configMap('a').replace('name', 'namespace'), { line: 3, precision: 'ancestor' }],
    ['a later document', `${configMap('a')}---\n# note\n${configMap('B')}`, { line: 10, column: 9 }],
    ['a line that ends in CRLF', configMap('Web').replaceAll('\n', '\r\n'), { line: 4, column: 9, endColumn: 12 }],
    ['JSON', '{"apiVersion": "v1", "kind": "ConfigMap",\n "metadata": {"name": "B"}}', { line: 2, column: 23 }],
  ])('marks %s', async (_, text, location) => {
    expect(await diagnose(text)).toMatchObject([{ location }]);
  });
});

describe('an excerpt', () => {
  it('stays within its document', async () => {
    const [{ excerpt }] = await diagnose(`${configMap('B')}---\n${configMap('a')}`);
    expect(excerpt).toEqual([
      { line: 2, text: 'kind: ConfigMap' },
      { line: 3, text: 'metadata:' },
      { line: 4, text: '  name: B' },
    ]);
  });

  const secret = (rest) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n${rest}`;
  const json = '{"apiVersion":"v1","kind":"Secret","metadata":{"name":"A"},"stringData":{"a":"hunter2"}}';

  it.each([
    ['bad base64', secret('data:\n  a: hunter2\n')],
    ['a misspelt data', secret('stringdata:\n  a: hunter2\n')],
    ['a mis-indented key', secret('stringData:\npassword: hunter2\n')],
    ['a list', secret('stringData:\n  - hunter2\n')],
    ['a duplicate', secret('stringData:\n  a: hunter2\n  a: hunter2\n')],
    ['a block that looks like keys', secret('stringData:\n  a: |\n    hunter2: x\n  b: 1\n')],
    ['a comment', secret('stringData:\n  # was hunter2\n  b: 1\n')],
    ['an annotation', secret('  annotations:\n    a b: hunter2\n')],
    ['a syntax error', secret('stringData:\n  a: "hunter2\n')],
    ['an unknown alias', secret('stringData:\n  a: *hunter2\n')],
    ['a misspelt kind', 'apiVersion: v1\nstringData: {a: hunter2}\nkind: Secert\nmetadata: {name: a}\n'],
    ['no kind', 'apiVersion: v1\ndata: {a: hunter2}\nmetadata: {name: a}\n'],
    ['a cut-off part', secret('---\ndata:\n  a: hunter2\n')],
    ['a part of a block', secret('stringData:\n  a: |\n    b: c\n---\n    password: hunter2\n')],
    ['a document with no separator', `${configMap('b', 'data: {}\n')}${secret('data:\n  a: hunter2\n')}`],
    ['JSON', json],
    ['a List', `apiVersion: v1\nkind: List\nitems:\n  - ${json}\n`],
  ])("hides a Secret's value in %s", async (_, text) => {
    const diagnostics = await diagnose(text);
    expect(diagnostics).not.toEqual([]);
    expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
  });

  const carrier = (rest) => `apiVersion: example.com/v1\nkind: Template\nmetadata:\n  name: a\n${rest}`;

  it.each([
    ['a map', 'spec:\n  manifest:\n    kind: Secret\n    stringData:\n      a: hunter2\n      a: hunter2\n'],
    ['a list, with its kind last', 'objects:\n- data:\n    a: hunter2\n    a: hunter2\n\n  kind: Secret\n'],
    ['one line', 'spec:\n  manifest: {kind: Secret, data: {a: hunter2, a: hunter2}}\n'],
    ['a string', 'spec:\n  text: |\n    kind: Secret\n    data:\n      a: hunter2\n  text: b\n'],
  ])('hides the value of a Secret that another kind carries in %s', async (_, rest) => {
    const diagnostics = await diagnose(carrier(rest));
    expect(diagnostics.map(({ rule }) => rule)).toContain('yaml/duplicate-key');
    expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
  });

  it('shows a reference to a Secret, and the item beside a Secret', async () => {
    const items = 'objects:\n- kind: Secret\n  data: {}\n- kind: Secret\n  key: one\n  key: two\n';
    expect(JSON.stringify(await diagnose(carrier(items)))).toContain('key: two');
  });

  it("shows a Secret's name and keys", async () => {
    const [{ excerpt }] = await diagnose(secret('data:\n  token: abc\n'));
    expect(excerpt.map(({ text }) => text)).toEqual(['  name: a', 'data:', '  token: ***']);
  });
});
