import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { resolveOptions } from '../../src/run/options/options.ts';
import { run } from '../../src/run/run.ts';
import { writeYaml } from '../../src/yaml/write.ts';
import { briefly, configMap } from '../support/gate.ts';
import { describeWithTools, itWithTools } from '../support/tools.ts';
import { git, hostIn, workspace } from '../support/workspace.ts';

const URL = 'https://github.com/shop/deploy.git';
const object = (apiVersion, kind, name, spec) => writeYaml({ apiVersion, kind, metadata: { name }, spec });
const sourceRef = { kind: 'GitRepository', name: 'flux-system' };
const flux = (name, spec) => object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', name, { sourceRef, ...spec });
const source = (name, url) => object('source.toolkit.fluxcd.io/v1', 'GitRepository', name, { url });
const release = (spec, chart = {}) =>
  object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'web', {
    chart: { spec: { chart: './chart', sourceRef, ...chart } },
    ...spec,
  });
const argo = (name, from, spec = {}) =>
  object('argoproj.io/v1alpha1', 'Application', name, { source: { repoURL: URL, ...from }, ...spec });
const all = (...documents) => documents.join('---\n');
const chart = (template, values = '') => ({
  'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'chart/values.yaml': values,
  'chart/templates/all.yaml': template,
});
const ECHO = configMap(
  '{{ .Release.Name }}',
  '  namespace: {{ .Release.Namespace }}\ndata:\n  values: {{ toJson .Values | quote }}\n',
);
const DEPLOYMENT = object('apps/v1', 'Deployment', 'web', {
  selector: { matchLabels: { app: 'web' } },
  template: { metadata: { labels: { app: 'web' } }, spec: { containers: [{ name: 'web', image: 'web:1' }] } },
});

async function check(files, { given = {}, env = {}, prepare = () => {} } = {}) {
  // The objects here leave out their namespace, which Flux would refuse.
  const directory = workspace({ '.manifest-gate.yaml': 'rules: {apply/missing-namespace: "off"}\n', ...files });
  prepare(directory);
  const host = hostIn(directory, { env });
  const { outcome } = await run(await resolveOptions(given, host), host);
  const target = (name) => outcome.targets.find((one) => one.name === name);
  return {
    outcome,
    target,
    names: outcome.targets.map(({ name }) => name),
    objects: (name) => target(name).resources.map(({ written }) => written),
    findings: briefly(outcome).filter((line) => !line.includes('missing-schema')),
  };
}

