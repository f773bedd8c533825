import { describe, expect, it } from 'vitest';
import { briefly, configMap, gate } from '../support/gate.ts';

const SECRET = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\ndata:\n  password: aHVudGVyMg==\n';
const json = (name) => JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } });
const indented = (text) => text.replace(/^(?=.)/gm, '  ');
const LIST = 'apiVersion: v1\nkind: List\nitems:\n';
const item = (text) => `-${indented(text).slice(1)}`;
const chart = (template) => ({
  'c/Chart.yaml': 'apiVersion: v2\nname: c\nversion: 1.0.0\n',
  'c/templates/a.yaml': template,
});

describe('a forgotten separator', () => {
  it.each([
    ['two objects of one kind', configMap('a') + configMap('b'), 5],
    ['one name in two namespaces', configMap('a', '  namespace: x\n') + configMap('a', '  namespace: y\n'), 6],
    ['two kinds', SECRET + configMap('db'), 7],
    ['a --- inside a block of text', configMap('a', 'data:\n  f: |\n    ---\n') + configMap('b'), 8],
    ['a List and an object', LIST + item(configMap('a')) + configMap('b'), 8],
    ['two items of a List', LIST + item(SECRET) + indented(configMap('b')), 10],
    ['an indented object and another', indented(configMap('a')) + configMap('b'), 5],
    ['JSON in one pair of braces', `${json('a').slice(0, -1)},\n${json('b').slice(1)}`, 2],
    ['JSON in a YAML document', `---\n${json('a')}\n${json('b')}\n`, 3],
    ["an object and a tool's file", `${SECRET}apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\nmetadata: {}\n`, 7],
  ])('is the one error for %s', async (_, text, line) => {
    const { outcome } = await gate({ 'a.yaml': text });
    expect(briefly(outcome)).toEqual([`a.yaml:${line} error yaml/lost-object`]);
    expect(JSON.stringify(outcome.diagnostics)).not.toContain('aHVudGVyMg');
  });

  it("is found in a template's output", async () => {
    const { outcome } = await gate(chart(`{{- range list "a" "b" }}\n${configMap('{{ . }}')}{{- end }}\n`));
    expect(briefly(outcome)).toEqual(['c/templates/a.yaml:2 error yaml/lost-object']);
  });

  it.each([
    ['a repeated apiVersion and kind', `apiVersion: v1\nkind: ConfigMap\n${configMap('a')}`],
    ['repeated metadata', `metadata:\n  name: b\n${configMap('a')}`],
    ['the same object twice', configMap('a') + configMap('a')],
  ])('is not seen in %s', async (_, text) => {
    const { diagnostics } = (await gate({ 'a.yaml': text })).outcome;
    expect(new Set(diagnostics.map(({ rule }) => rule))).toEqual(new Set(['yaml/duplicate-key']));
  });

  it('is not seen between the branches of a template outside a chart', async () => {
    const text = `# either\n{{ if .a }}\n${configMap('a')}{{ else }}\n${configMap('b')}{{ end }}\n`;
    const { diagnostics } = (await gate({ 'a.yaml': text })).outcome;
    expect(diagnostics.map(({ rule }) => rule)).toEqual(['gate/unrendered-template']);
  });
});

describe.each([
  ['CR', '\r'],
  ['NEL', '\x85'],
  ['LS', '\u2028'],
  ['PS', '\u2029'],
])('%s line ends', (_, end) => {
  const saved = (text) => text.replaceAll('\n', end);

  it.each([
    ['throughout', saved(`${configMap('a')}---\n${SECRET}`), 'yaml/lost-object'],
    ['after a Secret', saved(`${SECRET}---\n${configMap('a')}`), 'yaml/lost-object'],
    ['before the separator alone', `${configMap('a').trimEnd()}${end}---\n${SECRET}`, 'yaml/lost-object'],
    ['from a comment on the separator', configMap('a') + saved(`--- # next\n${SECRET}`), 'yaml/lost-object'],
    ['from an opening separator', saved(`---\n${SECRET}`), 'yaml/syntax-error'],
  ])('are named as the cause %s', async (_, text, rule) => {
    const { diagnostics } = (await gate({ 'a.yaml': text })).outcome;
    expect(diagnostics).toMatchObject([{ rule, severity: 'error', help: 'Save the file with LF line ends.' }]);
    expect(JSON.stringify(diagnostics)).not.toContain('aHVudGVyMg');
  });

  it.each([configMap('a'), `${configMap('a')}---\n`, `# a\n---\n${configMap('a')}`, `--- # a\n${configMap('a')}`])(
    'lose nothing of %j',
    async (text) => {
      expect(briefly((await gate({ 'a.yaml': saved(text) })).outcome)).toEqual([]);
    },
  );
});
