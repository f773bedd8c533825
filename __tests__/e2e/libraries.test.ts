import { execFileSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { builtCli } from '../support/built.ts';
import { configMap } from '../support/gate.ts';
import { workspace } from '../support/workspace.ts';

const LIST_LOADED = "process.on('exit', () => console.log(JSON.stringify(Object.keys(require.cache))));";

function librariesFor(manifest, path) {
  const cwd = workspace({ 'app.yaml': manifest, 'list.cjs': LIST_LOADED });
  const output = execFileSync(process.execPath, ['--require', join(cwd, 'list.cjs'), builtCli, 'check', path], { cwd });
  const loaded = JSON.parse(output.toString().trim().split('\n').at(-1));
  return loaded.map((file) => basename(file)).filter((name) => name !== 'list.cjs');
}

it('the built CLI loads a library only for input that needs it', () => {
  expect(librariesFor(configMap('a'), '.')).toEqual([]);
  expect(librariesFor(configMap('&name a'), '.')).toEqual(['yaml.cjs']);
  expect(librariesFor(configMap('a'), '*.yaml')).toContain('glob.cjs');
});
