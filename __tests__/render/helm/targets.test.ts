import { expect, it } from 'vitest';
import { briefly, gate as runGate } from '../../support/gate.ts';
import { describeWithTools } from '../../support/tools.ts';
import { workspace } from '../../support/workspace.ts';
import { chart, template } from './charts.ts';

const gate = async (files, given) => (await runGate(files, given)).outcome;
const targetNames = ({ targets }) => targets.map(({ name }) => name);
const library = chart('lib', { 'templates/a.yaml': '' }, 'type: library\n');
const usesLibrary = 'dependencies: [{name: lib, version: 1.0.0, repository: "file://../lib"}]\n';

describeWithTools('discovered charts', ['helm', 'kustomize'], () => {
  const tests = { 'ci/a-values.yaml': '', 'ci/b-values.yaml': '', 'ci/other.yaml': '' };
  const files = { ...chart('web', tests), ...chart('db', {}, usesLibrary), ...library };

  it.each([
    [{}, ['db', 'web/ci/a', 'web/ci/b']],
    [{ paths: ['web/templates'] }, ['web/ci/a', 'web/ci/b']],
    [{ paths: ['web/ci/b-values.yaml'] }, ['web/ci/b']],
    [{ paths: ['lib/templates/a.yaml'] }, ['db']],
    [{ paths: ['web'], exclude: ['web/ci'] }, ['web']],
  ])('with %j give %j', async (given, names) => {
    expect(targetNames(await gate(files, given))).toEqual(names);
  });

  it("leave out a dependency that lies in its parent's directory", async () => {
    const needs = 'dependencies: [{name: db, version: 1.0.0, repository: "file://db"}]';
    expect(targetNames(await gate(chart('web', chart('db'), needs)))).toEqual(['web']);
  });

  it('never share a name with the plain manifests beside them', async () => {
    expect(targetNames(await gate(chart('web', { 'example.yaml': template('example') })))).toEqual([
      'web',
      'web (other files)',
    ]);
  });
});

describeWithTools('listed targets', ['helm', 'kustomize'], () => {
  const listing = (...entries) => ({
    ...chart('web', { 'values.yaml': 'a: 0', 'values-dev.yaml': 'a: 1' }),
    ...chart('db'),
    ...library,
    'envs/prod.yaml': 'a: 2',
    'plain/a.yaml': template('plain'),
    'base/kustomization.yaml': 'resources: [a.yaml]',
    'base/a.yaml': template('base'),
    'top/kustomization.yaml': 'resources: [../base]',
    '.manifest-gate.yaml': `targets:\n${entries.map((entry) => `- {${entry}}\n`).join('')}`,
  });
  const files = listing(
    'name: dev, chart: web, values: [web/values-dev.yaml]',
    'name: prod, chart: web, values: [envs/prod.yaml]',
    'name: mixed, paths: [plain, db]',
    'name: only, paths: [top]',
    'name: shared, kustomization: base, namespace: shop',
  );

  it.each([
    ['.', ['dev', 'mixed', 'mixed/db', 'only', 'prod', 'shared']],
    ['web/templates/a.yaml', ['dev', 'prod']],
    ['web/values-dev.yaml', ['dev']],
    ['envs', ['prod']],
    ['base/a.yaml', ['only', 'shared']],
  ])('are selected by %s', async (path, names) => {
    const outcome = await gate(files, { paths: [path] });
    expect(targetNames(outcome)).toEqual(names);
    expect(briefly(outcome)).toEqual([]);
  });

  it('name the charts that they leave out', async () => {
    const outcome = await gate(listing('name: a, kustomization: base, namespace: shop'), {
      paths: ['db', 'base/a.yaml'],
    });
    expect(outcome.targets[0].resources[0].id.namespace).toBe('shop');
    expect(briefly(outcome)).toContain('db/Chart.yaml:1 notice gate/not-in-target');
  });

  it.each([
    ['chart: plain', '"plain" is not a directory with a Chart.yaml'],
    ['chart: lib', '"lib" is a library chart'],
    ['chart: web, values: [none.yaml]', 'target "a": the path "none.yaml" does not exist'],
    ['kustomization: web', '"web" is not a directory with a kustomization'],
    ['chart: web, paths: [plain]', '"paths" does not go with "chart"'],
    ['kustomization: base, release: a', '"release" does not go with "kustomization"'],
    ['chart: web, release: --help', 'release must be at most 53'],
    ['chart: web, set: [a=1]', 'set must be a map'],
  ])('refuse %s', async (entry, message) => {
    await expect(gate(listing(`name: a, ${entry}`))).rejects.toThrow(message);
  });

  it('refuse values from outside the workspace', async () => {
    const outside = workspace({ 'a.yaml': 'a: 1' });
    await expect(gate(listing(`name: a, chart: web, values: [${outside}/a.yaml]`))).rejects.toThrow(
      'outside the workspace',
    );
  });
});
