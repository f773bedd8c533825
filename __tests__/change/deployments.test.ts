import { describe, expect, test } from 'vitest';
import { writeYaml } from '../../src/yaml/write.ts';
import { judgeChange } from '../support/change.ts';
import { briefly, configMap } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';

const ARGO = 'argoproj.io/v1alpha1';
const FINALIZED = { finalizers: ['resources-finalizer.argocd.argoproj.io'] };
const object = (apiVersion, kind, metadata, spec) => writeYaml({ apiVersion, kind, metadata, spec });
const app = (name, path, destination = {}, metadata = {}) =>
  object(ARGO, 'Application', { name, ...metadata }, { source: { path }, destination });
const flux = (name, path, more = {}) =>
  object(
    'kustomize.toolkit.fluxcd.io/v1',
    'Kustomization',
    { name },
    { sourceRef: { kind: 'GitRepository', name: 'flux-system' }, path, ...more },
  );
const set = (name, generator, more = {}, metadata = {}) => {
  const spec = { source: { path: '{{path}}' }, destination: { namespace: 'shop' } };
  const template = { metadata: { name: '{{path.basename}}' }, spec };
  return object(ARGO, 'ApplicationSet', { name, ...metadata }, { generators: [generator], template, ...more });
};
const directories = (...more) => ({ git: { directories: [{ path: 'apps/*' }, ...more] } });
const claim = (size, metadata = {}) =>
  object(
    'v1',
    'PersistentVolumeClaim',
    { name: 'data', ...metadata },
    { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: size } } },
  );
const overlay = (directory, text) => ({
  [`${directory}/kustomization.yaml`]: 'resources: [a.yaml]\n',
  [`${directory}/a.yaml`]: text,
});
const chart = (directory, text) => ({
  [`${directory}/Chart.yaml`]: 'apiVersion: v2\nname: db\nversion: 1.0.0\n',
  [`${directory}/templates/a.yaml`]: text,
});
const plain = (directory, text) => ({ [`${directory}/a.yaml`]: text });
const FAULTY = configMap('Not_A_Name');
const REMOVAL = 'warning update/risky-removal';

const judge = (before, edits) => judgeChange(before, { ...before, ...edits }, { offline: true });
// No schema of Flux or Argo CD is at hand.
const verdicts = (outcome) =>
  briefly(outcome).flatMap((line) => (/ notice |unchecked-change/.test(line) ? [] : line.replace(/^\S+ /, '')));
const claimsIn = ({ change }) =>
  change.targets.flatMap((target) =>
    ['added', 'changed', 'removed'].flatMap((fate) =>
      target[fate].filter((one) => one.includes('Claim')).map(() => `${target.name}: ${fate}`),
    ),
  );

describeWithTools('what was faulty in the base', ['helm', 'kustomize'], () => {
  describe.each([
    ['an overlay', overlay('db', FAULTY)],
    ['a chart', chart('db', FAULTY)],
    ['a plain directory', plain('db', FAULTY)],
    ['an overlay that does not build', { 'db/kustomization.yaml': 'resources: [gone.yaml]\n' }],
    ['a chart that does not render', chart('db', '{{ end }}')],
    ['a file that does not parse', plain('db', `${configMap('a')}data: [`)],
  ])('such as %s', (_, faulty) => {
    const files = { ...faulty, 'web/a.yaml': configMap('web'), 'argo/web.yaml': app('web', 'web') };
    const deployed = { ...files, 'argo/eu.yaml': app('eu', 'db', { name: 'eu' }) };

    test.each([
      ['is newly deployed', files, { 'argo/db.yaml': app('db', 'db') }, false],
      ['is switched to', files, { 'argo/web.yaml': app('web', 'db') }, false],
      ['reaches one more cluster', deployed, { 'argo/us.yaml': app('us', 'db', { name: 'us' }) }, false],
      ['only gets another deployer', deployed, { 'argo/eu.yaml': app('europe', 'db', { name: 'eu' }) }, true],
    ])('blocks, or does not, when it %s', async (_, before, edits, passed) => {
      expect((await judge(before, edits)).passed).toBe(passed);
    });
  });

  test('blocks when a build that fails was known to reach no cluster', async () => {
    const before = {
      'eu/apps.yaml': flux('apps', 'apps'),
      ...overlay('apps', configMap('a')),
      'apps/db/kustomization.yaml': 'resources: [gone.yaml]\n',
    };
    expect((await judge(before, { 'eu/db.yaml': flux('db', 'apps/db') })).passed).toBe(false);
  });
});

