import { expect, test } from 'vitest';
import { formatJson } from '../../src/format/json.ts';
import { writeYaml } from '../../src/yaml/write.ts';
import { judgeChange } from '../support/change.ts';
import { briefly, configMap, gate } from '../support/gate.ts';
import { chartRepository, dockerRegistry, fileServer, gitRepository } from '../support/source-servers.ts';
import { describeWithTools } from '../support/tools.ts';

const object = (apiVersion, kind, name, spec) =>
  writeYaml({ apiVersion, kind, metadata: { name, namespace: 'shop' }, spec });
const source = (kind, spec, name = 'upstream') => object('source.toolkit.fluxcd.io/v1', kind, name, spec);
const fluxKustomization = (name, path, sourceRef, more) =>
  object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', name, { path, sourceRef, ...more });
const helmRelease = (spec) => object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'web', spec);
const release = (version, more) =>
  helmRelease({
    chart: { spec: { chart: 'web', version, sourceRef: { kind: 'HelmRepository', name: 'upstream' } } },
    ...more,
  });
const application = (...sources) => object('argoproj.io/v1alpha1', 'Application', 'web', { sources });
const service = (port, name = 'web') =>
  `apiVersion: v1\nkind: Service\nmetadata:\n  name: ${name}\nspec:\n  ports:\n  - port: ${port}\n`;
const web = (version, files) => ({
  name: 'web',
  version,
  files: {
    'values.yaml': 'port: 80\n# a: b\n# password: c\n',
    'templates/service.yaml': service('{{ .Values.port }}'),
    ...files,
  },
});
const OWN = { kind: 'GitRepository', name: 'flux-system' };
const BAD_PORT = 'error builtin/invalid-service';

// No schema of Flux or Argo CD is at hand.
const serious = (outcome) => briefly(outcome).filter((line) => !/ notice |unchecked-change/.test(line));
const check = async (files, given) => (await gate(files, given)).outcome;
/** Each serious finding as `file: text of its line, severity rule`. */
const marked = (outcome, files) =>
  serious(outcome).map((one) =>
    one.replace(
      /^(.*?):(\d+)/,
      (_, file, line) => `${file}: ${files[file].split('\n')[line - 1].trim().replaceAll('"', '')},`,
    ),
  );
const targetOf = (outcome, name) => outcome.targets.find((one) => one.name === name);

async function withChart(charts, text, others = {}) {
  const server = await chartRepository(charts);
  const files = { 'source.yaml': source('HelmRepository', { url: server.url }), 'release.yaml': text, ...others };
  const { outcome, bundle } = await gate(files);
  return { server, files, outcome, bundle, found: marked(outcome, files) };
}