describeWithTools('a Flux Kustomization', ['helm', 'kustomize'], () => {
  it('makes a directory without a kustomization a target, with those below it', async () => {
    const { names, objects, target } = await check({
      'cluster/apps.yaml': flux('apps', { path: './apps', targetNamespace: 'shop', force: true }),
      'apps/deep/a.yaml': configMap('a'),
      'apps/web/kustomization.yaml': 'resources: [b.yaml]\nnamePrefix: web-\n',
      'apps/web/b.yaml': configMap('b'),
    });
    expect(names).toEqual(['apps', 'cluster']);
    expect(objects('apps').map(({ metadata }) => metadata)).toEqual([
      { name: 'a', namespace: 'shop' },
      { name: 'web-b', namespace: 'shop' },
    ]);
    expect(target('apps').reason).toBe('deployed to namespace shop by Flux Kustomization apps in cluster/apps.yaml');
  });

  it.each([
    [[], 'small'],
    [[{ kind: 'Secret', name: 'more' }], `\${SIZE:=small}`],
  ])('takes a default only where the cluster has no other variables: %j', async (substituteFrom, size) => {
    const { objects } = await check({
      'cluster/apps.yaml': flux('apps', { path: './apps', postBuild: { substitute: { A: 'b' }, substituteFrom } }),
      'apps/a.yaml': configMap('a', `data:\n  size: \${SIZE:=small}\n`),
    });
    expect(objects('apps')[0].data).toEqual({ size });
  });

  it('applies patches, components, images, affixes and variables', async () => {
    const { objects, findings } = await check({
      'cluster/apps.yaml': flux('apps', {
        path: 'app',
        namePrefix: 'a-',
        nameSuffix: '-z',
        components: ['../extra'],
        images: [{ name: 'web', newTag: '2' }],
        patches: [{ target: { kind: 'Deployment' }, patch: '- {op: add, path: /spec/replicas, value: 3}' }],
        postBuild: { substitute: { colour: 'red' } },
      }),
      'app/kustomization.yaml': 'resources: [web.yaml]\n',
      'app/web.yaml': DEPLOYMENT,
      'extra/kustomization.yaml':
        'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [c.yaml]\n',
      'extra/c.yaml': configMap('c', `data:\n  colour: \${colour}\n`),
    });
    expect(findings).toEqual([]);
    expect(objects('app').find(({ kind }) => kind === 'ConfigMap').data).toEqual({ colour: 'red' });
    expect(objects('app').find(({ kind }) => kind === 'Deployment')).toMatchObject({
      metadata: { name: 'a-web-z' },
      spec: { replicas: 3, template: { spec: { containers: [{ image: 'web:2' }] } } },
    });
  });

  it('gives one target for two that are the same, and one each for two that differ', async () => {
    const { names } = await check({
      'clusters/dev/all.yaml': all(flux('a', { path: 'a', force: true }), flux('b', { path: 'b' })),
      'clusters/prod/all.yaml': all(flux('a', { path: './a/' }), flux('b', { path: 'b', targetNamespace: 'prod' })),
      'a/a.yaml': configMap('a'),
      'b/b.yaml': configMap('b'),
    });
    expect(names).toEqual(['a', 'b (clusters/dev)', 'b (clusters/prod)', 'clusters/dev', 'clusters/prod']);
  });

  it('follows flux-system, which deploys itself, and what an overlay holds', async () => {
    const { names, objects } = await check({
      'cluster/flux-system/kustomization.yaml': 'resources: [sync.yaml]\n',
      'cluster/flux-system/sync.yaml': all(source('flux-system', URL), flux('flux-system', { path: './cluster' })),
      'cluster/tenants.yaml': flux('tenants', { path: 'tenants', postBuild: { substitute: { stage: 'prod' } } }),
      'tenants/kustomization.yaml': 'resources: [shop.yaml]\n',
      'tenants/shop.yaml': flux('shop', { path: `shop/\${stage}` }),
      'shop/prod/a.yaml': configMap('a'),
      'other/b.yaml': configMap('b'),
    });
    expect(names).toEqual(['cluster', 'other', 'shop/prod', 'tenants']);
    expect(objects('cluster')).toHaveLength(3);
  });

  it("finds its path through the nearest cluster's ArtifactGenerator", async () => {
    const cluster = (stage) =>
      all(
        object('source.extensions.fluxcd.io/v1beta1', 'ArtifactGenerator', 'all', {
          sources: [{ alias: 'repo', ...sourceRef }],
          artifacts: [{ name: 'apps', copy: [{ from: `@repo/apps/${stage}/**`, to: '@artifact/live/' }] }],
        }),
        flux('apps', { sourceRef: { kind: 'ExternalArtifact', name: 'apps' }, path: './live' }),
      );
    const { target } = await check({
      'clusters/dev/all.yaml': cluster('dev'),
      'clusters/prod/all.yaml': cluster('prod'),
      'apps/dev/a.yaml': configMap('a'),
      'apps/prod/b.yaml': configMap('b'),
    });
    expect(target('apps/dev').reason).toMatch(/apps in clusters\/dev\/all.yaml$/);
    expect(target('apps/prod').reason).toMatch(/apps in clusters\/prod\/all.yaml$/);
  });
});

