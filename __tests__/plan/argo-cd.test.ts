import { describe, expect, it } from 'vitest';
import { matchesArgoGlob } from '../../src/plan/argo-cd/globs.ts';
import { judgeChange } from '../support/change.ts';
import { briefly, configMap, gate } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';

const REPOSITORY = 'https://example.com/shop/deploy.git';
/** `source` starts on line 10. */
const application = (source = '', rest = '') => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web, namespace: argocd}
spec:
  project: shop
  destination: {server: "https://kubernetes.default.svc", namespace: shop}
  source:
    repoURL: ${REPOSITORY}
    path: app
${source.replace(/^(?=.)/gm, '    ')}
${rest.replace(/^(?=.)/gm, '  ')}
`;
const deployment = (spec) => `apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: ${spec}\n`;
const settings = (data) => configMap('argocd-cm', `data:\n  ${data}\n`);
const project = (spec) =>
  JSON.stringify({
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'AppProject',
    metadata: { name: 'shop', namespace: 'argocd' },
    spec: { sourceRepos: ['*'], destinations: [{ server: '*', namespace: '*' }], ...spec },
  });
const denying = (kind) => project({ namespaceResourceBlacklist: [{ group: '', kind }] });

async function run(files, by = application()) {
  const { outcome } = await gate({ 'argo/app.yaml': by, ...files }, { offline: true });
  const found = briefly(outcome).filter((line) => !/missing-schema|not-fetched/.test(line));
  const objects = outcome.targets.find(({ name }) => name === 'app')?.resources.map(({ written }) => written);
  return { found, objects, outcome };
}

it.each([
  ['https://a/*', 'https://a/b/c', '/', false],
  ['https://a/**', 'https://a/b/c', '/', true],
  ['https://a**', 'https://a/b/c', '/', true],
  ['*.yaml', 'b/c.yaml', '', true],
  ['**/*.yaml', 'c.yaml', '', false],
  ['{dev,qa}-[!a-c]?', 'qa-d1', '', true],
  ['{dev,qa}-[!a-c]?', 'qa-b1', '', false],
  ['', '', '', true],
  ['', 'apps', '', false],
])('matches %s with %s', (pattern, text, separator, matches) => {
  expect(matchesArgoGlob(pattern, text, separator)).toBe(matches);
});

describe('a directory source', () => {
  const refused = (place) => [`app/${place} error argo-cd/refused-file`];
  it.each([
    ['sub/kustomization.yaml', 'resources: []\nkind: Kustomization\n', refused('sub/kustomization.yaml:2')],
    ['sub/kustomization.yaml', 'resources: []\n', []],
    ['values.yaml', 'replicas: 1\n', []],
    ['values.yaml', 'kind: DaemonSet\n', refused('values.yaml:1')],
    ['board.json', '{"panels": []}', refused('board.json:1')],
    ['empty.json', '', refused('empty.json:1')],
    ['t.yaml', `{{- if .Values.on }}\n${configMap('t')}{{- end }}\n`, refused('t.yaml:1')],
    ['draft.yaml', `# +argocd:skip-file-rendering\n${deployment('{replicas: many}')}`, []],
  ])('with %s as %j', async (file, text, expected) => {
    const files = { 'app/a.yaml': configMap('a'), [`app/${file}`]: text };
    const { found } = await run(files, application('directory: {recurse: true}'));
    expect(found).toEqual(expected);
  });

  it.each([
    ['helm: {releaseName: a}\ndirectory: {recurse: true}', ['argo/app.yaml:11 error render/refused-setting']],
    ['helm: {parameters: []}\ndirectory: {recurse: true}\nkustomize: {}', []],
    ['directory: {recurse: false, jsonnet: {}}', []],
    ['kustomize: {namePrefix: a-}', ['argo/app.yaml:10 warning render/refused-setting']],
  ])('with the options %j', async (options, expected) => {
    expect((await run({ 'app/a.yaml': configMap('a') }, application(options))).found).toEqual(expected);
  });
});

describe('an object in several sources', () => {
  const sources = (...paths) =>
    application().replace(
      /source:.*/s,
      `sources: [${paths.map((path) => `{repoURL: "${REPOSITORY}", path: ${path}}`)}]\n`,
    );
  const files = {
    'bad/a.yaml': configMap('a', 'data: {a: 1}\n'),
    'good/a.yaml': configMap('a', '  namespace: shop\n'),
  };
  it('is judged as the last one gives it', async () => {
    expect((await run(files, sources('bad', 'good'))).found).toEqual([]);
    expect((await run(files, sources('good', 'bad'))).found).toEqual(['bad/a.yaml:5 error schema/wrong-type']);
  });
});

