import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { putRenderersOnPath } from '../../scripts/tools.ts';

/**
 * A gate that inherits the environment gets a cache directory inside a repository, which it refuses to use. So it
 * leaves the user's cache alone and shares nothing with other tests. A test of the cache gives it a directory of its own.
 */
export async function setup() {
  putRenderersOnPath();
  const proxy = await cutOffNetwork();
  const refused = mkdtempSync(join(tmpdir(), 'manifest-gate-no-cache-'));
  for (const name of ['.git', 'manifest-gate']) mkdirSync(join(refused, name));
  process.env.LOCALAPPDATA = refused;
  const own = process.env.XDG_CACHE_HOME;
  if (own) {
    // This variable wins, and also tells the tests where their programs are installed.
    const tools = join('manifest-gate', 'tools');
    mkdirSync(join(own, tools), { recursive: true });
    for (const name of [tools, ...readdirSync(own).filter((entry) => entry.startsWith('kube-'))])
      if (existsSync(join(own, name))) symlinkSync(join(own, name), join(refused, name), 'junction');
    process.env.XDG_CACHE_HOME = refused;
  }
  return () => {
    proxy.close().closeAllConnections();
    rmSync(refused, { recursive: true, force: true });
  };
}

/** The gate downloads by default, so the tests give it a proxy that refuses every request. See `NO_NETWORK`. */
async function cutOffNetwork() {
  const proxy = createServer((_, response) => response.writeHead(403).end());
  proxy.on('connect', (_, socket) => socket.on('error', () => undefined).end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  process.env.MANIFEST_GATE_TEST_PROXY = `http://127.0.0.1:${proxy.address().port}`;
  return proxy;
}
