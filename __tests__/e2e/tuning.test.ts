import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { builtCli } from '../support/built.ts';
import { configMap } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';
import { NO_NETWORK, workspace } from '../support/workspace.ts';

itWithTools('node24')('a run of so many files that V8 is tuned is silent, and finds the same', ({ tools }) => {
  const file = (_, index) => [`${index}.yaml`, configMap(`a${index}`, index % 3 ? '' : 'dta: {}\n')];
  const cwd = workspace(Object.fromEntries(Array.from({ length: 600 }, file)));
  const check = (...args) => {
    const options = { cwd, env: NO_NETWORK, encoding: 'utf8' };
    const { status, stdout, stderr } = spawnSync(
      tools.node24,
      [builtCli, 'check', '--format', 'json', ...args],
      options,
    );
    expect([status, stderr]).toEqual([1, '']);
    return JSON.parse(stdout).findings;
  };
  const tuned = check();
  expect(tuned).toHaveLength(200);
  // Fewer than 50 files, which V8 is left alone for.
  const few = check('10?.yaml');
  expect(tuned.filter(({ file }) => /^10.\.yaml$/.test(file))).toEqual(few);
});
