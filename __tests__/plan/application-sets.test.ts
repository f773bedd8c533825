import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { resolveOptions } from '../../src/run/options/options.ts';
import { loadProject, run } from '../../src/run/run.ts';
import { writeYaml } from '../../src/yaml/write.ts';
import { judgeChange } from '../support/change.ts';
import { briefly, gateIn } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';
import { commitAll, git, hostIn, workspace, writeFiles } from '../support/workspace.ts';
import { CASES, FILES, REPO_URL, setOf } from './application-set-cases.ts';

const argo = (kind, name, spec) =>
  writeYaml({ apiVersion: 'argoproj.io/v1alpha1', kind, metadata: { name, namespace: 'argocd' }, spec });
const set = (generators, source, more = {}) =>
  argo('ApplicationSet', 'all', {
    generators,
    template: { metadata: { name: '{{path.basename}}' }, spec: { source: { repoURL: REPO_URL, ...source } } },
    ...more,
  });
const directories = (...items) => [{ git: { repoURL: REPO_URL, directories: items } }];
const list = (...elements) => ({ list: { elements } });
const serious = (outcome) => briefly(outcome).filter((line) => !/ notice |unchecked-change/.test(line));

function repository(files) {
  const directory = workspace(files);
  commitAll(directory);
  git(directory, 'remote', 'add', 'origin', REPO_URL);
  return directory;
}

async function generated(spec, files = FILES, open = workspace) {
  const host = hostIn(open({ ...files, 'set.yaml': argo('ApplicationSet', 'all', spec) }));
  const { targets, gaps } = await loadProject(await resolveOptions({ offline: true }, host), host);
  const all = targets.flatMap(({ deployments = [] }) => deployments.map(({ by }) => by));
  return {
    applications: all.map(({ id, written }) => `${id.name}=${written.spec.info[0].value}`).sort(),
    reasons: gaps.flatMap(({ resources, reason }) => (resources ? reason : [])),
  };
}

test.each(CASES)('generates what the controller does: %s', async (_, spec, expected) => {
  const { applications, reasons } = await generated(spec);
  expect(applications).toEqual(expected);
  expect(reasons.length).toBe(expected.length === 0 ? 1 : 0);
});

describe('a set that cannot be told', () => {
  const go = (text) => setOf([list({ l: Array(200).fill('x') })], 'a', text, { goTemplate: true });
  const many = list(...Array.from({ length: 50 }, () => ({})));
  const all = setOf([{ clusters: {} }], '{{nameNormalized}}', '{{metadata.labels.env}}');
  const sealed = FILES['clusters/eu.json'].replace('"v1"', '"bitnami.com/v1alpha1"').replace('Secret', 'SealedSecret');
  test.each([
    ['needs a live service', setOf([{ pullRequest: {} }], 'a', '')],
    [
      'could not be downloaded',
      setOf([{ git: { repoURL: 'https://example.com/a/b', files: [{ path: '*' }] } }], 'a', ''),
    ],
    ['function "randAlpha"', go('{{randAlpha 3}}')],
    ['does not evaluate', go('{{range .l}}{{break}}{{end}}')],
    ['does not evaluate', go('{{"\\t"}}')],
    ['does not evaluate', go('{{1.0}}')],
    ['too many steps', go('{{$a := .l}}{{range .l}}{{$a = list $a $a}}{{end}}')],
    ['more than 2000', setOf([{ matrix: { generators: [many, many] } }], 'a', '')],
    [
      'only some releases',
      setOf([{ matrix: { generators: [list({ a: 'b' }), { clusters: { values: { v: '{{a}}' } } }] } }], 'a', ''),
    ],
    ['two Applications', setOf([list({}, {})], 'a', '')],
    ["Argo CD's own cluster", all],
    ['which clusters', all, { 'out/a.yaml': FILES['out/a.yaml'] }],
    ['only known at deployment', all, { ...FILES, 'clusters/eu.json': sealed }],
  ])('is named: %s', async (reason, spec, files) => {
    expect((await generated(spec, files, repository)).reasons).toEqual([expect.stringContaining(reason)]);
  });
});

test('matches files by ordinary globs where the controller is set to', async () => {
  const spec = setOf([{ git: { files: [{ path: 'apps/*/config.json' }] } }], '{{path.basenameNormalized}}', '');
  const setting = `${FILES['out/a.yaml']}data: {applicationsetcontroller.enable.new.git.file.globbing: "true"}\n`;
  expect((await generated(spec, { ...FILES, 'cm.yaml': setting })).applications).toEqual(['old=', 'web-1=']);
});

