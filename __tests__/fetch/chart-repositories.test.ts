import { expect, it } from 'vitest';
import { chartArchive, chartRepository, fileServer, tarball } from '../support/source-servers.ts';
import { itWithTools } from '../support/tools.ts';
import { chartAt, dbCharts, fetching, mountOf } from './fetching.ts';

itWithTools('helm')('resolves versions as Helm does, from one download of the index', async () => {
  const server = await chartRepository(dbCharts('1.0.0', 'v1.2.3', '1.10.0+b.1', '2.0.0-rc.1'));
  const cases = [
    ['1.2.3', 'v1.2.3'],
    ['v1.0.0', '1.0.0'],
    ['1.10.0', '1.10.0+b.1'],
    ['1.2', 'v1.2.3'],
    ['', '1.10.0+b.1'],
    ['>=1.0.0 <1.10.0', 'v1.2.3'],
    ['>=1.0.0-0', '2.0.0-rc.1'],
  ];
  const { version } = fetching();
  const found = await Promise.all(cases.map(([wanted]) => version(chartAt(`${server.url}/`, wanted))));
  expect(found).toEqual(cases.map(([, expected]) => expected));
  expect(server.paths().filter((path) => path === '/index.yaml')).toHaveLength(1);
  expect(await version(chartAt(server.url, 'newest'))).toMatchObject({ fault: 'content' });
  expect(await version(chartAt(server.url, '^3'))).toMatchObject({ fault: 'version' });
});

it('mounts the same bytes once, under a name without credentials', async () => {
  const server = await chartRepository(dbCharts('1.0.0'));
  const { open } = fetching();
  const path = `${mountOf(server)}/db@1.0.0`;
  expect([await open(chartAt(server.url)), await open(chartAt(server.url, 'v1.0.0'))]).toEqual([{ path }, { path }]);
  const signed = chartAt(`http://me:pw@${server.host}?key=a`);
  expect([await fetching().open(signed), await fetching().isPublic(signed)]).toEqual([{ path }, false]);
});

it('blames the version only where the index lacks it', async () => {
  const gone = { name: 'db', version: '3.0.0', entry: { urls: ['gone.tgz'] } };
  const server = await chartRepository([
    ...dbCharts('1.0.0', '1.9.0', '1.10.0'),
    gone,
    { name: 'postgres', version: '1.0.0' },
  ]);
  server.files['site/index.yaml'] = '<html>Sign in</html>';
  const { open } = fetching();
  expect(await open(chartAt(server.url, '1.10.1'))).toEqual({
    fault: 'version',
    cause: `${server.host} has no version "1.10.1" of "db"; the nearest is 1.10.0, and the newest 3.0.0`,
  });
  expect(await open(chartAt(server.url, '1.0.0', { name: 'postgrse' }))).toEqual({
    fault: 'version',
    cause: `${server.host} has no chart "postgrse"; the nearest name is "postgres"`,
  });
  for (const source of [
    chartAt(server.url, '3.0.0'),
    chartAt(`${server.url}/other`),
    chartAt(`${server.url}/site`),
    chartAt('s3://bucket'),
  ])
    expect(await open(source)).toMatchObject({ fault: 'address' });
});

it('tries the next address of a version, and holds the archive to its digest', async () => {
  const server = await chartRepository([
    { name: 'db', version: '1.0.0', entry: { urls: ['gone.tgz', 'db-1.0.0.tgz'] } },
    ...dbCharts('2.0.0'),
  ]);
  server.files['db-2.0.0.tgz'] = await chartArchive({ name: 'db', version: '2.0.1' });
  const { version } = fetching();
  expect(await version(chartAt(server.url))).toBe('1.0.0');
  expect(await version(chartAt(server.url, '2.0.0'))).toEqual({
    cause: `what ${server.host} sends does not match its digest`,
    help: expect.any(String),
    chosen: { version: '2.0.0', id: expect.any(String) },
  });
});

it.each([
  ['holds a path that leads out of it', 'content', () => tarball({ 'db/Chart.yaml': '', 'db/../../a': '' })],
  ['holds no Chart.yaml', 'content', () => tarball({ 'db/a': '' })],
  ['is not a gzip archive, or is too large', undefined, () => '<html>Sign in</html>'],
  ['is nested too deeply', undefined, () => tarball({ [`db/${'a/'.repeat(41)}b`]: '' })],
])('refuses an archive that %s', async (why, fault, make) => {
  const server = await chartRepository([{ name: 'db', version: '1.0.0', entry: { digest: undefined } }]);
  server.files['db-1.0.0.tgz'] = await make();
  const failure = await fetching().open(chartAt(server.url));
  expect([failure.cause, failure.fault]).toEqual([`its archive ${why}`, fault]);
});

it('mounts a single file', async () => {
  const server = await fileServer({ 'deploy/all.yaml': 'a: b' });
  const { open, read } = fetching();
  const source = { type: 'file', url: `${server.url}/deploy/all.yaml` };
  expect([await open(source), await read(source)]).toEqual([{ path: `${mountOf(server)}/deploy/all.yaml` }, 'a: b']);
  expect(await open({ type: 'file', url: `${server.url}/a.yaml?token=secret` })).toEqual({
    fault: 'address',
    cause: `${server.host} has no file at /a.yaml`,
    help: 'Correct the address, or copy the file into the repository.',
  });
});
