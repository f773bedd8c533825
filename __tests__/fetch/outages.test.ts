import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { fetchFinding } from '../../src/fetch/source.ts';
import { loggingServer } from '../support/source-servers.ts';
import { chartAt, fetching } from './fetching.ts';
import { watched } from './servers.ts';

const sourcesAt = (url) => [
  chartAt(url),
  { type: 'artifact', url: `${url}/app` },
  { type: 'git', url: `${url}/repo.git` },
  { type: 'file', url: `${url}/a.yaml` },
];

async function outagesOf(sources, settings) {
  const failures = await Promise.all(sources.map(fetching(settings).open));
  return [...new Set(failures.map((failure) => fetchFinding('it', failure, { file: 'a' }).outage))];
}

/** Takes connections and sends nothing, which to a client is a firewall that drops what follows. */
async function silentServer() {
  const sockets = [];
  const server = createServer((socket) => sockets.push(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return { host: `127.0.0.1:${server.address().port}`, server, sockets };
}

it.each([
  [500, 'transient'],
  [429, 'transient'],
  [401, 'lasting'],
  [403, 'lasting'],
])('status %i is a %s outage', async (status, outage) => {
  const server = await loggingServer((_, response) => response.writeHead(status).end());
  expect(await outagesOf(sourcesAt(server.url))).toEqual([outage]);
  expect(server.requests).toHaveLength(outage === 'transient' ? 12 : 4);
});

it('an answer that breaks off is a transient outage', async () => {
  const server = await loggingServer((_, response) =>
    response.writeHead(200, { 'content-length': 9 }).write('a', () => response.destroy()),
  );
  expect(await outagesOf(sourcesAt(server.url))).toEqual(['transient']);
});

it('opens no further connection after an answer that it does not read', async () => {
  const web = await watched((_, response) => void response.writeHead(404).write('never ends'));
  const { open } = fetching();
  for (const name of ['a', 'b', 'c']) await open({ type: 'file', url: `${web.url}/${name}` });
  expect(web.contacts()).toBe(3);
});

it('a closed port and a proxy that refuses are lasting outages', async () => {
  const server = await loggingServer(() => {});
  server.close();
  expect(await outagesOf([server.url, 'https://a.example', 'http://a.example'].flatMap(sourcesAt))).toEqual([
    'lasting',
  ]);
});

it('behind a firewall, all servers are waited for at once, and only once', async () => {
  const servers = await Promise.all(Array.from({ length: 60 }, silentServer));
  const { open } = fetching({ fetchRules: { connectMs: 1500 } });
  const connected = Promise.all(servers.map(({ server }) => once(server, 'connection'))).then(() => 'all were asked');
  const failures = servers.map(({ host }) => open(chartAt(`https://${host}`)));
  expect(await Promise.race([connected, ...failures])).toBe('all were asked');
  expect(
    (await Promise.all(failures)).filter(({ isTransient, cause }) => isTransient || !cause.includes('timed out')),
  ).toEqual([]);
  await Promise.all(servers.flatMap(({ host }) => sourcesAt(`https://${host}/other`)).map(open));
  expect(servers.map(({ sockets }) => sockets.length)).toEqual(servers.map(() => 1));
});

it('a proxy that never opens a tunnel is a lasting outage', async () => {
  const settings = { env: { HTTPS_PROXY: `http://${(await silentServer()).host}` }, fetchRules: { connectMs: 500 } };
  expect(await outagesOf(sourcesAt('https://a.example'), settings)).toEqual(['lasting']);
});
