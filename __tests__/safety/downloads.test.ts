import { describe, expect, it } from 'vitest';
import { CATALOGUE, crd, gadget } from '../catalog/fixtures.ts';
import { chart, describeWithHelms } from '../render/helm/charts.ts';
import { briefly, gate } from '../support/gate.ts';
import { printedBy } from '../support/printed.ts';
import { serve } from '../support/web.ts';
import { commitAll, workspace } from '../support/workspace.ts';

const SOURCES = ['crds: [URL/a.yaml]', 'openapi: [URL/v2]', `schema-location: ["URL/${CATALOGUE}"]`];
const naming = (source, url) => ({ '.manifest-gate.yaml': source.replace('URL', url), 'a.json': gadget() });
const needing = (url) => chart('web', {}, `dependencies: [{name: db, version: 1.0.0, repository: "${url}"}]\n`);

describe('offline', () => {
  it.each(SOURCES)('forbids %s, for the base too', async (source) => {
    const web = await serve(() => crd());
    const directory = workspace(naming(source, web.url));
    commitAll(directory);
    const { all } = await printedBy(directory, ['check', '--offline', '--base', 'HEAD', '--scope', 'all']);
    expect(all).toMatch(/offline\s+forbids\s+downloads/);
    expect(web.requests).toEqual([]);
  });

  it('is no config key', async () => {
    await expect(gate({ '.manifest-gate.yaml': 'offline: false' })).rejects.toThrow('not a config key');
  });
});

describe.each(SOURCES)('the answer to %s', (source) => {
  it.each([
    [200, 'hunter2'],
    [200, '{"type": "hunter2", "hunter2": "hunter2"}'],
    [200, 'kind: CustomResourceDefinition\nspec: {group: shop.example.com, kind: Gadget, a: *hunter2}'],
    [
      200,
      `${crd('Other')}---\nkind: CustomResourceDefinition\nspec: {group: shop.example.com, kind: Gadget, a: *hunter2}`,
    ],
    [403, 'hunter2'],
  ])('is not printed, and no token asks for it: %#', async (status, body) => {
    const web = await serve((_, response) => void response.writeHead(status, 'hunter2').end(body));
    const env = { GITHUB_TOKEN: 'sesame', INPUT_TOKEN: 'sesame' };
    const { all } = await printedBy(workspace(naming(source, web.url)), ['check', '--format', 'json'], env);
    expect(all).toContain('gate/unavailable-schema');
    expect(all).not.toContain('hunter2');
    expect(JSON.stringify(web.requests.map(({ headers }) => headers))).not.toMatch(/sesame|authorization/);
  });
});

describeWithHelms('a chart', (check) => {
  it('downloads no dependency when offline', async () => {
    const web = await serve(() => 404);
    const outcome = await check(needing(web.url), { offline: true });
    expect(briefly(outcome)).toEqual(['web/Chart.yaml:4 warning gate/not-fetched']);
    expect(outcome.diagnostics[0].message).toContain('offline forbids');
    expect(web.requests).toEqual([]);
  });

  it("does not get a repository's answer printed", async () => {
    const web = await serve(() => 'hunter2: hunter2');
    const { diagnostics } = await check(needing(web.url));
    expect(web.paths()).toContain('/index.yaml');
    expect(diagnostics).toMatchObject([{ rule: 'gate/not-fetched' }]);
    expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
  });

  it.each([
    (url) => ({ $id: `${url}/a.json`, properties: { a: { $ref: '#/definitions/missing' } } }),
    (url) => ({ properties: { a: { id: `${url}/a.json`, $id: `${url}/b.json`, $ref: '#/c' } } }),
    (url) => ({ id: `${url}/a.json`, $id: `${url}/b.json`, $ref: '#/c' }),
    (url) => ({ examples: [{ $id: `${url}/a.json`, items: { $ref: '#/c' } }], $ref: '#/examples/0' }),
  ])("has nothing fetched through its schema's id: %#", async (schemaAt) => {
    const web = await serve(() => '{}');
    const files = { 'values.schema.json': JSON.stringify(schemaAt(web.url)), 'values.yaml': 'a: 1' };
    await check(chart('web', files), { offline: true });
    expect(web.paths()).toEqual([]);
  });

  it('cannot read the environment', async () => {
    const { diagnostics } = await check(chart('web', { 'templates/a.yaml': 'a: {{ env "PATH" }}' }));
    expect(diagnostics).toMatchObject([{ rule: 'render/helm-error', message: expect.stringContaining('"env"') }]);
  });
});
