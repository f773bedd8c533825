import { expect, it } from 'vitest';
import { judgeChange } from '../../support/change.ts';
import { briefly, configMap, gate } from '../../support/gate.ts';
import { chartRepository } from '../../support/source-servers.ts';
import { describeWithTools } from '../../support/tools.ts';
import { workspace } from '../../support/workspace.ts';
import { objectsOf, realBuild, unchangedBy, webChart } from './fixtures.ts';

const hook = (name, event) => configMap(name, `  annotations: {helm.sh/hook: ${event}}\n`);
const ECHO = {
  'values.yaml': 'a: {x: 1, z: 2}\nlist: [1, 2]\nkept: chart\nempty: chart\nnone: chart\nunset:\n',
  'values-prod.yaml': 'kept: prod\n',
  'crds/a.yaml': configMap('from-crds'),
  'templates/hook.yaml': hook('hook', 'pre-install'),
  'templates/test.yaml': hook('test', 'test'),
  'templates/echo.yaml': configMap(
    '{{ .Release.Name }}',
    `data:
  values: {{ toJson .Values | quote }}
  namespace: {{ .Release.Namespace }}
  api: {{ .Capabilities.APIVersions.Has "a.example.com/v1" | quote }}
  old: {{ eq .Capabilities.KubeVersion.Version "v1.21.3" | quote }}
`,
  ),
};
const VALUES = {
  'app/values.yaml': 'a: {x: 5, w: 6}\nlist: [9]\nempty:\nnone: null\nkept: file\n',
  'app/more.yaml': 'a: {w: 7}\nkept: more\n',
};
const INLINE = 'valuesInline: {a: {x: 8, z: null, n: {m: null}}, list: [3], kept: null, fresh: 1}';
const CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.a.example.com}
spec:
  group: a.example.com
  scope: Namespaced
  names: {kind: Thing, plural: things}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`;

const repository = () =>
  chartRepository([
    { name: 'echo', version: '1.0.0', files: ECHO },
    { name: 'web', version: '1.0.0', files: webChart },
    {
      name: 'web',
      version: '1.1.0',
      files: {
        ...webChart,
        'Chart.yaml': webChart['Chart.yaml'].replace('1.0.0', '1.1.0'),
        'templates/a.yaml': configMap('a', 'dta: {}\n'),
      },
    },
  ]);
const under = (directory, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${directory}/${path}`, text]));
/** `rest` starts on line 5. */
const listing = (url, rest = '', version = '1.0.0') =>
  `helmCharts:\n  - name: web\n    repo: ${url}\n    version: ${version}\n${rest}`;
const errors = (outcome) => briefly(outcome).filter((line) => / error |render\/|gate\/not-fetched/.test(line));
const places = (outcome) => [...new Set(errors(outcome).map((line) => line.split(' ')[0]))];

