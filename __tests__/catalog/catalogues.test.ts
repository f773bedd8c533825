import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Downloader } from '../../src/fetch/downloader.ts';
import { verdictLine } from '../../src/format/outcome.ts';
import { judgeChange } from '../support/change.ts';
import { briefly, configMap } from '../support/gate.ts';
import { startInternet } from '../support/internet.ts';
import { describeWithTools } from '../support/tools.ts';
import { serve } from '../support/web.ts';
import { commitAll, NO_NETWORK, workspace, writeFiles } from '../support/workspace.ts';
import { checkIn, crd, gadget, object } from './fixtures.ts';

const FLUX = 'https://schemas.fluxoperator.dev';
const DATREE = 'https://raw.githubusercontent.com/datreeio/CRDs-catalog/main';
const FILE = 'shop.example.com/gadget_v1.json';

const schemaWith = (fields = {}, rest = {}) =>
  JSON.stringify(
    object({
      spec: object(
        {
          size: { type: 'integer' },
          mode: { type: 'string', enum: ['fast', 'slow'] },
          parts: { type: 'array', items: object({ name: { type: 'string' } }, { required: ['name'] }) },
          ...fields,
        },
        rest,
      ),
    }),
  );
const datree = (schema = schemaWith()) => ({
  [`${DATREE}/index.yaml`]: `a.example.com: []\nshop.example.com:\n- apiVersion: shop.example.com/v1\n  filename: ${FILE}\n  kind: Gadget\n`,
  [`${DATREE}/${FILE}`]: schema,
});
const flux = (schema = schemaWith()) => ({
  [`${FLUX}/index.json`]: JSON.stringify({
    projects: [{ groups: [{ g: 'shop.example.com', kinds: [['gadget', ['v1'], 1, 'Gadget']] }] }],
  }),
  [`${FLUX}/catalog/${FILE}`]: schema,
});
const withSpec = (spec, name = 'one') => gadget({ metadata: { name }, spec });

/** Serves `site` as the catalogues. `check` audits files, or judges them as a change that is laid over `base`. */
async function online(site) {
  const requests = [];
  const internet = await startInternet((url) => {
    requests.push(url);
    return site[url] ?? 404;
  });
  onTestFinished(internet.stop);
  const home = workspace({ 'certificate.pem': internet.certificate });
  const own = { HTTPS_PROXY: internet.url, SSL_CERT_FILE: join(home, 'certificate.pem') };
  const check = async (files, { base, env, ...given } = {}) => {
    const directory = workspace(base);
    if (base) commitAll(directory);
    writeFiles(directory, files);
    return (await checkIn(directory, { ...(base && { base: 'HEAD' }), ...given }, { ...own, ...env })).outcome;
  };
  return { requests, check, schemaRequests: () => requests.filter((url) => !url.includes('/index.')) };
}