describeWithTools('a Flux HelmRelease', ['helm', 'kustomize'], () => {
  it('renders a chart of this repository with its values, name and namespace', async () => {
    const { names, objects } = await check({
      ...chart(ECHO, 'a: chart\n'),
      'prod-values.yaml': 'b: file\nc: file\n',
      'cluster/values.yaml': configMap('more', 'data:\n  values.yaml: "{c: map, d: map}"\n  e: "5"\n'),
      'cluster/web.yaml': release(
        {
          targetNamespace: 'shop',
          values: { d: 'inline' },
          valuesFrom: [
            { kind: 'ConfigMap', name: 'more' },
            { kind: 'ConfigMap', name: 'more', valuesKey: 'e', targetPath: 'e' },
            { kind: 'Secret', name: 'absent', optional: true },
          ],
        },
        { valuesFiles: ['./prod-values.yaml'] },
      ),
    });
    expect(names).toEqual(['chart', 'cluster']);
    const [{ metadata, data }] = objects('chart');
    expect(metadata).toEqual({ name: 'shop-web', namespace: 'shop' });
    expect(JSON.parse(data.values)).toEqual({ b: 'file', c: 'map', d: 'inline', e: 5 });
  });

  it('names what it cannot render, and leaves the chart its default target', async () => {
    const text = release({}, { sourceRef: { kind: 'HelmRepository', name: 'charts' } });
    const { outcome, target, findings } = await check({ ...chart(ECHO), 'cluster/web.yaml': text });
    expect(findings).toEqual([expect.stringMatching(/^cluster\/web.yaml:\d+ notice render\/not-followed$/)]);
    expect(outcome.unchecked[0]).toMatchObject({
      subject: 'what HelmRelease web deploys',
      reason: 'the HelmRepository "charts" is not among the checked objects',
    });
    expect(target('chart').reason).not.toContain('deployed');
  });
});

describeWithTools('an Argo CD Application', ['helm', 'kustomize'], () => {
  it('lays values files, values and parameters over one another', async () => {
    const helm = {
      releaseName: 'shop',
      valueFiles: ['values-prod.yaml', '$own/env/values.yaml', 'absent.yaml'],
      ignoreMissingValueFiles: true,
      values: 'c: text\nd: text\n',
      parameters: [
        { name: 'd', value: '7' },
        { name: 'e.x\\.y', value: 'true', forceString: true },
        { name: 'hosts[1].name', value: '$ARGOCD_APP_NAME' },
      ],
    };
    const sources = [
      { repoURL: URL, path: 'chart', helm },
      { repoURL: URL, ref: 'own' },
    ];
    const syncPolicy = { syncOptions: ['Replace=true'] };
    const { names, objects, target, findings } = await check({
      ...chart(ECHO),
      'chart/values-prod.yaml': 'a: prod\nb: prod\nhosts: [{name: one}, {name: two, port: 1}]\n',
      'env/values.yaml': 'b: env\nc: env\n',
      'argo/web.yaml': argo('web', {}, { sources, destination: { namespace: 'prod' }, syncPolicy }),
    });
    expect([names, findings]).toEqual([['argo', 'chart'], []]);
    const [{ metadata, data }] = objects('chart');
    expect(metadata).toEqual({ name: 'shop', namespace: 'prod' });
    const hosts = [{ name: 'one' }, { name: 'web', port: 1 }];
    expect(JSON.parse(data.values)).toEqual({ a: 'prod', b: 'env', c: 'text', d: 7, e: { 'x.y': 'true' }, hosts });
    expect(target('chart')).toMatchObject({ namespace: 'prod' });
  });

  it.each([
    [{}, ['app/a.yaml', 'app/b.yaml']],
    [{ recurse: true }, ['app/a.yaml', 'app/b.yaml', 'app/deep/c.yaml']],
    [{ recurse: true, include: '*.yaml', exclude: '{a,x}.yaml' }, ['app/b.yaml', 'app/deep/c.yaml']],
  ])('takes the files that directory %j selects, and the others are still checked', async (directory, files) => {
    const { outcome, target } = await check({
      'argo/web.yaml': argo('web', { path: 'app', directory }),
      ...Object.fromEntries(['a', 'b', 'deep/c'].map((name) => [`app/${name}.yaml`, configMap(name.at(-1))])),
    });
    expect(target('app').files).toEqual(files);
    expect(outcome.summary.objects).toBe(4);
  });

  it('applies its kustomize options', async () => {
    const kustomize = {
      namespace: 'shop',
      namePrefix: 'a-',
      images: ['web=example.com:5000/web:2'],
      replicas: [{ name: 'web', count: '4' }],
      commonLabels: { team: 'red' },
      commonAnnotations: { b: 'b' },
    };
    const { objects } = await check({
      'argo/web.yaml': argo('web', { path: 'app', kustomize }),
      'app/kustomization.yaml': 'resources: [web.yaml]\ncommonAnnotations: {a: a}\n',
      'app/web.yaml': DEPLOYMENT,
    });
    expect(objects('app')[0]).toMatchObject({
      metadata: { name: 'a-web', namespace: 'shop', annotations: { a: 'a', b: 'b' } },
      spec: {
        replicas: 4,
        selector: { matchLabels: { team: 'red' } },
        template: { spec: { containers: [{ image: 'example.com:5000/web:2' }] } },
      },
    });
  });

  it('follows an app-of-apps chart with its real values only', async () => {
    const { target } = await check({
      ...chart(argo('child', { path: 'PATH' }).replace('PATH', '{{ .Values.path }}'), 'path: dev\n'),
      'root.yaml': argo('root', { path: 'chart', helm: { valuesObject: { path: 'prod' } } }),
      'dev/a.yaml': configMap('a'),
      'prod/b.yaml': configMap('b'),
    });
    expect(target('prod').reason).toContain('Application child');
    expect(target('.').files).toEqual(['dev/a.yaml', 'root.yaml']);
  });

  it('ends where a chart deploys itself with ever new values', async () => {
    const template = argo('again', { path: 'chart', helm: { valuesObject: { depth: 'NEXT' } } });
    const { findings } = await check({
      ...chart(template.replace('NEXT', '{{ add1 .Values.depth }}'), 'depth: 0\n'),
      'root.yaml': argo('root', { path: 'chart' }),
      // The root and the Application itself both deploy it.
      '.manifest-gate.yaml': 'rules: {refs/two-owners: "off"}\n',
    });
    expect(findings).toEqual([expect.stringContaining('notice render/not-followed')]);
  }, 60_000);

  it('ends where a target removes the object that asked for it', async () => {
    const template = `{{ if .Values.app }}\n${argo('self', { path: 'chart', helm: { valuesObject: { app: false } } })}{{ end }}\n`;
    const { names, findings } = await check(chart(template, 'app: true\n'));
    expect([names, findings]).toEqual([['chart'], []]);
  });

  it("does not blame a plugin's directory for what kustomize cannot build alone", async () => {
    const { findings } = await check({
      'argo/web.yaml': argo('web', { path: 'app', plugin: { name: 'make' } }),
      'app/kustomization.yaml': 'resources: [generated.yaml]\n',
    });
    expect(findings).toEqual(['argo/web.yaml:9 notice render/not-followed']);
  });

  it('names an ApplicationSet as not rendered', async () => {
    const { findings } = await check({
      'set.yaml': object('argoproj.io/v1alpha1', 'ApplicationSet', 'all', { generators: [{ clusters: {} }] }),
    });
    expect(findings).toEqual(['set.yaml:6 notice render/not-followed']);
  });
});

