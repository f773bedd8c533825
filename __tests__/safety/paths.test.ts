import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { textsNamedBy } from '../../src/catalog/source-reader.ts';
import { commitTree } from '../../src/trees/base/commit-tree.ts';
import { diskTree } from '../../src/trees/tree.ts';
import { crd, gadget, SIZED } from '../catalog/fixtures.ts';
import { withLinks } from '../render/kustomize/fixtures.ts';
import { briefly, configMap, gateIn } from '../support/gate.ts';
import { printedBy } from '../support/printed.ts';
import { startJob } from '../support/runner.ts';
import { describeWithTools } from '../support/tools.ts';
import { commitAll, hostIn, workspace, writeFiles } from '../support/workspace.ts';

const CONFIG = '.manifest-gate.yaml';

/** A repository, and beside it the directory `out`, to which its `link` leads. */
function repository(files = {}) {
  const top = withLinks(
    {
      'out/a.yaml': configMap('private', 'dta: {}\n'),
      'out/crd.yaml': crd(),
      'out/gadget.json': JSON.stringify(SIZED),
      'repo/gadget.json': gadget(),
    },
    { 'repo/link': '../out' },
  );
  const [repo, out] = [join(top, 'repo'), join(top, 'out')];
  for (const [file, text] of Object.entries(files)) writeFiles(repo, { [file]: text.replace('OUT', out) });
  commitAll(repo);
  return { repo, out };
}

describe('a config file in the workspace', () => {
  it.each([
    'paths: [../out]',
    'paths: ["OUT"]',
    'paths: [.git]',
    'paths: ["../*/a.yaml"]',
    'paths: ["{.,../out}/*.yaml"]',
    'paths: ["{.,OUT}/*.yaml"]',
    'paths: ["*/../../out"]',
    'paths: ".\\n../out"',
    'targets: [{name: a, paths: [../out]}]',
    'targets: [{name: a, chart: ../out}]',
    'targets: [{name: a, chart: ., values: [../out/a.yaml]}]',
    'targets: [{name: a, kustomization: ../out}]',
    'crds: [../out/crd.yaml]',
    'openapi: [.git/config]',
    'policies: [../out]',
    'schema-location: ["../out/{{.ResourceKind}}.json"]',
    'schema-location: ["../{{.Group}}/../repo/link/gadget.json"]',
  ])('cannot have %s', async (text) => {
    const { repo } = repository({ [CONFIG]: `fail-on: error\n${text}` });
    await expect(gateIn(repo)).rejects.toThrow(/^\.manifest-gate\.yaml:2:\d+: .* leads outside the workspace/);
  });

  it.each([
    'paths: [., link]',
    'paths: [., link/a.yaml]',
    'paths: [., "link/*.yaml"]',
    'paths: [., "l*/*.yaml"]',
    'targets: [{name: a, paths: [., link]}]',
    'crds: [link/crd.yaml]',
    'openapi: [link/gadget.json]',
    'policies: [link]',
    'schema-location: ["link/{{.ResourceKind}}.json"]',
  ])('reads nothing through a link with %s', async (text) => {
    const { all } = await printedBy(repository({ [CONFIG]: text }).repo, ['check']);
    expect(all).toMatch(/leads outside the workspace|matches no YAML/);
    expect(all).not.toMatch(/private|spec\.size|integer/);
  });

  it('is held to it when a flag names it, and may climb within it', async () => {
    const { repo } = repository({ 'ci/in.yaml': 'paths: [../gadget.json]', 'ci/out.yaml': 'paths: [../../out]' });
    expect((await gateIn(repo, { config: 'ci/in.yaml' })).outcome.summary.objects).toBe(1);
    expect((await gateIn(join(repo, 'ci'), { config: 'in.yaml' })).outcome.summary.objects).toBe(1);
    await expect(gateIn(repo, { config: 'ci/out.yaml' })).rejects.toThrow('leads outside the workspace');
  });

  it.each([
    [CONFIG, '../out/a.yaml', {}],
    [CONFIG, '.git/config', {}],
    ['ci', '../out', { config: 'ci/a.yaml' }],
  ])('is not read where %s is a link to %s', async (name, target, given) => {
    const { repo } = repository();
    symlinkSync(target, join(repo, name));
    await expect(gateIn(repo, given)).rejects.toThrow('leads outside the workspace, and was not read');
  });

  it('may be a link within it', async () => {
    const { repo } = repository({ 'ci/gate.yaml': 'kubernetes-version: "1.30"' });
    symlinkSync('ci/gate.yaml', join(repo, CONFIG));
    expect((await gateIn(repo)).outcome.kubernetesVersion).toBe('1.30');
  });

  it('of the base still counts when the change turns a path of it into a link', async () => {
    const { repo } = repository({
      [CONFIG]: 'paths: [gadget.json, app]\nkubernetes-version: "1.30"',
      'app/a.yaml': configMap('a'),
    });
    rmSync(join(repo, 'app'), { recursive: true });
    symlinkSync('../out', join(repo, 'app'));
    const { outcome } = await gateIn(repo, { base: 'HEAD', trust: 'base' });
    expect(outcome.kubernetesVersion).toBe('1.30');
  });
});