describe('a catalogue', () => {
  it.each([
    ['a field', withSpec({ sise: 1 }), 'crd/unknown-field'],
    ['an enum value', withSpec({ mode: 'Fast' }), 'crd/invalid-value'],
    ['a type', withSpec({ size: 'big' }), 'crd/wrong-type'],
    ['a missing field', withSpec({ parts: [{}] }), 'crd/invalid-value'],
    ['a version', gadget({}, 'Gadget', 'shop.example.com/v2'), 'crd/unserved-version'],
    ["a kind's letter case", gadget({}, 'GadGet'), 'crd/unknown-kind'],
    ["a kind's spelling", gadget({}, 'Gadgte'), 'crd/misspelt-kind'],
  ])('only warns of %s, by name and with no fix', async (_, text, rule) => {
    const { diagnostics, passed } = await (await online(datree())).check({ 'a.json': text });
    const found = diagnostics.filter(({ severity }) => severity !== 'notice');
    expect(found).toMatchObject([{ rule, severity: 'warning', message: expect.stringContaining('datreeio/') }]);
    expect([passed, found[0].fix]).toEqual([true, undefined]);
  });

  it('still judges an object whose label has the wrong type', async () => {
    const text = gadget({ metadata: { name: 'one', labels: { on: true } }, spec: { sise: 1 } });
    const { diagnostics } = await (await online(datree())).check({ 'a.json': text });
    expect(diagnostics.map(({ rule }) => rule).sort()).toEqual(['crd/unknown-field', 'schema/wrong-type']);
  });

  it('follows the option, and the rules that the user sets', async () => {
    const { check, requests } = await online(flux());
    const files = { 'a.json': withSpec({ sise: 1 }) };
    const under = async (level) =>
      briefly(await check({ ...files, '.manifest-gate.yaml': `rules: {crd/unknown-field: "${level}"}` }));
    expect(briefly(await check(files, { catalogues: 'off' }))).toEqual(['a.json:1 notice schema/missing-schema']);
    expect(requests).toEqual([]);
    expect(briefly(await check(files, { catalogues: 'error' }))).toEqual(['a.json:1 error crd/unknown-field']);
    expect([await under('error'), await under('off')]).toEqual([['a.json:1 error crd/unknown-field'], []]);
  });

  it('has its objects counted apart, and leaves errors in their metadata errors', async () => {
    const outcome = await (await online(flux())).check({
      'a.json': withSpec({}, 'Bad_Name'),
      'b.json': gadget({}, 'Other'),
      'c.yaml': configMap('c'),
    });
    expect(outcome.summary).toMatchObject({ objects: 3, unchecked: 1, byCatalogue: 1, errors: 1 });
    expect(verdictLine(outcome)).toContain('1 object not checked, 1 object checked against a public catalogue');
  });

  it('warns once of what many lines do, and gives each its error', async () => {
    const { check } = await online(flux());
    const files = Object.fromEntries([...'abcde'].map((name) => [`${name}.json`, withSpec({ fork: name }, name)]));
    const { diagnostics } = await check({ ...files, 'f.json': withSpec({ sise: 1 }) });
    expect(diagnostics.map(({ message }) => message)).toEqual([
      expect.stringMatching(/"fork".*; 4 more lines do the same$/),
      expect.stringContaining('"sise"'),
    ]);
    expect((await check(files, { catalogues: 'error' })).summary.errors).toBe(5);
  });

  it('says nothing of placeholders and ciphertext', async () => {
    const size = 'ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:int]';
    const { summary } = await (await online(flux())).check({
      'a.json': withSpec({ size: `\${SIZE}` }),
      'b.json': gadget({ metadata: { name: 'b' }, spec: { size }, sops: { mac: size, version: '3.9.0' } }),
    });
    expect(summary).toMatchObject({ errors: 0, warnings: 0, unchecked: 2, byCatalogue: 0 });
  });

  it('yields to a CRD, even one without the version, and to schema-location', async () => {
    const { check, requests } = await online(flux());
    const files = { 'app/a.json': withSpec({ size: 'big' }) };
    expect(briefly(await check({ ...files, 'crds/a.yaml': crd() }))).toEqual(['app/a.json:1 error crd/wrong-type']);
    expect(briefly(await check({ ...files, 'crds/a.yaml': crd('Gadget', 'v2') }))).toEqual([
      'app/a.json:1 error crd/unserved-version',
    ]);
    const given = { paths: ['app'], 'schema-location': ['{{.ResourceKind}}.json'] };
    expect((await check({ ...files, 'gadget.json': schemaWith() }, given)).summary.errors).toBe(1);
    expect(requests).toEqual([]);
  });

  it('runs CEL rules, those on updates too', async () => {
    const rules = [{ rule: 'self.size < 9' }, { rule: 'self.mode == oldSelf.mode' }];
    const { check } = await online(flux(schemaWith({}, { 'x-kubernetes-validations': rules })));
    const base = { 'a.json': withSpec({ size: 1, mode: 'fast' }) };
    expect(briefly(await check({ 'a.json': withSpec({ size: 9, mode: 'fast' }) }, { base }))).toEqual([
      'a.json:1 warning crd/failed-rule',
    ]);
    expect(briefly(await check({ 'a.json': withSpec({ size: 1, mode: 'slow' }) }, { base }))).toEqual([
      'a.json:1 warning update/failed-transition-rule',
    ]);
  });

  it('takes no field away from what a policy sees', async () => {
    const head = 'apiVersion: admissionregistration.k8s.io/v1\nmetadata: {name: p}\nkind: ValidatingAdmissionPolicy';
    const policy = `${head}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [shop.example.com], apiVersions: [v1], operations: [CREATE], resources: [gadgets]}]
  validations: [{expression: has(object.spec.owner)}]
---
${head}Binding
spec: {policyName: p, validationActions: [Deny]}
`;
    const { check } = await online(flux());
    const errorsWith = async (spec) => (await check({ 'a.json': withSpec(spec), 'p.yaml': policy })).summary.errors;
    expect([await errorsWith({ owner: 'a' }), await errorsWith({ size: 1 })]).toEqual([0, 1]);
  });
});