describeWithTools('what kubectl applied before', ['kustomize'], () => {
  const shop = { namespace: 'shop' };
  test.each([
    ['Flux', shop, flux('db', 'db'), 'error update/shrunk-claim'],
    ['Argo CD', shop, app('db', 'db', shop), 'error update/shrunk-claim'],
    ['Argo CD, in default', {}, app('db', 'db', { namespace: 'default' }), 'error update/shrunk-claim'],
    ['Argo CD, in a namespace', {}, app('db', 'db', shop), 'warning update/may-be-refused'],
    ['Flux, in a namespace', {}, flux('db', 'db', { targetNamespace: 'shop' }), 'warning update/may-be-refused'],
  ])('is updated by %s', async (_, metadata, deployer, verdict) => {
    const before = overlay('db', claim('9Gi', metadata));
    const adopted = await judge(before, { 'eu/db.yaml': deployer });
    expect([verdicts(adopted), claimsIn(adopted).join()]).toEqual([[], expect.not.stringMatching(/added|removed/)]);
    const shrunk = await judge(before, { 'eu/db.yaml': deployer, 'db/a.yaml': claim('1Gi', metadata) });
    expect(verdicts(shrunk)).toEqual([verdict]);
  });

  test('is still removed with its overlay, though a deployed one has the same base', async () => {
    const over = 'resources: [../base]\n';
    const before = { ...overlay('base', claim('1Gi')), 'eu/kustomization.yaml': over, 'us/kustomization.yaml': over };
    const outcome = await judge({ ...before, 'argo/a.yaml': app('db', 'eu') }, { 'us/kustomization.yaml': null });
    expect(verdicts(outcome)).toEqual([REMOVAL]);
  });
});

describeWithTools('a switch between two directories that both exist', ['helm', 'kustomize'], () => {
  test.each([
    ['overlays', overlay, app],
    ['overlays of Flux', overlay, (name, path) => flux(name, path, { targetNamespace: 'shop' })],
    ['charts', chart, app],
    ['plain directories', plain, app],
  ])('is an update, and no removal: %s', async (_, make, deployer) => {
    const before = { ...make('dev', claim('5Gi')), ...make('qa', claim('1Gi')), 'eu/a.yaml': deployer('db', 'dev') };
    const outcome = await judge(before, { 'eu/a.yaml': deployer('db', 'qa') });
    expect([verdicts(outcome), claimsIn(outcome)]).toEqual([['error update/shrunk-claim'], ['qa: changed']]);
  });

  test('removes what only the first one has', async () => {
    const before = { ...overlay('a', claim('5Gi')), ...overlay('b', configMap('b')), 'eu/a.yaml': app('db', 'a') };
    expect(verdicts(await judge(before, { 'eu/a.yaml': app('db', 'b') }))).toEqual([REMOVAL]);
  });

  test("removes nothing with a chart's defaults when it is first deployed", async () => {
    const before = chart('db', claim('1Gi', { name: 'NAME' }).replace('NAME', '{{ .Release.Name }}'));
    const outcome = await judge(before, { 'eu/a.yaml': app('shop', 'db') });
    expect([verdicts(outcome), claimsIn(outcome)]).toEqual([[], ['db: added']]);
  });
});

test.each([{}, { namespace: 'shop' }])('lifting an exclude only adds a claim with %j', async (metadata) => {
  const before = {
    ...plain('apps/web', configMap('web')),
    ...plain('apps/db', claim('1Gi', metadata)),
    'argo/set.yaml': set('all', directories({ path: 'apps/db', exclude: true })),
  };
  const outcome = await judge(before, { 'argo/set.yaml': set('all', directories()) });
  expect([verdicts(outcome), claimsIn(outcome)]).toEqual([[], ['apps/db: added']]);
});

