import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { builtAction, builtCli } from '../support/built.ts';
import { configMap } from '../support/gate.ts';
import { commitAll, NO_NETWORK, workspace } from '../support/workspace.ts';

const TRACE = /^\s+at |\bbug\b|unexpectedly/m;
const LARGE = `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: ${'x'.repeat(9000)}\n`;

/** Runs `script` in a shell that has the CLI as `gate` and the Action as `action`. */
function shell(script, cwd, env = {}) {
  const functions = 'gate() { "$NODE" "$CLI" "$@"; }; action() { "$NODE" "$ACTION"; };';
  const { status, stdout, stderr } = spawnSync('sh', ['-c', `${functions} ${script}`], {
    cwd,
    encoding: 'utf8',
    env: { PATH: process.env.PATH, ...NO_NETWORK, NODE: process.execPath, CLI: builtCli, ACTION: builtAction, ...env },
  });
  expect(stdout + stderr).not.toMatch(TRACE);
  return { status, said: stdout + stderr };
}

// A limit on the size of files fails a write as a full disk does, and needs no privilege.
describe.runIf(existsSync('/dev/full'))('with no room to write', () => {
  it.each(['check', 'bundle'])('%s cannot print, and says so', (command) => {
    const { status, said } = shell(`gate ${command} >/dev/full`, workspace({ 'a.yaml': LARGE }));
    expect([status, said]).toEqual([2, expect.stringContaining('error: cannot write the output: ENOSPC')]);
  });

  it('bundle does not pass with only its start in the file', () => {
    const { status, said } = shell('ulimit -f 4; gate bundle >bundle.txt', workspace({ 'a.yaml': LARGE }));
    expect([status, said]).toEqual([2, expect.stringContaining('error: cannot write the output: EFBIG')]);
  });

  it('bundle leaves no part of a bundle', () => {
    const cwd = workspace({ 'a.yaml': LARGE });
    const { status, said } = shell('ulimit -f 4; gate bundle --out out', cwd);
    expect([status, said]).toEqual([2, `error: cannot write in ${cwd}: file too large\n`]);
    expect(readdirSync(cwd)).toEqual(['a.yaml']);
  });

  it('--fix leaves the file as it was', () => {
    const text = LARGE.replace('\ndata', '\nData');
    const cwd = workspace({ 'a.yaml': text });
    const { status, said } = shell('ulimit -f 4; gate check --fix', cwd);
    expect([status, said]).toEqual([1, expect.stringContaining('file too large')]);
    expect([readdirSync(cwd), readFileSync(join(cwd, 'a.yaml'), 'utf8')]).toEqual([['a.yaml'], text]);
  });

  it('a check needs no room for its base', () => {
    const [cwd, TMPDIR] = [workspace({ 'a.yaml': LARGE }), workspace()];
    commitAll(cwd);
    const limited = shell('ulimit -f 4; gate check --base HEAD >&2', cwd, { TMPDIR });
    const free = shell('gate check --base HEAD >&2', cwd, { TMPDIR });
    expect([limited.status, limited.said]).toEqual([0, free.said]);
    expect(readdirSync(TMPDIR)).toEqual([]);
  });

  it.each([
    ['its bundle', 'ulimit -f 4; action', 2, 'file too large'],
    ['its outputs', 'GITHUB_OUTPUT=/dev/full action', 2, 'The outputs were not set'],
    ['its summary', 'GITHUB_STEP_SUMMARY=/dev/full action', 0, 'The job summary was not written'],
    ['its log', 'action >/dev/full', 0, ''],
  ])('the Action ends cleanly without %s', (_, script, expected, words) => {
    const env = { GITHUB_EVENT_NAME: 'workflow_dispatch', RUNNER_TEMP: workspace(), 'INPUT_UPLOAD-BUNDLE': 'false' };
    const { status, said } = shell(script, workspace({ 'a.yaml': LARGE }), env);
    expect([status, said]).toEqual([expected, expect.stringContaining(words)]);
  });
});