describe('both catalogues', () => {
  it('must agree on a fault, since the cluster may be as old as either', async () => {
    const newer = schemaWith({ added: object({ known: { type: 'string' } }) });
    const { check } = await online({ ...flux(newer), ...datree(schemaWith({ removed: { type: 'string' } })) });
    const spec = { added: { known: 'a', typo: 'a' }, removed: 'a', nowhere: 'a' };
    const { diagnostics } = await check({ 'a.json': withSpec(spec) });
    expect(diagnostics.map(({ path }) => path)).toEqual(['spec.added.typo', 'spec.nowhere']);
  });

  it('hear only of kinds that an index lists', async () => {
    const { check, schemaRequests } = await online({ ...flux(), ...datree() });
    await check({
      'a.json': gadget({}, 'Gadget', 'secret.example.com/v1'),
      'b.json': gadget({}, 'SecretPlan'),
      'c.json': gadget({}),
    });
    expect(schemaRequests().sort()).toEqual([`${DATREE}/${FILE}`, `${FLUX}/catalog/${FILE}`]);
  });

  it('may lack an index: then only what the other lists is asked for', async () => {
    const files = { [`${FLUX}/catalog/${FILE}`]: schemaWith() };
    const alone = await online(files);
    expect((await alone.check({ 'a.json': gadget({}) })).summary.unchecked).toBe(1);
    expect(alone.schemaRequests()).toEqual([]);
    const beside = await online({ ...files, [`${DATREE}/index.yaml`]: '{"shop.example.com": []}' });
    expect((await beside.check({ 'a.json': gadget({}) })).summary.byCatalogue).toBe(1);
  });
});

describe('what the base already uses', () => {
  const base = { 'old/a.json': withSpec({ mode: 'turbo', parts: [{ name: 'a' }, { colour: 'red' }] }) };
  it.each([
    [{ mode: 'turbo', parts: [{ colour: 'blue' }] }, []],
    [{ mode: 'hyper', colour: 'red' }, ['spec.mode', 'spec.colour']],
  ])('is silent in any object of the kind: %j', async (spec, paths) => {
    const { diagnostics, older } = await (await online(flux())).check({ 'b.json': withSpec(spec, 'b') }, { base });
    expect([diagnostics.map(({ path }) => path), older]).toEqual([paths, []]);
  });

  it('includes a version', async () => {
    const of = (name) => gadget({ metadata: { name } }, 'Gadget', 'shop.example.com/v2');
    const outcome = await (await online(flux())).check({ 'b.json': of('b') }, { base: { 'a.json': of('a') } });
    expect(briefly(outcome)).toEqual(['b.json:1 warning gate/unchecked-change']);
  });
});

describeWithTools('a $schema comment', ['kustomize'], () => {
  const commented = (url) => ({
    'kustomization.yaml': 'resources: [a.yaml]\nnamespace: shop\n',
    'a.yaml': `# yaml-language-server: $schema=${url}\napiVersion: shop.example.com/v1\nkind: Gadget\nmetadata: {name: a}\nspec: {sise: 1}\n`,
  });
  const known = `https://k8s-schemas.home-operations.com/${FILE}`;

  it.each([known, known.replace('_v1', '_v1beta1')])('is followed through Kustomize: %s', async (url) => {
    const { check, schemaRequests } = await online({ [known]: schemaWith() });
    expect(briefly(await check(commented(url)))).toEqual(['a.yaml:5 warning crd/unknown-field']);
    expect(schemaRequests()).toEqual([known]);
  });

  it.each([
    `https://raw.githubusercontent.com/stranger/schemas/main/${FILE}`,
    `${DATREE}/../../../stranger/schemas/main/${FILE}`,
    known.replace('gadget', 'other'),
  ])('is not followed to another place or kind: %s', async (url) => {
    const { check, schemaRequests } = await online({});
    expect((await check(commented(url))).summary.unchecked).toBe(1);
    expect(schemaRequests()).toEqual([]);
  });

  it('comes last', async () => {
    const { check, requests } = await online({ ...flux(), [known]: schemaWith() });
    expect((await check(commented(known))).summary.byCatalogue).toBe(1);
    expect(requests).not.toContain(known);
  });
});

