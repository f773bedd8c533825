import { expect, it } from 'vitest';
import { briefly } from '../../support/gate.ts';
import { serveFiles } from '../../support/web.ts';
import { workspace } from '../../support/workspace.ts';
import { chart, describeWithHelms, metadata, namesIn } from './charts.ts';

const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';
const REFUSED = ['web/values.yaml:2 error render/helm-error'];
const SKIPPED = ['web/values.schema.json:1 notice render/helm-schema-skipped'];
const PORT = { type: 'integer' };
const asFiles = (schemas) =>
  Object.fromEntries(Object.entries(schemas).map(([path, one]) => [path, JSON.stringify(one)]));
const web = (port, others = {}, top = {}) =>
  chart('web', {
    'values.yaml': 'name: a\nport: [b]\n',
    ...asFiles({ 'values.schema.json': { ...top, properties: { port } }, ...others }),
  });

describeWithHelms('a values schema', (check) => {
  it.each([
    ['a file', { $ref: 'schemas/a.json' }, { 'schemas/a.json': PORT }],
    [
      'a pointer, and on from there',
      { $ref: 'file://./schemas/a.json#/a~1b' },
      { 'schemas/a.json': { 'a/b': { $ref: 'b.json#/$defs/c' } }, 'schemas/b.json': { $defs: { c: PORT } } },
    ],
    ['an anchor', { $ref: 'a.json#port' }, { 'a.json': { $defs: { a: { $anchor: 'port', ...PORT } } } }],
    ['itself in a cycle', { $ref: 'a.json' }, { 'a.json': { ...PORT, properties: { next: { $ref: '#' } } } }],
    ['another draft', { $ref: 'a.json' }, { 'a.json': { $schema: DRAFT_7, items: [PORT] } }],
    [
      'draft 4',
      { $ref: 'a.json' },
      { 'a.json': { $schema: DRAFT_7.replace('7', '4'), ...PORT, minimum: 0, exclusiveMinimum: true } },
    ],
  ])('that refers to %s is used', async (_, port, others) => {
    expect(briefly(await check(web(port, others)))).toEqual(REFUSED);
  });

  it('keeps its draft', async () => {
    const files = web({ $ref: 'a.json' }, { 'a.json': { $schema: DRAFT_7, items: [PORT] } }, { $schema: DRAFT_7 });
    expect(briefly(await check(files))).toEqual(REFUSED);
  });

  it('gets each URL once through the gate, and none offline', async () => {
    const { url, requests } = await serveFiles(
      asFiles({ '/a.json': { allOf: [{ $ref: 'b.json' }, { $ref: 'b.json' }] }, '/b.json': PORT }),
    );
    const files = web({ $ref: `${url}/a.json` });
    expect(briefly(await check(files, { offline: true }))).toEqual(SKIPPED);
    expect(briefly(await check(files))).toEqual(REFUSED);
    expect(requests.map((one) => [one.url, /helm|go-http/i.test(one.headers['user-agent'])])).toEqual([
      ['/a.json', false],
      ['/b.json', false],
    ]);
  });

  it("finds a subchart's by its id, with the files beside it", async () => {
    const { url, requests } = await serveFiles({});
    const $id = `${url}/common/values.schema.json`;
    const files = web(
      { $ref: `${$id}#/$defs/port` },
      {
        'charts/common/values.schema.json': { $id, $defs: { port: { $ref: 'schemas/a.json' } } },
        'charts/common/schemas/a.json': PORT,
      },
    );
    expect(briefly(await check({ ...files, 'web/charts/common/Chart.yaml': metadata('common') }))).toEqual(REFUSED);
    expect(requests).toEqual([]);
  });

  it('is left out where a reference cannot be had, and opens no file of the machine', async () => {
    const { url } = await serveFiles({ '/text.json': 'text' });
    const outside = `${workspace(asFiles({ 'a.json': PORT }))}/a.json`;
    for (const $ref of [`${url}/none.json`, `${url}/text.json`, `file://${outside}`, `${'../'.repeat(20)}${outside}`]) {
      const outcome = await check(web({ $ref }));
      expect([briefly(outcome), namesIn(outcome)]).toEqual([SKIPPED, ['web']]);
    }
  });

  it.each([{ $id: 'https://example.com/a.json#a' }, { id: 'file:///a.json' }])(
    'is used without an id that could make an older Helm load an address: %j',
    async (id) => {
      expect(briefly(await check(web({ $ref: '#/$defs/port' }, {}, { ...id, $defs: { port: PORT } })))).toEqual(
        REFUSED,
      );
    },
  );
});