describeWithTools('a fault in inline values', ['helm', 'kustomize'], () => {
  const POD = object('v1', 'Pod', 'web', { containers: [{ name: 'web', image: 'web:1', imagePullPolicy: 'PULL' }] });
  const helm = (options) => argo('web', { path: 'chart', helm: options });

  it.each([
    ['valuesObject', helm({ valuesObject: { global: { a: 1 }, image: { pull: 'Allways' } } }), {}],
    [
      'parameters',
      helm({ values: 'image: {pull: Never}', parameters: [{ name: 'image.pull', value: 'Allways' }] }),
      {},
    ],
    ['values', helm({ values: 'image: {pull: Allways}' }), {}],
    ['a HelmRelease', release({ values: { image: { pull: 'Allways' } } }), {}],
    [
      'a HelmRelease in an overlay',
      release({ values: { image: { pull: 'Allways' } } }),
      { 'cluster/kustomization.yaml': 'resources: [web.yaml]\nnamespace: shop\n' },
    ],
  ])('is shown on its line in %s', async (_, text, more) => {
    const template = POD.replace('PULL', '{{ .Values.image.pull }}');
    const { findings } = await check({
      ...chart(template, 'image: {pull: Always}\n'),
      'cluster/web.yaml': text,
      ...more,
    });
    const line = text.split('\n').findIndex((one) => one.includes('Allways')) + 1;
    expect(findings).toEqual([`cluster/web.yaml:${line} error builtin/invalid-pod`]);
  });
});

