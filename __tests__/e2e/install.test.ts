import { execFile, execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { installAction } from '../support/act.ts';
import { configMap } from '../support/gate.ts';
import { tokensOf, writtenPages } from '../support/manual.ts';
import { chartRepository } from '../support/source-servers.ts';
import { itWithTools } from '../support/tools.ts';
import { commitAll, NO_NETWORK, repositoryRoot, workspace, writeFiles } from '../support/workspace.ts';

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

/** Installs the gate, and gives a function that runs a command line. It does not block, so servers here can answer. */
function install(source) {
  const release = released();
  const home = workspace({ 'package.json': '{}' });
  npm(home, 'install', '--save-dev', SOURCES[source](release));
  rmSync(release, { recursive: true });
  expect(existsSync(join(home, 'node_modules/manifest-gate/config.schema.json'))).toBe(true);
  return (cwd, line) =>
    new Promise((resolve) => {
      const [program, ...args] = line.split(' ');
      const options = { cwd, env: { PATH: process.env.PATH, ...NO_NETWORK } };
      execFile(join(home, 'node_modules/.bin', program), args, options, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
}

const fluxObjects = (url, version) => `apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: charts, namespace: default}
spec: {interval: 1h, url: "${url}"}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web, namespace: default}
spec:
  interval: 1h
  chart:
    spec: {chart: web, version: ${version}, sourceRef: {kind: HelmRepository, name: charts}}
`;

const alerts = (expression) => `apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {name: web, namespace: default}
spec:
  groups: [{name: web, rules: [{alert: Failing, expr: "${expression}"}]}]
`;

describe.each(Object.keys(SOURCES))('installed from %s', (source) => {
  test('the gate checks and bundles plain files', async () => {
    const run = install(source);
    const cwd = workspace({ 'anchored.yaml': configMap('&name a') });
    for (const name of ['clean', 'faulty']) {
      cpSync(join(repositoryRoot, 'examples', name), join(cwd, name), { recursive: true });
    }

    const clean = await run(cwd, 'manifest-gate check clean');
    expect(clean).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Passed/) });
    // A glob and an anchor need libraries that the package does not install.
    const globbed = await run(cwd, 'manifest-gate check anch*.yaml --exclude *.{a,b}');
    expect(globbed).toMatchObject({ status: 0, stderr: '' });
    const hooked = await run(cwd, hook.entry);
    expect(hooked).toMatchObject({ status: 1, stdout: expect.stringContaining('error[builtin/invalid-label]') });
    expect((await run(cwd, 'manifest-gate bundle clean --out out')).status).toBe(0);
    expect(readFileSync(join(cwd, 'out/clean/bundle.yaml'), 'utf8')).toMatch(/kind: Namespace.*kind: Deployment/s);
    expect(existsSync(join(cwd, 'out/clean/apply.sh'))).toBe(true);
  });

  // Downloads, archives and PromQL each need a chunk that is loaded on demand.
  itWithTools('helm')('the gate checks, diffs and bundles a Flux repository with a remote chart', async () => {
    const run = install(source);
    const files = { 'templates/settings.yaml': configMap('web', 'data:\n  release: v{{ .Chart.Version }}\n') };
    const { url } = await chartRepository(['1.0.0', '1.1.0'].map((version) => ({ name: 'web', version, files })));
    const cwd = workspace({ 'apps/web.yaml': fluxObjects(url, '1.0.0') });
    commitAll(cwd);
    writeFiles(cwd, { 'apps/web.yaml': fluxObjects(url, '1.1.0'), 'apps/alerts.yaml': alerts('rate(errors_total)') });

    const checked = await run(cwd, 'manifest-gate check');
    expect(checked).toMatchObject({ status: 0, stdout: expect.stringContaining('[prometheus/invalid-expression]') });
    const diff = await run(cwd, 'manifest-gate diff --base HEAD');
    expect(diff.stdout).toMatch(/- +v1\.0\.0\s+\+ +v1\.1\.0/);
    expect((await run(cwd, 'manifest-gate bundle --out out')).status).toBe(0);
    const { targets } = JSON.parse(readFileSync(join(cwd, 'out/index.json'), 'utf8'));
    const { bundle } = targets.find(({ type }) => type === 'helm');
    expect(readFileSync(join(cwd, 'out', bundle), 'utf8')).toContain('release: v1.1.0');
  });
});

test('the package holds every file that the manual links to', () => {
  const [{ files }] = JSON.parse(npm(repositoryRoot, 'pack', '--dry-run', '--json'));
  const isPacked = (file) => files.some(({ path }) => `${path}/`.startsWith(`${file}/`));
  const linked = writtenPages.flatMap((page) =>
    tokensOf(page, 'link').flatMap(({ href }) => (/^(?:\w+:|#)/.test(href) ? [] : join(dirname(page), href))),
  );
  const missing = linked.map((link) => link.replace(/\/?(?:#.*)?$/, '')).filter((file) => !isPacked(file));
  // The page for contributors is read in a clone.
  expect(missing.filter((file) => !file.startsWith('.github/'))).toEqual([]);
});