describeWithTools('a chart from a Helm repository', ['helm', 'kustomize'], () => {
  test('is a target that is named for its release, and a range takes the newest version in it', async () => {
    const charts = ['1.0.0', '1.4.0', '2.0.0'].map((version) =>
      web(version, { 'values.yaml': `port: ${version[2]}1\n` }),
    );
    const { outcome, found } = await withChart(charts, release('>=1.0.0, <2.0.0'));
    expect(found).toEqual([]);
    expect(targetOf(outcome, 'HelmRelease shop/web').resources[0].written.spec.ports).toEqual([{ port: 41 }]);
    expect(outcome.summary.files).toBe(2);
  });

  test('has a fault in a value on its line, with the template as a related place', async () => {
    const { outcome, found, server } = await withChart([web('1.0.0')], release('1.0.0', { values: { port: 808080 } }));
    expect(found).toEqual([`release.yaml: port: 808080, ${BAD_PORT}`]);
    const { related } = outcome.diagnostics.find(({ severity }) => severity === 'error');
    expect(related[0].location).toMatchObject({
      file: `<remote>/${server.host.replace(':', '_')}/web@1.0.0/templates/service.yaml`,
      line: 7,
    });
  });

  test('has any other error on its version, with no fix', async () => {
    const broken = web('1.0.0', { 'templates/service.yaml': service(80).replace('ports', 'prots') });
    const { outcome, found } = await withChart([broken], release('1.0.0'));
    expect(found).toEqual(['release.yaml: version: 1.0.0, error schema/unknown-field']);
    expect(outcome.diagnostics.some(({ fix }) => fix)).toBe(false);
  });

  test('warns of what a value brings about, and not of what only its author can mend', async () => {
    const nodePort = `${service(80)}    nodePort: {{ .Values.nodePort }}\n  type: NodePort\n`;
    const charts = [web('1.0.0', { 'values.yaml': 'nodePort: 81\n', 'templates/service.yaml': nodePort })];
    expect((await withChart(charts, release('1.0.0'))).found).toEqual([]);
    expect((await withChart(charts, release('1.0.0', { values: { nodePort: 82 } }))).found).toEqual([
      'release.yaml: nodePort: 82, warning builtin/unusual-node-port',
    ]);
  });

  test('cannot silence a finding with a comment of its own', async () => {
    const text = service('0 # manifest-gate: ignore builtin/invalid-service -- fine');
    const { found } = await withChart([web('1.0.0', { 'templates/service.yaml': text })], release('1.0.0'));
    expect(found).toEqual([`release.yaml: version: 1.0.0, ${BAD_PORT}`]);
  });

  test('is an error on a version that the repository lacks, unless this repository is about to publish it', async () => {
    expect((await withChart([web('1.0.0')], release('1.0.1'))).found).toEqual([
      'release.yaml: version: 1.0.1, error render/missing-version',
    ]);
    const { found } = await withChart([web('1.0.0')], release('1.0.1', { values: { port: 0 } }), {
      'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.1\n',
      'chart/templates/service.yaml': service('{{ .Values.port }}'),
    });
    expect(found).toEqual([`release.yaml: port: 0, ${BAD_PORT}`]);
  });

  test('is not asked for while its version is a placeholder', async () => {
    const { found, server, outcome } = await withChart([web('1.0.0')], release(`\${VERSION}`));
    expect([found, server.requests]).toEqual([[], []]);
    expect(outcome.unchecked.map(({ reason }) => reason).join()).toContain('holds a placeholder');
  });

  test.each([
    [
      'a block of text',
      { 'map.yaml': configMap('values', 'data:\n  values.yaml: |\n    a: b\n    port: 0\n') },
      'map.yaml',
    ],
    [
      'the file of a generator',
      {
        'kustomization.yaml': `resources: [source.yaml, release.yaml]
configMapGenerator: [{name: values, files: [values.yaml], options: {disableNameSuffixHash: true}}]\n`,
        'values.yaml': 'a: b\nport: 0\n',
      },
      'values.yaml',
    ],
  ])('has a fault from a ConfigMap on its line in %s', async (_, others, file) => {
    const text = release('1.0.0', { valuesFrom: [{ kind: 'ConfigMap', name: 'values' }] });
    expect((await withChart([web('1.0.0')], text, others)).found).toEqual([`${file}: port: 0, ${BAD_PORT}`]);
  });

  test.each([
    ['version: 1', release(1), {}],
    ['valuesKey: other', release('1.0.0', { valuesFrom: [{ kind: 'ConfigMap', name: 'a', valuesKey: 'other' }] }), {}],
    ['values.yaml: a: b\\n c: d', release('1.0.0', { valuesFrom: [{ kind: 'ConfigMap', name: 'a' }] }), {}],
    [
      'url: oci://example.com',
      release('1.0.0'),
      { 'source.yaml': source('HelmRepository', { url: 'oci://example.com' }) },
    ],
  ])('has a setting that Flux refuses: %s', async (line, text, others) => {
    const map = configMap('a', 'data:\n  values.yaml: "a: b\\n c: d"\n');
    const { found } = await withChart([web('1.0.0')], text, { 'map.yaml': map, ...others });
    expect(found).toEqual([expect.stringContaining(`${line}, error render/refused-setting`)]);
  });

  test('has a fault on its line in a values file with variables, and in the values of the chart that prints its Application', async () => {
    const server = await chartRepository([web('1.0.0')]);
    const helm = 'helm:\n      values: |\n        {{- toYaml .Values.web | nindent 8 }}';
    const files = {
      'cluster/apps.yaml': fluxKustomization('apps', './apps', OWN, { postBuild: { substitute: { A: 'b' } } }),
      'apps/kustomization.yaml': `resources: [all.yaml]
namespace: shop
configMapGenerator: [{name: values, files: [values.yaml], options: {disableNameSuffixHash: true}}]\n`,
      'apps/all.yaml': `${source('HelmRepository', { url: server.url })}---\n${release('1.0.0', { valuesFrom: [{ kind: 'ConfigMap', name: 'values' }] })}`,
      'apps/values.yaml': `a: x\${A}\nport: 0\n`,
      'root/Chart.yaml': 'apiVersion: v2\nname: root\nversion: 1.0.0\n',
      'root/values.yaml': 'web:\n  a: b\n  port: 808080\n',
      'root/templates/web.yaml': `apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: web}
spec:\n  source:\n    repoURL: ${server.url}\n    chart: web\n    targetRevision: 1.0.0\n    ${helm}\n`,
    };
    expect(marked(await check(files), files)).toEqual([
      `apps/values.yaml: port: 0, ${BAD_PORT}`,
      `root/values.yaml: port: 808080, ${BAD_PORT}`,
    ]);
  });

  test('takes no switch for granted', async () => {
    const files = {
      'values.schema.json': '{"required": ["absent"]}',
      'crds/bad.yaml': service(0, 'crd'),
      'templates/test.yaml': service(0, 'test').replace('spec', '  annotations: {helm.sh/hook: test}\nspec'),
    };
    const unchecked = { disableSchemaValidation: true };
    const relaxed = { install: { crds: 'Skip', ...unchecked }, upgrade: unchecked };
    const charts = [web('1.0.0', files)];
    expect((await withChart(charts, release('1.0.0', relaxed))).found).toEqual([]);
    for (const more of [
      { test: { enable: true } },
      { upgrade: { crds: 'Create', ...unchecked } },
      { install: { crds: 'Skip' }, upgrade: {} },
    ])
      expect((await withChart(charts, release('1.0.0', { ...relaxed, ...more }))).outcome.passed).toBe(false);
  });

  test('blocks nothing where only a cluster that does not deploy it has its source', async () => {
    const server = await chartRepository([web('1.0.0')]);
    const files = {
      'cluster/sources.yaml': fluxKustomization('sources', './sources', OWN),
      'sources/source.yaml': source('HelmRepository', { url: server.url }),
      'spare/release.yaml': release('1.0.0', { values: { port: 0 } }),
    };
    expect(marked(await check(files), files)).toEqual(['spare/release.yaml: port: 0, warning builtin/invalid-service']);
  });

  test('is not deployed where its release is not', async () => {
    const server = await chartRepository([web('1.0.0')]);
    const outcome = await check({
      'cluster/apps.yaml': fluxKustomization('apps', './apps', OWN),
      'apps/kustomization.yaml': 'resources: [a.yaml]\nnamespace: shop\n',
      'apps/a.yaml': configMap('a'),
      'apps/old/all.yaml': `${source('HelmRepository', { url: server.url })}---\n${release('1.0.0', { values: { port: 0 } })}`,
    });
    expect(serious(outcome)).toEqual([]);
    expect(targetOf(outcome, 'HelmRelease shop/web').isUndeployed).toBe(true);
  });
});