describe('a partial manifest', () => {
  const errorsOf = async (spec, options = 'ServerSideApply=true, Validate=false') => {
    const by = application('', `syncPolicy: {syncOptions: [${options}]}`);
    const { outcome } = await run({ 'app/a.yaml': deployment(spec) }, by);
    return outcome.diagnostics.flatMap(({ severity, path }) => (severity === 'error' ? path : []));
  };
  const container = (fields) => `{template: {spec: {containers: [{${fields}}]}}}`;
  it.each([
    ['{replicas: 3}', []],
    ['{template: {metadata: {labels: {a: b}}}}', []],
    ['{selector: {matchLabels: {a: b}}}', []],
    [container('name: a, volumeMounts: [{name: data, mountPath: /a}], livenessProbe: {timeoutSeconds: 5}'), []],
    ['{replicas: -1}', ['spec.replicas']],
    [container('image: a'), ['spec.template.spec.containers[0].name']],
  ])('%s', async (spec, expected) => {
    expect(await errorsOf(spec)).toEqual(expected);
  });

  it.each(['ServerSideApply=true', 'Validate=false'])('is refused with only %s', async (option) => {
    expect(await errorsOf('{replicas: 3}', option)).toContain('spec.selector');
  });
});

describe('an AppProject', () => {
  const judged = async (spec, files = {}, by = undefined) => {
    const all = { 'argo/project.yaml': project(spec), 'app/a.yaml': configMap('a', '  namespace: other\n'), ...files };
    return (await run(all, by)).found.map((line) => line.replace(' error argo-cd/not-permitted', ''));
  };
  const any = { server: '*', namespace: '*' };
  it.each([
    [{ sourceRepos: ['https://Example.com/shop/*'] }, []],
    [{ sourceRepos: ['https://example.com/*'] }, ['argo/app.yaml:8']],
    [{ sourceRepos: ['!https://example.com/other/*'] }, []],
    [{ sourceRepos: ['*', '!https://example.com/**'] }, ['argo/app.yaml:8']],
    [{ destinations: [{ name: 'in-cluster', namespace: '{shop,other}' }] }, []],
    [{ destinations: [{ server: '*', namespace: 'shop' }] }, ['app/a.yaml:5']],
    [{ destinations: [any, { server: '*', namespace: '!sh*' }] }, ['argo/app.yaml:6']],
    [{ destinations: [{ server: 'https://eu', namespace: '*' }] }, ['app/a.yaml:5', 'argo/app.yaml:6']],
    [{ namespaceResourceWhitelist: [{ group: 'apps', kind: '*' }] }, ['app/a.yaml:2']],
    [{ namespaceResourceBlacklist: [{ group: '', kind: 'Config*' }] }, ['app/a.yaml:2']],
    [{ clusterResourceBlacklist: [{ group: '*', kind: '*' }] }, []],
  ])('with %j', async (spec, expected) => {
    expect(await judged(spec)).toEqual(expected);
  });

  it('proves nothing by what a global project or a scoped repository may add', async () => {
    const global = { 'argo/cm.yaml': settings('globalProjects: |\n    - projectName: all') };
    const labels = '{argocd.argoproj.io/secret-type: repository}';
    const secret = `apiVersion: v1\nkind: Secret\nmetadata: {name: r, labels: ${labels}}\nstringData: {project: shop}\n`;
    expect(await judged({ sourceRepos: [] }, global)).toEqual([]);
    expect(await judged({ sourceRepos: [] }, { 'argo/repo.yaml': secret })).toEqual([]);
    expect(await judged({ sourceRepos: ['!**'] }, global)).toEqual(['argo/app.yaml:8']);
  });

  it('takes a kind with no CRD to have either scope', async () => {
    const files = { 'app/a.yaml': 'apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\n' };
    expect(await judged({}, files)).toEqual([]);
    expect(await judged({ namespaceResourceBlacklist: [{ group: '*', kind: '*' }] }, files)).toEqual(['app/a.yaml:2']);
  });

  it('only warns where it is a sample that nothing deploys', async () => {
    const { found } = await run({ 'docs/project.yaml': denying('ConfigMap'), 'app/a.yaml': configMap('a') });
    expect(found).toEqual(['app/a.yaml:2 warning argo-cd/not-permitted']);
  });

  it('warns where CreateNamespace lacks the permission', async () => {
    const by = application('', 'syncPolicy: {syncOptions: [CreateNamespace=true]}');
    expect(await judged({}, {}, by)).toEqual(['argo/app.yaml:11 warning argo-cd/not-permitted']);
  });

  it("blames a generated Application's parameter", async () => {
    const set = `apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: all, namespace: argocd}
spec:
  generators:
    - list:
        elements:
          - {env: other}
          - {env: prod}
  template:
    metadata: {name: "{{env}}"}
    spec:
      project: shop
      destination: {name: in-cluster, namespace: "{{env}}"}
      source: {repoURL: "${REPOSITORY}", path: app}
`;
    // Both Applications deploy the same ConfigMap.
    const config = { '.manifest-gate.yaml': 'rules: {refs/two-owners: "off"}\n' };
    expect(await judged({ destinations: [{ server: '*', namespace: 'other' }] }, config, set)).toEqual([
      'argo/app.yaml:9',
    ]);
  });
});

