import { expect, test } from 'vitest';
import { runCli } from '../../src/cli/cli.ts';
import { writeYaml } from '../../src/yaml/write.ts';
import { judgeChange } from '../support/change.ts';
import { briefly, configMap, gate } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';
import { hostIn, workspace } from '../support/workspace.ts';

const object = (apiVersion, kind, name, spec) => writeYaml({ apiVersion, kind, metadata: { name }, spec });
const sourceRef = { kind: 'GitRepository', name: 'flux-system' };
const flux = (name, path, more) =>
  object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', name, { sourceRef, path, ...more });
const argo = (name, path, destination) =>
  object('argoproj.io/v1alpha1', 'Application', name, { source: { path }, destination });
const claim = (size, name = 'data') =>
  object('v1', 'PersistentVolumeClaim', name, {
    accessModes: ['ReadWriteOnce'],
    resources: { requests: { storage: size } },
  });
const listing = (...resources) => `resources: [${resources}]\n`;
const FAULTY = configMap('Not_A_Name');

// The objects here leave out their namespace, which Flux would refuse.
const CONFIG = { '.manifest-gate.yaml': 'rules: {apply/missing-namespace: "off"}\n' };

const judge = (before, edits) =>
  judgeChange(
    { ...CONFIG, ...before },
    Object.fromEntries(Object.entries({ ...CONFIG, ...before, ...edits }).filter(([, text]) => text !== null)),
  );
// No schema of Flux or Argo CD is at hand.
const serious = (outcome) => briefly(outcome).filter((line) => !/ notice |unchecked-change/.test(line));
const fates = ({ change }) =>
  change.targets.flatMap((target) =>
    ['added', 'changed', 'removed'].flatMap((fate) => target[fate].map((one) => `${target.name}: ${fate} ${one}`)),
  );

describeWithTools('one chart that an app of apps deploys many times', ['helm'], () => {
  const apps = (sizes) =>
    `apps:\n${Object.entries(sizes)
      .map(([name, size]) => `- {name: ${name}, size: ${size}}\n`)
      .join('')}`;
  const files = {
    'root/Chart.yaml': 'apiVersion: v2\nname: root\nversion: 1.0.0\n',
    'root/templates/apps.yaml': `{{ range .Values.apps }}\n---\napiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: {{ .name }} }
spec: {source: {path: app, helm: {valuesObject: {size: {{ .size }} } } } }\n{{ end }}`,
    'root/ci/dev-values.yaml': apps({ api: '1Gi', web: '2Gi' }),
    'root/ci/prod-values.yaml': apps({ api: '50Gi', web: '60Gi' }),
    'app/Chart.yaml': 'apiVersion: v2\nname: app\nversion: 1.0.0\n',
    'app/templates/claim.yaml': claim('SIZE', 'NAME')
      .replace('SIZE', '{{ .Values.size }}')
      .replace('NAME', '{{ .Release.Name }}'),
  };

  test('has targets that are named by their Application and its cluster', async () => {
    const { outcome } = await gate(files);
    expect(outcome.targets.map(({ name }) => name)).toEqual([
      'app (api in root/ci/dev)',
      'app (api in root/ci/prod)',
      'app (web in root/ci/dev)',
      'app (web in root/ci/prod)',
      'root/ci/dev',
      'root/ci/prod',
    ]);
  });

  test('reports a new app alone, and a claim that shrinks in another cluster', async () => {
    const outcome = await judge(files, {
      'root/ci/dev-values.yaml': apps({ admin: '3Gi', api: '1Gi', web: '2Gi' }),
      'root/ci/prod-values.yaml': apps({ api: '5Gi', web: '60Gi' }),
    });
    expect(fates(outcome)).toEqual([
      'app (admin in root/ci/dev): added PersistentVolumeClaim admin',
      'app (api in root/ci/prod): changed PersistentVolumeClaim api',
      'root/ci/dev: added Application admin',
      'root/ci/prod: changed Application api',
    ]);
    expect(outcome.diagnostics.filter(({ severity }) => severity === 'error')).toMatchObject([
      { targets: ['app (api in root/ci/prod)'] },
    ]);
  });

  test('never takes an app that leaves one cluster for the one that joins another', async () => {
    const clusters = (eu, us) => ({ 'root/ci/eu-values.yaml': apps(eu), 'root/ci/us-values.yaml': apps(us) });
    const before = { ...files, ...clusters({ a: '1Gi', db: '9Gi' }, { b: '1Gi' }) };
    const outcome = await judge(before, clusters({ a: '1Gi' }, { b: '1Gi', db: '1Gi' }));
    expect(outcome.passed).toBe(true);
    expect(outcome.diagnostics.filter(({ rule }) => rule === 'update/risky-removal')).toHaveLength(1);
  });

  test('is followed from a listed target', async () => {
    const config = 'targets: [{name: prod, chart: root, values: [root/ci/prod-values.yaml]}]';
    const { outcome } = await gate({ ...files, '.manifest-gate.yaml': config });
    expect(outcome.targets.map(({ name }) => name)).toEqual(['app (api)', 'app (web)', 'prod']);
    expect(outcome.unchecked.map(({ subject }) => subject)).not.toContain('chart app');
  });
});

