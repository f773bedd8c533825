import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { RenderCache } from '../../../src/render/cache.ts';
import { Programs } from '../../../src/render/programs.ts';
import { Renderer } from '../../../src/render/render.ts';
import { SharedOutputs } from '../../../src/render/shared-outputs.ts';
import { loadProject } from '../../../src/run/run.ts';
import { diskTree } from '../../../src/trees/tree.ts';
import { briefly, configMap, gate } from '../../support/gate.ts';
import { loadIn } from '../../support/loading.ts';
import { describeWithTools } from '../../support/tools.ts';
import { commitAll, git, hostIn, workspace } from '../../support/workspace.ts';
import { base, deployment, patchFor, withLinks } from './fixtures.ts';

const printed = ({ renderings, sources }) => [...renderings.keys()].map((piece) => sources.get(piece)).join('---\n');
const sourcesOf = ({ renderings }) => [...renderings.values()].map(({ source }) => source);
const overlay = (fields) => ({
  ...base,
  'dev/kustomization.yaml': `resources: [../base, notes.yaml]\nnamePrefix: dev-\nconfigMapGenerator: [{name: env, literals: [A=yes]}]\n${fields}`,
  'dev/notes.yaml': configMap(
    'notes',
    '  annotations: {a: b}\ndata:\n  x: |\n    config.kubernetes.io/origin: |\n      path: x\n    ---\n',
  ),
});
const ALL = ['base/web.yaml', 'dev/kustomization.yaml', 'dev/notes.yaml'];

describeWithTools('a kustomization', ['kustomize', 'kubectl'], ({ kustomize, kubectl }) => {
  it.each([
    ['hash suffixes', ''],
    ['its own order', 'sortOptions: {order: fifo}'],
    ['its own build metadata', 'buildMetadata: [originAnnotations, transformerAnnotations, managedByLabel]'],
    ['only transformer annotations', 'buildMetadata: [transformerAnnotations]'],
    ['common annotations', 'commonAnnotations: {team: "on"}'],
    [
      'annotations replaced',
      `patches: [{target: {kind: Deployment}, patch: '- {op: add, path: /metadata/annotations, value: {a: b}}'}]`,
    ],
    [
      'annotations copied to a Pod template',
      'replacements: [{source: {name: notes, fieldPath: metadata.annotations}, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.metadata.annotations], options: {create: true}}]}]',
    ],
  ])('gives what kustomize prints, with %s', async (_, fields) => {
    const directory = workspace(overlay(fields));
    const project = await loadIn(directory);
    expect(printed(project)).toBe(execFileSync(kustomize, ['build', 'dev'], { cwd: directory, encoding: 'utf8' }));
    expect(sourcesOf(project).sort()).toEqual(ALL);
  });

  it('is built through links, and leaves the tree as it was', async () => {
    const files = {
      ...base,
      'a/b/kustomization.yaml': 'resources: [../../base]',
      'dev/kustomization.yaml': 'resources: [linked]',
    };
    const directory = withLinks(files, { 'dev/linked': '../a/b' });
    commitAll(directory);
    expect(sourcesOf(await loadIn(directory))).toEqual(['base/web.yaml']);
    expect(git(directory, 'status', '--porcelain', '--ignored')).toBe('');
  });

  const loadWith = (PATH) =>
    loadProject({ paths: ['.'], exclude: [], targets: [] }, hostIn(workspace(overlay('')), { env: { PATH } }));

  it('is built by kubectl where there is no kustomize', async () => {
    const project = await loadWith(withLinks({}, { kubectl }));
    expect(printed(project)).toBe(printed(await loadWith(withLinks({}, { kustomize }))));
    expect(sourcesOf(project).sort()).toEqual(ALL);
  });

  it('says how to get the program where there is neither', async () => {
    await expect(loadWith(workspace())).rejects.toThrow(
      /kustomize is not on PATH.*"dev".*\nInstall it or kubectl.*exclude "\.\/dev"/,
    );
  });

  it.each(['', '# none yet\n', 'kind: Kustomization\nresources:\n', 'resources: []\n'])(
    'may be empty: %j',
    async (text) => {
      const { outcome } = await gate({ 'kustomization.yaml': text });
      expect([briefly(outcome), outcome.unchecked]).toEqual([[], []]);
    },
  );

  async function renderUnit(files, settings) {
    const host = hostIn(workspace(files));
    const renderer = new Renderer({
      tree: diskTree(host),
      host,
      minor: 34,
      programs: new Programs(host),
      cache: new RenderCache(host),
      outputs: new SharedOutputs(),
    });
    const unit = { type: 'kustomize', name: 'app', reason: '', ...settings };
    await renderer.render([unit]);
    const rendered = renderer.outputOf(unit);
    return { ...rendered, ids: rendered.resources.map(({ id }) => `${id.namespace}/${id.name}`) };
  }

  it('is generated from a list of manifests', async () => {
    const rendered = await renderUnit(
      { ...base, 'app/deep/a.yaml': configMap('a') },
      {
        directory: 'app',
        file: 'flux.yaml',
        resources: ['app/deep/a.yaml', 'base'],
        namespace: 'shop',
        fields: { namePrefix: 'x-' },
      },
    );
    expect([rendered.ids, rendered.findings]).toEqual([['shop/x-a', 'shop/x-web'], []]);
    expect(sourcesOf(rendered)).toEqual(['app/deep/a.yaml', 'base/web.yaml']);
  });

  it("takes a job's fields in place of its own", async () => {
    const rendered = await renderUnit(
      {
        ...base,
        'app/kustomization.yaml':
          'resources: [../base/web.yaml]\nnamePrefix: own-\nimages: [{name: nginx, newName: httpd}]',
      },
      {
        directory: 'app',
        file: join('app', 'kustomization.yaml'),
        isForFlux: true,
        fields: { namePrefix: 'x-', images: [{ name: 'nginx', newTag: 'v2' }] },
      },
    );
    expect([rendered.ids, rendered.findings]).toEqual([['/x-web'], []]);
    expect(printed(rendered)).toContain('image: nginx:v2');
  });

  it.each([
    ['a part of a workload', 'scale.yaml', patchFor('other'), 'notice render/unused-patch'],
    ['a JSON patch', 'ops.yaml', '- {op: remove, path: /spec/replicas}\n', 'notice render/unused-patch'],
    ['a directive', 'gone.yaml', `${configMap('a')}$patch: delete\n`, 'notice render/unused-patch'],
    [
      'a part of an included object',
      'ports.yaml',
      'apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {type: NodePort}\n',
      'notice render/unused-patch',
    ],
    [
      'a whole manifest',
      'patch-tool.yaml',
      deployment.replace('image:', 'imag: x, image:'),
      'error schema/unknown-field',
    ],
    [
      'a manifest with one slip',
      'other.yaml',
      deployment.replace('name: web', 'name: b').replace(', image: nginx', ''),
      'error builtin/invalid-pod',
    ],
  ])('accounts for an unused file that is %s', async (_, name, text, finding) => {
    const { outcome } = await gate({
      ...base,
      'base/kustomization.yaml': 'resources: [web.yaml, service.yaml]',
      'base/service.yaml': 'apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {ports: [{port: 80}]}\n',
      [`base/${name}`]: text,
    });
    expect(briefly(outcome).map((line) => line.replace(/:\d+/, ''))).toEqual([`base/${name} ${finding}`]);
  });
});
