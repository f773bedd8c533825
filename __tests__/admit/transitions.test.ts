import { describe, expect, it } from 'vitest';
import { judgeChange, ofUpdates } from '../support/change.ts';

const FIXED = { 'x-kubernetes-validations': [{ rule: 'self == oldSelf', message: 'it is fixed' }] };
const text = (rest = {}) => ({ type: 'string', maxLength: 40, ...rest });
const map = (properties, rest = {}) => ({ type: 'object', properties, ...rest });
const rules = (...list) => ({ 'x-kubernetes-validations': list });

function files(schema, spec) {
  const versions = [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: map({ spec: schema }) } }];
  return {
    'crd.json': JSON.stringify({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: 'disks.example.com' },
      spec: { group: 'example.com', scope: 'Namespaced', names: { kind: 'Disk', plural: 'disks' }, versions },
    }),
    'disk.json': JSON.stringify({ apiVersion: 'example.com/v1', kind: 'Disk', metadata: { name: 'data' }, spec }),
  };
}

async function said(schema, before, after, newSchema = schema) {
  const outcome = await judgeChange(files(schema, before), files(newSchema, after));
  return ofUpdates(outcome).map(({ path, message }) => `${path}: ${message}`);
}

describe('a transition rule', () => {
  it('is skipped for a value that is new or gone', async () => {
    expect(await said(map({ a: text(FIXED), b: text(FIXED) }), { a: 'x' }, { b: 'y' })).toEqual([]);
  });

  it('follows an item of a map list to its new place', async () => {
    const items = map({ name: text(), zone: text(FIXED) }, { required: ['name'] });
    const list = {
      type: 'array',
      maxItems: 9,
      items,
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['name'],
    };
    const [a, b] = [
      { name: 'a', zone: 'x' },
      { name: 'b', zone: 'y' },
    ];
    expect(await said(map({ list }), { list: [a, b] }, { list: [b, { ...a, zone: 'z' }] })).toEqual([
      'spec.list[1].zone: zone changes from "x" to "z", which breaks a rule: it is fixed',
    ]);
  });

  it('on a map blames the changed value that it names', async () => {
    const rule = { rule: 'self.b == oldSelf.b', messageExpression: "'it was ' + oldSelf.b" };
    expect(await said(map({ a: text(), b: text() }, rules(rule)), { a: '1', b: '1' }, { a: '2', b: '2' })).toEqual([
      'spec.b: b changes from "1" to "2", which breaks a rule: it was 1',
    ]);
  });

  it('gets an optional with optionalOldSelf, and one fault gives one finding', async () => {
    const rule = { rule: "self != 'bad' && oldSelf.orValue(self) == self", optionalOldSelf: true };
    const schema = map({ a: text(rules(rule)) });
    expect(await said(schema, { a: 'x' }, { a: 'y' })).toHaveLength(1);
    const { diagnostics } = await judgeChange(files(schema, { a: 'x' }), files(schema, { a: 'bad' }));
    expect(diagnostics.map((found) => found.rule)).toEqual(['crd/failed-rule']);
  });

  it("sees the new CRD's defaults in the stored object, and the old CRD's where it got those", async () => {
    const [none, x, y] = [undefined, 'x', 'y'].map((value) =>
      map({ a: text({ ...FIXED, default: value }), b: text() }),
    );
    expect(await said(none, {}, { a: 'x' }, y)).toEqual([expect.stringContaining('from "y" to "x"')]);
    expect(await said(x, {}, { a: 'y' }, y)).toEqual([expect.stringContaining('from "x" to "y"')]);
    expect(await said(x, {}, { a: 'x' }, y)).toEqual([]);
    expect(await said(x, {}, { b: 'other' }, y)).toEqual([]);
  });

  it('passes over a placeholder, and still judges the rest', async () => {
    const schema = map({ a: text(FIXED), b: text(FIXED) });
    expect(await said(schema, { a: `\${ZONE}`, b: '1' }, { a: 'x', b: '2' })).toEqual([
      expect.stringMatching(/^spec\.b/),
    ]);
  });

  it('shows no value of an embedded Secret', async () => {
    const secret = (word) => ({ held: { apiVersion: 'v1', kind: 'Secret', stringData: { word } } });
    const held = map({ stringData: map({ word: text() }) }, { ...FIXED, 'x-kubernetes-embedded-resource': true });
    expect(await said(map({ held }), secret('hunter2'), secret('hunter3'))).toEqual([
      'spec.held.stringData.word: word changes, which breaks a rule: it is fixed',
    ]);
  });
});

it('takes a value that a stricter CRD refuses for a fault of the object, and never for a refused update', async () => {
  const [loose, strict] = [text(), text({ enum: ['x'] })].map((a) => map({ a, b: text() }));
  const { diagnostics } = await judgeChange(files(loose, { a: 'y', b: '1' }), files(strict, { a: 'y', b: '2' }));
  expect(diagnostics.map(({ rule }) => rule)).toEqual(['crd/invalid-value']);
});
