import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { helmignore } from '../../../src/render/helm/chart.ts';
import { briefly } from '../../support/gate.ts';
import { load } from '../../support/loading.ts';
import { describeWithTools } from '../../support/tools.ts';
import { serve } from '../../support/web.ts';
import { workspace } from '../../support/workspace.ts';
import { chart, describeWithHelms, metadata, namesIn, template } from './charts.ts';

const needs = (repository, version = '^1') =>
  `dependencies:\n- name: db\n  version: "${version}"\n  repository: ${repository}\n`;
const dataOf = ({ targets }) => targets[0].resources[0].written.data;
const UNFETCHED = 'web/Chart.yaml:7 warning gate/not-fetched';
const LONG = `templates/${'long'.repeat(30)}.yaml`;

describeWithHelms('a chart', (check, helm) => {
  function packaged(files = chart('db')) {
    const root = workspace(files);
    execFileSync(helm, ['package', 'db'], { cwd: root, env: { HOME: root } });
    return readFileSync(join(root, 'db-1.0.0.tgz'));
  }

  it('gets all that its target gives it, and no cluster or name server', async () => {
    const facts = [
      '.Release.Name .Release.Namespace .Values.a .Values.b .Values.c .Capabilities.KubeVersion.Minor',
      '(.Capabilities.APIVersions.Has "x.io/v1") (.Capabilities.APIVersions.Has "policy/v1/PodDisruptionBudget")',
      '(lookup "v1" "Secret" "" "") (getHostByName "localhost")',
    ];
    const outcome = await check({
      ...chart('web', {
        'templates/a.yaml': template('a', `all: "{{ list ${facts.join(' ')} }}"`),
        'values.yaml': 'a: 1\nb: 1\nc: 1',
      }),
      'prod.yaml': 'b: 2\nc: 2',
      '.manifest-gate.yaml': `kubernetes-version: "1.31"
targets: [{name: prod, chart: web, values: [prod.yaml], set: {c: 3}, release: shop, namespace: sales, api-versions: [x.io/v1]}]`,
    });
    expect(dataOf(outcome)).toEqual({ all: '[shop sales 1 2 3 31 true true map[] ]' });
  });

  it('has findings in the nearest real file, for subcharts of every form', async () => {
    const faulty = template('{{ .Chart.Name }}', 'a: 1');
    const outcome = await check(
      {
        ...chart(
          'web',
          {
            'charts/folder/Chart.yaml': metadata('cache'),
            'charts/folder/templates/a.yaml': faulty,
            'charts/db-1.0.0.tgz': packaged(chart('db', { [LONG]: faulty, 'templates/a.yaml': '' })),
            'crds/a.yaml': `---\n# Source: other/templates/a.yaml\n${template('crd', 'a: 1')}`,
            'templates/a.yaml': `${template('one')}---\n${template('hook')}  annotations: {helm.sh/hook: pre-install}\n`,
          },
          'dependencies: [{name: cache, version: 1.0.0, alias: fast}, {name: queue, version: ^1, repository: "file://../queue"}]',
        ),
        ...chart('queue', { 'templates/a.yaml': faulty }),
      },
      { paths: ['web'] },
    );
    expect(namesIn(outcome)).toEqual(['crd', 'db', 'fast', 'hook', 'one', 'queue']);
    expect(outcome.diagnostics.map(({ location }) => location.file)).toEqual([
      'queue/templates/a.yaml',
      'web/charts/db-1.0.0.tgz',
      'web/charts/folder/templates/a.yaml',
      'web/crds/a.yaml',
    ]);
  });

  it('gets its locked dependency from a repository once, and nothing is written beside it', async () => {
    const archive = packaged();
    const entry = (version) => ({ name: 'db', version, apiVersion: 'v2', urls: [`db-${version}.tgz`] });
    const index = JSON.stringify({ apiVersion: 'v1', entries: { db: [entry('1.1.0'), entry('1.0.0')] } });
    const { url, paths } = await serve(({ url: path }, response) => {
      if (path !== '/db-1.0.0.tgz') return path === '/index.yaml' ? index : 404;
      return void response.end(archive);
    });
    const files = { 'Chart.lock': needs(url, '1.0.0'), 'ci/a-values.yaml': '', 'ci/b-values.yaml': '' };
    const root = workspace(chart('web', files, needs(url)));
    const before = readdirSync(root, { recursive: true });
    expect(namesIn(await check(root))).toEqual(['db', 'db', 'web', 'web']);
    expect(paths().filter((path) => path.endsWith('.tgz'))).toEqual(['/db-1.0.0.tgz']);
    expect(readdirSync(root, { recursive: true })).toEqual(before);
  });

  it.each([
    [undefined, UNFETCHED, 'the connection was refused'],
    [401, UNFETCHED, 'asks for credentials'],
    [404, UNFETCHED, 'has no index.yaml'],
    ['{"apiVersion": "v1", "entries": {}}', 'web/Chart.yaml:6 error render/helm-dependency', 'has no chart "db"'],
  ])('says why a repository that answers %s gives nothing', async (answer, finding, why) => {
    const { url, stop } = await serve(() => answer);
    if (!answer) stop();
    const outcome = await check(chart('web', {}, needs(url)));
    expect(briefly(outcome)).toEqual([finding]);
    expect(outcome.diagnostics[0].message).toContain(why);
  });

  it.each([
    ['holds no Chart.yaml', () => needs('file://../none')],
    ['has version "1.0.0", not "^2"', () => needs('file://../db', '^2')],
    ['depends on this chart in turn', () => needs('file://.')],
    ['is outside the workspace', () => needs(`file://${workspace(chart('db'))}/db`)],
    ['is outside the workspace', () => needs('file://../.git/db')],
    ['needs your own Helm set-up', () => needs('"@stable"')],
  ])('is refused where a dependency %s', async (why, dependencies) => {
    const files = { ...chart('web', {}, dependencies()), ...chart('db'), '.git/db/Chart.yaml': metadata('db') };
    const { diagnostics } = await check(files, { paths: ['web'] });
    expect(diagnostics).toMatchObject([{ rule: 'render/helm-dependency', message: expect.stringContaining(why) }]);
  });

  it('reads nothing through a link that leads out, and nothing that .helmignore names', async () => {
    const all = 'all: "{{ range $path, $_ := .Files }}{{ $path }} {{ end }}"';
    const own = { 'templates/a.yaml': template('a', all), '.helmignore': '*.bak\n', 'a.bak': '' };
    const root = workspace({ ...chart('web', own), '.git/config': 'token', 'shared.txt': '' });
    const links = { git: '../.git/config', out: workspace({ 'key.txt': '' }), in: '../shared.txt', loop: '.' };
    for (const [name, to] of Object.entries(links)) symlinkSync(to, join(root, 'web', name));
    const outcome = await check(root);
    expect(dataOf(outcome)).toEqual({ all: 'in ' });
    expect(briefly(outcome)).toEqual(['git', 'out'].map((name) => `web/${name}:1 warning gate/link-outside-workspace`));
  });
});

describeWithTools("Helm's output", ['helm'], () => {
  it('is cut into pieces that keep their text', async () => {
    const [one, two] = [
      `# note\n${template('one', 'a: |\n    ---\n    # Source: web/templates/a.yaml')}`,
      template('two'),
    ];
    const { renderings, sources } = await load(chart('web', { 'templates/a.yaml': `${one}---\n${two}` }));
    expect([...renderings.keys()].map((piece) => sources.get(piece).trimEnd())).toEqual([one.trimEnd(), two.trimEnd()]);
  });
});

describe('.helmignore', () => {
  it.each([
    ['*.md', 'docs/a.md', false, true],
    ['/a.md', 'docs/a.md', false, false],
    ['docs/*.md', 'docs/a.md', false, true],
    ['docs/', 'docs', false, false],
    ['docs/', 'deep/docs', true, true],
    ['!*.yaml', 'a.md', false, true],
    ['', 'templates/.a.yaml', false, true],
  ])('with %j takes %s (a directory: %s) as ignored: %s', (text, path, isDirectory, isIgnored) => {
    expect(helmignore(text)(path, isDirectory)).toBe(isIgnored);
  });
});
