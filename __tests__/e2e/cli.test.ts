import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { version } from '../../package.json';
import { builtCli } from '../support/built.ts';
import { NO_NETWORK, workspace } from '../support/workspace.ts';

const configMap = (name, rest = '') => `---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${rest}`;
const many = (rest) => Array.from({ length: 2000 }, (_, index) => configMap(`map-${index}`, rest)).join('');

function cli(args, { cwd = workspace(), input, env } = {}) {
  const options = {
    cwd,
    input,
    env: { PATH: process.env.PATH, ...NO_NETWORK, ...env },
    encoding: 'utf8',
    maxBuffer: 1 << 26,
  };
  return spawnSync(process.execPath, [builtCli, ...args], options);
}

describe('the built CLI', () => {
  test('is a script that knows its version', () => {
    expect(readFileSync(builtCli, 'utf8')).toMatch(/^#!\/usr\/bin\/env node\n/);
    expect(cli(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n`, stderr: '' });
  });

  test('passes a clean project', () => {
    const { status, stdout, stderr } = cli(['check'], { cwd: workspace({ 'a.yaml': configMap('a') }) });
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/^Passed: no findings in 1 object [^\n]*\n$/);
  });

  test('fails on standard input, with a code frame', () => {
    const { status, stdout } = cli(['check', '-'], { input: configMap('a', 'dta: {}\n') });
    expect(status).toBe(1);
    expect(stdout).toContain(':6:1: error[schema/unknown-field]: ');
    expect(stdout).toContain('  6 | dta: {}\n    | ^^^\n');
  });

  test('colours a pipe only when asked to', () => {
    expect(cli(['rules']).stdout).not.toContain('\x1b');
    expect(cli(['rules'], { env: { FORCE_COLOR: '1' } }).stdout).toContain('\x1b[');
  });

  test('gives one line for a faulty config file', () => {
    expect(cli(['check'], { cwd: workspace({ '.manifest-gate.yaml': '\nordre: mlp\n' }) })).toMatchObject({
      status: 2,
      stdout: '',
      stderr: 'error: .manifest-gate.yaml:2:1: unknown key "ordre"; did you mean "order"?\n',
    });
  });

  test('finds the examples that it loads lazily', () => {
    expect(cli(['explain', 'builtin/invalid-name']).stdout).toContain('# error: ');
  });

  test('prints a bundle that passes its own check', () => {
    const { stdout } = cli(['bundle'], { cwd: workspace({ 'a.yaml': configMap('a'), 'b.yaml': configMap('b') }) });
    expect(cli(['check', '-'], { input: stdout }).stdout).toMatch(/^Passed: no findings in 2 objects/);
  });

  test('never cuts a report that is larger than a pipe', () => {
    const { status, stdout } = cli(['check', '-', '--format', 'json'], { input: many('dta: {}\n') });
    expect(status).toBe(1);
    expect(JSON.parse(stdout).findings).toHaveLength(2000);
  });

  test.each([
    ['error', 1],
    ['never', 0],
  ])('keeps the verdict of --fail-on %s when the reader leaves', async (level, expected) => {
    const cwd = workspace({ 'a.yaml': many('dta: {}\n') });
    const child = spawn(process.execPath, [builtCli, 'check', '--fail-on', level], { cwd, env: NO_NETWORK });
    child.stdout.once('data', () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    expect([status, stderr]).toEqual([expected, '']);
  });
});
