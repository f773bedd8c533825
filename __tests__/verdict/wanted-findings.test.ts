import { describe, expect, it } from 'vitest';
import { writeYaml } from '../../src/yaml/write.ts';
import { judgeChange } from '../support/change.ts';
import { briefly, configMap, gate } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';

const OFFLINE = { offline: true };
const object = (apiVersion, kind, name, rest = {}) => writeYaml({ apiVersion, kind, metadata: { name }, ...rest });
const judge = async (files, given = {}) => (await gate(files, { ...OFFLINE, ...given })).outcome;
const loud = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity !== 'notice');
const loudly = (outcome) => briefly({ diagnostics: loud(outcome) });
const template = (name, container = {}, spec = {}) => ({
  metadata: { labels: { app: name } },
  spec: { containers: [{ name, image: 'example.com/web:1', ...container }], ...spec },
});
const deployment = (name, container = {}, spec = {}) =>
  object('apps/v1', 'Deployment', name, {
    spec: { selector: { matchLabels: { app: name } }, template: template(name, container), ...spec },
  });
const chart = (name, files) =>
  Object.fromEntries(
    Object.entries({ 'Chart.yaml': `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`, ...files }).map(
      ([file, text]) => [`${name}/${file}`, text],
    ),
  );
/** What follows starts on line 9. */
const POD =
  'apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n  - name: web\n    image: web:1\n';

describe('a misplaced field', () => {
  it.each([
    [
      'that takes in the keys after it',
      '  securityContext:\n    runAsUser: 1\n    ports:\n    - containerPort: 80\n',
      9,
      'Indent securityContext and its own lines so that they are under spec.containers[0].',
    ],
    [
      'in a map of amounts',
      '    resources:\n      limits:\n        cpu: 1\n        requests:\n          cpu: 1\n',
      12,
      'Indent it less: it belongs directly under spec.containers[0].resources.',
    ],
    [
      'in a map of labels',
      '  nodeSelector:\n    disk: ssd\n    tolerations:\n    - operator: Exists\n',
      11,
      'Indent it less: it belongs directly under spec.',
    ],
    ["of a Pod's security", '    securityContext:\n      fsGroup: 1\n', 10, 'Move it under spec.securityContext.'],
    [
      "of a container's security",
      '  securityContext:\n    readOnlyRootFilesystem: true\n',
      10,
      'Move it under spec.containers[0].securityContext.',
    ],
    ['after a dash too many', '    ports:\n    - containerPort: 80\n    - protocol: TCP\n', 11, 'remove its dash'],
  ])('%s is told on the line that must move', async (_, rest, line, help) => {
    const { diagnostics } = await judge({ 'pod.yaml': POD + rest });
    expect(diagnostics.map((one) => [one.location.line, one.help])).toEqual([[line, expect.stringContaining(help)]]);
  });
});

describeWithTools('a misplaced field in a chart', ['helm'], () => {
  const LIMITS = 'limits:\n  cpu: 1';
  const others = {
    'values.yaml': 'resources:\n  limits:\n    cpu: 1\nmore:\n  resources:\n  limits:\n    cpu: 1\n',
    'templates/_helpers.tpl': `{{- define "limits" -}}\n${LIMITS}\n{{- end }}\n`,
  };
  it.each([
    ['    resources:\n      {{- toYaml .Values.resources | nindent 4 }}\n', 'templates/pod.yaml:10'],
    ['    resources:\n      {{- include "limits" . | nindent 4 }}\n', 'templates/pod.yaml:10'],
    ['    resources:\n    limits:\n      cpu: 1\n', 'templates/pod.yaml:10'],
    ['    {{- toYaml .Values.more | nindent 4 }}\n', 'values.yaml:6'],
  ])('is told where its indentation is decided: %j', async (rest, place) => {
    const outcome = await judge(chart('web', { ...others, 'templates/pod.yaml': POD + rest }));
    expect(loudly(outcome)).toEqual([`web/${place} error schema/unknown-field`]);
  });
});

