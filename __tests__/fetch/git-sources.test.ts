import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { gitAddress } from '../../src/fetch/urls.ts';
import { fileServer, gitRepository, loggingServer } from '../support/source-servers.ts';
import { itWithTools } from '../support/tools.ts';
import { git, workspace } from '../support/workspace.ts';
import { fetching, mountOf } from './fetching.ts';

async function history(options) {
  const server = await gitRepository({ a: 'first' }, options);
  server.commit({ a: 'one' }, 'v1.0.0');
  server.commit({ a: 'one-one' });
  git(server.directory, 'tag', '--annotate', '--message', 'annotated', 'v1.1.0');
  git(server.directory, 'update-ref', 'refs/pull/7/head', server.commit({ a: 'pull' }));
  server.commit({ a: 'candidate' }, 'v2.0.0-rc.1');
  git(server.directory, 'branch', 'release/2');
  server.commit({ a: 'last' });
  return Object.assign(server, { at: (more) => ({ type: 'git', url: server.url, ...more }) });
}

itWithTools('helm')('finds a commit by each way to name it', async () => {
  const { at, head } = await history();
  const cases = [
    [{}, 'last'],
    [{ revision: 'HEAD' }, 'last'],
    [{ branch: 'release/2' }, 'candidate'],
    [{ tag: 'v1.1.0', branch: 'main' }, 'one-one'],
    [{ range: '>=1.0.0', tag: 'v1.0.0' }, 'one-one'],
    [{ commit: head, branch: 'main' }, 'first'],
    [{ revision: head.slice(0, 8) }, 'first'],
    [{ revision: 'v1.0.0' }, 'one'],
    [{ revision: '1.0.*' }, 'one'],
    [{ revision: 'refs/pull/7/head' }, 'pull'],
    [{ revision: 'refs/heads/main' }, 'last'],
  ];
  const { read } = fetching();
  expect(await Promise.all(cases.map(([name]) => read(at(name), 'a')))).toEqual(cases.map(([, text]) => text));
});

it('finds an old commit on a server that gives only what a ref names', async () => {
  const { at, head } = await history({ protocol: false });
  const { read } = fetching();
  expect(await read(at({ commit: head }), 'a')).toBe('first');
  expect(await read(at({ commit: 'a'.repeat(40) }))).toMatchObject({ fault: 'version' });
});

it('says which ref the repository lacks, and what it has', async () => {
  const { at, host } = await history();
  const { open } = fetching();
  const lacks = (what) => ({ fault: 'version', cause: `${host}/repo.git has no ${what}` });
  expect(await open(at({ tag: 'v1.0.5' }))).toEqual(
    lacks('tag "v1.0.5"; the nearest is v1.0.0, and the newest v1.1.0'),
  );
  expect(await open(at({ branch: 'mian' }))).toEqual(lacks('branch "mian"; the nearest is "main"'));
  expect(await open(at({ commit: 'a'.repeat(40) }))).toEqual(lacks(`commit "${'a'.repeat(40)}"`));
  for (const revision of ['v1.1', 'abcdef12', '--upload-pack=a/b', 'main:refs/heads/a'])
    expect(await open(at({ revision }))).toMatchObject({ fault: expect.stringMatching(/version|content/) });
});

it('blames the address where there is no repository', async () => {
  const [server, site] = [await gitRepository({ a: '' }), await fileServer({ 'a/info/refs': '<html>' })];
  for (const url of [
    `http://${server.host}/other.git`,
    `${site.url}/a`,
    `file://${server.directory}`,
    server.directory,
  ])
    expect(await fetching().open({ type: 'git', url })).toMatchObject({ fault: 'address' });
});

it('keeps links as links, shows submodules as omitted, and applies no attributes', async () => {
  const server = await gitRepository({ 'dir/a': '$Id$\n', empty: '', '.gitattributes': '* ident export-ignore\n' });
  symlinkSync('dir/a', join(server.directory, 'near'));
  symlinkSync(join(workspace({ secret: 'secret' }), 'secret'), join(server.directory, 'far'));
  git(server.directory, 'add', '.');
  git(server.directory, 'update-index', '--add', '--cacheinfo', `160000,${server.head},vendor/lib`);
  git(server.directory, 'commit', '--message', 'more');
  const { open, tree } = fetching();
  const { path } = await open({ type: 'git', url: server.url, branch: 'main' });
  expect(path).toBe(`${mountOf(server)}/repo@main`);
  expect(['near', 'empty', 'far'].map((file) => tree.peek(`${path}/${file}`))).toEqual(['$Id$\n', '', undefined]);
  expect(tree.entryAt(`${path}/near`)).toBe('link');
  expect(['vendor/lib/deploy', 'vendor/other'].map((file) => tree.isOmitted(`${path}/${file}`))).toEqual([true, false]);
});

it("reads none of the user's git configuration", async () => {
  const server = await gitRepository({ a: 'a' });
  const HOME = workspace({ '.gitconfig': '[http]\nextraHeader = X-Own: token\n' });
  const env = { HOME, GIT_CONFIG_GLOBAL: join(HOME, '.gitconfig'), GIT_TRACE: join(HOME, 'trace') };
  expect(await fetching({ env }).read({ type: 'git', url: server.url }, 'a')).toBe('a');
  expect(server.requests.filter(({ headers }) => headers['x-own'])).toEqual([]);
  expect(existsSync(env.GIT_TRACE)).toBe(false);
});

it('follows a repository that has moved, without its credentials, and not to a private server', async () => {
  const server = await gitRepository({ a: 'a' });
  const old = await loggingServer(
    ({ url }, response) => response.writeHead(301, { location: `http://${server.host}${url}` }).end(),
    { login: 'me:pw' },
  );
  const source = { type: 'git', url: `${old.url}/repo.git` };
  expect(await fetching({ named: [] }).open({ ...source, url: server.url })).toMatchObject({ refused: server.host });
  expect(server.requests).toEqual([]);
  expect(await fetching({ logins: [`${old.url} me:pw`] }).read(source, 'a')).toBe('a');
  expect(server.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});

it('takes a failure after the greeting as transient', async () => {
  const server = await loggingServer(({ method }, response) => {
    response.writeHead(method === 'GET' ? 200 : 502, { 'content-type': 'application/x-git-upload-pack-advertisement' });
    response.end(method === 'GET' ? '000eversion 2\n000cls-refs\n0000' : '');
  });
  const failure = await fetching().open({ type: 'git', url: `${server.url}/a` });
  expect(failure).toEqual({ cause: `git could not fetch it from ${server.host} (HTTP status 502)`, isTransient: true });
});

it.each([
  'git@a.example:team/repo.git',
  'ssh://git@a.example/team/repo.git',
  'ssh://git@a.example:2222/team/repo.git',
  'ssh://git@a.example:team/repo.git',
  'git::https://a.example/team/repo.git',
])('tries %s as https', (address) => {
  expect(gitAddress(address)).toBe('https://a.example/team/repo.git');
});