describeWithTools('an Application of a chart', ['helm'], () => {
  const chart = (name) => ({ [`${name}/Chart.yaml`]: `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n` });
  const sized = (name, path, size) =>
    object('argoproj.io/v1alpha1', 'Application', name, { source: { path, helm: { valuesObject: { size } } } });
  const db = {
    ...chart('db'),
    'db/values.yaml': 'size: 5Gi\n',
    'db/templates/claim.yaml': claim('SIZE').replace('SIZE', '{{ .Values.size }}'),
  };

  test('is told from its namesakes by the objects above it', async () => {
    const files = {
      ...db,
      ...chart('apps'),
      'apps/templates/db.yaml': sized('db', 'db', 'SIZE').replace('SIZE', '{{ .Values.size }}'),
      'roots/b.yaml': sized('b', 'apps', '50Gi'),
      'roots/c.yaml': sized('c', 'apps', '10Gi'),
    };
    const outcome = await judge(files, { 'roots/a.yaml': sized('a', 'apps', '1Gi') });
    expect(fates(outcome).filter((line) => line.includes('Claim'))).toEqual([
      'db (db via a): added PersistentVolumeClaim data',
    ]);
  });

  test('stays the same when its file moves to another directory', async () => {
    const others = { 'a/x.yaml': argo('x', 'x'), 'b/y.yaml': argo('y', 'x'), 'x/x.yaml': configMap('x') };
    const outcome = await judge(
      { ...db, ...others, 'a/db.yaml': sized('db', 'db', '9Gi') },
      { 'a/db.yaml': null, 'b/db.yaml': sized('db', 'db', '1Gi') },
    );
    expect(serious(outcome)).toEqual([expect.stringMatching(/^b\/db.yaml:\d+ error update\/shrunk-claim$/)]);
  });

  test('is not compared with the defaults when an ApplicationSet takes its place', async () => {
    const template = { spec: { source: { path: '{{name}}' } } };
    const set = object('argoproj.io/v1alpha1', 'ApplicationSet', 'all', { generators: [{ list: {} }], template });
    expect(serious(await judge({ ...db, 'a/db.yaml': sized('db', 'db', '50Gi') }, { 'a/db.yaml': set }))).toEqual([]);
  });
});

describeWithTools('a directory with a claim', ['kustomize'], () => {
  const bootstrap = (cluster) => ({ [`${cluster}/flux-system.yaml`]: flux('flux-system', cluster) });
  const warned = (file) => [`${file}:1 warning update/risky-removal`];

  test('is created anew in a new cluster', async () => {
    const outcome = await judge(
      { ...bootstrap('eu'), 'eu/db.yaml': flux('db', 'db'), 'db/claim.yaml': claim('9Gi') },
      { ...bootstrap('us'), 'eu/db.yaml': null, 'us/db.yaml': flux('db', 'db'), 'db/claim.yaml': claim('1Gi') },
    );
    expect(serious(outcome)).toEqual(warned('eu/db.yaml'));
  });

  test('is created anew at another destination', async () => {
    const at = (name, size) => ({ 'a/db.yaml': argo('db', 'db', { name }), 'db/claim.yaml': claim(size) });
    expect(serious(await judge(at('eu', '9Gi'), at('us', '1Gi')))).toEqual(warned('a/db.yaml'));
  });

  test('stays deployed when the Flux Operator takes over from bootstrap', async () => {
    const instance = object('fluxcd.controlplane.io/v1', 'FluxInstance', 'flux', { sync: { path: 'eu' } });
    const outcome = await judge(
      { ...bootstrap('eu'), 'eu/db.yaml': flux('db', 'db'), 'db/claim.yaml': claim('9Gi') },
      { 'eu/flux-system.yaml': instance, 'db/a.yaml': FAULTY },
    );
    expect(serious(outcome)).toEqual(['db/a.yaml:4 error builtin/invalid-name']);
  });

  test('is removed when a listed target stops deploying it', async () => {
    const files = {
      '.manifest-gate.yaml': 'targets: [{name: eu, paths: [eu]}]',
      'eu/a.yaml': configMap('a'),
      'eu/db.yaml': flux('db', 'db'),
      'db/claim.yaml': claim('9Gi'),
    };
    expect(serious(await judge(files, { 'eu/db.yaml': null }))).toEqual(warned('eu/db.yaml'));
  });
});