describeWithTools('a chart that another deploys', ['helm'], () => {
  const parent = (printed, values) =>
    chart('parent', {
      'values.yaml': values,
      'templates/app.yaml': `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: web
spec:
  project: default
  destination: {name: in-cluster, namespace: shop}
  source:
    path: web
    helm:
      values: |
        {{- toYaml ${printed} | nindent 8 }}
`,
    });

  it("has a fault in a value told in the parent's values", async () => {
    const outcome = await judge({
      ...parent('.Values.web', 'web:\n  resources:\n    limits:\n      memory: 1.2Gi\n'),
      ...chart('web', {
        'values.yaml': 'resources:\n  limits:\n    cpu: 1\n    memory: 1Gi\n',
        'templates/pod.yaml': `${POD}    resources:\n      {{- toYaml .Values.resources | nindent 6 }}\n`,
      }),
    });
    expect(loudly(outcome)).toEqual(['parent/values.yaml:4 warning builtin/fractional-bytes']);
  });

  const needy = chart('web', { 'templates/a.yaml': configMap('a', 'data:\n  a: {{ upper .Values.stage }}\n') });
  it.each([
    ['.Values', 'warning'],
    ['.Values.web', 'error'],
  ])('and lacks a value, where the parent hands down %s, gets the level %s', async (printed, severity) => {
    const outcome = await judge({ ...parent(printed, 'web: {size: 1}\n'), ...needy });
    expect(loud(outcome)).toMatchObject([{ severity, message: expect.stringContaining('it is not set') }]);
  });

  const hosted = chart('web', {
    'templates/a.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a.{{ .Values.stage }}.b\n',
  });
  it.each([
    ['# Set at installation.\n', 'warning'],
    ['size: 1\n', 'error'],
  ])(
    'and prints an empty value, where the parent hands down the values %j, gets the level %s',
    async (values, severity) => {
      const outcome = await judge({ ...parent('.Values', values), ...hosted });
      expect(loud(outcome)).toMatchObject([{ severity, message: expect.stringContaining('a..b') }]);
    },
  );

  it('fails the change that takes such a value away', async () => {
    const files = (values) => ({ ...parent('.Values', values), ...needy });
    expect((await judgeChange(files('stage: prod\n'), files('size: 1\n'), OFFLINE)).passed).toBe(false);
  });
});

describe('an object that several files define', () => {
  const settings = (value, ...names) => names.map((name) => configMap(name, `data: {a: "${value}"}\n`)).join('---\n');
  const levels = async (one, other, names, given = {}) =>
    (await judge({ [one]: settings(1, ...names), [other]: settings(2, ...names) }, given)).diagnostics.map(
      ({ severity }) => severity,
    );
  it.each([
    ['releases/op-1.0.0.yaml', 'releases/op-1.1.0-rc1.yaml', ['a'], ['notice']],
    ['docs/samples/one.yaml', 'docs/samples/two.yaml', ['a', 'b'], ['notice', 'notice']],
    ['tests/fixtures/one.yaml', 'tests/fixtures/two.yaml', ['a', 'b'], ['notice', 'notice']],
    ['examples/one.yaml', 'examples/two.yaml', ['a'], ['warning']],
    ['deploy/web-1.yaml', 'deploy/web-2.yaml', ['a', 'b'], ['warning', 'warning']],
    ['envs/test/one.yaml', 'envs/test/two.yaml', ['a', 'b'], ['warning', 'warning']],
  ])('in %s and %s', async (one, other, names, expected) => {
    expect(await levels(one, other, names)).toEqual(expected);
  });

  it('stays an error under a deployer that is named', async () => {
    expect(await levels('op-1.0.yaml', 'op-1.1.yaml', ['a'], { deployer: 'flux' })).toContain('error');
  });
});

describe('objects too large for client-side apply', () => {
  const large = (name) => [`${name}.yaml`, configMap(name, `data: {a: ${'x'.repeat(270_000)}}\n`)];
  const files = Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map(large));
  it('are one warning where no deployer is named', async () => {
    expect(loud(await judge(files)).map(({ message }) => message)).toEqual([
      expect.stringMatching(/; 4 more objects are too large as well$/),
    ]);
  });
  it('are each an error under kubectl', async () => {
    expect((await judge(files, { deployer: 'kubectl' })).summary.errors).toBe(5);
  });
});

it('tells many rounded amounts once, and a slip among them by itself', async () => {
  const files = ['1.1Gi', '1.2Gi', '1.3Gi', '1.4Gi', '1.6Gi', '100m'].map((memory, index) => [
    `${index}.yaml`,
    deployment(`web-${index}`, { resources: { limits: { memory } } }),
  ]);
  expect(loud(await judge(Object.fromEntries(files))).map(({ message }) => message)).toEqual([
    expect.stringMatching(/"1.1Gi".*; 4 more lines do the same$/),
    expect.stringContaining('"m" means thousandths'),
  ]);
});

describe('a target port that no container declares', () => {
  const files = (config) => ({
    'service.yaml': object('v1', 'Service', 'dns', { spec: { selector: { app: 'dns' }, ports: [{ port: 53 }] } }),
    'config.yaml': object('v1', 'ConfigMap', 'dns', { data: { config } }),
    'dns.yaml': deployment('dns', {
      ports: [{ containerPort: 5335 }, { containerPort: 5336, protocol: 'UDP' }],
      envFrom: [{ configMapRef: { name: 'dns' } }],
    }),
  });
  it("is not reported if the Pod's configuration has it", async () => {
    expect(loud(await judge(files('interface: 0.0.0.0@53')))).toEqual([]);
  });
  it('gets help that does not take the declared port for the right one', async () => {
    expect(loud(await judge(files('verbosity: 1'))).map(({ help }) => help)).toEqual([
      'If a container listens on this port, declare it there. Otherwise set targetPort to where it listens: the Pods declare 5335.',
    ]);
  });
});

