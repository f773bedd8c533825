import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { checkedLookup } from '../../src/fetch/connection.ts';
import { isPrivateHost } from '../../src/fetch/permission.ts';
import { CATALOGUE, crd, gadget } from '../catalog/fixtures.ts';
import {
  gitServer,
  indexOf,
  judge,
  needing,
  outside,
  packaged,
  redirect,
  registry,
  watched,
} from '../fetch/servers.ts';
import { namesIn } from '../render/helm/charts.ts';
import { briefly, configMap } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';
import { serve } from '../support/web.ts';
import { workspace } from '../support/workspace.ts';

const EMPTY = { 'README.md': '' };

function expectRefused(outcome, finding, inner) {
  const index = briefly(outcome).indexOf(finding);
  expect(briefly(outcome)).toContain(finding);
  expect(outcome.diagnostics[index].message).toContain(`:${new URL(inner.url).port} is a private address`);
  expect(inner.contacts()).toBe(0);
}

describe('an address', () => {
  // Nothing is contacted here.
  const isPrivate = (host) => isPrivateHost(new URL(`http://${host}`).hostname);

  it.each(
    `127.0.0.1 127.1 2130706433 0x7f.1 0177.0.0.1 0 0.0.0.0 10.1.2.3 172.31.255.255 192.168.0.1 169.254.1.1 100.64.0.1
    100.127.255.255 224.0.0.1 255.255.255.255 [::] [::1] [0:0:0:0:0:0:0:1] [::ffff:127.0.0.1] [::ffff:a00:1] [::127.0.0.1]
    [64:ff9b::10.0.0.1] [2002:7f00:1::] [fc00::1] [fdff::1] [fe80::1] [fec0::1] [ff02::1] localhost LOCALHOST. a.localhost`.split(
      /\s+/,
    ),
  )('is private: %s', (host) => expect(isPrivate(host)).toBe(true));

  it.each(
    `1.1.1.1 172.15.255.255 172.32.0.0 100.63.255.255 100.128.0.0 223.255.255.255 [2606:4700::1] [::ffff:1.1.1.1]
    [64:ff9b::1.1.1.1] [2002:101:101::] localhost.example a.example`.split(/\s+/),
  )('is not known to be: %s', (host) => expect(isPrivate(host)).toBe(false));

  it.each([{}, { all: true }])('is checked in the lookup that the socket uses, with %j', async (options) => {
    const lookup = promisify(checkedLookup(new URL('http://a.example'), () => false));
    await expect(lookup('localhost', options)).rejects.toMatchObject({ failure: { refused: 'a.example:80' } });
  });
});

describe('a schema source on loopback', () => {
  const REFUSED = '.manifest-gate.yaml:2 warning gate/unavailable-schema';
  const naming = (url, key = 'crds') => ({ '.manifest-gate.yaml': `${key}:\n  - ${url}\n`, 'a.json': gadget() });
  const expectChecked = (outcome) =>
    expect(briefly(outcome)).toContainEqual(expect.stringMatching(/^a.json:\d+ error/));

  it.each([
    ['crds', 'http://me:hunter2@127.0.0.1:PORT/a?token=hunter2'],
    ['openapi', 'https://localhost:PORT/v2'],
    ['schema-location', `http://[::ffff:127.0.0.1]:PORT/${CATALOGUE}`],
  ])('is refused on its line where only the change has it in %s', async (key, address) => {
    const inner = await watched(() => crd());
    const outcome = await judge(EMPTY, naming(address.replace('PORT', new URL(inner.url).port), key));
    expectRefused(outcome, REFUSED, inner);
    expect(JSON.stringify(outcome.diagnostics)).not.toContain('hunter2');
  });

  it('is used in an audit, and where the base or a flag names its server', async () => {
    const { url } = await serve(() => crd());
    expectChecked(await judge(undefined, naming(url)));
    expectChecked(await judge({ '.manifest-gate.yaml': `crds: [${url}/old]` }, naming(`${url}/new`)));
    expectChecked(await judge(EMPTY, naming(url), { given: { openapi: [`${url}/v2`] } }));
  });

  it('is refused on another port, without a base, behind a proxy and from the cache', async () => {
    const [inner, named, proxy] = [await watched(() => crd()), await serve(() => crd()), await watched()];
    expectRefused(await judge({ '.manifest-gate.yaml': `crds: [${named.url}]` }, naming(inner.url)), REFUSED, inner);
    const host = { findBase: () => Promise.reject(new Error('gone')) };
    expectRefused(await judge(naming(inner.url), {}, { host }), REFUSED, inner);
    expectRefused(await judge(EMPTY, naming(inner.url), { env: { HTTP_PROXY: proxy.url } }), REFUSED, inner);
    expect(proxy.contacts()).toBe(0);
    const env = { HOME: workspace() };
    await judge(undefined, naming(named.url), { env });
    expect(briefly(await judge(EMPTY, naming(named.url), { env }))).toContain(REFUSED);
  });

  it('is reached through a redirect only from the very address that the base names', async () => {
    const inner = await watched(() => crd());
    const named = await serve((_, response) => redirect(response, inner.url));
    const base = { '.manifest-gate.yaml': `crds: [${named.url}/a]` };
    expectRefused(await judge(base, naming(`${named.url}/b`)), REFUSED, inner);
    expectChecked(await judge(base, naming(`${named.url}/a`)));
  });
});

