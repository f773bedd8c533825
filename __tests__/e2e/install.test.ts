import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { installAction } from '../support/act.ts';
import { configMap } from '../support/gate.ts';
import { commitAll, NO_NETWORK, repositoryRoot, workspace } from '../support/workspace.ts';

const [hook] = parse(readFileSync(join(repositoryRoot, '.pre-commit-hooks.yaml'), 'utf8'));

/** What a release holds, less the sources: an install that tried to build would fail. */
function released() {
  const directory = workspace();
  for (const file of ['package.json', 'package-lock.json', '.npmrc', '.gitignore', 'config.schema.json']) {
    cpSync(join(repositoryRoot, file), join(directory, file));
  }
  installAction(directory);
  return directory;
}

/** Offline and with an empty cache, so an install that wanted any other package would fail. */
function npm(cwd, ...args) {
  const env = { PATH: process.env.PATH, HOME: workspace() };
  return execFileSync('npm', [...args, '--offline', '--no-audit'], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

const SOURCES = {
  'npm pack': (directory) => join(directory, JSON.parse(npm(directory, 'pack', '--json'))[0].filename),
  'a git URL': (directory) => `git+${pathToFileURL(directory)}#${commitAll(directory)}`,
};

test.each(Object.keys(SOURCES))('installed from %s, the gate checks and bundles', (source) => {
  const release = released();
  const cwd = workspace({ 'package.json': '{}', 'anchored.yaml': configMap('&name a') });
  npm(cwd, 'install', '--save-dev', SOURCES[source](release));
  rmSync(release, { recursive: true });
  for (const name of ['clean', 'faulty']) {
    cpSync(join(repositoryRoot, 'examples', name), join(cwd, name), { recursive: true });
  }
  const run = (line) => {
    const [program, ...args] = line.split(' ');
    const options = { cwd, env: { PATH: process.env.PATH, ...NO_NETWORK }, encoding: 'utf8' };
    return spawnSync(join(cwd, 'node_modules/.bin', program), args, options);
  };

  expect(run('manifest-gate check clean')).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Passed/) });
  // A glob and an anchor need libraries that the package does not install.
  expect(run('manifest-gate check anch*.yaml --exclude *.{a,b}')).toMatchObject({ status: 0, stderr: '' });
  expect(run(hook.entry)).toMatchObject({ status: 1, stdout: expect.stringContaining('error[builtin/invalid-label]') });
  expect(run('manifest-gate bundle clean --out out').status).toBe(0);
  expect(readFileSync(join(cwd, 'out/clean/bundle.yaml'), 'utf8')).toMatch(/kind: Namespace.*kind: Deployment/s);
  expect(existsSync(join(cwd, 'out/clean/apply.sh'))).toBe(true);
  expect(existsSync(join(cwd, 'node_modules/manifest-gate/config.schema.json'))).toBe(true);
});