it('does not advise to make a claim a hook', async () => {
  const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }];
  const outcome = await judge({
    'claim.yaml': object('v1', 'PersistentVolumeClaim', 'data', {
      spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
    }),
    'job.yaml': object('batch/v1', 'Job', 'migrate', {
      metadata: { name: 'migrate', annotations: { 'argocd.argoproj.io/hook': 'PreSync' } },
      spec: { template: template('migrate', {}, { restartPolicy: 'Never', volumes }) },
    }),
  });
  expect(loud(outcome).map(({ help }) => help)).toEqual([expect.stringContaining('Do not make that a hook')]);
});

describe('a Secret that is removed', () => {
  const uses = { envFrom: [{ secretRef: { name: 'login' } }] };
  const job = (spec = {}) =>
    object('batch/v1', 'Job', 'once', {
      spec: { template: template('once', uses, { restartPolicy: 'Never' }), ...spec },
    });
  const messagesFor = async (...users) => {
    const after = { 'users.yaml': users.join('---\n') };
    const before = { ...after, 'secret.yaml': object('v1', 'Secret', 'login') };
    return loud(await judgeChange(before, after, OFFLINE)).map(({ message }) => message);
  };
  it('is told once, with the number of its users', async () => {
    expect(await messagesFor(...['a', 'b', 'c'].map((name) => deployment(name, uses)))).toEqual([
      expect.stringMatching(/removes Secret "login".*; 2 other objects need it too$/),
    ]);
  });
  it('is not missed by a Job that has run, or by a workload at zero replicas', async () => {
    expect(await messagesFor(job(), deployment('a', uses, { replicas: 0 }))).toEqual([]);
  });
  it('is missed by a Job that expires and comes back', async () => {
    expect(await messagesFor(job({ ttlSecondsAfterFinished: 60 }))).toHaveLength(1);
  });
});

describe('an archive', () => {
  const BROKEN = configMap('old', 'dta: {}\n');
  const flux = (path) =>
    object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', 'apps', {
      spec: {
        interval: '1m',
        prune: true,
        targetNamespace: 'shop',
        path,
        sourceRef: { kind: 'GitRepository', name: 'flux-system' },
      },
    });
  const live = { 'home/apps.yaml': flux('./apps'), 'apps/a.yaml': configMap('a') };
  it.each([
    ['beside what Flux deploys does not block', { ...live, '.archive/web/a.yaml': BROKEN }, true],
    ['blocks if Flux deploys it', { 'home/apps.yaml': flux('./.archive/web'), '.archive/web/a.yaml': BROKEN }, false],
    ['blocks where nothing tells what is deployed', { '.archive/web/a.yaml': BROKEN }, false],
    ['is not an application of that name', { ...live, 'tools/archive/a.yaml': BROKEN }, false],
  ])('%s', async (_, files, passed) => {
    expect((await judge(files)).passed).toBe(passed);
  });

  it('takes a retired application without a warning', async () => {
    const old = configMap('old');
    const outcome = await judgeChange(
      { ...live, 'apps/old.yaml': old },
      { ...live, '.archive/old.yaml': old },
      OFFLINE,
    );
    expect(loudly(outcome)).toEqual([]);
  });
});

describeWithTools('a kustomization', ['kustomize'], () => {
  const bundle = (deployments) => ({
    'config/kustomization.yaml': 'resources: [version.yaml, olm-extra.yaml, manager.yaml]\n',
    'config/version.yaml': object('operators.coreos.com/v1alpha1', 'ClusterServiceVersion', 'op', {
      spec: { install: { spec: { deployments } } },
    }),
    'config/olm-extra.yaml': configMap('a', 'containerPort: 1\n'),
    'config/manager.yaml': configMap('b', 'dta: {}\n'),
  });
  const failing = async (files) => loud(await judge(files)).map(({ location }) => location.file);
  it("for an operator's bundle may have fields that only its generator reads", async () => {
    expect(await failing(bundle(null))).toEqual(['config/manager.yaml']);
    expect(await failing(bundle([{ name: 'op' }]))).toEqual(['config/manager.yaml', 'config/olm-extra.yaml']);
  });

  it('that is not built says why', async () => {
    const files = { 'kustomization.yaml': 'resources: [https://example.com/a.yaml]\n' };
    const { unchecked } = await judge(files, { 'remote-bases': false });
    expect(unchecked.map(({ reason }) => reason)).toEqual([expect.stringContaining('remote-bases is off')]);
  });
});

it.each([
  ['roles/web/templates/a.yaml', 'notice'],
  ['deploy/a.yaml', 'warning'],
])('a template at %s gets a %s', async (file, severity) => {
  const outcome = await judge({ [file]: configMap('{{ name }}'), 'b.yaml': configMap('b') });
  expect(outcome.diagnostics).toMatchObject([{ rule: 'gate/unrendered-template', severity }]);
});
