import { expect, it } from 'vitest';
import { gate } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';

async function excerptsOf(files) {
  const { diagnostics } = (await gate(files, { offline: true })).outcome;
  expect(JSON.stringify(diagnostics)).not.toContain('hunter22');
  return diagnostics.flatMap(({ excerpt }) => excerpt.map(({ text }) => text.trim()));
}

it.each([
  ['helm.toolkit.fluxcd.io/v2', 'HelmRelease', '  values:\n    url: hunter22\n', 'url: ********'],
  ['helm.toolkit.fluxcd.io/v2', 'HelmRelease', '  values: {url: hunter22}\n', 'values: ***************'],
  [
    'argoproj.io/v1alpha1',
    'Application',
    '  source:\n    helm:\n      parameters:\n      - name: url\n        value: hunter22\n',
    'value: ********',
  ],
])("a chart's values are masked beside a finding in a %s %s", async (apiVersion, kind, values, masked) => {
  const text = `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: a}\nspec:\n  a: 1\n${values}  a: 2\n`;
  expect(await excerptsOf({ 'a.yaml': text })).toEqual(expect.arrayContaining([masked, 'a: 2']));
});

itWithTools('kustomize')('a JSON patch with a misspelt path, aimed at a Secret by name, is masked', async () => {
  const excerpts = await excerptsOf({
    'kustomization.yaml': 'resources: [a.yaml]\npatches: [{target: {name: db}, path: patch.yaml}]\n',
    'a.yaml': 'apiVersion: v1\nkind: Secret\nmetadata: {name: db}\n',
    'patch.yaml': '- op: replace\n  path: /dta/password\n  value: hunter22\n',
  });
  expect(excerpts).toContain('value: ********');
});