it('standard input that never ends is refused', () => {
  expect(shell('yes | gate check -', workspace())).toEqual({
    status: 1,
    said: expect.stringContaining('larger than 64 MiB'),
  });
});

it('a large report reaches a file and a slow pipe whole', () => {
  const cwd = workspace({ 'a.yaml': configMap('a', Array.from({ length: 2000 }, (_, n) => `k${n}: a\n`).join('')) });
  const { status } = shell('gate check >a.txt; gate check | (sleep 1; cmp - a.txt)', cwd);
  expect([status, readFileSync(join(cwd, 'a.txt'), 'utf8').slice(-100)]).toEqual([
    0,
    expect.stringContaining('Failed: 2000 errors'),
  ]);
});

describe('with its output pipes closed', () => {
  it.each([
    ['pass', LARGE, 0, 'pass', /passed/i],
    ['findings', `${LARGE}dta: {}\n`, 1, 'fail', /dta/],
    ['failure to run', 'no: manifest\n', 2, 'fail', /could not run/],
  ])('the Action still tells of its %s', async (_, text, status, result, summary) => {
    const temp = workspace({ output: '', summary: '' });
    const env = {
      ...NO_NETWORK,
      GITHUB_EVENT_NAME: 'workflow_dispatch',
      GITHUB_OUTPUT: join(temp, 'output'),
      GITHUB_STEP_SUMMARY: join(temp, 'summary'),
      RUNNER_TEMP: temp,
      'INPUT_UPLOAD-BUNDLE': 'false',
    };
    const child = spawn(process.execPath, [builtAction], { cwd: workspace({ 'a.yaml': text }), env });
    child.stdout.destroy();
    child.stderr.destroy();
    expect(await once(child, 'exit')).toEqual([status, null]);
    expect(readFileSync(env.GITHUB_OUTPUT, 'utf8')).toMatch(new RegExp(`^result<<.*\\r?\\n${result}\\r?$`, 'm'));
    expect(readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8')).toMatch(summary);
  });
});

describe.runIf(process.platform === 'linux')('an interrupt', () => {
  const isRunning = (pid) => existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

  it('ends --fix, and leaves no temporary file beside the manifests', async () => {
    const names = Array.from({ length: 500 }, (_, index) => `${index}.yaml`);
    const cwd = workspace(Object.fromEntries(names.map((name) => [name, configMap(name, 'Data: {}\n')])));
    const child = spawn(process.execPath, [builtCli, 'check', '--fix'], { cwd, env: NO_NETWORK, stdio: 'ignore' });
    const watcher = watch(cwd);
    await once(watcher, 'change');
    child.kill('SIGINT');
    watcher.close();
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
    expect(readdirSync(cwd).sort()).toEqual(names.sort());
  });

  it.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('by %s leaves no program and no directory behind', async (signal) => {
    const [TMPDIR, bin] = [workspace(), workspace({ helm: '#!/bin/sh\nsleep 60 &\necho $$ $! >"$0.pids"\nwait\n' })];
    chmodSync(join(bin, 'helm'), 0o755);
    const cwd = workspace({ 'Chart.yaml': 'apiVersion: v2\nname: a\nversion: 1.0.0\n', 'templates/a.yaml': LARGE });
    const env = { ...NO_NETWORK, TMPDIR, PATH: `${bin}:${process.env.PATH}` };
    const child = spawn(process.execPath, [builtCli, 'check'], { cwd, env, stdio: 'ignore' });
    const pids = await vi.waitFor(
      () => /(\d+) (\d+)\n/.exec(readFileSync(join(bin, 'helm.pids'), 'utf8')).slice(1),
      60_000,
    );
    expect(readdirSync(TMPDIR)).not.toEqual([]);
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual([null, signal]);
    expect(readdirSync(TMPDIR)).toEqual([]);
    await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), 20_000);
  });
});