describeWithTools('values that only the cluster has', ['helm'], () => {
  const secret = (more) => ({ valuesFrom: [{ kind: 'Secret', name: 'keys', ...more }] });
  const needsPort = [web('1.0.0', { 'values.yaml': 'port: 0\n# password: c\n' })];

  test.each([[{}], [{ optional: true }], [{ targetPath: 'port' }]])('may mend a default: %j', async (more) => {
    const { found, outcome, bundle } = await withChart(needsPort, release('1.0.0', secret(more)));
    expect(found).toEqual([]);
    expect(outcome.unchecked.map(({ reason }) => reason)).toContain('its values from the Secret "keys" are not known');
    expect([...bundle().files.values()].join()).not.toContain('kind: Service');
  });

  test('mend neither an inline value nor the text of a template', async () => {
    const charts = [web('1.0.0', { 'templates/other.yaml': service(0, 'other') })];
    expect((await withChart(charts, release('1.0.0', { ...secret(), values: { port: 808080 } }))).found).toEqual([
      `release.yaml: version: 1.0.0, ${BAD_PORT}`,
      `release.yaml: port: 808080, ${BAD_PORT}`,
    ]);
  });

  test('mend nothing but their targetPath', async () => {
    const { found } = await withChart(needsPort, release('1.0.0', secret({ targetPath: 'password' })));
    expect(found).toEqual([`release.yaml: version: 1.0.0, ${BAD_PORT}`]);
  });
});