describeWithTools('a path that two clusters share', ['kustomize'], () => {
  const files = {
    'clusters/eu/all.yaml': flux('db', 'db'),
    'clusters/us/all.yaml': flux('db', 'db'),
    'clusters/us/web.yaml': flux('web', 'web'),
    'db/claim.yaml': claim('9Gi'),
    'web/a.yaml': configMap('a'),
  };

  test('is judged as an update in the cluster that starts to patch it', async () => {
    const patches = [
      { target: { name: 'data' }, patch: '- {op: replace, path: /spec/resources/requests/storage, value: 1Gi}' },
    ];
    const outcome = await judge(files, { 'clusters/us/all.yaml': flux('db', 'db', { patches }) });
    expect(outcome.diagnostics.filter(({ severity }) => severity === 'error')).toMatchObject([
      { targets: ['db (clusters/us)'] },
    ]);
    expect(fates(outcome).filter((line) => line.includes('Claim'))).toEqual([
      'db (clusters/us): changed PersistentVolumeClaim data',
    ]);
  });

  test('is removed from the cluster that drops it', async () => {
    const outcome = await judge(files, { 'clusters/us/all.yaml': null });
    expect(serious(outcome)).toEqual(['clusters/us/all.yaml:1 warning update/risky-removal']);
    expect(outcome.diagnostics.find(({ rule }) => rule === 'update/risky-removal').message).toContain('"clusters/us"');
  });
});

describeWithTools('a deploying object', ['kustomize'], () => {
  const files = {
    'cluster/apps.yaml': flux('apps', 'apps'),
    'cluster/other.yaml': configMap('other'),
    'apps/kustomization.yaml': listing('db.yaml', 'a.yaml'),
    'apps/a.yaml': configMap('a'),
    'apps/db.yaml': flux('db', 'db'),
    'db/kustomization.yaml': listing('claim.yaml', 'old.yaml'),
    'db/claim.yaml': claim('1Gi'),
    'db/old.yaml': FAULTY,
  };

  test.each([
    ['deleted', { 'apps/db.yaml': null, 'apps/kustomization.yaml': listing('a.yaml') }],
    ['no longer listed', { 'apps/kustomization.yaml': listing('a.yaml') }],
    ['deployed by one that is deleted', { 'cluster/apps.yaml': null }],
  ])('that is %s removes what it deployed, whose faults do not block', async (_, edits) => {
    const outcome = await judge(files, edits);
    expect(fates(outcome)).toContain('db: removed PersistentVolumeClaim data');
    expect(fates(outcome).filter((line) => !line.includes(' removed '))).toEqual([]);
    expect(serious(outcome)).toEqual(['apps/db.yaml:1 warning update/risky-removal']);
  });

  test.each([
    ['moves to another directory', { 'cluster/apps.yaml': null, 'fleet/apps.yaml': files['cluster/apps.yaml'] }],
    ['is renamed', { 'apps/db.yaml': flux('database', 'db') }],
    ['does not parse', { 'apps/db.yaml': `${files['apps/db.yaml']}oops: [` }],
    ['has a parent that does not build', { 'apps/kustomization.yaml': listing('db.yaml', 'gone.yaml') }],
    [
      'becomes an ApplicationSet',
      {
        'apps/db.yaml': object('argoproj.io/v1alpha1', 'ApplicationSet', 'all', {
          template: { spec: { source: { path: '{{path}}' } } },
        }),
      },
    ],
  ])('that %s removes no claim', async (_, edits) => {
    const outcome = await judge(files, edits);
    expect(fates(outcome).filter((line) => line.includes('Claim'))).toEqual([]);
    expect(briefly(outcome).join()).not.toContain('risky-removal');
  });
});