describe('downloads', () => {
  const files = { 'a.json': withSpec({ sise: 1 }) };

  it('are made once for the base and the change, and then come from the cache, offline too', async () => {
    const { check, requests } = await online(datree());
    const env = { XDG_CACHE_HOME: workspace() };
    const found = ['a.json:1 warning crd/unknown-field'];
    expect(briefly(await check(files, { env, offline: true }))).toEqual(['a.json:1 notice schema/missing-schema']);
    expect(requests).toEqual([]);
    expect(briefly(await check(files, { base: { 'a.json': withSpec({}) } }))).toEqual(found);
    expect(requests.splice(0)).toHaveLength(4);
    await check(files, { env });
    requests.length = 0;
    expect(briefly(await check(files, { env }))).toEqual(found);
    expect(briefly(await check(files, { env, offline: true }))).toEqual(found);
    expect(requests).toEqual([]);
  });

  it('are asked for again once they are no longer fresh', async () => {
    const web = await serve(() => 'text');
    const env = { ...NO_NETWORK, XDG_CACHE_HOME: workspace() };
    const get = (freshMs) => new Downloader(env, { freshMs }).get(web.url, (value) => ({ value }));
    for (const freshMs of [1e9, 1e9, 0]) expect(await get(freshMs)).toEqual({ value: 'text' });
    expect(web.requests).toHaveLength(2);
  });

  it('go to a mirror in place of a catalogue, with its credentials', async () => {
    const site = datree();
    const mirror = await serve(({ url, headers }) => (headers.authorization ? (site[DATREE + url] ?? 404) : 401));
    const { check, schemaRequests } = await online({});
    const config = { '.manifest-gate.yaml': `mirrors: {"${DATREE}": "${mirror.url}"}` };
    const credentials = `${mirror.url} user:secret`;
    const outcome = await check(files, { base: config, credentials });
    expect([briefly(outcome), schemaRequests()]).toEqual([
      ['a.json:1 warning crd/unknown-field'],
      [`${FLUX}/catalog/${FILE}`],
    ]);
    expect(mirror.paths()).toEqual(['/index.yaml', '/index.yaml', `/${FILE}`, `/${FILE}`]);
  });

  it('are told of once where there is no network', async () => {
    const closed = await serve(() => 404);
    closed.stop();
    const { check } = await online({});
    const outcome = await check({ ...files, 'b.json': gadget({}, 'Other') }, { env: { HTTPS_PROXY: closed.url } });
    expect(outcome.diagnostics.filter(({ severity }) => severity !== 'notice')).toMatchObject([
      { rule: 'gate/unavailable-schema', severity: 'warning', message: expect.stringMatching(/^2 objects of 2 kinds/) },
    ]);
  });

  it('end the run on a 5xx only if the change touches an object with no other schema', async () => {
    const down = { ...datree(), [`${DATREE}/${FILE}`]: 503 };
    const { check } = await online(down);
    await expect(check(files)).rejects.toThrow(/HTTP status 503.*\n.*Run the job again/);
    await expect(check({ 'b.json': withSpec({}, 'b') }, { base: files })).rejects.toThrow(/503/);
    expect(briefly(await check({ 'c.yaml': configMap('c') }, { base: files }))).toEqual([]);
    expect((await (await online({ ...down, ...flux() })).check(files)).summary).toMatchObject({ byCatalogue: 1 });
  });
});

it('a notice about a kind stays older when its first object is removed', async () => {
  const before = { 'a.json': withSpec({}, 'a'), 'b.json': withSpec({}, 'b') };
  const { diagnostics, older } = await judgeChange(before, { ...before, 'a.json': null });
  expect([diagnostics, older.map(({ rule }) => rule)]).toEqual([[], ['schema/missing-schema']]);
});
