import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resolveOptions } from '../../src/run/options/options.ts';
import { run } from '../../src/run/run.ts';
import { writeYaml } from '../../src/yaml/write.ts';
import { briefly, configMap } from '../support/gate.ts';
import { chartRepository, dockerRegistry } from '../support/source-servers.ts';
import { describeWithTools } from '../support/tools.ts';
import { commitAll, hostIn, workspace, writeFiles } from '../support/workspace.ts';

const claim = (name, size, annotations = '{}') => `apiVersion: v1\nkind: PersistentVolumeClaim
metadata: {name: "${name}", annotations: ${annotations}}
spec:\n  accessModes: [ReadWriteOnce]\n  resources:\n    requests:\n      storage: ${size}\n`;
const filesOf = (size) => ({
  'values.yaml': 'claim: data\nmarks: {}\n',
  'templates/claim.yaml': claim('{{ .Values.claim }}', size, '{{ toJson .Values.marks }} '),
});
/** Version 2 shrinks the claim, which only an update refuses. Version 3 has none. */
const versionsOf = (name) => [
  { name, version: '1.0.0', files: filesOf('9Gi') },
  { name, version: '2.0.0', files: filesOf('1Gi') },
  { name, version: '3.0.0', files: { 'templates/a.yaml': configMap('a') } },
];
const object = (apiVersion, kind, name, spec, namespace = 'shop') =>
  writeYaml({ apiVersion, kind, metadata: { name, namespace }, spec });
const helmRepository = (url, name = 'charts') =>
  object('source.toolkit.fluxcd.io/v1', 'HelmRepository', name, {
    url,
    ...(url.startsWith('oci') && { type: 'oci', insecure: true }),
  });
const release = (version, { name = 'db', namespace, chart = 'db', source = 'charts', ...more } = {}) => {
  const sourceRef = { kind: 'HelmRepository', name: source, namespace: 'shop' };
  const spec = { chart: { spec: { chart, version, sourceRef } }, ...more };
  return object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', name, spec, namespace);
};
const flux = (name, path, more = {}) =>
  object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', name, {
    sourceRef: { kind: 'GitRepository', name: 'flux-system' },
    path,
    ...more,
  });
const application = (...sources) =>
  object('argoproj.io/v1alpha1', 'Application', 'db', { sources, destination: { namespace: 'shop' } });
const SHRUNK = 'error update/shrunk-claim';
const REMOVAL = 'warning update/risky-removal';

/** Judges the change as a push, whose files may name the servers on loopback. */
async function judge(before, edits) {
  const directory = workspace(before);
  commitAll(directory);
  for (const [file, text] of Object.entries(edits))
    if (text === null) rmSync(join(directory, file));
    else writeFiles(directory, { [file]: text });
  const host = { ...hostIn(directory), isPushed: true };
  return (await run(await resolveOptions({ base: 'HEAD' }, host), host)).outcome;
}

// No schema of Flux or Argo CD is at hand.
const serious = (outcome) => briefly(outcome).filter((line) => !/ notice |unchecked-change/.test(line));
const verdicts = (outcome) => serious(outcome).map((line) => line.replace(/:\d+/, ''));
const claimsIn = ({ change }) =>
  change.targets.flatMap((target) =>
    ['added', 'changed', 'removed'].flatMap((fate) => target[fate].flatMap((one) => (/Claim/.test(one) ? fate : []))),
  );

async function cluster(more = {}, names = ['db']) {
  const { url } = await chartRepository(names.flatMap(versionsOf));
  return {
    'eu/sync.yaml': flux('sync', 'eu'),
    'eu/charts.yaml': helmRepository(url),
    'eu/db.yaml': release('1.0.0'),
    ...more,
  };
}