describeWithTools('helmCharts', ['helm', 'kustomize'], ({ kustomize }) => {
  const expectAsReal = async (files) => {
    const [{ outcome }, real] = await Promise.all([gate(files), realBuild(kustomize, files, 'app', '--enable-helm')]);
    expect(errors(outcome)).toEqual([]);
    expect(objectsOf(outcome, 'app')).toEqual(real);
    return outcome;
  };

  it.each([
    [''],
    [
      'releaseName: one, namespace: shop, includeCRDs: true, skipTests: true, valuesFile: values.yaml, additionalValuesFiles: [more.yaml]',
      'namespace: other\nnamePrefix: p-',
    ],
    [
      'nameTemplate: "{{ lower `TWO` }}", skipHooks: true, apiVersions: [a.example.com/v1], kubeVersion: 1.21.3, valuesFile: charts/echo-1.0.0/echo/values-prod.yaml',
      'namespace: other',
    ],
    [INLINE, 'buildMetadata: [originAnnotations]'],
    [`${INLINE}, valuesMerge: merge`, 'sortOptions: {order: fifo}\nconfigMapGenerator: [{name: made}]'],
    [`${INLINE}, valuesFile: values.yaml`],
    [`${INLINE}, valuesFile: values.yaml, valuesMerge: merge, additionalValuesFiles: [more.yaml]`],
    [`${INLINE}, valuesFile: absent.yaml, valuesMerge: replace`],
  ])('give what Kustomize gives with Helm: %s', async (fields, rest = '') => {
    const { url } = await repository();
    const entry = `{name: echo, repo: "${url}", version: 1.0.0, ${fields}}`;
    await expectAsReal({ ...VALUES, 'app/kustomization.yaml': `helmCharts: [${entry}]\n${rest}` });
  });

  it('do so in their order, whether they are pulled or not', async () => {
    const { url } = await repository();
    await expectAsReal({
      ...under('app/charts/web', webChart),
      'app/kustomization.yaml': `helmCharts: [{name: echo, repo: "${url}", version: 1.0.0}, {name: web}]\nsortOptions: {order: fifo}`,
    });
  });

  it('do so in a base, from a chartHome, and in the older list', async () => {
    const { url } = await repository();
    const { targets } = await expectAsReal({
      ...under('base/vendor/web', webChart),
      'base/kustomization.yaml': 'helmGlobals: {chartHome: vendor}\nhelmCharts: [{name: web}]',
      'old/kustomization.yaml': `helmChartInflationGenerator: [{chartName: echo, chartRepoUrl: "${url}", valuesLocal: {kept: old}}]`,
      'app/kustomization.yaml': 'resources: [../base, ../old]\nnamespace: shop\nreplicas: [{name: web, count: 3}]',
    });
    expect(targets.map(({ name }) => name)).toEqual(['app']);
  });

  it.each([
    ['a values file', '    valuesFile: values.yaml', 'app/values.yaml:2'],
    ['valuesInline', '    valuesInline:\n      replicas: 2\n      port: 70000', 'app/kustomization.yaml:7'],
    [
      'a values file under valuesInline',
      '    valuesFile: values.yaml\n    valuesInline: {replicas: 2}',
      'app/values.yaml:2',
    ],
    [
      'a patch',
      'patches:\n- target: {kind: Service}\n  patch: |\n    - {op: add, path: /spec/type, value: Odd}',
      'app/kustomization.yaml:8',
    ],
  ])('put the fault of %s on its line', async (_, rest, place) => {
    const { url } = await repository();
    const files = { 'app/kustomization.yaml': listing(url, rest), 'app/values.yaml': 'replicas: 2\nport: 70000\n' };
    expect(places((await gate(files)).outcome)).toEqual([place]);
  });

  it("put the chart's own fault on its version, with the template beside it", async () => {
    const { url } = await repository();
    const { outcome } = await gate({ 'kustomization.yaml': listing(url, 'namePrefix: p-', '1.1.0') });
    expect(errors(outcome)).toEqual(['kustomization.yaml:4 error schema/unknown-field']);
    expect(outcome.diagnostics[0].related[0].location).toMatchObject({
      file: expect.stringMatching(/templates\/a.yaml$/),
      line: 5,
    });
  });

  it.each([
    ['', '2.0.0', ':4 error render/missing-version'],
    ['', '1.0', ':4 error render/kustomize-error'],
    ['    valuesFile: absent.yaml', '1.0.0', ':5 error render/kustomize-error'],
    ['    valuesMerge: both', '1.0.0', ':5 error render/kustomize-error'],
    ['    includeCRD: true', '1.0.0', ':5 error render/kustomize-error'],
    ['    releaseName: a\n    nameTemplate: b', '1.0.0', ':6 error render/kustomize-error'],
    ['  - {name: absent}', '1.0.0', ':5 error render/kustomize-error'],
    ['  - {name: web, repo: "URL", version: 1.0.0}', '1.0.0', ':5 error render/kustomize-error'],
    ['configMapGenerator: [{name: a, behavior: merge}]', '1.1.0', ':5 error render/kustomize-error'],
  ])('fail where Kustomize does: %s %s', async (rest, version, finding) => {
    const { url } = await repository();
    const files = { 'kustomization.yaml': listing(url, rest.replace('URL', url), version) };
    expect(errors((await gate(files)).outcome)).toEqual([`kustomization.yaml${finding}`]);
    await expect(realBuild(kustomize, files, '.', '--enable-helm')).rejects.toThrow();
  });

  it.each(['', 'valuesFile: own.yaml, '])('keep the words of a file that is merged as text: %s', async (file) => {
    const values = 'a: off\nb: &b [yes, true, 2020-01-01]\non: n\n';
    await expectAsReal({
      ...under('app/charts/echo', { ...ECHO, 'Chart.yaml': webChart['Chart.yaml'], 'values.yaml': values }),
      'app/own.yaml': values.replace('off', 'No'),
      'app/kustomization.yaml': `helmCharts: [{name: echo, ${file}valuesInline: {z: off}}]`,
    });
  });

  it.each([
    ['{}', '[1]'],
    ['[]', 'text'],
    ['""', '{c: 1}'],
  ])('cannot merge %s with %s', async (inFile, inline) => {
    const files = {
      ...under('charts/web', { ...webChart, 'values.yaml': `${webChart['values.yaml']}a: {b: ${inFile}, c: null}` }),
      'kustomization.yaml': `helmCharts:\n- name: web\n  valuesInline:\n    a:\n      c: [1]\n      b: ${inline}\n`,
    };
    await expect(realBuild(kustomize, files, '.', '--enable-helm')).rejects.toThrow('could not merge');
    expect(errors((await gate(files)).outcome)).toEqual(['kustomization.yaml:6 error render/kustomize-error']);
  });

  it('are not checked offline', async () => {
    const server = await repository();
    const { outcome } = await gate({ 'kustomization.yaml': listing(server.url) }, { offline: true });
    expect(errors(outcome)).toEqual(['kustomization.yaml:4 warning gate/not-fetched']);
    expect(server.paths()).toEqual([]);
  });

  it('are an error under Flux', async () => {
    const flux = `apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: app}\nspec: {path: ./app, interval: 1h, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}\n`;
    const { outcome } = await gate(
      { 'flux.yaml': flux, 'app/kustomization.yaml': listing('https://a.example') },
      { offline: true },
    );
    expect(errors(outcome)).toEqual(['app/kustomization.yaml:2 error render/kustomize-error']);
  });

  it("get the APIs of the repository's CRDs", async () => {
    const { url } = await repository();
    const entry = `{name: echo, repo: "${url}", version: 1.0.0, skipHooks: true}`;
    const { outcome } = await gate({ 'crds/a.yaml': CRD, 'app/kustomization.yaml': `helmCharts: [${entry}]` });
    expect(objectsOf(outcome, 'app')).toMatchObject([{ data: { api: 'true' } }]);
  });

  it('do without those APIs where the kustomization has a copy of what they would add', async () => {
    const monitor = `{{ if .Capabilities.APIVersions.Has "a.example.com/v1" }}\n${configMap('monitor')}{{ end }}`;
    await expectAsReal({
      ...under('app/charts/web', { ...webChart, 'templates/monitor.yaml': monitor }),
      'app/kustomization.yaml': 'resources: [monitor.yaml]\nhelmCharts: [{name: web}]',
      'app/monitor.yaml': configMap('monitor'),
      'crds/a.yaml': CRD,
    });
  });

  it('show no value beside a finding', async () => {
    const { url } = await repository();
    const inline = `helmCharts:\n  - name: web\n    repo: ${url}\n    valuesInline: {password: hunter2}\n    version: 9.0.0\n`;
    const { outcome } = await gate({
      'a/kustomization.yaml': inline,
      'b/kustomization.yaml': listing(url, '    valuesFile: values.yaml'),
      'b/values.yaml': 'password: hunter3\nport: [\n',
      'c/kustomization.yaml': listing(url, '    valuesInline:\n      password: hunter4\n      port: 70000'),
    });
    expect(places(outcome)).toHaveLength(3);
    expect(JSON.stringify(outcome.diagnostics)).not.toMatch(/hunter/);
  });

  it('keep what is known of random values, and are left out where nothing changed', async () => {
    const secret =
      'apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nimmutable: true\nstringData: {pass: {{ randAlpha 20 }} }\n';
    const { url } = await chartRepository([
      { name: 'web', version: '1.0.0', files: { ...webChart, 'templates/secret.yaml': secret } },
    ]);
    const filesFor = (replicas) => ({
      'a/kustomization.yaml': listing(url, `    valuesInline: {replicas: ${replicas}}\nnamePrefix: a-`),
      'b/kustomization.yaml': listing(url),
    });
    const outcome = await judgeChange(filesFor(2), filesFor(3), { bundle: workspace() });
    const found = outcome.targets.flatMap(({ resources }) => resources).find(({ id }) => id.name === 'a-db');
    expect(found.random).toEqual([['stringData', 'pass']]);
    expect(found.madeUp).toMatchObject([{ role: 'key', path: ['stringData', 'pass'] }]);
    expect(await unchangedBy(filesFor(2), filesFor(3))).toEqual(['b']);
  });
});