describe('a flag', () => {
  it('may lead out, and so may a config file that lies outside', async () => {
    const { repo, out } = repository();
    const invalid = expect.stringMatching(/^gadget\.json:1 error/);
    expect(briefly((await gateIn(repo, { crds: ['../out/crd.yaml'] })).outcome)).toContainEqual(invalid);
    writeFiles(out, { 'gate.yaml': 'crds: [crd.yaml]\npaths: [../repo]' });
    expect(briefly((await gateIn(repo, { config: '../out/gate.yaml' })).outcome)).toContainEqual(invalid);
  });

  it('has no bundle written through a link that leads out', async () => {
    const { repo, out } = repository();
    const before = readdirSync(out);
    const { code, all } = await printedBy(repo, ['bundle', '--out', 'link/new/bundle']);
    expect([code, all]).toEqual([2, expect.stringContaining('leads outside the workspace')]);
    expect(readdirSync(out)).toEqual(before);
  });
});

it('working-directory follows no link out of the workspace', async () => {
  const job = await startJob(repository().repo, { eventName: 'workflow_dispatch' });
  const { exitCode, annotations } = await job.step({ 'working-directory': 'link' });
  expect(exitCode).not.toBe(0);
  expect(annotations).toMatchObject([{ message: expect.stringContaining('leads outside the workspace') }]);
});

it("the base borrows no source through a link in the change's tree", () => {
  const { repo } = repository();
  const base = commitTree({ root: repo, files: [] }, diskTree(hostIn(repo)));
  expect(textsNamedBy('crds', 'gadget.json', base)).toHaveLength(1);
  expect(() => textsNamedBy('crds', join(repo, 'link'), base)).toThrow('leads outside the workspace');
});

it.each(['Chart.yaml', 'kustomization.yaml'])('a %s that is a link is not read', async (name) => {
  const { repo } = repository();
  symlinkSync('../out/a.yaml', join(repo, name));
  const { all } = await printedBy(repo, ['check']);
  expect(all).toMatch(/leads\s+out/);
  expect(all).not.toMatch(/private|dta/);
});

it('a .gitignore that is a link is not read', async () => {
  const directory = workspace({ 'a.yaml': configMap('a') });
  symlinkSync(join(workspace({ rules: 'a.yaml\n' }), 'rules'), join(directory, '.gitignore'));
  expect((await gateIn(directory)).outcome.summary.objects).toBe(1);
});

describeWithTools('Flux and Argo CD', ['helm', 'kustomize'], () => {
  const application = (source) =>
    `apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: a}\nspec:\n  source: {repoURL: "https://example.com/a/b", ${source}}\n`;
  const flux = (group, kind, spec) =>
    `apiVersion: ${group}\nkind: ${kind}\nmetadata: {name: a, namespace: flux-system}\nspec: {${spec}}\n`;
  const source = 'sourceRef: {kind: GitRepository, name: flux-system}';
  const kustomization = (spec) => flux('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', `${source}, ${spec}`);

  it.each([
    application('path: ../out'),
    application('path: link'),
    application('path: web, helm: {valueFiles: [../../out/a.yaml]}'),
    application('path: web, helm: {valueFiles: [/link/a.yaml]}'),
    application('path: web, helm: {fileParameters: [{name: a, path: ../.git/config}]}'),
    kustomization('path: ../out'),
    kustomization('path: ./link'),
    kustomization('path: ./app, patches: [{path: ../../out/a.yaml}]'),
    kustomization('path: ./app, components: [../link]'),
    flux(
      'helm.toolkit.fluxcd.io/v2',
      'HelmRelease',
      `chart: {spec: {chart: ./web, ${source}, valuesFiles: [link/a.yaml]}}`,
    ),
  ])('read nothing out of bounds: %#', async (text) => {
    const { repo } = repository({
      'deploy.yaml': text,
      'app/a.yaml': configMap('a'),
      'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
      'web/templates/a.yaml': configMap('b', 'data:\n  all: {{ toJson .Values | quote }}\n'),
    });
    const { outcome } = await gateIn(repo);
    const objects = outcome.targets.flatMap(({ resources }) => resources.map(({ written }) => written));
    expect(JSON.stringify([objects, outcome.diagnostics])).not.toMatch(/private|repositoryformatversion/);
    expect([...outcome.diagnostics.map(({ location }) => location.file), ...outcome.unchecked]).toContain(
      'deploy.yaml',
    );
  });
});