describeWithTools('a source that fails', ['helm'], () => {
  async function failing(status) {
    const server = await chartRepository([web('1.0.0')]);
    server.status = status;
    const files = { 'source.yaml': source('HelmRepository', { url: server.url }), 'release.yaml': release('1.0.0') };
    return { server, files, edited: { ...files, 'release.yaml': release('1.0.0', { values: { port: 81 } }) } };
  }

  test('gives no verdict on an audit or on a change to its release, and lets other changes through', async () => {
    const { files, edited } = await failing(503);
    await expect(check(files)).rejects.toThrow(/"web".*503.*Run the job again/s);
    await expect(judgeChange(files, edited)).rejects.toThrow('Run the job again');
    const other = await judgeChange(files, { ...files, 'a.yaml': configMap('a') });
    expect([other.passed, serious(other)]).toEqual([true, []]);
  });

  test('is one warning where it asks for credentials, and the verdict says that the change was not checked', async () => {
    const { files, edited } = await failing(401);
    const outcome = await judgeChange(files, edited);
    expect(marked(outcome, edited)).toEqual(['release.yaml: version: 1.0.0, warning gate/not-fetched']);
    expect(outcome.change.unchecked.map(({ subject }) => subject)).toContain('what HelmRelease shop/web deploys');
  });

  test('is an error where a change leads a release to nothing, unless the cluster has credentials for that', async () => {
    const { server, files } = await failing();
    const moved = (more) => ({
      ...files,
      'source.yaml': source('HelmRepository', { url: `${server.url}/typo`, ...more }),
    });
    expect(serious(await judgeChange(files, moved()))).toEqual(['source.yaml:7 error gate/no-longer-checked']);
    expect((await judgeChange(files, moved({ secretRef: { name: 'login' } }))).passed).toBe(true);
  });

  test('is an error where a change removes it from under a release', async () => {
    const { files } = await failing();
    const outcome = await judgeChange(files, { 'release.yaml': files['release.yaml'] });
    expect(serious(outcome)).toEqual([expect.stringMatching(/^release.yaml:\d+ error gate\/no-longer-checked$/)]);
  });

  test('is a notice under offline, and still a warning on a change to its release', async () => {
    const { files, edited, server } = await failing();
    expect(serious(await check(files, { offline: true }))).toEqual([]);
    const { diagnostics } = await judgeChange(files, edited, { offline: true });
    expect(diagnostics.find(({ rule }) => rule === 'gate/unchecked-change').message).toContain('HelmRelease shop/web');
    expect(server.requests).toEqual([]);
  });

  test('says that a bump was not judged as an update where the old version is gone', async () => {
    const { files } = await failing();
    const outcome = await judgeChange({ ...files, 'release.yaml': release('0.9.0') }, files);
    expect(outcome.passed).toBe(true);
    expect(outcome.diagnostics.map(({ message }) => message).join()).toMatch(/not judged as an update.*0\.9\.0/);
  });
});