describeWithTools('a directory below a deployed path', ['kustomize'], () => {
  const files = {
    ...CONFIG,
    'cluster/apps.yaml': flux('apps', 'apps'),
    'apps/kustomization.yaml': listing('a.yaml'),
    'apps/a.yaml': configMap('a'),
  };
  const unlisted = { 'apps/new/kustomization.yaml': listing('b.yaml'), 'apps/new/b.yaml': FAULTY };

  test('that nothing reaches does not block, and gets no bundle with its faults', async () => {
    const { outcome, bundle } = await gate({ ...files, ...unlisted, 'apps/loose/c.yaml': FAULTY });
    expect(briefly(outcome).filter((line) => line.includes('invalid-name'))).toEqual([
      'apps/loose/c.yaml:4 notice builtin/invalid-name',
      'apps/new/b.yaml:4 notice builtin/invalid-name',
    ]);
    expect(
      bundle()
        .index.targets.filter(({ withheld }) => withheld)
        .map(({ name }) => name),
    ).toEqual(['apps/loose', 'apps/new']);
  });

  test('has a warning when a change adds or edits it, and changes no object', async () => {
    const added = await judge(files, unlisted);
    const edited = await judge({ ...files, ...unlisted }, { 'apps/new/b.yaml': configMap('b') });
    for (const outcome of [added, edited])
      expect([serious(outcome), fates(outcome)]).toEqual([['apps/new/b.yaml:1 warning gate/not-deployed'], []]);
    expect(serious(await judge({ ...files, ...unlisted }, { 'apps/a.yaml': configMap('b') }))).toEqual([]);
  });

  test('counts with all its faults once it is listed', async () => {
    const outcome = await judge({ ...files, ...unlisted }, { 'apps/kustomization.yaml': listing('a.yaml', 'new') });
    expect(serious(outcome)).toEqual(['apps/new/b.yaml:4 error builtin/invalid-name']);
  });

  const set = object('argoproj.io/v1alpha1', 'ApplicationSet', 'all', {
    generators: [{ git: { directories: [{ path: 'apps/*' }] } }],
  });
  test.each([
    ['an ApplicationSet may reach it', { 'cluster/set.yaml': set }, {}],
    ['a path with a placeholder may reach it', { 'cluster/more.yaml': flux('more', `apps/\${NAME}`) }, {}],
    ['a path starts with a placeholder', { 'cluster/more.yaml': flux('more', `./\${DIRECTORY}/new`) }, {}],
    [
      'a generator starts with a wildcard',
      { 'cluster/set.yaml': set.replace('apps/*', '"*/new"').replace(/['"]{2}/g, '"') },
      {},
    ],
    [
      'another object holds its Kustomization',
      {
        'cluster/set.yaml': object('fluxcd.controlplane.io/v1', 'ResourceSet', 'more', {
          resources: [
            { apiVersion: 'kustomize.toolkit.fluxcd.io/v1', kind: 'Kustomization', spec: { path: 'apps/new' } },
          ],
        }),
      },
      {},
    ],
    [
      "an object outside the run's paths deploys it",
      { 'other/more.yaml': flux('more', 'apps/new') },
      { paths: ['apps', 'cluster'] },
    ],
    [
      'the deployed path is the top',
      { 'cluster/apps.yaml': flux('all', './'), 'kustomization.yaml': listing('apps') },
      {},
    ],
  ])('blocks where %s', async (_, more, given) => {
    const { outcome } = await gate({ ...files, ...unlisted, ...more }, given);
    expect(briefly(outcome)).toContain('apps/new/b.yaml:4 error builtin/invalid-name');
  });

  test('does not start to block when a change only leaves it in doubt', async () => {
    expect(serious(await judge({ ...files, ...unlisted }, { 'cluster/set.yaml': set }))).toEqual([]);
  });

  test('blocks where it holds the root that deploys that path', async () => {
    const { outcome } = await gate({
      'apps/root/app.yaml': `${argo('root', 'apps')}---\n${FAULTY}`,
      'apps/kustomization.yaml': listing('a.yaml'),
      'apps/a.yaml': configMap('a'),
    });
    expect(outcome.passed).toBe(false);
  });
});

describeWithTools('the targets command', ['kustomize'], () => {
  test('shows each cluster as a tree', async () => {
    const cwd = workspace({
      'hub/flux-system/kustomization.yaml': listing('sync.yaml'),
      'hub/flux-system/sync.yaml': flux('flux-system', 'hub'),
      'hub/all.yaml': [flux('apps', 'apps'), flux('infra', 'infra')].join('---\n'),
      'apps/all.yaml': [argo('web', 'web'), argo('edge', 'edge', { name: 'store' })].join('---\n'),
      ...Object.fromEntries(['infra', 'web', 'edge'].map((name) => [`${name}/a.yaml`, configMap(name)])),
    });
    let text = '';
    const output = {
      colour: false,
      write: async (more) => {
        text += more;
      },
    };
    await runCli(['targets'], { host: hostIn(cwd), stdout: output, stderr: output });
    expect(text.split('\nTarget ')[0]).toBe(`Cluster hub
└─ hub, by Flux Kustomization flux-system
   ├─ apps, by Flux Kustomization apps
   │  └─ web, by Argo CD Application web
   └─ infra, by Flux Kustomization infra

Cluster store
└─ edge, by Argo CD Application edge
`);
  });
});

test('each of many renamed targets is paired with its own past', async () => {
  const names = Array.from({ length: 40 }, (_, index) => `shop-${index}`);
  const tree = (parent, size) =>
    Object.fromEntries(names.map((name, index) => [`${parent}/${name}/a.yaml`, claim(`${size(index)}Gi`)]));
  const outcome = await judgeChange(
    tree('sites', (index) => index + 2),
    tree('stores', (index) => (index === 7 ? 1 : index + 3)),
  );
  expect(serious(outcome)).toEqual([expect.stringMatching(/^stores\/shop-7\/a.yaml:\d+ error update\//)]);
});