describeWithTools('a chart repository on loopback', ['helm'], ({ helm }) => {
  const REFUSED = 'web/Chart.yaml:7 warning gate/not-fetched';

  it.each(['http', 'https', 'oci'])('is refused over %s where only the change names it', async (scheme) => {
    const inner = await watched();
    expectRefused(await judge(EMPTY, needing(`${scheme}://${inner.host}/team`), { program: helm }), REFUSED, inner);
  });

  it.each([
    ['a redirect', 'https', (to) => (_, response) => redirect(response, to)],
    ['an index', 'http', (to) => () => indexOf(`${to}/db.tgz`)],
    ['a blob', 'oci', (to) => registry({ '1.0.0': 'a' }, to)],
    ['a token', 'oci', (to) => (_, response) => response.setHeader('www-authenticate', `Bearer realm="${to}"`) && 401],
  ])('is not reached through %s, though the base names that public server', async (_, scheme, leadingTo) => {
    const inner = await watched();
    const { env } = await outside(helm, leadingTo(inner.url));
    const base = { 'old/requirements.yaml': `dependencies: [{name: a, repository: "${scheme}://a.example/old"}]` };
    expectRefused(await judge(base, needing(`${scheme}://a.example/team`), { env, program: helm }), REFUSED, inner);
  });

  it('is used, with its storage, where another chart of the base names it', async () => {
    const archive = packaged(helm);
    const storage = await serve((_, response) => void response.end(archive));
    const { url } = await serve((request, response) =>
      request.url.endsWith('index.yaml') ? indexOf('db.tgz') : redirect(response, storage.url),
    );
    const base = { 'old/Chart.yaml': needing(`${url}/old`)['web/Chart.yaml'] };
    const outcome = await judge(base, needing(`${url}/new`), { program: helm, given: { paths: ['web'] } });
    expect([briefly(outcome), namesIn(outcome)]).toEqual([[], ['db-1.0.0', 'web']]);
  });
});

describeWithTools('a remote base on loopback', ['helm', 'kustomize'], ({ helm, kustomize }) => {
  const REFUSED = 'app/kustomization.yaml:3 warning gate/not-fetched';
  const using = (address) => ({
    'app/kustomization.yaml': `resources:\n  - own.yaml\n  - ${address}\n`,
    'app/own.yaml': configMap('own'),
  });
  const build = (base, files, env) => judge(base, files, { env, program: kustomize, given: { 'remote-bases': true } });
  const REPOSITORY = { 'base/kustomization.yaml': 'resources: [a.yaml]', 'base/a.yaml': configMap('cloned') };

  it.each(['http://HOST/a.yaml', 'https://HOST/org/repo.git//base', 'git::http://HOST/org/repo'])(
    'is refused as %s',
    async (address) => {
      const inner = await watched();
      expectRefused(await build(EMPTY, using(address.replace('HOST', inner.host))), REFUSED, inner);
    },
  );

  it.each(['http://a.example/a.yaml', 'https://a.example/a.yaml', 'https://a.example/org/repo.git//base'])(
    'is not reached through a redirect from %s',
    async (address) => {
      const inner = await watched();
      const { env } = await outside(helm, (url, response) => redirect(response, inner.url + url.pathname + url.search));
      expectRefused(await build(EMPTY, using(address), env), REFUSED, inner);
    },
  );

  it.each(['/a.yaml', '/org/repo.git//base'])('is not reached from a cloned kustomization, at %s', async (path) => {
    const inner = await watched();
    const git = gitServer({ 'base/kustomization.yaml': `resources: ["${inner.url}${path}"]` });
    const { env } = await outside(helm, (_, response, request) => git(request, response));
    const outcome = await build(EMPTY, using('https://a.example/org/repo.git//base'), env);
    expectRefused(outcome, REFUSED, inner);
  });

  it('is not reached over TLS from a cloned kustomization', async () => {
    const inner = await watched();
    const git = gitServer({ 'base/kustomization.yaml': `resources: ["https://${inner.host}/a.yaml"]` });
    const { env } = await outside(helm, (_, response, request) => git(request, response));
    const outcome = await build(EMPTY, using('https://a.example/org/repo.git//base'), env);
    expectRefused(outcome, REFUSED, inner);
  });

  it("is cloned where the base names it, as a public one is through the user's proxy", async () => {
    const git = gitServer(REPOSITORY);
    const { url } = await serve(git);
    const { env } = await outside(helm, (_, response, request) => git(request, response));
    const base = using(`${url}/org/old.git//base`);
    expect(namesIn(await build(base, using(`${url}/org/repo/base`)))).toEqual(['cloned', 'own']);
    expect(namesIn(await build(EMPTY, using('https://a.example/org/repo.git//base'), env))).toEqual(['cloned', 'own']);
  });

  it('gives files to generators and patches, and a finding in one is on the kustomization', async () => {
    const files = {
      '/a.yaml': configMap('own-too', 'dta: {}\n'),
      '/b.txt': 'b',
      '/patch.yaml': configMap('own', 'data: {patched: "yes"}\n'),
    };
    const { url } = await serve((request) => files[request.url] ?? 404);
    const change = using(`${url}/a.yaml`);
    change['app/kustomization.yaml'] +=
      `patches: [{path: "${url}/patch.yaml"}]\nconfigMapGenerator: [{name: b, files: ["${url}/b.txt", "c=${url}/b.txt"]}]`;
    const outcome = await build(using(`${url}/gone.yaml`), change);
    expect(briefly(outcome)).toEqual([
      'app/kustomization.yaml:3 error schema/unknown-field',
      'app/kustomization.yaml:3 warning gate/unchecked-change',
    ]);
    const data = outcome.targets[0].resources.map(({ written }) => written.data);
    expect(data).toEqual(expect.arrayContaining([{ 'b.txt': 'b', c: 'b' }, { patched: 'yes' }]));
    const { diagnostics } = await build(using(`${url}/a.yaml`), using(`${url}/gone.yaml`));
    expect(diagnostics).toMatchObject([{ rule: 'render/missing-version', severity: 'error' }]);
  });
});
