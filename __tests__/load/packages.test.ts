import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { configMap, filesOf, findingsOf, load, loadIn, manifestsAt } from '../support/loading.ts';
import { workspace } from '../support/workspace.ts';

const subjectsOf = ({ unchecked }) => unchecked.map(({ subject }) => subject);

describe('charts', () => {
  const tree = {
    'web/Chart.yaml': 'apiVersion: v2\nname: web\n',
    'web/values.yaml': configMap('values'),
    'web/files/rule.yaml': configMap('data'),
    'web/extra/tpl.yaml': configMap('{{ .x }}'),
    'web/templates/deep/a.yaml': configMap('{{ .x }}'),
    'web/charts/db/Chart.yaml': 'name: db\n',
    'web/charts/db/templates/a.yaml': configMap('{{ .x }}'),
    'web/examples/a.yaml': configMap('example'),
    'lib/Chart.yaml': 'name: lib\ntype: library\n',
    'lib/templates/a.yaml': configMap('{{ .x }}'),
  };

  it('are named once, without subcharts and libraries, and only what lies beside them is plain', async () => {
    const project = await load(tree);
    expect(subjectsOf(project)).toEqual(['chart web']);
    expect(findingsOf(project)).toEqual(['web/Chart.yaml gate/not-rendered']);
    expect(filesOf(project)).toEqual(['web/examples/a.yaml']);
  });

  it.each(['web/templates/deep', 'web/values.yaml', 'web/charts/db/templates/a.yaml'])(
    'are selected by %s',
    async (path) => {
      const project = await load(tree, { paths: [path] });
      expect(subjectsOf(project)).toEqual(['chart web']);
      expect(project.targets).toEqual([]);
    },
  );

  it('are found above the working directory', async () => {
    expect(subjectsOf(await loadIn(join(workspace(tree), 'web/templates')))).toEqual(['chart ..']);
  });
});

describe('kustomizations', () => {
  const tree = {
    ...manifestsAt('base/a.yaml', 'base/unused.yaml', 'patches/p.yaml', 'dev/data.yaml', 'dev/q.yaml', 'tls/b.yaml'),
    'base/kustomization.yaml': 'resources: [a.yaml]\n',
    'tls/kustomization.yml': 'kind: Component\nresources: [b.yaml]\n',
    'dev/Kustomization': 'resources: [../base]\nconfigMapGenerator: [{files: [k=data.yaml]}]\ntransformers: [t.yaml]\n',
    'dev/t.yaml': 'apiVersion: builtin\nkind: PatchTransformer\npath: q.yaml\n',
    'prod/kustomization.yaml': 'bases: [../base/]\ncomponents: [../tls]\npatches: [{path: ../patches/p.yaml}]\n',
  };

  it('are named where no other includes them, and leave unused files plain', async () => {
    const project = await load(tree);
    expect(findingsOf(project)).toEqual([
      'dev/Kustomization gate/not-rendered',
      'prod/kustomization.yaml gate/not-rendered',
    ]);
    expect(filesOf(project)).toEqual(['base/unused.yaml']);
  });

  it.each([
    [['base/a.yaml'], [], ['kustomization dev', 'kustomization prod']],
    [['tls'], [], ['kustomization prod']],
    [['dev'], [], ['kustomization dev']],
    [['tls'], ['prod'], ['component tls']],
  ])('that use %j, without %j, are selected', async (paths, exclude, subjects) => {
    const project = await load(tree, { paths, exclude });
    expect(subjectsOf(project)).toEqual(subjects);
    expect(project.targets).toEqual([]);
  });

  it('are followed in a directory outside the workspace', async () => {
    const project = await loadIn(workspace(), { paths: [workspace(tree)] });
    expect(project.unchecked).toHaveLength(2);
    expect(filesOf(project)).toHaveLength(1);
  });

  it('that include one another are still named', async () => {
    const project = await load({
      'a/kustomization.yaml': 'resources: [../b]',
      'b/kustomization.yaml': 'resources: [../a]',
    });
    expect(subjectsOf(project)).toEqual(['kustomization a']);
  });

  it('that do not parse keep all their files', async () => {
    const project = await load({ 'a/kustomization.yaml': 'resources: [', ...manifestsAt('a/deep/p.yaml', 'b.yaml') });
    expect(filesOf(project)).toEqual(['b.yaml']);
  });

  it("do not include Flux's kind of that name", async () => {
    const flux = 'apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: a}\n';
    expect(await load({ 'kustomization.yaml': flux })).toMatchObject({ unchecked: [], targets: [{ name: '.' }] });
  });
});
