import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { Programs } from '../../src/render/programs.ts';
import { writeBundle } from '../../src/run/write-bundle.ts';
import { fetching } from '../fetch/fetching.ts';
import { builtCli } from '../support/built.ts';
import { flux, object, release, settings } from '../support/flux-objects.ts';
import { gate } from '../support/gate.ts';
import { chartRepository, gitRepository, loggingServer } from '../support/source-servers.ts';
import { describeWithTools } from '../support/tools.ts';
import { commitAll, hostIn, NO_NETWORK, workspace, writeFiles } from '../support/workspace.ts';

const sourceAt = (kind, url, more) =>
  object(
    'source.toolkit.fluxcd.io/v1',
    kind,
    { name: 'other', namespace: 'flux-system' },
    { spec: { interval: '5m', url, ...more } },
  );

/** Starts the built CLI after a line of shell. `ended` gives its exit code or signal, and what it printed. */
function start(cwd, env, before = '') {
  const args = ['-c', `${before}\nexec "$@"`, 'sh', process.execPath, builtCli, 'check'];
  const child = spawn('sh', args, { cwd, env: { PATH: process.env.PATH, ...NO_NETWORK, ...env } });
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]).then(
    ([[code, signal], stdout, stderr]) => ({ status: code ?? signal, stdout, stderr }),
  );
  return { child, ended };
}

describeWithTools('a run that downloads and renders a faulty chart', ['helm'], () => {
  const FOUND = { status: 1, stdout: expect.stringContaining('"dta"') };

  /** While `link.stall` is set, it is called in place of sending the archive's end. */
  async function project() {
    const files = { 'templates/a.yaml': `${settings('db')}dta: {}\n` };
    const charts = await chartRepository([{ name: 'db', version: '1.0.0', files }]);
    const link = await loggingServer(({ url }, response) => {
      const content = charts.files[url.slice(1)];
      if (link.stall && url.endsWith('.tgz')) response.write(content.subarray(0, 20), () => link.stall(response));
      else response.end(content);
    });
    const chart = { spec: { chart: 'db', version: '1.0.0', sourceRef: { kind: 'HelmRepository', name: 'other' } } };
    const cwd = workspace({ 'all.yaml': sourceAt('HelmRepository', link.url) + release('db', { chart }) });
    commitAll(cwd);
    const env = { XDG_CACHE_HOME: workspace(), TMPDIR: workspace() };
    return { link, env, check: () => start(cwd, env) };
  }

  it('shares a cache with another, and does without entries that are damaged', async () => {
    const { link, env, check } = await project();
    expect(await Promise.all([check().ended, check().ended])).toMatchObject([FOUND, FOUND]);
    const cache = join(env.XDG_CACHE_HOME, 'manifest-gate');
    const entries = readdirSync(cache, { recursive: true }).filter((name) => statSync(join(cache, name)).isFile());
    expect(entries.join()).toMatch(/renders.*sources/);
    for (const path of entries.map((name) => join(cache, name)))
      writeFileSync(path, readFileSync(path).subarray(0, -8));
    link.requests.length = 0;
    expect(await check().ended).toMatchObject(FOUND);
    expect(link.paths()).toContain('/db-1.0.0.tgz');
  });

  it('gives no verdict if it is cut off or ended during the download, and the next one is sound', async () => {
    const { link, env, check } = await project();
    link.stall = (response) => response.destroy();
    expect(await check().ended).toMatchObject({ status: 2, stdout: '' });
    for (const signal of ['SIGTERM', 'SIGKILL']) {
      const { child, ended } = check();
      link.stall = () => child.kill(signal);
      expect(await ended).toMatchObject({ status: signal, stdout: '' });
    }
    link.stall = undefined;
    expect(await check().ended).toMatchObject(FOUND);
    expect(readdirSync(env.TMPDIR)).toEqual([]);
  });
});

it('an answer with no length is not taken from one request, where it may be cut', async () => {
  const answers = ['a: lo', 'a: long\n'];
  const server = await loggingServer((_, { socket }) => socket.end(`HTTP/1.0 200 OK\r\n\r\n${answers.shift()}`));
  expect(await fetching().read({ type: 'file', url: `${server.url}/a.yaml` })).toBe('a: long\n');
});

it('git without room for a repository gives no verdict', async () => {
  const server = await gitRepository({ 'a/a.yaml': settings('a'), noise: randomBytes(200_000) });
  const sourceRef = { kind: 'GitRepository', name: 'other' };
  const cwd = workspace({
    'all.yaml': sourceAt('GitRepository', server.url, { ref: { branch: 'main' } }) + flux('a', { sourceRef }),
  });
  expect(await start(cwd, {}, 'ulimit -f 100').ended).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no verdict'),
  });
});

it('a renderer without room gives no verdict', async () => {
  const home = workspace({ kustomize: '#!/bin/sh\necho "Error: write a.yaml: no space left on device" >&2\nexit 1\n' });
  chmodSync(join(home, 'kustomize'), 0o755);
  const running = new Programs(hostIn(home)).run(join(home, 'kustomize'), [], { cwd: home, home });
  await expect(running).rejects.toThrow('kustomize found no room');
});

it('a bundle replaces the draft that a killed run left', async () => {
  const bundle = (await gate({ 'a.yaml': settings('a') })).bundle();
  const out = workspace();
  await writeBundle(bundle, out);
  const whole = readdirSync(out);
  writeFiles(out, { '.writing-a1B2c3/new/index.json': '{' });
  await writeBundle(bundle, out);
  expect(readdirSync(out)).toEqual(whole);
});
