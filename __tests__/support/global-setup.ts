import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { putRenderersOnPath } from '../../scripts/tools.ts';
import { startInternet } from './internet.ts';

/**
 * A gate that inherits the environment gets a cache directory inside a repository, which it refuses to use. So it
 * leaves the user's cache alone and shares nothing with other tests. A test of the cache gives it a directory of its own.
 */
export async function setup() {
  putRenderersOnPath();
  const refused = mkdtempSync(join(tmpdir(), 'manifest-gate-no-cache-'));
  const internet = await cutOffNetwork(refused);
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
    internet.stop();
    rmSync(refused, { recursive: true, force: true });
  };
}

/** The gate downloads by default, so the tests give it a proxy with empty catalogues and no other host. See `NO_NETWORK`. */
async function cutOffNetwork(directory) {
  const internet = await startInternet();
  process.env.MANIFEST_GATE_TEST_PROXY = internet.url;
  process.env.MANIFEST_GATE_TEST_CERTIFICATE = join(directory, 'certificate.pem');
  writeFileSync(process.env.MANIFEST_GATE_TEST_CERTIFICATE, internet.certificate);
  return internet;
}
