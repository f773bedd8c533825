import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { serve, serveFiles } from '../support/web.ts';
import { workspace } from '../support/workspace.ts';
import { CATALOGUE, check, checkIn, crd, gadget, object, SIZED } from './fixtures.ts';

const APP = { 'gadget.json': gadget() };
const SCHEMA = JSON.stringify(SIZED);
const GADGET_KIND = {
  'x-kubernetes-group-version-kind': [{ group: 'shop.example.com', version: 'v1', kind: 'Gadget' }],
};
const at = (...locations) => ({ 'schema-location': locations, 'kubernetes-version': '1.33' });

describe('schema-location', () => {
  it.each([
    [`s/${CATALOGUE}`, 's/shop.example.com/gadget_v1.json'],
    ['s/{{ .ResourceKind }}{{- .KindSuffix -}}.json', 's/gadget-shop-v1.json'],
    ['s', 's/v1.33.0-standalone-strict/gadget-shop-v1.json'],
    ['s/', 's/master-standalone/gadget-shop-v1.json'],
  ])('finds %s at %s, on disk and on a server', async (template, file) => {
    expect((await check({ ...APP, [file]: SCHEMA }, at('default', template))).errors).toEqual(['spec.size']);
    const { url } = await serveFiles({ [`/${file}`]: SCHEMA });
    expect((await check(APP, at(`${url}/${template}`))).errors).toEqual(['spec.size']);
  });

  it.each([
    ['s/{{.Resourcekind}}.json', 'unknown variable "Resourcekind"; did you mean "ResourceKind"?'],
    ['s/{{.Group | lower}}.json', 'may hold only plain variables'],
    ['http://127.0.0.1{{.KindSuffix}}/a.json', 'a manifest could choose the server'],
  ])('refuses the template %s', async (template, message) => {
    await expect(check(APP, at(template))).rejects.toThrow(message);
  });

  it('takes a 404 for no schema, and asks once for each kind, with no token', async () => {
    const { url, requests, paths } = await serve(() => 404);
    const env = { GITHUB_TOKEN: 'ghs_example', INPUT_TOKEN: 'ghs_example' };
    const { rules } = await check({ ...APP, 'b/gadget.json': gadget() }, at(`${url}/${CATALOGUE}`), env);
    expect(rules).toEqual(['schema/missing-schema']);
    expect(paths()).toEqual(['/shop.example.com/gadget_v1.json']);
    expect(JSON.stringify(requests[0].headers)).not.toContain('ghs_example');
  });

  it.each(['<html></html>', '{"message": "slow down"}', '{"type": "obj', ''])(
    'warns once of the answer %j',
    async (body) => {
      const { url } = await serve(() => body);
      const { rules, messageOf } = await check({ ...APP, 'other.json': gadget(undefined, 'Other') }, at(url));
      expect(rules.filter((rule) => rule !== 'schema/missing-schema')).toEqual(['gate/unavailable-schema']);
      expect(messageOf('gate/unavailable-schema')).toMatch(/^Gadget \(.*\) and Other \(.*\) went unchecked/);
    },
  );

  it('says nothing of a failure that a later location makes up for', async () => {
    const { url } = await serve(() => 403);
    const { rules } = await check({ ...APP, 's/gadget.json': SCHEMA }, at(url, 's/{{.ResourceKind}}.json'));
    expect(rules).toHaveLength(1);
    expect(rules).not.toContain('gate/unavailable-schema');
  });

  it('checks with the cached copy during an outage, and says so', async () => {
    let answer = SCHEMA;
    const { url } = await serve(() => answer);
    const env = { HOME: workspace() };
    await check(APP, at(`${url}/${CATALOGUE}`), env);
    answer = 403;
    const { errors, rules } = await check(APP, at(`${url}/${CATALOGUE}`), env);
    expect(errors).toEqual(['spec.size']);
    expect(rules).toContain('gate/stale-schema');
  });

  it.each([
    ['../Gadget', 'shop.example.com/v1'],
    ['Gadget?x=', 'shop.example.com/v1'],
    ['%2e%2e', 'shop.example.com/v1'],
    ['Gadget', '../v1'],
    ['Gadget', 'shop.example.com/..'],
    ['Gadget', 'shop.example.com/../v1'],
  ])('puts neither the kind %s nor the API %s in a URL', async (kind, apiVersion) => {
    const { url, paths } = await serve(() => 404);
    await check({ ...APP, 'odd.json': gadget(undefined, kind, apiVersion) }, at(`${url}/${CATALOGUE}`));
    expect(paths()).toEqual(['/shop.example.com/gadget_v1.json']);
  });

  it('follows no link out of the workspace, and notices a missing directory', async () => {
    const root = workspace({ ...APP, 's/.keep': '' });
    symlinkSync(workspace({ 'gadget_v1.json': SCHEMA }), join(root, 's/shop.example.com'));
    const linked = await checkIn(root, at(`s/${CATALOGUE}`));
    expect(linked.errors).toEqual([]);
    expect(linked.messageOf('gate/unavailable-schema')).toContain('leads outside the workspace');
    expect((await check(APP, at('gone'))).messageOf('gate/unavailable-schema')).toContain('no such directory');
  });

  it("does not take a namesake's schema", async () => {
    const files = {
      'a.json': gadget(undefined, 'Gadget', 'shop.other.io/v1'),
      's/gadget.json': JSON.stringify({ ...SIZED, ...GADGET_KIND }),
    };
    expect((await check(files, at('s/{{.ResourceKind}}.json'))).rules).toEqual(['schema/missing-schema']);
  });

  it('serves a version that the CRD in the repository lacks', async () => {
    const files = { ...APP, 'old/crd.yaml': crd('Gadget', 'v1alpha1'), 's/gadget.json': SCHEMA };
    expect((await check(files, { ...at('s/{{.ResourceKind}}.json'), paths: ['gadget.json'] })).errors).toEqual([
      'spec.size',
    ]);
  });
});