describeWithTools('a registry', ['helm', 'kustomize', 'registry'], ({ registry: program }) => {
  test('gives a release its chart by tag, range or digest', async () => {
    const registry = await dockerRegistry(program);
    const digest = await registry.pushChart('charts', web('1.0.0', { 'values.yaml': 'port: 0\n' }));
    for (const ref of [{ tag: '1.0.0' }, { semver: '1.x' }, { digest, tag: 'absent' }]) {
      const files = {
        'source.yaml': source('OCIRepository', { url: `${registry.url}/charts/web`, insecure: true, ref }),
        'release.yaml': helmRelease({ chartRef: { kind: 'OCIRepository', name: 'upstream' } }),
      };
      const [[key, value]] = Object.entries(ref);
      expect(marked(await check(files), files)).toEqual([`source.yaml: ${key}: ${value}, ${BAD_PORT}`]);
    }
  });

  test('gives a Flux Kustomization its files', async () => {
    const registry = await dockerRegistry(program);
    await registry.pushFiles('manifests', 'latest', { 'web/a.yaml': configMap('a') });
    const outcome = await check({
      'source.yaml': source('OCIRepository', { url: `${registry.url}/manifests`, insecure: true }),
      'web.yaml': fluxKustomization('web', './web', { kind: 'OCIRepository', name: 'upstream' }, { namePrefix: 'x-' }),
    });
    expect(targetOf(outcome, 'Kustomization shop/web').resources.map(({ id }) => id.name)).toEqual(['x-a']);
  });
});

describeWithTools('another git repository', ['helm', 'kustomize'], () => {
  const UPSTREAM = { kind: 'GitRepository', name: 'upstream' };

  test('has a fault on its revision, and a path that it lacks is an error', async () => {
    const server = await gitRepository({ 'deploy/a.yaml': service(80), '.gitignore': 'deploy\n' });
    server.commit({ '.gitignore': '', 'deploy/a.yaml': service(0) }, 'v2');
    const filesFor = (path) => ({
      'source.yaml': source('GitRepository', { url: server.url, ref: { tag: 'v2' } }),
      'web.yaml': fluxKustomization('web', path, UPSTREAM, { targetNamespace: 'shop' }),
    });
    for (const [path, found] of [
      ['./deploy', `source.yaml: tag: v2, ${BAD_PORT}`],
      ['./deplyo', 'web.yaml: path: ./deplyo, error render/missing-path'],
      ['../..', 'web.yaml: path: ../.., error render/missing-path'],
    ])
      expect(marked(await check(filesFor(path), { exclude: ['deploy'] }), filesFor(path))).toEqual([found]);
  });

  test('gives only what its source does not ignore', async () => {
    const server = await gitRepository({
      'deploy/a.yaml': configMap('a'),
      'deploy/.sourceignore': 'b.yaml\n',
      'deploy/b.yaml': service(0),
      'examples/c.yaml': service(0, 'c'),
    });
    const outcome = await check({
      'source.yaml': source('GitRepository', { url: server.url, ref: { branch: 'main' }, ignore: '/examples\n' }),
      'web.yaml': fluxKustomization('web', './', UPSTREAM),
    });
    expect(targetOf(outcome, 'Kustomization shop/web').resources.map(({ id }) => id.name)).toEqual(['a']);
  });

  test('may be this one at a tag, for which the checked-out files stand in only where it cannot be had', async () => {
    const server = await gitRepository({ 'deploy/a.yaml': configMap('a') });
    server.commit({ 'deploy/a.yaml': service(0) }, 'v1.0.0');
    const at = async (targetRevision) => {
      const files = {
        'deploy/a.yaml': configMap('a'),
        'web.yaml': application({ repoURL: server.url, targetRevision, path: 'deploy' }),
      };
      return marked(await check(files), files);
    };
    expect(await at('main')).toEqual([]);
    expect(await at('v1.0.0')).toEqual([`web.yaml: targetRevision: v1.0.0, ${BAD_PORT}`]);
    expect(await at('v2.0.0')).toEqual(['web.yaml: targetRevision: v2.0.0, warning render/missing-version']);
  });

  test('may hold releases in turn, whose faults come back to the line of the user', async () => {
    const charts = await chartRepository([web('1.0.0')]);
    const server = await gitRepository({
      'deploy/all.yaml': `${source('HelmRepository', { url: charts.url })}---\n${release('1.0.0', { values: { port: 0 } })}`,
    });
    const files = {
      'source.yaml': source('GitRepository', { url: server.url, ref: { branch: 'main' } }),
      'web.yaml': fluxKustomization('web', './deploy', UPSTREAM),
    };
    const outcome = await check(files);
    expect(marked(outcome, files)).toEqual([`source.yaml: branch: main, ${BAD_PORT}`]);
    expect(JSON.parse(formatJson(outcome)).findings.every(({ file }) => file in files)).toBe(true);
  });

  test('gives an Application its chart, its values or its path', async () => {
    const charts = await chartRepository([web('1.0.0')]);
    const server = await gitRepository({ 'values.yaml': 'port: 0\n', 'deploy/a.yaml': service(0) });
    const plain = await fileServer({ 'values.yaml': 'port: 0\n' });
    const chart = (helm) => ({ repoURL: charts.url, chart: 'web', targetRevision: '1.0.0', helm });
    const git = { repoURL: server.url, targetRevision: 'main' };
    for (const [sources, line] of [
      [[chart({ valuesObject: { port: 0 } })], 'port: 0'],
      [[chart({ valueFiles: ['$other/values.yaml'] }), { ...git, ref: 'other' }], 'targetRevision: main'],
      [[chart({ valueFiles: [`${plain.url}/values.yaml`] })], `- ${plain.url}/values.yaml`],
      [[{ ...git, path: 'deploy' }], 'targetRevision: main'],
    ]) {
      const files = { 'web.yaml': application(...sources) };
      expect(marked(await check(files), files)).toEqual([`web.yaml: ${line}, ${BAD_PORT}`]);
    }
  });

  test('is read by the git generator of a set', async () => {
    const server = await gitRepository({ 'apps/a/a.yaml': configMap('a'), 'apps/b/b.yaml': configMap('b') });
    const git = { repoURL: server.url, revision: 'main', directories: [{ path: 'apps/*' }] };
    const template = {
      metadata: { name: '{{path.basename}}' },
      spec: { source: { repoURL: server.url, path: '{{path}}' } },
    };
    const outcome = await check({
      'set.yaml': object('argoproj.io/v1alpha1', 'ApplicationSet', 'apps', { generators: [{ git }], template }),
      'flux-system/sync.yaml': source('GitRepository', { url: 'https://github.com/shop/deploy' }, 'flux-system'),
    });
    expect(outcome.targets.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['Application shop/a', 'Application shop/b']),
    );
  });
});

