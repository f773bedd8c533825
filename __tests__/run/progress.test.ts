import { afterEach, describe, expect, it, vi } from 'vitest';
import { runCli } from '../../src/cli/cli.ts';
import { occasionally } from '../../src/run/progress.ts';
import { configMap } from '../support/gate.ts';
import { hostIn, workspace } from '../support/workspace.ts';

afterEach(() => vi.useRealTimers());

describe('progress in a log', () => {
  function start() {
    vi.useFakeTimers();
    const lines = [];
    return { lines, show: occasionally((line) => lines.push(line)) };
  }

  it('is silent for a short run, and after its end', () => {
    const { lines, show } = start();
    show('Rendering a');
    vi.advanceTimersByTime(9000);
    show('');
    vi.advanceTimersByTime(60_000);
    expect(lines).toEqual([]);
  });

  it('tells the latest step, ever more rarely', () => {
    const { lines, show } = start();
    show('Rendering a');
    show('Rendering b');
    vi.advanceTimersByTime(15_000);
    show('Rendering c');
    vi.advanceTimersByTime(3_600_000);
    expect(lines.slice(0, 3)).toEqual(['[10 s] Rendering b', '[20 s] Rendering c', '[40 s] Rendering c']);
    expect(lines).toHaveLength(9);
  });
});

it.each([
  ['check', false, true],
  ['check', true, true],
  ['check --format json', false, true],
  ['check --format json', true, false],
  ['bundle', false, true],
  ['bundle', true, false],
  ['bundle --format json', false, false],
])('a slow `%s`, with both streams in one place: %s, logs progress: %s', async (line, hasStdout, logs) => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const lines = [];
  const readStdin = async () => {
    vi.setSystemTime(Date.now() + 60_000);
    return Buffer.from(configMap('a'));
  };
  const output = { colour: false, write: async () => {} };
  const log = { hasStdout, write: (text) => lines.push(text) };
  const terminal = { host: { ...hostIn(workspace()), readStdin }, stdout: output, stderr: output, log };
  expect(await runCli([...line.split(' '), '-'], terminal)).toBe(0);
  expect(lines.length > 0).toBe(logs);
});
