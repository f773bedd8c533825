import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { briefly, configMap, gate, gateIn } from '../../support/gate.ts';
import { itWithTools } from '../../support/tools.ts';
import { serveFiles } from '../../support/web.ts';
import { commitAll, workspace, writeFiles } from '../../support/workspace.ts';
import { withLinks } from './fixtures.ts';

const SKIPPED = ['kustomization.yaml:1 warning render/kustomize-skipped'];

function expectSkipped(outcome, words, findings = SKIPPED) {
  expect(briefly(outcome).filter((line) => !line.includes('gate/link'))).toEqual(findings);
  expect(outcome.diagnostics.find(({ rule }) => rule.startsWith('render/')).message).toMatch(words);
  expect(outcome.summary.objects).toBe(0);
  expect(outcome.unchecked.map(({ subject }) => subject)).toContain('kustomization .');
}

describe('a kustomization', () => {
  it.each([
    'resources: [../out]',
    'resources: [../out/a.yaml]',
    'Resources: [../out]',
    'resources: [OUT]',
    'resources: [link]',
    'patches: [{path: link/a.yaml}]',
    'configMapGenerator: [{name: a, files: [k=.git/config]}]',
    'configMapGenerator: [{name: a, env: inner}]',
    'openapi: {path: OUT/a.yaml}',
    'generators: ["{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: a}, files: [.git/config]}"]',
  ])('reads nothing out of bounds: %s', async (text) => {
    const files = {
      'out/kustomization.yaml': 'resources: [a.yaml]',
      'out/a.yaml': configMap('a'),
      'repo/kustomization.yaml': '',
    };
    const top = withLinks(files, { 'repo/link': '../out', 'repo/inner': '.git/config' });
    writeFiles(top, { 'repo/kustomization.yaml': text.replace('OUT', join(top, 'out')) });
    commitAll(join(top, 'repo'));
    expectSkipped((await gateIn(join(top, 'repo'))).outcome, /leads out of the workspace/);
  });

  it.each([
    ['generators: ["{apiVersion: builtin, kind: HelmChartInflationGenerator, metadata: {name: a}}"]', /chart/],
    ['transformers: [function.yaml]', /plugin/],
  ])('runs no other program: %s', async (text, words) => {
    const exec =
      'apiVersion: a.io/v1\nkind: F\nmetadata:\n  name: f\n  annotations: {config.kubernetes.io/function: "exec: {path: ./f}"}\n';
    const { outcome } = await gate({
      'kustomization.yaml': text,
      ...(text.includes('function') && { 'function.yaml': exec }),
    });
    expectSkipped(outcome, words);
  });

  itWithTools('kustomize')('may take built-in transformers from a directory that does not change them', async () => {
    const files = {
      'kustomization.yaml': 'resources: [a.yaml]\ntransformers: [t]',
      'a.yaml': configMap('a'),
      't/kustomization.yaml': 'resources: [prefix.yaml]',
      't/prefix.yaml':
        'apiVersion: builtin\nkind: PrefixTransformer\nmetadata: {name: p}\nprefix: x-\nfieldSpecs: [{path: metadata/name}]\n',
    };
    expect((await gate(files)).outcome.targets[0].resources.map(({ id }) => id.name)).toEqual(['x-a']);
    const { outcome } = await gate({ ...files, 't/kustomization.yaml': 'resources: [prefix.yaml]\npatches: []' });
    expectSkipped(outcome, /cannot tell which files/, ['t/kustomization.yaml:2 warning render/kustomize-skipped']);
  });

  it.each([
    'resources: ["URL/a.yaml?token=hunter2"]',
    'components: ["git::URL/a.git//base"]',
    'patches: [{path: URL/a.yaml}]',
    'secretGenerator: [{name: a, files: [k=URL/a.yaml]}]',
    'transformers: ["{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: URL/a.yaml}"]',
  ])('fetches nothing with remote-bases off: %s', async (text) => {
    const web = await serveFiles({ '/a.yaml': configMap('a') });
    const { outcome } = await gate({ 'kustomization.yaml': text.replace('URL', web.url) }, { 'remote-bases': false });
    expectSkipped(outcome, /is remote/);
    expect(outcome.diagnostics[0].message).not.toContain('hunter2');
    expect(web.paths()).toEqual([]);
  });
});

describe('remote-bases', () => {
  it("does not open the machine's other repositories", async () => {
    const { outcome } = await gate({ 'kustomization.yaml': `resources: ["file://${workspace()}"]` });
    expectSkipped(outcome, /no git repository on a server/);
  });

  it('cannot be set in the config file', async () => {
    await expect(gate({ 'c.yaml': 'remote-bases: true' }, { config: 'c.yaml' })).rejects.toThrow(/not a config key/);
  });
});