describeWithTools('an artifact of this repository', ['kustomize'], () => {
  const ARTIFACT = { kind: 'OCIRepository', name: 'flux-system' };
  const deployed = ({ targets }) => targets.flatMap(({ name, deployments }) => (deployments ? name : []));
  const files = {
    'k8s/cluster/apps.yaml': fluxKustomization('apps', './apps', ARTIFACT),
    'k8s/apps/web.yaml': fluxKustomization('web', './web', ARTIFACT),
    'k8s/web/a.yaml': configMap('a'),
  };

  test('may be built from a directory, and a change cannot then lead a path astray', async () => {
    expect(deployed(await check(files))).toEqual(['k8s/apps', 'k8s/web']);
    const astray = { ...files, 'k8s/apps/web.yaml': fluxKustomization('web', './wbe', ARTIFACT) };
    expect(serious(await judgeChange(files, astray))).toEqual(['k8s/apps/web.yaml:7 error gate/no-longer-checked']);
  });

  test('is what the config file says', async () => {
    const url = 'oci://registry.example.com/platform/all';
    const filesFor = (path) => ({
      '.manifest-gate.yaml': `own-artifacts:\n  ${url}: build/out\n`,
      'cluster/all.yaml': `${source('OCIRepository', { url })}---\n${fluxKustomization('all', path, { ...ARTIFACT, name: 'upstream' })}`,
      'build/out/a.yaml': configMap('a'),
    });
    expect(deployed(await check(filesFor('./')))).toEqual(['build/out']);
    expect(serious(await check(filesFor('./absent'))).join()).toContain('render/missing-path');
  });

  test('is followed through a generator that copies a directory into the path', async () => {
    const generator = object('source.extensions.fluxcd.io/v1beta1', 'ArtifactGenerator', 'all', {
      sources: [{ alias: 'repo', ...ARTIFACT }],
      artifacts: [{ name: 'web', copy: [{ from: '@repo/web/', to: '@artifact/web/' }] }],
    });
    const user = fluxKustomization('web', './web', { kind: 'ExternalArtifact', name: 'web' });
    expect(deployed(await check({ ...files, 'k8s/apps/web.yaml': `${generator}---\n${user}` }))).toContain('k8s/web');
  });
});

