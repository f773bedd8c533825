import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { TransientError } from '../../src/model/usage-error.ts';
import { Programs } from '../../src/render/programs.ts';
import { serve } from '../support/web.ts';
import { workspace } from '../support/workspace.ts';

function runNode(script, { env = {}, limits } = {}) {
  const home = workspace();
  return new Programs({ env }, limits).run(process.execPath, ['-e', script], { cwd: home, home });
}

describe('a program', () => {
  it('gets no token, cluster or home of the user', async () => {
    const env = { PATH: '/bin', GITHUB_TOKEN: 't', KUBECONFIG: 'k', HOME: '/home/user', KUSTOMIZE_PLUGIN_HOME: 'p' };
    const { stdout } = await runNode('console.log(JSON.stringify([process.env, process.cwd()]))', { env });
    const [seen, home] = JSON.parse(stdout);
    expect(seen).toMatchObject({ PATH: '/bin', HOME: home });
    expect(Object.keys(env).filter((name) => name in seen)).toEqual(['PATH', 'HOME']);
  });

  it('that fails gives what it printed', async () => {
    expect(await runNode('console.error("no"); process.exit(3)')).toEqual({
      status: 'failed',
      stdout: '',
      stderr: 'no\n',
    });
  });

  it('is stopped at the time limit', async () => {
    const ran = await runNode('setTimeout(() => {}, 60000)', { limits: { seconds: 0.2, bytes: 100 } });
    expect(ran).toEqual({ status: 'stopped', why: 'it took more than 0.2 seconds' });
  });

  it('is stopped at the output limit, with its children', async () => {
    // The child prints only once it holds a connection, which then closes only if the child is ended.
    const closings = [];
    const web = await serve((request, response) => {
      closings.push(once(response, 'close'));
      response.write(request.url);
    });
    const child = `process.stdout.on('error', () => {}); setTimeout(() => {}, 60000);
      require('http').get('${web.url}', () => console.log('x'.repeat(2 ** 21)))`;
    const parent = `require('child_process').spawn(process.execPath, ['-e', ${JSON.stringify(child)}], { stdio: 'inherit' })`;
    const ran = await runNode(parent, { limits: { seconds: 60, bytes: 2 ** 20 } });
    expect(ran).toEqual({ status: 'stopped', why: 'it printed more than 1 MiB' });
    expect(await Promise.all(closings)).toHaveLength(1);
  });

  it('is stopped at the memory limit, also behind a script', async () => {
    const greedy = 'globalThis.kept = Buffer.alloc(2 ** 28, 1); setTimeout(() => {}, 60000)';
    const wrapper = `require('child_process').spawn(process.execPath, ['-e', ${JSON.stringify(greedy)}])`;
    for (const script of [greedy, wrapper]) {
      const ran = await runNode(script, { limits: { memoryMib: 200 } });
      expect(ran).toEqual({ status: 'stopped', why: 'it needed more than 200 MiB of memory' });
    }
  });

  it.each(['process.kill(process.pid, "SIGKILL")', 'process.kill(process.pid, "SIGTERM")', 'process.exit(137)'])(
    'that is ended from outside gives no verdict: %s',
    (script) => expect(runNode(script)).rejects.toThrow(TransientError),
  );

  it('that cannot start says so', async () => {
    const home = workspace();
    const ran = await new Programs({ env: {} }).run(join(home, 'none'), [], { cwd: home, home });
    expect(ran).toEqual({ status: 'stopped', why: 'it could not be started: ENOENT' });
  });

  it('is found only where it is executable and PATH is absolute', () => {
    const top = workspace({ 'a/tool': '', 'b/tool': '', 'c/tool': '' });
    for (const name of ['a', 'c']) chmodSync(join(top, name, 'tool'), 0o755);
    const PATH = [relative('.', join(top, 'a')), join(top, 'b'), join(top, 'c')].join(delimiter);
    expect(new Programs({ env: { PATH } }).find('tool')).toBe(join(top, 'c/tool'));
  });
});
