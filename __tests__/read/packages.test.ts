import { join } from 'node:path';
import { expect, it } from 'vitest';
import { configMap, filesOf, findingsOf, load, loadIn, manifestsAt } from '../support/loading.ts';
import { describeWithTools } from '../support/tools.ts';
import { workspace } from '../support/workspace.ts';

const subjectsOf = ({ unchecked }) => unchecked.map(({ subject }) => subject);

describeWithTools('charts', ['helm', 'kustomize'], () => {
  const tree = {
    'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
    'web/values.yaml': configMap('values'),
    'web/files/rule.yaml': configMap('data'),
    'web/extra/tpl.yaml': configMap('{{ .x }}'),
    'web/templates/deep/a.yaml': configMap('{{ .Chart.Name }}'),
    'web/charts/db/Chart.yaml': 'name: db\nversion: 1.0.0\n',
    'web/charts/db/templates/a.yaml': configMap('{{ .Chart.Name }}'),
    'web/examples/a.yaml': configMap('example'),
    'lib/Chart.yaml': 'name: lib\ntype: library\n',
    'lib/templates/a.yaml': configMap('{{ .x }}'),
  };

  it('are named once, without subcharts and libraries, and only what lies beside them is plain', async () => {
    const project = await load(tree);
    expect(project.targets).toMatchObject([
      { name: 'web', type: 'helm', resources: [{ id: { name: 'db' } }, { id: { name: 'web' } }] },
      { type: 'plain', files: ['web/examples/a.yaml'] },
    ]);
    expect(findingsOf(project)).toEqual([]);
  });

  it.each(['web/templates/deep', 'web/values.yaml', 'web/charts/db/templates/a.yaml'])(
    'are selected by %s',
    async (path) => {
      const project = await load(tree, { paths: [path] });
      expect(project.targets).toMatchObject([{ name: 'web', type: 'helm' }]);
    },
  );

  it('are found above the working directory', async () => {
    expect((await loadIn(join(workspace(tree), 'web/templates'))).targets).toMatchObject([
      { name: '..', type: 'helm' },
    ]);
  });
});

describeWithTools('kustomizations', ['helm', 'kustomize'], () => {
  const tree = {
    ...manifestsAt('base/a.yaml', 'base/unused.yaml', 'dev/data.yaml', 'tls/b.yaml'),
    'patches/p.yaml': configMap('c0'),
    'dev/q.yaml': configMap('c0'),
    'base/kustomization.yaml': 'resources: [a.yaml]\n',
    'tls/kustomization.yml': 'kind: Component\nresources: [b.yaml]\n',
    'dev/Kustomization':
      'resources: [../base]\nconfigMapGenerator: [{name: d, files: [k=data.yaml]}]\ntransformers: [t.yaml]\n',
    'dev/t.yaml': 'apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: t}\npath: q.yaml\n',
    'prod/kustomization.yaml': 'bases: [../base/]\ncomponents: [../tls]\npatches: [{path: ../patches/p.yaml}]\n',
  };

  const plainFilesOf = ({ targets }) => filesOf({ targets: targets.filter(({ type }) => type === 'plain') });
  const builtIn = ({ targets }) => targets.filter(({ type }) => type === 'kustomize').map(({ name }) => name);

  it('are built where no other includes them, and leave unused files plain', async () => {
    const project = await load(tree);
    expect(builtIn(project)).toEqual(['dev', 'prod']);
    expect(findingsOf(project)).toEqual(['prod/kustomization.yaml:3 render/file-outside-kustomization']);
    expect(plainFilesOf(project)).toEqual(['base/unused.yaml']);
  });

  it.each([
    [['base/a.yaml'], [], ['dev', 'prod']],
    [['tls'], [], ['prod']],
    [['dev'], [], ['dev']],
    [['tls'], ['prod'], ['component tls']],
  ])('that use %j, without %j, are selected', async (paths, exclude, subjects) => {
    const project = await load(tree, { paths, exclude });
    expect([...builtIn(project), ...subjectsOf(project)]).toEqual(subjects);
    expect(plainFilesOf(project)).toEqual([]);
  });

  it('are followed in a directory outside the workspace', async () => {
    const project = await loadIn(workspace(), { paths: [workspace(tree)] });
    expect([builtIn(project).length, project.unchecked]).toEqual([2, []]);
    expect(plainFilesOf(project)).toHaveLength(1);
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
    expect(plainFilesOf(project)).toEqual(['b.yaml']);
  });

  it("do not include Flux's kind of that name", async () => {
    const flux = 'apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: a}\n';
    expect(await load({ 'kustomization.yaml': flux })).toMatchObject({ targets: [{ name: '.', type: 'plain' }] });
  });
});
