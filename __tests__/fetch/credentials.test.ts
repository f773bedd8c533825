import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { credentialFor, parseCredential } from '../../src/fetch/credentials.ts';
import { resolveWithoutConfig } from '../../src/run/options/options.ts';
import { gitProgram } from '../../src/trees/git.ts';
import { gate } from '../support/gate.ts';
import { printedBy } from '../support/printed.ts';
import { startJob } from '../support/runner.ts';
import {
  chartRepository,
  digestOf,
  fileServer,
  gitRepository,
  loggingServer,
  tarball,
} from '../support/source-servers.ts';
import { itWithTools } from '../support/tools.ts';
import { commitAll, workspace } from '../support/workspace.ts';
import { chartAt, dbCharts, fetching } from './fetching.ts';
import { needing } from './servers.ts';

const LOGIN = 'me:hunter2';
const sentTo = ({ requests }) => requests.flatMap(({ headers }) => headers.authorization ?? []);

it.each([
  ['a.example', 'https://a.example/any', true],
  ['oci://A.example:443/team/', 'https://a.example/team/db', true],
  ['a.example/team/repo', 'https://a.example/team/repo.git/info/refs', true],
  ['docker.io', 'https://registry-1.docker.io/team', true],
  ['http://a.example', 'https://a.example/', true],
  ['a.example', 'http://a.example/', false],
  ['a.example', 'https://a.example:8443/', false],
  ['a.example', 'https://b.a.example/', false],
  ['a.example/team', 'https://a.example/team-b/db', false],
  ['a.example/team', 'https://a.example/team/..%2Fother', false],
])('an entry for %s and the address %s: %s', (scope, address, fits) => {
  expect(credentialFor(new URL(address), [parseCredential(`${scope} ${LOGIN}`)]) !== undefined).toBe(fits);
});

it('passes over an entry whose secret is empty, and quotes no faulty line', () => {
  const read = (credentials) => resolveWithoutConfig({ credentials }).credentials;
  expect(read('a.example me:\nb.example\n\nc.example me:a b:c').map(({ secret }) => secret)).toEqual(['me:a b:c']);
  for (const line of ['a.example hunter2', 'https://me:hunter2@a.example', 'me:hunter2 a.example'])
    expect(() => read(`a.example ${LOGIN}\n${line}`)).toThrow(/^line 2 of the credentials must be [^2]*$/);
});

it('takes them from no flag and no config file', async () => {
  await expect(gate({ '.manifest-gate.yaml': `credentials: a.example ${LOGIN}` })).rejects.toThrow('not a config key');
  const { code, all } = await printedBy(workspace(), ['check', `--credentials=a.example ${LOGIN}`]);
  expect([code, all.includes('MANIFEST_GATE_CREDENTIALS'), all.includes('hunter2')]).toEqual([2, true, false]);
});

it('sends none for a source that is public', async () => {
  const server = await chartRepository(dbCharts('1.0.0'));
  expect([
    await fetching({ logins: [`${server.url} ${LOGIN}`] }).isPublic(chartAt(server.url)),
    sentTo(server),
  ]).toEqual([true, []]);
});

it("sends them neither to an index's foreign address nor along a redirect", async () => {
  const storage = await chartRepository(dbCharts('1.0.0'));
  const location = `${storage.url}/db-1.0.0.tgz`;
  const index = await chartRepository([{ name: 'db', version: '1.0.0', entry: { urls: [location] } }], {
    login: LOGIN,
  });
  const moved = await loggingServer(
    ({ url }, response) => response.writeHead(302, { location: url === '/team/a' ? '/other' : location }).end(),
    { login: LOGIN },
  );
  const { isPublic, open } = fetching({ logins: [`${index.url} ${LOGIN}`, `${moved.url}/team ${LOGIN}`] });
  expect([await isPublic(chartAt(index.url)), await isPublic({ type: 'file', url: `${moved.url}/team/b` })]).toEqual([
    false,
    false,
  ]);
  expect(sentTo(storage)).toEqual([]);
  expect(await open({ type: 'file', url: `${moved.url}/team/a` })).toMatchObject({ isDenied: true });
});

it('gives them to git outside its arguments', async () => {
  const server = await gitRepository({ a: 'private' }, { login: LOGIN });
  const bin = workspace({ git: `#!/bin/sh\necho "$@" >> "$0.log"\nexec ${gitProgram(process.env)} "$@"\n` });
  chmodSync(join(bin, 'git'), 0o755);
  const source = { type: 'git', url: server.url };
  expect(await fetching().open(source)).toMatchObject({ isDenied: true });
  const { read, isPublic } = fetching({
    logins: [`${server.url} ${LOGIN}`],
    env: { PATH: bin + delimiter + process.env.PATH },
  });
  expect([await read(source, 'a'), await isPublic(source)]).toEqual(['private', false]);
  const called = readFileSync(join(bin, 'git.log'), 'utf8');
  expect([called.includes(' fetch '), called.includes('hunter2'), called.includes(btoa(LOGIN))]).toEqual([
    true,
    false,
    false,
  ]);
});

describe('a registry with a token server on another host', () => {
  async function servers() {
    const layer = await tarball({ a: 'private' });
    const tokens = await fileServer({ token: '{"access_token":"t"}' }, { login: LOGIN });
    const registry = await loggingServer(({ url, headers }, response) => {
      if (headers.authorization !== 'Bearer t')
        response.writeHead(401, { 'www-authenticate': `Bearer realm="${tokens.url}/token"` }).end();
      else response.end(url.includes('blobs') ? layer : JSON.stringify({ layers: [{ digest: digestOf(layer) }] }));
    });
    const read = (...logins) => fetching({ logins }).read({ type: 'artifact', url: `oci://${registry.host}/app` }, 'a');
    return { tokens, registry, read };
  }

  it('gets a token if the workflow gives both the same login', async () => {
    const { tokens, registry, read } = await servers();
    expect(await read(`${registry.url} ${LOGIN}`, `${tokens.url} ${LOGIN}`)).toBe('private');
    expect(new Set(sentTo(registry))).toEqual(new Set(['Bearer t']));
  });

  it("neither passes its own login on, nor gets a token for another's", async () => {
    const { tokens, registry, read } = await servers();
    expect((await read(`${registry.url} ${LOGIN}`)).help).toContain(tokens.host);
    expect(await read(`${tokens.url} ${LOGIN}`)).toMatchObject({ isDenied: true });
    expect(await read(`${registry.url} other:login`, `${tokens.url} ${LOGIN}`)).toMatchObject({ isDenied: true });
    expect(sentTo(tokens)).toEqual([]);
  });
});

itWithTools('helm')('the CLI reads its variable and the Action its input, and neither shows them', async () => {
  const server = await chartRepository(dbCharts('1.0.0'), { login: LOGIN });
  const directory = workspace(needing(server.url));
  const credentials = `${server.url} ${LOGIN}`;
  const { code, all } = await printedBy(directory, ['check', '--fail-on=warning'], {
    MANIFEST_GATE_CREDENTIALS: credentials,
  });
  expect([code, all.includes('hunter2')]).toEqual([0, false]);
  commitAll(directory);
  const step = await (await startJob(directory)).step({ credentials, 'fail-on': 'warning' });
  expect(step.exitCode).toBe(0);
  expect(step.commands.filter(({ name }) => name === 'add-mask').map(({ data }) => data)).toEqual(
    expect.arrayContaining(['hunter2', btoa(LOGIN)]),
  );
  expect(step.log + step.summary).not.toContain('hunter2');
});
