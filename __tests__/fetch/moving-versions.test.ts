import { expect, it } from 'vitest';
import { isPinnedFile } from '../../src/fetch/versions.ts';
import { chartRepository, dockerRegistry, fileServer, gitRepository } from '../support/source-servers.ts';
import { itWithTools } from '../support/tools.ts';
import { git, workspace } from '../support/workspace.ts';
import { chartAt, dbCharts, fetching } from './fetching.ts';

itWithTools('helm')('does not judge the old version when the new one cannot be had', async () => {
  const [server, cache] = [await chartRepository(dbCharts('1.0.0')), workspace()];
  const version = () => fetching({ cache }).version(chartAt(server.url, '1.x'));
  expect(await version()).toBe('1.0.0');
  const failing = Object.assign(await fileServer({}), { status: 503 });
  await server.add({ name: 'db', version: '1.1.0', entry: { urls: [`${failing.url}/db.tgz`] } });
  expect(await version()).toMatchObject({ isTransient: true });
  server.status = 503;
  expect(await version()).toMatchObject({ isTransient: true });
});

it('does not judge the old copy of a file that has outgrown the limit', async () => {
  const [server, cache] = [await fileServer({ a: 'old' }), workspace()];
  const read = () => fetching({ cache, fetchRules: { largestMib: 1 } }).read({ type: 'file', url: `${server.url}/a` });
  expect(await read()).toBe('old');
  server.files.a = 'a'.repeat(2 ** 21);
  expect(await read()).toMatchObject({ isTooLarge: true });
});

itWithTools('helm')('chooses a git tag as each deployer does', async () => {
  const server = await gitRepository({ a: 'first' });
  for (const tag of ['v1.0.0', 'v1.2', 'web/1.0.0', 'web/1.5.0']) server.commit({ a: tag }, tag);
  git(server.directory, 'branch', '1.x', server.head);
  const cases = [
    [{ range: '1.x' }, 'v1.0.0'],
    [{ revision: 'refs/tags/v1.0.0^{}' }, 'v1.0.0'],
    [{ revision: '1.x' }, 'first'],
    [{ revision: '1.x', isForArgoCd: true }, 'v1.2'],
    [{ revision: '1.*', tagPrefix: 'web/', isForArgoCd: true }, 'web/1.5.0'],
    [{ revision: '1.0.0', tagPrefix: 'web/', isForArgoCd: true }, 'web/1.0.0'],
  ];
  const { read } = fetching();
  const texts = await Promise.all(cases.map(([name]) => read({ type: 'git', url: server.url, ...name }, 'a')));
  expect(texts).toEqual(cases.map(([, text]) => text));
});

itWithTools('helm', 'registry')("chooses a registry's tag as each deployer does", async ({ tools }) => {
  const registry = await dockerRegistry(tools.registry);
  for (const chart of dbCharts('1.0.0', 'v1.2.0', 'v1.3')) await registry.pushChart('team', chart);
  const artifact = { type: 'artifact', url: `${registry.url}/team/db`, range: '1.*' };
  const sources = [chartAt(`${registry.url}/team`, '1.*'), artifact];
  const all = [...sources, ...sources.map((source) => ({ ...source, isForArgoCd: true }))];
  expect(await Promise.all(all.map(fetching().version))).toEqual(['1.0.0', 'v1.2.0', 'v1.3', 'v1.3']);
});

it.each([
  ['raw.githubusercontent.com/o/r/v2.5.0/deploy/a.yaml', true],
  ['raw.githubusercontent.com/o/r/refs/tags/v2.5.0/a.yaml', true],
  ['raw.githubusercontent.com/o/r/develop/deploy/v2.5.0/a.yaml', false],
  ['raw.githubusercontent.com/o/r/refs/heads/v2.5.0/a.yaml', false],
  ['github.com/o/r/raw/develop/v2.5.0/a.yaml', false],
  ['github.com/o/r/releases/download/web/v2.5.0/a.yaml', true],
  ['gitlab.example/g/s/r/-/raw/v2.5.0/a.yaml', true],
  ['gitea.example/o/r/raw/branch/v2.5.0/a.yaml', false],
  ['files.example/v2.5.0/a.yaml', true],
  ['files.example/latest/v2.5.0/a.yaml', false],
])('tells whether %s is pinned', (place, isPinned) => {
  expect(isPinnedFile(`https://${place}`)).toBe(isPinned);
});