describe('an Application that Argo CD deletes', () => {
  const all = directories();
  const written = (name, metadata = {}) => app(name, 'apps/db', { namespace: 'shop' }, metadata);
  const noDeletion = { syncPolicy: { applicationsSync: 'create-update' } };
  const preserving = { syncPolicy: { preserveResourcesOnDeletion: true } };
  const shrunk = (from, to, metadata = {}) =>
    judge(
      { 'argo/a.yaml': from, 'apps/db/a.yaml': claim('9Gi', metadata) },
      { 'argo/a.yaml': to, 'apps/db/a.yaml': claim('1Gi', metadata) },
    );

  test.each([
    ['its set is renamed', set('a', all), set('b', all)],
    ['its set turns into Applications', set('a', all), written('db')],
    ['another set takes it over', set('a', all), `${set('a', { list: { elements: [] } })}---\n${set('b', all)}`],
    ["only the renamed set's policy forbids deletion", set('a', all, noDeletion), set('b', all, noDeletion)],
    ['it has the finalizer and is renamed', written('a', FINALIZED), written('b', FINALIZED)],
  ])('loses its claim when %s', async (_, from, to) => {
    expect(briefly(await shrunk(from, to)).filter((line) => line.includes('update/'))).toEqual([
      `argo/a.yaml:1 ${REMOVAL}`,
    ]);
  });

  test.each([
    ['the renamed set preserves resources', set('a', all, preserving), set('b', all)],
    ['a finalizer lets the renamed set disown it', set('a', all, noDeletion, FINALIZED), set('b', all)],
    ['its set only gains a namespace', set('a', all), set('a', all, {}, { namespace: 'argocd' })],
    ['a set adopts it', written('db', FINALIZED), set('a', all)],
    ['it has no finalizer and is renamed', written('a'), written('b')],
  ])('keeps its claim when %s', async (_, from, to) => {
    expect(verdicts(await shrunk(from, to))).toEqual(['error update/shrunk-claim']);
  });

  test.each([
    [{ 'argocd.argoproj.io/sync-options': 'Prune=false' }, REMOVAL],
    [{ 'argocd.argoproj.io/sync-options': 'Delete=false' }, 'error update/shrunk-claim'],
    [{ 'helm.sh/resource-policy': 'keep' }, 'error update/shrunk-claim'],
  ])('with a claim marked %j gives: %s', async (annotations, verdict) => {
    expect(verdicts(await shrunk(set('a', all), set('b', all), { annotations }))).toEqual([verdict]);
  });

  test('is not taken for deleted when its set can no longer be followed', async () => {
    const before = { 'argo/a.yaml': set('a', all), 'apps/db/a.yaml': claim('9Gi', { namespace: 'shop' }) };
    const outcome = await judge(before, {
      'argo/a.yaml': set('a', { scmProvider: {} }).replace('{{path}}', '{{dir}}'),
    });
    expect([verdicts(outcome), claimsIn(outcome)]).toEqual([['error gate/no-longer-checked'], []]);
  });

  test('is named, with the marks that help', async () => {
    const { diagnostics } = await shrunk(set('a', all), set('b', all));
    expect(diagnostics.find(({ rule }) => rule === 'update/risky-removal')).toMatchObject({
      message: expect.stringContaining('by uninstalling Argo CD Application db'),
      help: expect.stringMatching(/deploys it again.*Delete=false or preserveResourcesOnDeletion/),
    });
  });
});

describeWithTools('a chart whose Applications the change makes unreadable', ['helm'], () => {
  test.each([[['one']], [['one', 'two']]])('gets no error for the values that %j gave it', async (names) => {
    const applications = names.map((name) =>
      object(
        ARGO,
        'Application',
        { name },
        { source: { path: 'db', helm: { valuesObject: { size: '1Gi' } } }, destination: { namespace: name } },
      ),
    );
    const files = (rest) => ({
      ...chart('root', `${applications.join('---\n')}${rest}`),
      ...chart('db', claim('{{ .Values.size }}')),
      'db/values.yaml': 'size: none\n',
    });
    const found = briefly(await judgeChange(files(''), files('{{ if }}')));
    expect(found.filter((line) => line.includes(' error '))).toEqual([
      expect.stringMatching(/^root.* render\/helm-error/),
    ]);
    expect(found).toContainEqual(expect.stringMatching(/^db\/values.yaml:1 warning/));
  });
});