describeWithTools('a fault in what Kustomize builds for Flux or Argo CD', ['helm', 'kustomize'], () => {
  const add = (path, value) => `- op: add\n  path: ${path}\n  value: ${value}\n`;
  const patches = [{ target: { kind: 'Deployment' }, patch: add('/spec/strategy', '{type: Bad}') }];
  const own = {
    'apps/kustomization.yaml': `resources: [web.yaml]\npatches: [{path: p.yaml, target: {kind: Deployment}}]\n`,
  };
  const harmless = { ...own, 'apps/p.yaml': add('/spec/replicas', 2) };
  const faulty = DEPLOYMENT.replace('image:', 'Bad: 1\n          image:');
  const overlay = { 'cluster/kustomization.yaml': 'resources: [web.yaml]\nnamespace: flux-system\n' };
  const component = { 'extra/kustomization.yaml': writeYaml({ kind: 'Component', patches }) };
  const byFlux = (spec) => ({ 'cluster/web.yaml': flux('apps', { path: './apps', ...spec }) });
  const byArgo = (kustomize) => ({ 'cluster/web.yaml': argo('apps', { path: 'apps', kustomize }), ...harmless });

  it.each([
    ['a directory without a kustomization', { ...byFlux({ targetNamespace: 'shop' }), 'apps/web.yaml': faulty }],
    ["Flux's patches", byFlux({ patches })],
    ["Flux's patches, after the kustomization's own", { ...byFlux({ patches }), ...harmless }],
    ["Flux's patches, in an overlay", { ...byFlux({ patches }), ...overlay }],
    [
      "Flux's patches for its own directory",
      { ...byFlux({ path: './cluster', patches }), 'cluster/a.yaml': DEPLOYMENT },
    ],
    [
      "the kustomization's own patch",
      {
        ...byFlux({ patches: [{ ...patches[0], patch: add('/spec/replicas', 2) }] }),
        ...own,
        'apps/p.yaml': patches[0].patch,
      },
    ],
    ["Flux's components", { ...byFlux({ components: ['../extra'] }), ...component }],
    ["Flux's targetNamespace", byFlux({ targetNamespace: 'Bad' })],
    ["Argo CD's patches", byArgo({ patches })],
    ["Argo CD's namePrefix", byArgo({ namePrefix: 'Bad-' })],
    ["Argo CD's commonAnnotations", byArgo({ commonAnnotations: { good: 'a', 'Bad key': 'a' } })],
  ])('is shown on its line in %s', async (_, given) => {
    const files = { 'apps/web.yaml': DEPLOYMENT, ...given };
    const [file, text] = Object.entries(files).find(([, each]) => each.includes('Bad'));
    const line = text.split('\n').findIndex((one) => one.includes('Bad')) + 1;
    const { findings } = await check(files);
    expect([...new Set(findings.map((one) => one.split(' ', 2).join(' ')))]).toEqual([`${file}:${line} error`]);
  });

  it('is not found in the file that asks for the build', async () => {
    const { outcome } = await check({
      'cluster/web.yaml': all(flux('apps', { path: './apps', targetNamespace: 'shop' }), configMap('Bad')),
      'apps/web.yaml': DEPLOYMENT,
    });
    expect(outcome.diagnostics.find(({ severity }) => severity === 'error').targets).toEqual(['cluster']);
  });

  const aimed = (more) => ({ patches: [{ target: { name: 'keys' }, ...more }] });
  it.each([
    ["Flux's patch", byFlux(aimed({ patch: add('/data/b', 'hunter2!') }))],
    ["Argo CD's patch", byArgo(aimed({ patch: add('/data/b', 'hunter2!') }))],
    ['a file that Argo CD names', { ...byArgo(aimed({ path: 'q.yaml' })), 'apps/q.yaml': add('/data/b', 'hunter2!') }],
    ['such a file that fails', { ...byArgo(aimed({ path: 'q.yaml' })), 'apps/q.yaml': add('/data/no/b', 'hunter2!') }],
  ])('shows no value of a Secret from %s', async (_, given) => {
    const secret = 'apiVersion: v1\nkind: Secret\nmetadata: {name: keys}\ndata: {a: YQ==}\n';
    const { outcome } = await check({ 'apps/web.yaml': all(DEPLOYMENT, secret), ...given });
    expect(outcome.diagnostics.filter(({ severity }) => severity === 'error')).toHaveLength(1);
    expect(JSON.stringify(outcome.diagnostics)).not.toContain('hunter');
  });
});