describeWithTools('a HelmRelease of a downloaded chart', ['helm', 'kustomize'], () => {
  test.each([
    ['in place', 'eu/db.yaml', {}],
    ['in another file', 'eu/data/all.yaml', { 'eu/db.yaml': null }],
    ['below another Kustomization', 'data/db.yaml', { 'eu/db.yaml': flux('data', 'data') }],
  ])('is updated by a bump %s', async (_, file, more) => {
    const outcome = await judge(await cluster(), { ...more, [file]: release('2.0.0') });
    expect([verdicts(outcome), claimsIn(outcome)]).toEqual([[`${file} ${SHRUNK}`], ['changed']]);
    expect(outcome.change.weakenings).toEqual([]);
  });

  test('is updated when it moves between two directories that nothing is known to deploy', async () => {
    const { 'eu/charts.yaml': charts } = await cluster();
    const other = (name) => release('3.0.0', { name });
    const before = {
      'charts.yaml': charts,
      'a/x.yaml': other('x'),
      'b/y.yaml': other('y'),
      'a/db.yaml': release('1.0.0'),
    };
    const outcome = await judge(before, { 'a/db.yaml': null, 'b/db.yaml': release('2.0.0') });
    expect(verdicts(outcome)).toEqual([`b/db.yaml ${SHRUNK}`]);
  });

  test.each([
    ['is bumped', release('2.0.0'), SHRUNK],
    ['is renamed', release('2.0.0', { name: 'store' }), REMOVAL],
  ])('that %s in one cluster leaves its namesake in another alone', async (_, text, verdict) => {
    const own = await cluster();
    const us = {
      'us/sync.yaml': flux('sync', 'us'),
      'us/charts.yaml': own['eu/charts.yaml'],
      'us/db.yaml': release('1.0.0'),
    };
    expect(verdicts(await judge({ ...own, ...us }, { 'us/db.yaml': text }))).toEqual([`us/db.yaml ${verdict}`]);
  });

  test('loses, on the line of its version, a claim that the new one lacks', async () => {
    const text = release('3.0.0');
    const line = text.split('\n').findIndex((one) => one.includes('3.0.0')) + 1;
    expect(serious(await judge(await cluster(), { 'eu/db.yaml': text }))).toEqual([`eu/db.yaml:${line} ${REMOVAL}`]);
  });

  test.each([
    { name: 'store' },
    { name: 'store', releaseName: 'db' },
    { releaseName: 'store' },
    { namespace: 'store', targetNamespace: 'shop', releaseName: 'db' },
    { targetNamespace: 'store', releaseName: 'db' },
    { storageNamespace: 'store' },
    { chart: 'store' },
  ])('is uninstalled and installed anew with %j', async (edit) => {
    const outcome = await judge(await cluster({}, ['db', 'store']), { 'eu/db.yaml': release('2.0.0', edit) });
    expect([verdicts(outcome), claimsIn(outcome).sort()]).toEqual([[`eu/db.yaml ${REMOVAL}`], ['added', 'removed']]);
  });

  const kept = { values: { marks: { 'helm.sh/resource-policy': 'keep' } } };
  test.each([
    ['the defaults are written out', {}, { releaseName: 'db', targetNamespace: 'shop', storageNamespace: 'shop' }],
    ['a new chart updates in place', {}, { chart: 'store', upgrade: { chartNameChangeStrategy: 'InPlaceUpdate' } }],
    ['it was suspended', { suspend: true }, { name: 'store', releaseName: 'db' }],
    ['its claim is marked to be kept', kept, { name: 'store', ...kept }],
    [
      'its Kustomization does not prune',
      {},
      { name: 'store' },
      { 'eu/sync.yaml': flux('sync', 'eu', { prune: false }) },
    ],
  ])('is still updated where %s', async (_, from, to, more = {}) => {
    const before = await cluster({ 'eu/db.yaml': release('1.0.0', from), ...more }, ['db', 'store']);
    expect(verdicts(await judge(before, { 'eu/db.yaml': release('2.0.0', to) }))).toEqual([`eu/db.yaml ${SHRUNK}`]);
  });
});

