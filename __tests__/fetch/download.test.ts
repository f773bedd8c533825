import { once } from 'node:events';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { proxyFor } from '../../src/fetch/connection.ts';
import { Downloader } from '../../src/fetch/downloader.ts';
import { sha256 } from '../../src/trees/paths.ts';
import { serve } from '../support/web.ts';
import { workspace } from '../support/workspace.ts';

const parse = (text) => (text === 'rubbish' ? { cause: 'rubbish' } : { value: text });
const get = (url, env = {}, limits = {}) => new Downloader(env, { pauseMs: 1, ...limits }).get(url, parse);
const redirect = (response, location) => void response.writeHead(302, { location }).end();

describe('a download', () => {
  it('is tried again after a transient failure, three times at most', async () => {
    const answers = [503, 429, 'schema', 500, 500, 500, 401];
    const { url } = await serve(() => answers.shift());
    expect(await get(url)).toEqual({ value: 'schema' });
    expect(await get(url)).toEqual({ cause: 'HTTP status 500', isTransient: true });
    expect(await get(url)).toEqual({ cause: 'HTTP status 401' });
  });

  it('fails on a server that is down, silent, endless or cut off', async () => {
    const down = await serve(() => 200);
    down.stop();
    expect(await get(down.url)).toEqual({ cause: 'the connection was refused' });
    const { url } = await serve((request, response) => {
      if (request.url === '/silent') return;
      response.writeHead(200, { 'content-length': 100 }).write('a', () => request.url === '/cut' && response.destroy());
    });
    expect(await get(`${url}/silent`, {}, { silenceMs: 20 })).toEqual({
      cause: 'no answer for 0.02 s',
      isTransient: true,
    });
    expect(await get(`${url}/endless`, {}, { answerMs: 50 })).toEqual({
      cause: 'the answer took more than 0.05 s',
      isTransient: true,
    });
    expect(await get(`${url}/cut`)).toEqual({ cause: 'the connection was cut', isTransient: true });
  });

  it('stops asking a server that never answered', async () => {
    const { url, requests } = await serve((request) => void request.destroy());
    const downloader = new Downloader({}, { pauseMs: 1, concurrency: 1 });
    const answers = await Promise.all(['a', 'b', 'c'].map((path) => downloader.get(`${url}/${path}`, parse)));
    expect(answers).toEqual(Array(3).fill({ cause: 'the connection was cut' }));
    expect(requests).toHaveLength(3);
  });

  it('unpacks gzip, within the size limit', async () => {
    const text = 'a'.repeat(2 ** 20 + 1);
    const { url } = await serve(
      (_, response) => void response.setHeader('content-encoding', 'gzip').end(gzipSync(text)),
    );
    expect((await get(url)).value).toHaveLength(text.length);
    expect(await get(url, {}, { largestMib: 1 })).toEqual({
      cause: 'the answer is larger than 1 MiB',
      isTooLarge: true,
    });
  });

  it('waits its turn', async () => {
    let [open, most] = [0, 0];
    const { url } = await serve((_, response) => {
      most = Math.max(most, ++open);
      setTimeout(() => response.end(String(open--)), 10);
    });
    const downloader = new Downloader({}, { concurrency: 2 });
    const answers = await Promise.all([...'abcdef'].map((path) => downloader.get(`${url}/${path}`, parse)));
    expect(answers.filter(({ value }) => value)).toHaveLength(6);
    expect(most).toBeLessThanOrEqual(2);
  });

  it('follows redirects, and keeps credentials to their own server', async () => {
    const other = await serve(() => 'schema');
    const own = await serve(({ url }, response) => redirect(response, url === '/a' ? '/b' : other.url));
    expect(await get(`http://me:pw@${own.host}/a`)).toEqual({ value: 'schema' });
    const sent = [...own.requests, ...other.requests].map(({ headers }) => headers.authorization);
    expect(sent).toEqual([`Basic ${btoa('me:pw')}`, `Basic ${btoa('me:pw')}`, undefined]);
  });

  it.each([
    ['/again', 'more than 5 times'],
    ['file:///schema.json', 'not valid'],
  ])('ends at a redirect to %s', async (location, cause) => {
    const { url } = await serve((_, response) => redirect(response, location));
    expect((await get(url)).cause).toContain(cause);
  });
});

