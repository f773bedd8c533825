import { once, setMaxListeners } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import type { Dispatcher } from 'undici';
import type { Host } from '../trees/host.ts';
import { Connection, type Dialling, FetchError } from './connection.ts';
import type { Permission } from './permission.ts';

const OF_ONE_CONNECTION = /^(?:connection|keep-alive|proxy-.*|transfer-encoding|te|upgrade|expect|host)$/;

/**
 * Runs `use` beside a proxy on loopback, through which a program reaches only what `permission` allows. `onBytes` is
 * told how much the servers send.
 */
export async function withForwardProxy<T>(
  env: Host['env'],
  permission: Permission | undefined,
  use: (proxy: string) => Promise<T>,
  { onBytes, ...dialling }: Dialling & { readonly onBytes?: (count: number) => void } = {},
): Promise<T> {
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);

  /** The server has just answered the gate itself, so any failure but a refusal is a transient one. */
  const statusFor = (error: unknown): number => (error instanceof FetchError ? (error.status ?? 403) : 502);
  const forward = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const url = new URL(request.url ?? '');
    const { statusCode, headers, body } = await new Connection(url, env, permission, dialling)
      .dispatcher(signal)
      .request({
        method: request.method as Dispatcher.HttpMethod,
        origin: url.origin,
        path: url.pathname + url.search,
        headers: endToEnd(request.headers),
        body: request.method === 'GET' ? undefined : request,
        signal,
      });
    pipeline(body, response.writeHead(statusCode, endToEnd(headers)), () => undefined);
    body.on('data', (chunk: Buffer) => onBytes?.(chunk.length));
  };
  const tunnel = async (request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> => {
    const server = await new Connection(new URL(`https://${request.url}`), env, permission, dialling).tunnel(signal);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    server.write(head);
    pipeline(socket, server, socket, () => undefined);
    server.on('data', (chunk: Buffer) => onBytes?.(chunk.length));
  };

  const proxy = createServer((request, response) => {
    forward(request, response).catch((error) => response.writeHead(statusFor(error)).end());
  }).on('connect', (request, socket, head) => {
    socket.on('error', () => undefined);
    tunnel(request, socket, head).catch((error) => socket.end(`HTTP/1.1 ${statusFor(error)} No Tunnel\r\n\r\n`));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  try {
    return await use(`http://127.0.0.1:${(proxy.address() as AddressInfo).port}`);
  } finally {
    controller.abort();
    proxy.close().closeAllConnections();
  }
}

function endToEnd(headers: NodeJS.Dict<string | string[]>): NodeJS.Dict<string | string[]> {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !OF_ONE_CONNECTION.test(name)));
}
