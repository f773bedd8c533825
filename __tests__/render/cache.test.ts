import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, it } from 'vitest';
import { resolveOptions } from '../../src/run/options/options.ts';
import { run } from '../../src/run/run.ts';
import { briefly, configMap } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';
import { serve } from '../support/web.ts';
import { commitAll, git, hostIn, workspace, writeFiles } from '../support/workspace.ts';
import { chart, template } from './helm/charts.ts';

const SECRET = 'hunter2x9';
const overlay = (name, rest = '') => ({
  [`${name}/kustomization.yaml`]: `resources: [a.yaml]\n${rest}`,
  [`${name}/a.yaml`]: configMap(name),
});
const web = (value = '.Values.word') =>
  chart('web', { 'templates/a.yaml': template('web', `word: {{ ${value} | quote }}`), 'values.yaml': 'word: plain\n' });
const application = (word) => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web, namespace: argocd}
spec:
  project: default
  destination: {server: 'https://kubernetes.default.svc', namespace: shop}
  source: {repoURL: 'https://example.com/shop.git', path: web, helm: {valuesObject: {word: '${word}'}}}
`;
const fluxKustomization = (rest) => `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: app, namespace: flux-system}
spec: {interval: 1h, prune: true, path: ./app, sourceRef: {kind: GitRepository, name: flux-system}, ${rest}}
`;

describeWithTools('the cache of renders', ['helm', 'kustomize'], (tools) => {
  /** A committed repository, a cache of its own, and scripts before the programs that log each render. */
  function setUp(files) {
    const [directory, bin, home] = [workspace(files), workspace(), workspace()];
    commitAll(directory);
    git(directory, 'remote', 'add', 'origin', 'https://example.com/shop.git');
    const [log, renders] = [join(bin, 'log'), join(home, 'manifest-gate/renders')];
    const wrap = (name, before = '') => {
      const script = `#!/bin/sh\n[ "$1" = version ] || echo ${name} >> ${log}\n${before}\nexec ${tools[name]} "$@"\n`;
      writeFileSync(join(bin, name), script, { mode: 0o755 });
    };
    for (const name of ['helm', 'kustomize']) wrap(name);
    const check = async (given = {}, { stdin = '', cache = home } = {}) => {
      writeFileSync(log, '');
      const env = { PATH: bin + delimiter + process.env.PATH, XDG_CACHE_HOME: cache };
      const host = hostIn(directory, { env, stdin });
      const options = await resolveOptions({ offline: !given['remote-bases'], ...given }, host);
      const { outcome } = await run(options, host, { maySkipUnchanged: true });
      return { outcome, found: briefly(outcome), runs: readFileSync(log, 'utf8').split('\n').length - 1 };
    };
    const entries = () => (existsSync(renders) ? readdirSync(renders).map((name) => join(renders, name)) : []);
    const stored = () => entries().map((file) => readFileSync(file, 'utf8'));
    return { directory, bin, renders, wrap, check, entries, stored };
  }

  it('serves a second run, which judges anew', async () => {
    const { check } = setUp({ ...web(), ...overlay('app'), 'app/a.yaml': configMap('app', 'dta: {}\n') });
    const [cold, warm] = [await check(), await check()];
    expect([cold.runs, warm.runs, cold.found.length]).toEqual([2, 0, 1]);
    expect(warm.outcome.diagnostics).toEqual(cold.outcome.diagnostics);
    const off = await check({ rules: { [cold.outcome.diagnostics[0].rule]: 'off' } });
    expect([off.runs, off.found]).toEqual([0, []]);
  });

  it('renders again for another file, argument, wrapper or version', async () => {
    const { directory, bin, wrap, check } = setUp({ ...web(), ...overlay('app') });
    writeFiles(bin, { version: 'one' });
    wrap('kustomize', `[ "$1" = version ] && exec /bin/cat ${bin}/version`);
    await check();
    expect((await check({ 'kubernetes-version': '1.30' })).runs).toBe(1);
    wrap('helm', '# upgraded');
    expect((await check()).runs).toBe(1);
    writeFiles(bin, { version: 'two' });
    expect((await check()).runs).toBe(1);
    writeFiles(directory, { 'app/a.yaml': configMap('Bad_Name') });
    expect(await check()).toMatchObject({ runs: 1, found: [expect.stringContaining('app/a.yaml:4 error')] });
  });

  it('is shared by the base and the change, also for a failure and with no disk', async () => {
    const broken = overlay('broken', 'patches: [{patch: "kind: Pod\\napiVersion: v1\\nmetadata: {name: none}"}]\n');
    const { directory, bin, check } = setUp({ ...web(), ...overlay('app'), ...broken });
    const unwritable = { cache: join(bin, 'helm') };
    const audit = await check({}, unwritable);
    writeFiles(directory, { 'app/a.yaml': configMap('renamed') });
    const change = await check({ base: 'HEAD', scope: 'all' }, unwritable);
    expect(change.runs).toBe(audit.runs + 1);
    expect(change.found).toEqual(expect.arrayContaining([expect.stringContaining('broken/kustomization.yaml:2')]));
  });

  it('renders once for two targets with the same inputs', async () => {
    const config = 'targets: [{name: one, chart: web}, {name: two, chart: web}]\n';
    const { check } = setUp({ ...web(), '.manifest-gate.yaml': config });
    const { runs, outcome } = await check();
    expect([runs, outcome.targets.length]).toEqual([1, 2]);
  });

  it('keeps both sides of a committed change', async () => {
    const { directory, check } = setUp({ ...web(), ...overlay('app') });
    writeFiles(directory, { 'web/values.yaml': 'word: other\n' });
    commitAll(directory);
    expect([(await check({ base: 'HEAD~' })).runs, (await check({ base: 'HEAD~' })).runs]).toEqual([2, 0]);
  });

  it('keeps what committed Flux and Argo CD objects and listed targets ask for', async () => {
    const flux = fluxKustomization('targetNamespace: shop, commonMetadata: {labels: {example.com/team: a}}');
    const config = 'targets: [{name: web, chart: web, namespace: shop, set: {word: listed}}]\n';
    for (const files of [{ 'a.yaml': application('given'), 'b.yaml': flux }, { '.manifest-gate.yaml': config }]) {
      const { check, stored } = setUp({ ...web(), ...overlay('app'), ...files });
      await check();
      expect(stored().join()).toMatch(/word: "(?:given|listed)"/);
      expect((await check()).runs).toBe(0);
    }
  });

  it('keeps a chart whose subchart is a committed archive, and not one whose archive is ignored', async () => {
    for (const ignored of ['', '*.tgz\n']) {
      const { directory, check, stored } = setUp({ ...web(), '.gitignore': ignored });
      const other = workspace(chart('db'));
      execFileSync(tools.helm, ['package', 'db', '-d', join(directory, 'web/charts')], {
        cwd: other,
        env: { HOME: other },
      });
      commitAll(directory);
      expect([(await check()).runs, stored().length]).toEqual([1, ignored ? 0 : 1]);
    }
  });

  it('survives damage, deletion during a run, and parallel runs', async () => {
    const { renders, wrap, check, entries } = setUp({
      ...overlay('one'),
      ...overlay('two'),
      'two/a.yaml': configMap('B_'),
    });
    const results = await Promise.all([check(), check(), check()]);
    expect(entries().length).toBe(2);
    for (const file of entries()) writeFileSync(file, readFileSync(file, 'utf8').replace('B_', 'bb'));
    results.push(await check());
    rmSync(renders, { recursive: true });
    wrap('kustomize', `/bin/rm -rf ${renders}`);
    results.push(await check());
    expect(results.map(({ found }) => found)).toEqual(Array(5).fill([expect.stringContaining('two/a.yaml:4 error')]));
  });

  it('is not used inside the repository', async () => {
    const { directory, check } = setUp(overlay('app'));
    const inside = { cache: join(directory, '.cache') };
    expect([(await check({}, inside)).runs, (await check({}, inside)).runs]).toEqual([1, 1]);
    expect(existsSync(inside.cache)).toBe(false);
  });

  const generator = overlay('app', 'secretGenerator: [{name: s, envs: [.env]}]\n');
  it.each([
    ['an ignored env file', { ...generator, '.gitignore': '.env\n' }, { 'app/.env': `A=${SECRET}\n` }],
    ['a key whose value may come from the environment', { ...generator, 'app/.env': 'HTTPS_PROXY\n' }, {}],
    ['an edited values file', web(), { 'web/values.yaml': `word: ${SECRET}\n` }],
    ['an edited kustomization', overlay('app'), overlay('app', `commonAnnotations: {a: ${SECRET}}\n`)],
    ['an untracked Application', web(), { 'a.yaml': application('plain') }],
    [
      'an untracked config file',
      web(),
      { '.manifest-gate.yaml': `targets: [{name: web, chart: web, set: {word: ${SECRET}}}]\n` },
    ],
    [
      'a value of signs alone',
      web(),
      { '.manifest-gate.yaml': 'targets: [{name: web, chart: web, set: {word: "#%&!"}}]\n' },
    ],
    [
      'an untracked file parameter',
      {
        ...web(),
        'a.yaml':
          'apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: a}\nspec: {source: {path: web, helm: {fileParameters: [{name: word, path: /key.txt}]}}}\n',
      },
      { 'key.txt': '#%&!' },
    ],
    ['a variable', { ...web(), 'a.yaml': application('{{WORD}}') }, {}, { variables: { WORD: 'default' } }],
    ['standard input', web(), {}, { paths: '-\nweb' }, application(SECRET)],
    ['a made-up value', web('randAlphaNum 20'), {}],
    ['the time', web('now'), {}],
    ['the time in an action that braces hide', web('printf "{{%s}}" (now)'), {}],
    ['a date that falls back on the time', web('date "15:04" .Values.none'), {}],
    ['a failure on an edited value', web('fail .Values.word'), { 'web/values.yaml': `word: ${SECRET}\n` }],
    ['the time in a file that tpl runs', { ...web('tpl (.Files.Get "a.txt") .'), 'web/a.txt': '{{ now }}' }, {}],
  ])('stores nothing that follows from %s', async (_, committed, written, given = {}, stdin = '') => {
    const { directory, check, stored } = setUp(committed);
    writeFiles(directory, written);
    expect((await check(given, { stdin })).runs).toBeGreaterThan(0);
    // A chart with a random call is first tried with `fail` in its place, and that error is kept.
    expect(stored().filter((text) => text.includes(SECRET) || !text.includes('\nError: '))).toEqual([]);
  });

  it('keeps the render of a chart whose values lead to no random function', async () => {
    const { check, stored } = setUp(web('if .Values.none }}{{ randAlphaNum 9 }}{{ end }}{{ "now"'));
    expect([(await check()).runs, (await check()).runs, stored().length]).toEqual([1, 0, 1]);
  });

  it('keeps the render of a chart that only copies a file with a random call', async () => {
    const { check } = setUp({ ...web('.Files.Get "a.txt"'), 'web/a.txt': '{{ now }}' });
    expect([(await check()).runs, (await check()).runs]).toEqual([1, 0]);
  });

  it("keeps a template's failure, and not one that may be the machine's", async () => {
    const { wrap, check } = setUp(web('fail .Values.word'));
    const [cold, warm] = [await check(), await check()];
    expect([cold.found.length, warm.runs]).toEqual([1, 0]);
    expect(warm.outcome.diagnostics).toEqual(cold.outcome.diagnostics);
    wrap('helm', '[ "$1" = version ] || { echo "Error: too many open files" >&2; exit 1; }');
    expect([(await check()).runs, (await check()).runs]).toEqual([1, 1]);
  });

  it('gives both trees the same objects of a target that is alike in both, and no others', async () => {
    const files = overlay('app', 'configMapGenerator: [{name: logo, files: [logo.bin]}]\n');
    const { directory, check } = setUp({ ...web('randAlphaNum 20'), ...files, 'app/logo.bin': Buffer.of(0x80) });
    const whole = { base: 'HEAD', scope: 'all' };
    // The trial without random calls, the render, and its repeat. The kustomization is built once.
    expect((await check(whole)).runs).toBe(4);
    writeFiles(directory, { 'app/logo.bin': Buffer.of(0x81) });
    expect((await check(whole)).outcome.change.targets.map(({ name }) => name)).toEqual(['app']);
  });

  it('builds again when a link turns to another file of the same kustomization', async () => {
    const generators = ['blue', 'green', 'live'].map((name) => `{name: ${name}, envs: [${name}.env]}`);
    const files = overlay('app', `configMapGenerator: [${generators}]\n`);
    const { directory, check } = setUp({ ...files, 'app/blue.env': 'A=1\n', 'app/green.env': 'A=2\n' });
    const link = join(directory, 'app/live.env');
    symlinkSync('blue.env', link);
    commitAll(directory);
    rmSync(link);
    symlinkSync('green.env', link);
    const { outcome } = await check({ base: 'HEAD' });
    expect(outcome.change.targets.map(({ name }) => name)).toEqual(['app']);
    expect(outcome.targets[0].resources.find(({ id }) => id.name.startsWith('live')).written.data).toEqual({ A: '2' });
  });

  it.each([
    ['an install', '.Values.db.host'],
    ['an upgrade', 'and .Release.IsUpgrade .Values.db.host'],
  ])("weighs the failure of %s with guessed values by the change's own files", async (_, value) => {
    const { directory, check } = setUp({ ...web(value), 'web/values-prod.yaml': 'word: other\n' });
    const before = await check();
    writeFiles(directory, { 'deploy.sh': 'helm upgrade --install web ./web --set db.host=db\n' });
    const [alone, compared] = [await check(), await check({ base: 'HEAD', scope: 'all' })];
    expect(alone.found).not.toEqual(before.found);
    expect(compared.found).toEqual(alone.found);
  });

  it('stores nothing of a file that a filter decrypts, in the base or in the change', async () => {
    const { directory, check, stored } = setUp({ ...web(), '.gitattributes': 'values.yaml filter=crypt\n' });
    for (const way of ['clean', 'smudge']) git(directory, 'config', `filter.crypt.${way}`, 'tr a-z n-za-m');
    writeFiles(directory, { 'web/values.yaml': `word: ${SECRET}\n` });
    commitAll(directory);
    expect((await check({ base: 'HEAD', scope: 'all' })).runs).toBe(1);
    expect(stored()).toEqual([]);
  });

  it('never stands in for a remote file that has changed', async () => {
    const names = ['good', 'Bad_Name'];
    const { url } = await serve(() => configMap(names.shift()));
    const { check, stored } = setUp({ 'kustomization.yaml': `resources: ['${url}/a.yaml']\n` });
    const found = [(await check({ 'remote-bases': true })).found, (await check({ 'remote-bases': true })).found];
    expect([found.map(({ length }) => length), stored().length]).toEqual([[0, 1], 2]);
  });
});