describe('the cache', () => {
  it('is revalidated, stands in during an outage, and forgets what is gone', async () => {
    const answers = ['schema', 304, 'rubbish', 403, 404, 403];
    const { url, requests } = await serve((_, response) => response.setHeader('etag', '"1"') && answers.shift());
    const env = { XDG_CACHE_HOME: workspace() };
    expect(await get(url, env)).toEqual({ value: 'schema' });
    expect(await get(url, env)).toEqual({ value: 'schema' });
    expect(requests[1].headers['if-none-match']).toBe('"1"');
    expect(await get(url, env)).toEqual({ value: 'schema', cause: 'rubbish' });
    expect(await get(url, env)).toEqual({ value: 'schema', cause: 'HTTP status 403' });
    expect(await get(url, env)).toEqual({});
    expect(await get(url, env)).toEqual({ cause: 'HTTP status 403' });
  });

  it('stands in with a copy that release 1.0 kept', async () => {
    const { url, requests } = await serve(() => 403);
    const XDG_CACHE_HOME = workspace();
    const directory = join(XDG_CACHE_HOME, 'manifest-gate/schemas');
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    writeFileSync(join(directory, sha256(url)), JSON.stringify({ text: 'schema', etag: '"1"' }));
    expect(await get(url, { XDG_CACHE_HOME })).toEqual({ value: 'schema', cause: 'HTTP status 403' });
    expect(requests[0].headers['if-none-match']).toBe('"1"');
  });

  it('does no harm when it is damaged or cannot be written', async () => {
    const { url } = await serve(() => 'schema');
    const HOME = workspace({ file: '' });
    await get(url, { HOME });
    const directory = join(HOME, '.cache/manifest-gate/schemas');
    writeFileSync(join(directory, readdirSync(directory)[0]), '{"te');
    expect(await get(url, { HOME })).toEqual({ value: 'schema' });
    expect(await get(url, { HOME: join(HOME, 'file') })).toEqual({ value: 'schema' });
  });
});

describe('a proxy', () => {
  it('gets the request and its own credentials, unless NO_PROXY says otherwise', async () => {
    const [origin, proxy] = [await serve(() => 'direct'), await serve(() => 'proxied')];
    const env = { HTTP_PROXY: `http://me:pw@${proxy.host}` };
    expect(await get(`${origin.url}/a`, env)).toEqual({ value: 'proxied' });
    expect(proxy.paths()).toEqual([`${origin.url}/a`]);
    expect(proxy.requests[0].headers['proxy-authorization']).toBe(`Basic ${btoa('me:pw')}`);
    expect(await get(origin.url, { ...env, no_proxy: 'a, 127.0.0.1' })).toEqual({ value: 'direct' });
  });

  it('is asked for a tunnel to an https server, and left if it stays silent', async () => {
    const [origin, proxy] = [await serve(() => 404), await serve(() => 404)];
    const tunnel = once(proxy.server, 'connect');
    const answer = get(`https://${origin.host}/a`, { https_proxy: proxy.host }, { silenceMs: 500, attempts: 1 });
    const [request, socket] = await tunnel;
    expect(request.url).toBe(origin.host);
    await once(socket.resume(), 'end');
    socket.destroy();
    expect(await answer).toEqual({ cause: 'no answer for 0.5 s', isTransient: true });
  });

  it.each([
    ['HTTP/1.1 403 No\r\n\r\n', 1, { cause: 'HTTP status 403 from the proxy', isTransient: false }],
    ['HTTP/1.1 503 Busy\r\n\r\n', 3, { cause: 'HTTP status 503 from the proxy', isTransient: true }],
    ['', 3, { cause: 'the connection was cut, through the proxy' }],
  ])('that answers %j for a tunnel is asked %i times', async (answer, times, failure) => {
    const [origin, proxy] = [await serve(() => 404), await serve(() => 404)];
    const asked = [];
    proxy.server.on(
      'connect',
      ({ headers }, socket) => asked.push(headers['proxy-authorization']) && socket.end(answer),
    );
    expect(await get(`https://${origin.host}/a`, { https_proxy: `me:p%40@${proxy.host}` })).toEqual(failure);
    expect(asked).toEqual(Array(times).fill(`Basic ${btoa('me:p@')}`));
  });

  it.each([
    ['*', 'a.example', false],
    ['example', 'a.example', false],
    ['.example', 'a.example', false],
    ['*.EXAMPLE', 'a.example', false],
    ['ample', 'a.example', true],
    ['a.example:443', 'a.example', false],
    ['a.example:80', 'a.example', true],
    ['127.0.0.0/8', '127.1.2.3', false],
    ['127.0.0.0/24', '127.1.2.3', true],
    ['::1', '[::1]', false],
    ['', 'a.example', true],
  ])('under NO_PROXY=%s is used for %s: %s', (NO_PROXY, host, isUsed) => {
    expect(proxyFor(new URL(`https://${host}`), { HTTPS_PROXY: '127.0.0.1:1', NO_PROXY }) !== undefined).toBe(isUsed);
  });
});