describe('this repository', () => {
  const files = (repoURL, path = 'app') => ({
    'argo/web.yaml': argo('web', { repoURL, path }),
    'app/a.yaml': configMap('a'),
  });
  const remote = (url) => ({
    prepare: (directory) => {
      git(directory, 'init', '--quiet');
      git(directory, 'remote', 'add', 'origin', url);
    },
  });
  const OWN = { env: { GITHUB_REPOSITORY: 'Shop/deploy' }, prepare: (directory) => git(directory, 'init') };
  const ELSEWHERE = ['argo/web.yaml:7 warning gate/not-fetched'];
  const MISSING = ['argo/web.yaml:8 error render/missing-path'];

  it.each([
    ['a remote', remote('git@work:shop/deploy'), 'app', []],
    ['a remote', remote('ssh://git@github.com:22/shop/deploy.git'), 'ap', MISSING],
    ['GITHUB_REPOSITORY', OWN, 'ap', MISSING],
    ['a fork', remote('https://github.com/me/deploy'), 'app', []],
    ['a fork', remote('https://github.com/me/deploy'), 'ap', ELSEWHERE],
    ['another remote', remote('https://github.com/shop/other'), 'app', ELSEWHERE],
    ['no evidence', {}, 'app', []],
    ['no evidence', {}, 'ap', ELSEWHERE],
    ['no evidence', {}, '.', ELSEWHERE],
    ['GITHUB_REPOSITORY', OWN, '..', MISSING],
    ['GITHUB_REPOSITORY', OWN, 'app/a.yaml', MISSING],
  ])('is told by %s (%#)', async (_, setup, path, expected) => {
    const { findings, target } = await check(files(URL, path), setup);
    expect(findings).toEqual(expected);
    expect(target('app') !== undefined).toBe(expected.length === 0);
  });

  it.each([
    ['main', ['argo.yaml:8 error render/missing-path', 'flux.yaml:9 error render/missing-path']],
    ['team', ['argo.yaml:9 warning gate/not-fetched', 'source.yaml:8 warning gate/not-fetched']],
  ])('may lack a path of the branch %s', async (branch, expected) => {
    const { findings } = await check(
      {
        'argo.yaml': argo('web', { path: 'absent', targetRevision: branch }),
        'flux.yaml': flux('web', { path: 'absent', sourceRef: { kind: 'GitRepository', name: 'team' } }),
        'source.yaml': object('source.toolkit.fluxcd.io/v1', 'GitRepository', 'team', { url: URL, ref: { branch } }),
      },
      OWN,
    );
    expect(findings).toEqual(expected);
  });

  it('is told by the bootstrap source', async () => {
    const { findings } = await check({
      ...files('https://github.com/shop/other'),
      'flux-system/sync.yaml': source('flux-system', URL),
    });
    expect(findings).toEqual(ELSEWHERE);
  });

  itWithTools('helm', 'kustomize')('is not left through a link or a values file', async () => {
    const outside = workspace({ 'a.yaml': configMap('a') });
    const { outcome, findings } = await check(
      {
        ...chart(ECHO),
        'argo/a.yaml': argo('a', { path: 'link' }),
        'argo/b.yaml': argo('b', {
          path: 'chart',
          helm: { valueFiles: [`../..${outside.slice(outside.lastIndexOf('/'))}/a.yaml`] },
        }),
      },
      { ...OWN, prepare: (directory) => symlinkSync(outside, join(directory, 'link')) },
    );
    expect(findings.filter((line) => line.includes('missing-path'))).toHaveLength(2);
    expect(outcome.targets.filter(({ reason }) => reason.includes('deployed'))).toEqual([]);
  });

  it.each([[{ exclude: ['app'] }], [{ paths: ['argo'] }]])('is followed no further than %j allows', async (given) => {
    const { names, findings } = await check(files(URL), { ...OWN, given });
    expect([names, findings]).toEqual([['argo'], []]);
  });

  it('keeps the targets that the config file lists', async () => {
    const config = 'targets:\n  - {name: all, paths: [app, argo]}\n';
    expect((await check({ ...files(URL), '.manifest-gate.yaml': config }, OWN)).names).toEqual(['all']);
  });
});
