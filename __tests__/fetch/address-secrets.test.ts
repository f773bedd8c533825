import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parseCredential } from '../../src/fetch/credentials.ts';
import { Downloader } from '../../src/fetch/downloader.ts';
import { shownSource, starCredentials, withoutCredentials } from '../../src/model/address-secrets.ts';
import { fileServer } from '../support/source-servers.ts';
import { workspace } from '../support/workspace.ts';
import { judge } from './servers.ts';

it.each([
  ['git::https://u:pw@a.example/r.git', 'git::https://a.example/r.git', 'git::https://****@a.example/r.git'],
  ['https://u:p/w@a.example/r', 'https://a.example/r', 'https://*****@a.example/r'],
  ['https://a.example/r?t=pw&ref=v1', 'https://a.example/r', 'https://a.example/r?****&ref=v1'],
  ['u:pw@a.example/charts', 'a.example/charts', '****@a.example/charts'],
  ['ssh://git@a.example/r', 'ssh://a.example/r', 'ssh://git@a.example/r'],
  ...['oci://a.example:5000/r@sha256:0a', 'nginx:1.2@sha256:0a', 'crds/a?.yaml'].map((same) => [same, same, same]),
])('hides the credentials of %s', (address, shown, starred) => {
  expect(shownSource(address)).toBe(shown);
  expect(withoutCredentials(`at '${address}': no`)).toBe(`at '${shown}': no`);
  expect(starCredentials(`a: [${address}]`)).toBe(`a: [${starred}]`);
});

it('shows no password on a line or beside it, and offers no fix that would', async () => {
  const map = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n';
  const files = { 'a.yaml': `${map}dta: {a: "https://u:HUNTER@a.example"}\n# https://a.example/?t=HUNTER\n` };
  const { diagnostics } = await judge(undefined, files, { given: { offline: true } });
  expect(JSON.stringify(diagnostics)).toContain('https://********@a.example');
  expect(JSON.stringify(diagnostics)).not.toContain('HUNTER');
});

it('keeps a text that took a login from runs without it', async () => {
  const server = await fileServer({ a: 'private text' }, { login: 'u:pw' });
  const env = { XDG_CACHE_HOME: workspace() };
  const get = (login) =>
    new Downloader(env, { freshMs: 3_600_000 }).get(
      `${server.url}/a`,
      (value) => ({ value }),
      undefined,
      login && parseCredential(`${server.url} ${login}`),
    );
  expect([await get('u:pw'), await get('u:pw')]).toEqual([{ value: 'private text' }, { value: 'private text' }]);
  expect(server.requests.map(({ headers }) => 'authorization' in headers)).toEqual([false, true]);
  const directory = join(env.XDG_CACHE_HOME, 'manifest-gate/schemas');
  const entries = readdirSync(directory).map((name) => readFileSync(join(directory, name), 'latin1'));
  expect(entries).toEqual([expect.not.stringContaining('private text')]);
  for (const login of [undefined, 'u:other']) expect(await get(login)).toEqual({ cause: 'HTTP status 401' });
});

it.each(['//u:pw@HOST/a', '//HOST/a?token=pw'])('encrypts a text whose address is %s', async (address) => {
  const server = await fileServer({ a: 'private text' });
  const env = { XDG_CACHE_HOME: workspace() };
  const url = `http:${address.replace('HOST', server.host)}`;
  const get = (isOffline) => new Downloader(env, { isOffline }).get(url, (value) => ({ value }));
  expect([await get(false), await get(true)]).toEqual([{ value: 'private text' }, { value: 'private text' }]);
  const directory = join(env.XDG_CACHE_HOME, 'manifest-gate/schemas');
  const entries = readdirSync(directory).map((name) => readFileSync(join(directory, name), 'latin1'));
  expect(entries).toEqual([expect.not.stringContaining('private text')]);
});
