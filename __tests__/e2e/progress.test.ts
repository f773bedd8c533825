import { spawnSync } from 'node:child_process';
import { describe, expect } from 'vitest';
import { builtCli } from '../support/built.ts';
import { configMap } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';
import { NO_NETWORK, workspace } from '../support/workspace.ts';

const CLEAR_LINE = '\r\u001b[K';
const files = { 'dev/kustomization.yaml': 'resources: [a.yaml]\n', 'dev/a.yaml': configMap('a') };

function output(program, args, TERM) {
  const env = { PATH: process.env.PATH, ...NO_NETWORK, TERM, NO_COLOR: '1', NODE: process.execPath, CLI: builtCli };
  const { stdout, stderr, status } = spawnSync(program, args, { cwd: workspace(files), env, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
  return stderr + stdout;
}

const onTerminal = (TERM) =>
  output('script', ['--quiet', '--return', '--command', '"$NODE" "$CLI" check', '/dev/null'], TERM);

// These flags are util-linux's.
describe.runIf(process.platform === 'linux')('the line of progress', () => {
  itWithTools('kustomize')('shows on a terminal, and is gone before the report', () => {
    expect(onTerminal('xterm').split(CLEAR_LINE)).toEqual([
      '',
      'Finding the targets',
      'Rendering dev (0 of 1 done)',
      'Finding schemas',
      'Checking 1 target',
      expect.stringMatching(/^Passed: no findings in 1 object/),
    ]);
  });

  itWithTools('kustomize')('is not rewritten on a dumb terminal or a pipe', () => {
    expect(onTerminal('dumb')).not.toContain(CLEAR_LINE);
    expect(output(process.execPath, [builtCli, 'check', '--offline'], 'xterm')).not.toContain(CLEAR_LINE);
  });
});
