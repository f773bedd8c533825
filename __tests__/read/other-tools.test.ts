import { describe, expect, it } from 'vitest';
import { judgeChange } from '../support/change.ts';
import { briefly, configMap, gate } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';

const HELMFILE = 'releases:\n  - name: web\n    chart: ../web\n';
const FILES = {
  'a.yaml': configMap('a'),
  'deploy/helmfile.yaml.gotmpl': HELMFILE,
  'tanka/jsonnetfile.json': '{}',
  'tanka/lib/web.libsonnet': "{ apiVersion: 'v1' }",
  'tanka/prod/main.jsonnet': "import 'web.libsonnet'",
  'vendor/other/main.jsonnet': "{ apiVersion: 'v1' }",
  'dashboards/main.jsonnet': '{ panels: [] }',
};
const subjectsOf = ({ outcome }) => outcome.unchecked.map(({ subject }) => subject).sort();

describe('Helmfile and Jsonnet', () => {
  it('are named as not checked, within the paths and unless excluded', async () => {
    expect(subjectsOf(await gate(FILES))).toEqual(['Jsonnet in tanka', 'deploy/helmfile.yaml.gotmpl']);
    expect(subjectsOf(await gate(FILES, { exclude: 'deploy' }))).toEqual(['Jsonnet in tanka']);
    expect(subjectsOf(await gate(FILES, { paths: 'a.yaml' }))).toEqual([]);
  });

  it('give a warning where a change touches them', async () => {
    const outcome = await judgeChange(FILES, { ...FILES, 'tanka/prod/main.jsonnet': '{}' });
    expect(briefly(outcome)).toContain('tanka/prod/main.jsonnet:1 warning gate/unchecked-change');
  });

  it('are named where there is nothing else', async () => {
    await expect(gate({ 'helmfile.yaml': HELMFILE })).rejects.toThrow('Helmfile is not rendered');
  });

  itWithTools('helm')('make the defaults of a chart that they install a guess', async () => {
    const { outcome } = await gate({
      'deploy/helmfile.yaml': HELMFILE,
      'deploy/values.yaml': 'site: {name: shop}\n',
      'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
      'web/templates/a.yaml': configMap('{{ .Values.site.name }}'),
    });
    expect(briefly(outcome)).toContain('web/templates/a.yaml:4 warning render/helm-missing-value');
  });
});
