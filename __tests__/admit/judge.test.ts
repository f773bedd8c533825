import { expect, it } from 'vitest';
import { briefly, configMap, gate } from '../support/gate.ts';

it('gives one notice for a kind with no schema, and counts its objects', async () => {
  const widget = (name) => `apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: ${name}\n`;
  const { outcome } = await gate({ 'a.yaml': widget('a'), 'b.yaml': `${widget('b')}---\n${configMap('c')}` });
  expect(briefly(outcome)).toEqual(['a.yaml:2 notice schema/missing-schema']);
  expect(outcome.summary).toMatchObject({ files: 2, objects: 3, unchecked: 2, notices: 1 });
});

it('reports a misspelt field once, and not also as missing', async () => {
  const { outcome } = await gate({ 'a.yaml': configMap('a').replace('name:', 'nmae:') });
  expect(briefly(outcome)).toEqual(['a.yaml:4 error schema/unknown-field']);
});

it('still runs the rules beside an unknown field', async () => {
  const { outcome } = await gate({ 'a.yaml': configMap('A', 'dta: {}\n') });
  expect(briefly(outcome)).toEqual(['a.yaml:4 error builtin/invalid-name', 'a.yaml:5 error schema/unknown-field']);
});

it("reports an anchor's fault once", async () => {
  const item = (name, labels) =>
    `  - {apiVersion: v1, kind: ConfigMap, metadata: {name: ${name}, labels: ${labels}}}\n`;
  const text = `apiVersion: v1\nkind: List\nitems:\n${item('a', '&shared {a: "b c"}')}${item('b', '*shared')}`;
  expect(briefly((await gate({ 'a.yaml': text })).outcome)).toEqual(['a.yaml:4 error builtin/invalid-label']);
});

it('counts annotations in bytes, keys too', async () => {
  const withValue = async (value) =>
    briefly((await gate({ 'a.yaml': configMap('a', `  annotations:\n    kk: ${value}\n`) })).outcome);
  const tooLarge = 'a.yaml:5 error builtin/invalid-annotation';
  expect(await withValue('é'.repeat(131071))).not.toContain(tooLarge);
  expect(await withValue(`${'é'.repeat(131071)}a`)).toContain(tooLarge);
});

it('refuses a manifest in UTF-16 with no byte order mark, and does not skip it', async () => {
  const { outcome } = await gate({ 'a.yaml': Buffer.from(configMap('a'), 'utf16le') });
  expect(briefly(outcome)).toEqual(['a.yaml:1 error yaml/syntax-error']);
});

it.each([
  ['a stray space', ` ${configMap('a')}`],
  ['a missing space', configMap('a').replace(': ', ':')],
  ['a no-break space', configMap('a').replace(': ', ':\u00a0')],
  ['a conflict marker', `<<<<<<< HEAD\napiVersion: v2\n=======\n${configMap('a')}`, 2],
  ['a comment that lost its #', `The settings\n${configMap('a')}`],
  ['a comment above JSON', '// settings\n{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}}'],
])('refuses a manifest whose first line has %s, and does not skip it', async (_, text, errors = 1) => {
  const { outcome } = await gate({ 'a.yaml': text, 'b.yaml': configMap('b') });
  expect(outcome.summary).toMatchObject({ errors, skipped: 0 });
});
