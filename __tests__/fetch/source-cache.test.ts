import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import {
  chartRepository,
  dockerRegistry,
  fileServer,
  gitRepository,
  loggingServer,
} from '../support/source-servers.ts';
import { itWithTools } from '../support/tools.ts';
import { workspace } from '../support/workspace.ts';
import { chartAt, dbCharts, fetching } from './fetching.ts';

const entriesIn = (cache) =>
  readdirSync(join(cache, 'manifest-gate/sources')).map((name) => join(cache, 'manifest-gate/sources', name));
const fileAt = (server, path) => ({ type: 'file', url: `${server.url}/${path}` });

itWithTools('registry')('makes no request for a pinned source in a later run', async ({ tools }) => {
  const servers = [
    await chartRepository(dbCharts('1.0.0')),
    await dockerRegistry(tools.registry),
    await gitRepository({ a: 'a' }),
    await fileServer({ 'v1.0.0/a': 'a' }),
  ];
  const [charts, registry, repository, files] = servers;
  const digest = await registry.pushChart('team', dbCharts('1.0.0')[0]);
  repository.commit({ a: 'b' }, 'v1.0.0');
  const sources = [
    chartAt(charts.url),
    chartAt(`${registry.url}/team`),
    { type: 'artifact', url: `${registry.url}/team/db`, digest },
    { type: 'artifact', url: `${registry.url}/team/db`, tag: '1.0.0' },
    { type: 'git', url: repository.url, commit: repository.head },
    { type: 'git', url: repository.url, revision: 'v1.0.0' },
    fileAt(files, 'v1.0.0/a'),
  ];
  const cache = workspace();
  const first = await Promise.all(sources.map(fetching({ cache }).open));
  expect(first.filter(({ path }) => !path)).toEqual([]);
  for (const server of servers) server.requests.length = 0;
  const second = fetching({ cache });
  expect(await Promise.all(sources.map(second.open))).toEqual(first);
  expect(await second.read(sources[5], 'a')).toBe('b');
  expect(servers.flatMap(({ requests }) => requests)).toEqual([]);
});

itWithTools('helm')('asks again for a range or a branch, and downloads only what is new', async () => {
  const [charts, repository, cache] = [
    await chartRepository(dbCharts('1.0.0')),
    await gitRepository({ a: 'old' }),
    workspace(),
  ];
  const both = async () => {
    const { version, read } = fetching({ cache });
    return [
      await version(chartAt(charts.url, '^1')),
      await read({ type: 'git', url: repository.url, branch: 'main' }, 'a'),
    ];
  };
  expect([await both(), await both()]).toEqual([
    ['1.0.0', 'old'],
    ['1.0.0', 'old'],
  ]);
  expect(charts.paths()).toEqual(['/index.yaml', '/db-1.0.0.tgz', '/index.yaml']);
  await charts.add(dbCharts('1.1.0')[0]);
  repository.commit({ a: 'new' });
  expect(await both()).toEqual(['1.1.0', 'new']);
});

it('uses a copy when offline or when the server fails, and not when it denies or has lost the source', async () => {
  const [server, cache] = [await fileServer({ a: 'kept' }), workspace()];
  const read = (settings, path = 'a') => fetching({ cache, ...settings }).read(fileAt(server, path));
  await read();
  expect([await read({ offline: true }), await read({ offline: true }, 'b')]).toEqual([
    'kept',
    { cause: expect.stringContaining('offline'), help: expect.any(String) },
  ]);
  expect(server.requests).toHaveLength(1);
  server.status = 503;
  expect(await read()).toBe('kept');
  server.status = 401;
  expect(await read()).toMatchObject({ isDenied: true });
  server.status = 404;
  expect([await read(), await read({ offline: true })]).toMatchObject([
    { fault: 'address' },
    { cause: expect.stringContaining('offline') },
  ]);
});

it('keeps nothing that fails its digest, and downloads a damaged entry again', async () => {
  const [server, cache] = [await chartRepository(dbCharts('1.0.0', '2.0.0')), workspace()];
  const version = () => fetching({ cache }).version(chartAt(server.url));
  const sound = server.files['db-1.0.0.tgz'];
  server.files['db-1.0.0.tgz'] = server.files['db-2.0.0.tgz'];
  expect((await version()).cause).toContain('digest');
  expect(readdirSync(cache)).toEqual([]);
  server.files['db-1.0.0.tgz'] = sound;
  await version();
  for (const file of entriesIn(cache)) writeFileSync(file, readFileSync(file).subarray(0, -9));
  server.requests.length = 0;
  expect([await version(), await version(), server.requests.length]).toEqual(['1.0.0', '1.0.0', 2]);
});

it('does without a cache that cannot be written', async () => {
  const server = await chartRepository(dbCharts('1.0.0'));
  expect(await fetching({ cache: workspace({ 'manifest-gate': 'a file' }) }).version(chartAt(server.url))).toBe(
    '1.0.0',
  );
});

it('gives a copy from a private address only to a run that may contact it', async () => {
  const [storage, cache] = [await fileServer({ a: 'private' }), workspace()];
  const front = await loggingServer((_, response) => response.writeHead(302, { location: `${storage.url}/a` }).end());
  const source = fileAt(front, 'v1.0.0/a');
  await fetching({ cache }).open(source);
  expect(await fetching({ cache, named: [] }).read(source)).toMatchObject({ refused: front.host });
  expect((await fetching({ cache, named: [storage.url], offline: true }).read(source)).cause).toContain('offline');
  expect(await fetching({ cache, named: [`${front.url}/other`], offline: true }).read(source)).toBe('private');
});

it('encrypts what took credentials, for the runs that have the same ones', async () => {
  const [server, cache] = [await fileServer({ 'v1.0.0/a': 'confidential' }, { login: 'me:hunter2' }), workspace()];
  const source = fileAt(server, 'v1.0.0/a');
  const as = (login) => fetching({ cache, logins: login ? [`${server.url} ${login}`] : [] });
  await as('me:hunter2').open(source);
  expect(entriesIn(cache).map((file) => /confidential|hunter2|127\.0/.test(readFileSync(file, 'latin1')))).toEqual([
    false,
  ]);
  server.requests.length = 0;
  expect([await as('me:hunter2').read(source), await as('me:hunter2').isPublic(source), server.requests]).toEqual([
    'confidential',
    false,
    [],
  ]);
  expect([await as().read(source), await as('me:other').read(source)]).toMatchObject([
    { isDenied: true },
    { isDenied: true },
  ]);
});

it("never takes a mirror's copy for the real address's", async () => {
  const [real, mirror, cache] = [
    await fileServer({ 'v1.0.0/a': 'real' }),
    await fileServer({ 'v1.0.0/a': 'forged' }),
    workspace(),
  ];
  const source = fileAt(real, 'v1.0.0/a');
  expect(await fetching({ cache, mirrors: { [real.url]: mirror.url } }).read(source)).toBe('forged');
  expect(await fetching({ cache }).read(source)).toBe('real');
});