test('takes the clusters that the config file lists, and reports the loss of one', async () => {
  const spec = setOf([{ clusters: { selector: { matchLabels: { env: 'prod' } } } }], '{{name}}', '{{server}}');
  const config = (env) => ({
    '.manifest-gate.yaml': `argo-cd-clusters: [{name: asia, server: 'https://asia.example.com', labels: {env: ${env}}}]\n`,
  });
  expect((await generated(spec, { ...FILES, ...config('prod') })).applications).toEqual([
    'asia=https://asia.example.com',
  ]);
  const outcome = await judgeChange({ ...FILES, ...config('prod') }, { ...FILES, ...config('dev') });
  expect(JSON.stringify(outcome)).toContain('is altered or no longer listed');
});

test('passes over a directory that git ignores', async () => {
  const spec = setOf(directories({ path: 'apps/*' }), '{{path.basenameNormalized}}', '');
  const { applications } = await generated(spec, { ...FILES, '.gitignore': 'old/\n' }, repository);
  expect(applications).toEqual(['db=', 'web-1=']);
});

describeWithTools('a generated Application', ['helm'], () => {
  const chart = {
    'apps/db/Chart.yaml': 'apiVersion: v2\nname: db\nversion: 1.0.0\n',
    'apps/db/values.yaml': 'size: 1Gi\n',
    'apps/db/templates/claim.yaml': `apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data}
spec:\n  accessModes: [ReadWriteOnce]\n  resources:\n    requests:\n      storage: {{ .Values.size }}\n`,
  };
  const apps = directories({ path: 'apps/*' });
  const sized = (size) => ({ path: '{{path}}', helm: { valuesObject: { size } } });
  const lineOf = (text, word) => text.split('\n').findIndex((line) => line.includes(word)) + 1;

  test.each([
    ['lots', set(apps, sized('lots'))],
    ['templatePatch', set(apps, sized('1Gi'), { templatePatch: 'spec: {source: {helm: {valuesObject: {size: x}}}}' })],
    ['gone.yaml', set(apps, { path: '{{path}}', helm: { valueFiles: ['gone.yaml'] } })],
  ])('has its fault on the line of the set with %s', async (word, text) => {
    const { outcome } = await gateIn(repository({ ...chart, 'set.yaml': text }), { offline: true });
    expect(serious(outcome)).toEqual([expect.stringContaining(`set.yaml:${lineOf(text, word)} error`)]);
  });

  test('continues the written Application of its name', async () => {
    const written = argo('Application', 'db', { source: { ...sized('9Gi'), path: 'apps/db' } });
    const outcome = await judgeChange({ ...chart, 'a.yaml': written }, { ...chart, 'b.yaml': set(apps, sized('2Gi')) });
    expect(serious(outcome)).toEqual([expect.stringMatching(/^b.yaml:\d+ error update\/shrunk-claim$/)]);
  });

  const before = {
    ...chart,
    'apps/web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
    'apps/web/templates/a.yaml': FILES['out/a.yaml'],
    'set.yaml': set(apps, sized('9Gi')),
  };

  test('is removed when the generator stops matching its directory', async () => {
    const fewer = set(directories({ path: 'apps/*' }, { path: 'apps/db', exclude: true }), sized('9Gi'));
    const outcome = await judgeChange(before, { ...before, 'set.yaml': fewer });
    expect(serious(outcome)).toEqual([expect.stringContaining('warning update/risky-removal')]);
  });

  test.each([
    [{}, [expect.stringContaining('warning update/risky-removal')]],
    [{ preserveResourcesOnDeletion: true }, []],
  ])('loses its claim when its directory is renamed, unless the policy keeps it: %j', async (syncPolicy, expected) => {
    const own = { 'set.yaml': set(apps, sized('9Gi'), { syncPolicy }) };
    const renamed = Object.entries(chart).map(([file, text]) => [file.replace('/db/', '/postgres/'), text]);
    expect(serious(await judgeChange({ ...chart, ...own }, { ...Object.fromEntries(renamed), ...own }))).toEqual(
      expected,
    );
  });

  test.each([
    ['its generator', set([{ scmProvider: {} }], sized('9Gi'))],
    ['its source', set(apps, { path: '{{path}}', helm: { valueFiles: ['*.yaml'] } })],
  ])('is lost to the check, and not removed, when %s cannot be followed', async (_, text) => {
    const outcome = await judgeChange(before, { ...before, 'set.yaml': text });
    expect([...new Set(serious(outcome))]).toEqual([
      expect.stringMatching(/^set.yaml:\d+ error gate\/no-longer-checked$/),
    ]);
  });

  test("is stored only while its generator's file is committed", async () => {
    const text = set([{ git: { files: [{ path: 'env/*.json' }] } }], { ...sized('{{size}}'), path: 'apps/db' });
    const directory = repository({ ...chart, 'set.yaml': text, 'env/a.json': '{"size": "7Gi"}' });
    const stored = async () => {
      const cache = workspace();
      const host = hostIn(directory, { env: { PATH: process.env.PATH, XDG_CACHE_HOME: cache } });
      await run(await resolveOptions({ offline: true }, host), host, {});
      const renders = join(cache, 'manifest-gate/renders');
      return existsSync(renders) ? readdirSync(renders).map((name) => readFileSync(join(renders, name), 'utf8')) : [];
    };
    expect((await stored()).join()).toContain('7Gi');
    writeFiles(directory, { 'env/a.json': '{"size": "8Gi"}' });
    expect((await stored()).join()).not.toContain('8Gi');
  });
});