describeWithTools('a plugin of Argo CD', ['kustomize'], () => {
  test.each([
    ['kustomize build --enable-helm', true],
    ['kustomize build . | envsubst', false],
  ])('that runs %s is followed: %s', async (command, isFollowed) => {
    const outcome = await check({
      'argocd/values.yaml': writeYaml({ plugins: { mine: { generate: { command: ['sh', '-c'], args: [command] } } } }),
      'web.yaml': application({ path: 'web', plugin: { name: 'mine' } }),
      'web/kustomization.yaml': 'resources: [a.yaml]\n',
      'web/a.yaml': configMap('a'),
    });
    expect(targetOf(outcome, 'web').deployments !== undefined).toBe(isFollowed);
  });
});

describeWithTools('the charts of a kustomization', ['kustomize', 'helm'], () => {
  test.each([
    ['Argo CD', {}, ['a', 'b']],
    ['a plugin', { plugin: { name: 'mine' } }, ['a']],
  ])("see the cluster's APIs or not, as %s builds them", async (_, options, names) => {
    const outcome = await check({
      'argocd/values.yaml': writeYaml({
        plugins: { mine: { generate: { command: ['sh', '-c'], args: ['kustomize build --enable-helm'] } } },
      }),
      'apps.yaml': application({ path: 'web', ...options }, { path: 'crds' }),
      'crds/thing.yaml': writeYaml({
        apiVersion: 'apiextensions.k8s.io/v1',
        kind: 'CustomResourceDefinition',
        metadata: { name: 'things.example.com' },
        spec: {
          group: 'example.com',
          scope: 'Namespaced',
          names: { kind: 'Thing', plural: 'things' },
          versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
        },
      }),
      'web/kustomization.yaml': 'helmCharts: [{name: web}]\n',
      'web/charts/web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
      'web/charts/web/values.yaml': '{}\n',
      'web/charts/web/templates/a.yaml': configMap('a'),
      'web/charts/web/templates/b.yaml': `{{ if .Capabilities.APIVersions.Has "example.com/v1" }}\n${configMap('b')}{{ end }}\n`,
    });
    expect(targetOf(outcome, 'web').resources.map(({ id }) => id.name)).toEqual(names);
  });
});

describeWithTools('a Flux Kustomization that a deployed overlay', ['kustomize'], () => {
  test.each([
    ['has commented out', '# - ../../base/web/ks.yaml', []],
    ['lists', '- ../../base/web/ks.yaml', [`base/web/app/a.yaml:7 ${BAD_PORT}`]],
    ['never names', '# - web', [`base/web/app/a.yaml:7 ${BAD_PORT}`]],
  ])('%s blocks only if it may be deployed', async (_, entry, expected) => {
    const outcome = await check({
      'clusters/home/ks.yaml': fluxKustomization('apps', './overlays/home', OWN, { targetNamespace: 'shop' }),
      'overlays/home/kustomization.yaml': `resources:\n- a.yaml\n${entry}\n`,
      'overlays/home/a.yaml': configMap('a'),
      'base/web/ks.yaml': fluxKustomization('web', './base/web/app', OWN, { targetNamespace: 'shop' }),
      'base/web/app/a.yaml': service(0),
    });
    expect(serious(outcome).filter((line) => line.includes(' error '))).toEqual(expected);
  });
});