describe('openapi', () => {
  const definitions = (base) => ({
    Gadget: object({ spec: { allOf: [{ $ref: `${base}/Part` }], default: {} } }, GADGET_KIND),
    Part: object(
      {
        size: { type: 'integer' },
        mode: { type: 'string', enum: ['fast'] },
        memory: { $ref: `${base}/io.k8s.apimachinery.pkg.api.resource.Quantity` },
        parts: { type: 'array', items: { $ref: `${base}/Part` } },
      },
      { required: ['size'] },
    ),
    'io.k8s.apimachinery.pkg.api.resource.Quantity': { type: 'string' },
  });
  const V2 = JSON.stringify({ swagger: '2.0', definitions: definitions('#/definitions') });
  const V3 = JSON.stringify({ openapi: '3.0.0', components: { schemas: definitions('#/components/schemas') } });
  const INDEX = JSON.stringify({
    paths: { 'apis/shop.example.com/v1': { serverRelativeURL: '/elsewhere' }, 'apis/apps/v1': {} },
  });
  const errorsUnder = async (document, fields) =>
    (await check({ 'a.json': gadget(fields), 'api.json': document }, { openapi: ['api.json'] })).errors;

  it.each([
    ['v2', V2],
    ['v3', V3],
  ])('follows the cycles of %s as deep as the object goes', async (_, document) => {
    const nest = (part) => ({ size: 1, memory: 5, parts: [part] });
    expect(await errorsUnder(document, {})).toEqual([]);
    expect(await errorsUnder(document, { spec: nest(nest(nest({ size: 1, colour: 'red' }))) })).toEqual([
      'spec.parts[0].parts[0].parts[0].colour',
    ]);
  });

  it("requires a CRD's field only in v3, since v2 does not show its default", async () => {
    const schemas = { Gadget: object({ spec: object({ size: {} }, { required: ['size'] }) }, GADGET_KIND) };
    const errorsIn = (document) => errorsUnder(JSON.stringify(document), { spec: {} });
    expect(await errorsIn({ openapi: '3.0.0', components: { schemas } })).toEqual(['spec.size']);
    expect(await errorsIn({ swagger: '2.0', definitions: schemas })).toEqual([]);
  });

  it('lets an aggregated kind have the zero values of Go', async () => {
    expect(await errorsUnder(V3, { spec: { mode: '', parts: [null] } })).toEqual([]);
    expect(await errorsUnder(V3, { spec: { mode: 'slow' } })).toEqual(['spec.mode']);
  });

  it('takes from the index of v3 only the groups in use', async () => {
    const { url, paths } = await serveFiles({
      '/k8s/openapi/v3': INDEX,
      '/k8s/openapi/v3/apis/shop.example.com/v1': V3,
    });
    expect((await check(APP, { openapi: [`${url}/k8s/openapi/v3`] })).errors).toEqual(['spec.size']);
    expect(paths()).toHaveLength(2);
  });

  it('refuses a file that is no document, and warns of a URL that has none', async () => {
    await expect(errorsUnder('{}', {})).rejects.toThrow('openapi: "api.json" holds no OpenAPI document');
    await expect(errorsUnder(INDEX, {})).rejects.toThrow('only the index');
    const { url } = await serve(() => 404);
    expect((await check(APP, { openapi: [url] })).rules).toContain('gate/unavailable-schema');
  });
});