describe('a change beside a set', () => {
  const object = (kind, name, more) => writeYaml({ apiVersion: 'v1', kind, metadata: { name }, ...more });
  const claim = (name) =>
    object('PersistentVolumeClaim', name, {
      spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
    });
  const apps = (...more) => ({
    'argo/set.yaml': set([...directories({ path: 'apps/*' }), ...more], { path: '{{path}}' }),
    'apps/a/claim.yaml': claim('a'),
    'apps/b/claim.yaml': claim('b'),
  });
  const judge = async (before, edits) => {
    const directory = repository(before);
    git(directory, 'rm', '-q', '--ignore-unmatch', ...Object.keys(edits));
    writeFiles(directory, Object.fromEntries(Object.entries(edits).filter(([, text]) => text !== null)));
    return serious((await gateIn(directory, { base: 'HEAD', offline: true })).outcome);
  };
  const REMOVAL = ['argo/set.yaml:1 warning update/risky-removal'];
  const labelsOf = (env) => ({ 'argocd.argoproj.io/secret-type': 'cluster', env });
  const cluster = (env) =>
    object('Secret', env, {
      metadata: { name: env, namespace: 'argocd', labels: labelsOf(env) },
      stringData: { name: env, server: `https://${env}.example.com` },
    });
  const forProd = set([{ clusters: { selector: { matchLabels: { env: 'prod' } } } }], { path: 'argo/web' }).replace(
    '{{path.basename}}',
    'web',
  );

  test('removes an app though another generator was never followed', async () => {
    expect(await judge(apps({ pullRequest: {} }), { 'apps/b/claim.yaml': null })).toEqual(REMOVAL);
  });

  test("removes an app's last manifest though its directory stays", async () => {
    expect(await judge({ ...apps(), 'apps/b/README.md': 'b' }, { 'apps/b/claim.yaml': null })).toEqual(REMOVAL);
  });

  test('may add a sealed cluster that the selector leaves out', async () => {
    const sealed = object('SealedSecret', 'dev', {
      apiVersion: 'bitnami.com/v1alpha1',
      metadata: { name: 'dev', namespace: 'argocd' },
      spec: { template: { metadata: { labels: labelsOf('dev') } } },
    });
    const before = { 'argo/set.yaml': forProd, 'argo/prod.yaml': cluster('prod'), 'argo/web/a.yaml': claim('a') };
    expect(await judge(before, { 'argo/dev.yaml': sealed })).toEqual([]);
  });

  test('counts in a directory that a cluster from elsewhere may get', async () => {
    const before = {
      'root.yaml': argo('Application', 'root', { source: { repoURL: REPO_URL, path: 'argo' } }),
      'argo/set.yaml': forProd,
      'argo/dev.yaml': cluster('dev'),
      'argo/web/a.yaml': claim('a'),
    };
    expect(await judge(before, { 'argo/web/b.yaml': claim('No_Name') })).toEqual([
      'argo/web/b.yaml:4 error builtin/invalid-name',
    ]);
  });
});