describeWithTools('a chart that moves to a registry', ['helm', 'kustomize', 'registry'], ({ registry }) => {
  const pushed = async (path) => {
    const server = await dockerRegistry(registry);
    await server.pushChart(path, versionsOf('db')[1]);
    return `${server.url}/${path}`;
  };

  test('from HTTP is an update, though its release moves too and the addresses name other environments', async () => {
    const { url, files } = await chartRepository(versionsOf('db'));
    for (const [name, content] of Object.entries(files)) files[`test/${name}`] = content;
    const before = await cluster({
      'eu/charts.yaml': helmRepository(`${url}/test`),
      'eu/oci.yaml': helmRepository(await pushed('prod'), 'oci'),
    });
    const edits = { 'eu/db.yaml': flux('data', 'data'), 'data/db.yaml': release('2.0.0', { source: 'oci' }) };
    expect(verdicts(await judge(before, edits))).toEqual([`data/db.yaml ${SHRUNK}`]);
  });

  test('from this repository is an update', async () => {
    const sourceRef = { kind: 'GitRepository', name: 'flux-system' };
    const local = Object.entries({ ...filesOf('9Gi'), 'Chart.yaml': 'apiVersion: v2\nname: db\nversion: 1.0.0\n' });
    const before = await cluster({
      ...Object.fromEntries(local.map(([file, text]) => [`charts/db/${file}`, text])),
      'eu/charts.yaml': helmRepository(await pushed('charts')),
      'eu/db.yaml': object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'db', {
        chart: { spec: { chart: 'charts/db', sourceRef } },
      }),
    });
    const deleted = Object.fromEntries(local.map(([file]) => [`charts/db/${file}`, null]));
    for (const more of [{}, deleted]) {
      const outcome = await judge(before, { 'eu/db.yaml': release('2.0.0'), ...more });
      expect([verdicts(outcome), claimsIn(outcome)]).toEqual([[`eu/db.yaml ${SHRUNK}`], ['changed']]);
    }
  });
});

describeWithTools('an Application of downloaded charts', ['helm'], () => {
  const sourcesIn = async (...names) => {
    const { url } = await chartRepository(names.flatMap(versionsOf));
    return (chart, targetRevision, releaseName = 'db', claim = `${chart}-${releaseName}`) => ({
      repoURL: url,
      chart,
      targetRevision,
      helm: { releaseName, valuesObject: { claim } },
    });
  };
  const judged = (from, to) => judge({ 'argo/db.yaml': application(...from) }, { 'argo/db.yaml': application(...to) });

  test.each([
    ['two charts', ['test-db', 'db'], ['prod-db', 'db']],
    ['one chart twice', ['db', 'a'], ['db', 'b']],
  ])('has each source updated, in any order: %s', async (_, ...both) => {
    const source = await sourcesIn('db', 'test-db', 'prod-db');
    const at = (version) => both.map(([chart, name]) => source(chart, version, name));
    const outcome = await judged(at('1.0.0'), at('2.0.0').reverse());
    expect(claimsIn(outcome)).toEqual(['changed', 'changed']);
    expect(verdicts(outcome)).toEqual([`argo/db.yaml ${SHRUNK}`, `argo/db.yaml ${SHRUNK}`]);
  });

  test('updates an object that passes from one source to another', async () => {
    const source = await sourcesIn('a', 'b');
    const outcome = await judged(
      [source('a', '1.0.0', 'a', 'data'), source('b', '3.0.0', 'b')],
      [source('a', '1.0.0', 'a', 'other'), source('b', '2.0.0', 'b', 'data')],
    );
    expect(verdicts(outcome)).toEqual([`argo/db.yaml ${SHRUNK}`]);
  });

  test('is updated under a new release name, since Argo CD installs no release', async () => {
    const source = await sourcesIn('db');
    const outcome = await judged([source('db', '1.0.0', 'a', 'data')], [source('db', '2.0.0', 'b', 'data')]);
    expect(verdicts(outcome)).toEqual([`argo/db.yaml ${SHRUNK}`]);
  });
});