describeWithTools('a chart under Argo CD', ['helm'], () => {
  const chart = {
    'app/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 0.1.0\n',
    'app/templates/a.yaml': configMap('{{ .Values.name }}', 'data: {{ toJson .Values.data }}\n'),
  };

  it('gets the source files in order, and the build variables', async () => {
    const value = '$ARGOCD_APP_PROJECT_NAME $ARGOCD_APP_SOURCE_PATH $$5 [$HOME$KUBE_VERSION]';
    const files = {
      ...chart,
      'app/.argocd-source.yaml': 'path: elsewhere\nhelm: {valuesObject: {name: a, data: {b: shared, c: null}}}\n',
      'app/.argocd-source-web.yaml': `helm:\n  parameters: [{name: data.d, value: "${value}"}]\n  valuesObject:\n    name: Bad\n`,
    };
    const { found, objects } = await run(files, application('helm: {valuesObject: {data: {a: own, b: own, c: own}}}'));
    expect(objects[0].data).toEqual({ a: 'own', b: 'shared', d: 'shop app $5 []' });
    expect(found).toEqual([expect.stringMatching(/^app\/.argocd-source-web.yaml:4 error/)]);
  });

  it("only warns of what Argo CD alone refuses, where the Application comes from a chart's defaults", async () => {
    const pod =
      'apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [{name: a, image: a, env: [{name: A}, {name: A}]}]}\n';
    const by = application('', 'syncPolicy: {syncOptions: [ServerSideApply=true]}');
    const root = { 'root/Chart.yaml': chart['app/Chart.yaml'], 'root/templates/app.yaml': by };
    expect((await run({ 'app/a.yaml': pod }, by)).found).toEqual([expect.stringContaining(':4 error')]);
    expect((await run({ 'app/a.yaml': pod, ...root }, '')).found).toEqual([expect.stringContaining(':4 warning')]);
  });

  it.each([
    ['helm:\n  parameters:\n    - {name: a, value: 1}\n', 3],
    ['- helm\n', 1],
    ['', 1],
  ])('refuses the source file %j', async (text, line) => {
    const { found } = await run({ ...chart, 'app/values.yaml': 'name: a\n', 'app/.argocd-source.yaml': text });
    expect(found).toEqual([`app/.argocd-source.yaml:${line} error render/refused-setting`]);
  });
});

describeWithTools('a kustomization under Argo CD', ['kustomize'], () => {
  it.each([
    ['url: a', 'warning'],
    ['kustomize.buildOptions: --enable-helm', 'error'],
    ['kustomize.buildOptions: >-\n    --enable-helm\n    --load-restrictor LoadRestrictionsNone', undefined],
  ])('reaches outside its directory with %j', async (data, severity) => {
    const files = { 'app/kustomization.yaml': 'resources: [../a.yaml]\n', 'a.yaml': configMap('a') };
    const { found } = await run({ ...files, 'argo/cm.yaml': settings(data) });
    expect(found).toEqual(severity ? [`app/kustomization.yaml:1 ${severity} render/file-outside-kustomization`] : []);
  });

  it.each([
    ['the project', { 'projects/shop.yaml': denying('ConfigMap') }, 'app/a.yaml:2'],
    ['the kustomization', { 'app/a.yaml': configMap('a').replace('ConfigMap', 'ServiceAccount') }, 'app/a.yaml:2'],
  ])('is judged by a project of another target when only %s changes', async (_, edit, place) => {
    const before = {
      'argo/app.yaml': application(),
      'app/kustomization.yaml': 'resources: [a.yaml]\n',
      'app/a.yaml': configMap('a'),
      'projects/kustomization.yaml': 'resources: [shop.yaml]\n',
      'projects/shop.yaml': denying('ServiceAccount'),
    };
    expect(briefly(await judgeChange(before, { ...before, ...edit }))).toContain(
      `${place} error argo-cd/not-permitted`,
    );
  });

  it('takes its images from a source file', async () => {
    const { found } = await run({
      'app/kustomization.yaml': 'resources: [a.yaml]\n',
      'app/a.yaml': configMap('a'),
      'app/.argocd-source-web.yaml': 'kustomize:\n  images:\n    - nginx\n',
    });
    expect(found).toEqual(['app/.argocd-source-web.yaml:3 error render/kustomize-error']);
  });
});
