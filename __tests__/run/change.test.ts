import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { formatJson } from '../../src/format/json.ts';
import { formatText } from '../../src/format/text.ts';
import { briefly, configMap, gateIn } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';
import { commitAll, git, workspace, writeFiles } from '../support/workspace.ts';

const it = itWithTools('helm', 'kustomize');
const CONFIG = '.manifest-gate.yaml';
const IGNORE = ' # manifest-gate: ignore schema/* -- later';
const faulty = (name, comment = '') => configMap(name, `dta: {}${comment}\n`);
const deployment = (app) => `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: ${app}}}
  template:
    metadata: {labels: {app: ${app}}}
    spec: {containers: [{name: web, image: "web:1"}]}
`;
const crd = (maximum, scope = 'Namespaced') => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: ${scope}
  names: {kind: Widget, plural: widgets}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer, maximum: ${maximum}}}}}}
`;
const widget = (metadata = '') => `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w${metadata}}\nsize: 9\n`;
const chart = (template, values = '') => ({
  'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'web/values.yaml': values,
  'web/templates/a.yaml': template,
});

/** Commits `before`, and lays `edits` over it uncommitted. A null deletes. */
function edited(before, edits) {
  const directory = workspace(before);
  commitAll(directory);
  for (const [file, text] of Object.entries(edits)) {
    if (text === null) rmSync(join(directory, file), { recursive: true });
    else writeFiles(directory, { [file]: text });
  }
  return directory;
}

async function judged(before, edits, given = {}) {
  return (await gateIn(edited(before, edits), { base: 'HEAD', ...given })).outcome;
}

const fates = ({ change }) =>
  change.targets.flatMap((target) =>
    ['added', 'changed', 'removed'].flatMap((fate) =>
      target[fate].map((object) => `${target.name}: ${fate} ${object}`),
    ),
  );
const ages = ({ diagnostics, older }) => ({ counting: diagnostics.length, older: older.length });
const weakenings = ({ change }) =>
  change.weakenings.map(({ location, message }) => `${location.file}:${location.line} ${message}`);

describe('pairing', () => {
  const job = (image) =>
    `apiVersion: batch/v1\nkind: Job\nmetadata: {generateName: run-}\nspec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: "${image}"}]}}}\n`;
  const role = (extra) => `apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata: {name: r${extra}}\n`;
  const budget = (version) => `apiVersion: policy/${version}\nkind: PodDisruptionBudget\nmetadata: {name: p}\n`;
  const [a, b] = [deployment('a'), deployment('b')];

  it.for([
    ['a moved file', { 'a/x.yaml': a }, { a: null, 'b/y.yaml': a }, []],
    ['a renamed target', { 'a/x.yaml': a }, { a: null, 'b/y.yaml': b }, ['b: changed Deployment web']],
    [
      'a second environment',
      { 'k/eu/x.yaml': a, 'k/c.yaml': configMap('c') },
      { 'k/us/x.yaml': b },
      ['k/us: added Deployment web'],
    ],
    [
      'a dropped environment',
      { 'k/eu/x.yaml': a, 'k/us/x.yaml': b, 'k/c.yaml': configMap('c') },
      { 'k/eu': null },
      ['k/eu: removed Deployment web'],
    ],
    [
      'dev in place of prod',
      { 'prod/x.yaml': a },
      { prod: null, 'dev/x.yaml': b },
      ['dev: added Deployment web', 'prod: removed Deployment web'],
    ],
    [
      'environments that move and swap their contents',
      { 'a/eu/x.yaml': a, 'a/us/x.yaml': b },
      { a: null, 'b/eu/x.yaml': b, 'b/us/x.yaml': a },
      ['b/eu: changed Deployment web', 'b/us: changed Deployment web'],
    ],
    [
      'a split into a kustomization',
      { 'k/x.yaml': a, 'k/c.yaml': configMap('c') },
      { 'k/x.yaml': null, 'web/x.yaml': b, 'web/kustomization.yaml': 'resources: [x.yaml]\n' },
      ['web: changed Deployment web'],
    ],
    [
      'another API version',
      { 'x.yaml': budget('v1beta1') },
      { 'x.yaml': budget('v1') },
      ['.: changed PodDisruptionBudget p'],
    ],
    [
      'a cluster-scoped kind',
      { 'x.yaml': role(', namespace: a') },
      { 'x.yaml': role('') },
      ['.: changed ClusterRole r'],
    ],
    [
      'a cluster-scoped custom kind',
      { 'c.yaml': crd(9, 'Cluster'), 'x.yaml': widget(', namespace: a') },
      { 'x.yaml': widget() },
      ['.: changed Widget w'],
    ],
    [
      'generated names',
      { 'x.yaml': job('a:1'), 'y.yaml': job('b:1') },
      { 'x.yaml': job('b:1'), 'y.yaml': job('c:1') },
      ['.: added Job', '.: removed Job'],
    ],
    ['swapped duplicates', { 'x.yaml': a, 'y.yaml': b }, { 'x.yaml': b, 'y.yaml': a }, []],
    ['a file that no longer parses', { 'x.yaml': a }, { 'x.yaml': `${a}a: [\n` }, []],
    ['a committed file that .gitignore matches now', { 'x.yaml': a }, { '.gitignore': 'x.yaml\n' }, []],
  ])('follows %s', async ([_, before, edits, expected]) => {
    expect(fates(await judged(before, edits))).toEqual(expected);
  });

  it("renders the base with the base's config", async () => {
    const config = (app) => `targets:\n- {name: web, chart: web, set: {app: ${app}}}\n`;
    const outcome = await judged(
      { ...chart(deployment(' {{ .Values.app }} ')), [CONFIG]: config('a') },
      { [CONFIG]: config('b') },
    );
    expect(fates(outcome)).toEqual(['web: changed Deployment web']);
  });

  it('never takes the working tree for the base', async () => {
    const directory = edited({ 'k/x.yaml': configMap('a') }, { 'k/x.yaml': faulty('a') });
    const { outcome } = await gateIn(directory, { base: 'HEAD', paths: [join(directory, 'k')] });
    expect(fates(outcome)).toEqual(['k: changed ConfigMap a']);
  });

  it.for([
    ['lacks the paths', { 'x.txt': '' }, { paths: ['k', 'k/*.yaml'] }],
    ['has a broken config file', { [CONFIG]: 'nonsense: [' }, {}],
    ['lists what it lacks', { [CONFIG]: 'targets: [{name: a, chart: .}]\ncrds: [none]\n' }, {}],
  ])('passes where the base %s', async ([_, before, given]) => {
    const outcome = await judged(before, { [CONFIG]: '', ...chart(configMap('b')), 'k/x.yaml': configMap('a') }, given);
    expect(briefly(outcome)).toEqual([]);
    expect(fates(outcome)).toContain('k: added ConfigMap a');
  });

  it('finds a file of the base that was committed despite .gitignore', async () => {
    const directory = edited({ 'x.yaml': faulty('a') }, { '.gitignore': 'x.yaml\n' });
    commitAll(directory);
    expect(ages((await gateIn(directory, { base: 'HEAD' })).outcome)).toEqual({ counting: 0, older: 1 });
  });

  it('does not warn of removing what is only no longer checked', async () => {
    const before = { 'k/x.yaml': a, 'l/x.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n' };
    expect(briefly(await judged(before, { [CONFIG]: 'paths: [k]' }))).toEqual([]);
  });

  it('refuses a base that does not exist', async () => {
    await expect(judged({ 'x.yaml': a }, {}, { base: 'nowhere' })).rejects.toThrow('nowhere');
  });
});

describe('scope', () => {
  const broken = `${configMap('b')}data: [\n`;
  const twice = configMap('a', 'data:\n  k: a\n  k: b\n');
  const templated = configMap('a', 'dta: {}\ndata: {k: "{{ .Values.k }}"}\n');
  const failing = chart('{{ fail "no" }}', 'k: a\n');

  it.for([
    [
      'moved lines and files',
      { 'x.yaml': faulty('a') },
      { 'x.yaml': null, 'k/y.yaml': `# hi\n${configMap('b')}---\n${faulty('a')}` },
      0,
      1,
    ],
    ['a copy of a fault', { 'x.yaml': faulty('a') }, { 'y.yaml': faulty('b') }, 1, 1],
    ['a touched object', { 'x.yaml': faulty('a') }, { 'x.yaml': `${faulty('a')}data: {k: v}\n` }, 1, 0],
    [
      'moved text that does not parse',
      { 'x.yaml': broken },
      { 'x.yaml': null, 'y.yaml': `${configMap('a')}---\n${broken}` },
      0,
      1,
    ],
    ['a copy of such text', { 'x.yaml': broken }, { 'y.yaml': broken }, 1, 1],
    ['an edit to such text', { 'x.yaml': broken }, { 'x.yaml': broken.replace('name: b', 'name: c') }, 1, 0],
    ['a moved duplicate key', { 'x.yaml': twice }, { 'x.yaml': `\n\n${twice}` }, 0, 1],
    [
      'a moved unused comment',
      { 'x.yaml': configMap(`a${IGNORE}`) },
      { 'x.yaml': `\n${configMap(`a${IGNORE}`)}` },
      0,
      1,
    ],
    ['a value that reaches the object', chart(templated, 'k: a\n'), { 'web/values.yaml': 'k: b\n' }, 1, 0],
    ['a value that does not', chart(templated, 'k: a\n'), { 'web/values.yaml': 'k: a\nl: b\n' }, 0, 1],
    ['random output', chart(templated.replace('.Values.k', 'randAlphaNum 20')), {}, 0, 1],
    ['a chart that still fails', failing, { 'x.yaml': configMap('a') }, 0, 1],
    ['an edit to such a chart', failing, { 'web/values.yaml': 'k: b\n' }, 2, 0],
    ['a changed CRD', { 'c.yaml': crd(5), 'x.yaml': widget() }, { 'c.yaml': crd(6) }, 1, 0],
    ['a moved CRD', { 'c.yaml': crd(5), 'x.yaml': widget() }, { 'c.yaml': null, 'd.yaml': crd(5) }, 0, 1],
  ])('sorts the findings after %s', async ([_, before, edits, counting, older]) => {
    expect(ages(await judged(before, edits))).toEqual({ counting, older });
  });

  it('lends the base a CRD that is not committed', async () => {
    const outcome = await judged({ 'k/x.yaml': widget() }, { 'crds/c.yaml': crd(5) }, { paths: ['k'], crds: ['crds'] });
    expect(ages(outcome)).toEqual({ counting: 0, older: 1 });
  });

  it('warns, and trusts nothing, where the base cannot be had', async () => {
    const directory = edited({ 'x.yaml': faulty('a', IGNORE), [CONFIG]: 'fail-on: never' }, {});
    const blob = git(directory, 'rev-parse', 'HEAD:x.yaml');
    rmSync(join(directory, '.git/objects', blob.slice(0, 2), blob.slice(2)));
    const { outcome } = await gateIn(directory, { base: 'HEAD', trust: 'base' });
    expect(JSON.parse(formatJson(outcome))).toMatchObject({ passed: false, older: [], change: { base: null } });
    expect(formatText(outcome, { colour: false })).toContain('warning: the base could not be had');
  });

  it('works from a subdirectory', async () => {
    const directory = edited({ 'k/x.yaml': faulty('a') }, {});
    mkdirSync(join(directory, 'new'));
    const { outcome } = await gateIn(join(directory, 'new'), { base: 'HEAD', paths: ['../k'] });
    expect(ages(outcome)).toEqual({ counting: 0, older: 1 });
  });

  it('passes with older errors, reports them apart, and withholds the bundle', async () => {
    const { outcome, bundle } = await gateIn(edited({ 'x.yaml': faulty('a') }, {}), { base: 'HEAD' });
    expect(JSON.parse(formatJson(outcome))).toMatchObject({
      passed: true,
      summary: { errors: 0 },
      findings: [],
      older: [{ file: 'x.yaml', line: 5, severity: 'error' }],
      change: { base: outcome.change.commit, targets: [], weakenings: [] },
    });
    expect(formatText(outcome, { colour: false })).toMatch(/x\.yaml:5:1: older error.*\n.*gets no bundle: \./);
    expect(bundle().index.targets[0].withheld).toBe('it has 1 error');
  });

  it('blocks on everything, updates too, with all', async () => {
    const outcome = await judged(
      { 'x.yaml': faulty('a'), 'y.yaml': deployment('a') },
      { 'y.yaml': deployment('b') },
      { scope: 'all' },
    );
    expect(outcome.diagnostics.map(({ rule }) => rule.split('/')[0])).toEqual(['schema', 'update']);
  });
});

describe('weakenings', () => {
  const files = { 'k/x.yaml': configMap('a'), 'l/x.yaml': configMap('b') };
  const override = (paths, level) => `overrides:\n- {paths: [${paths}], rules: {yaml/duplicate-key: ${level}}}\n`;

  it.for([
    ['', 'rules:\n  schema/*: off', ['2 schema/* is now off']],
    ['rules: {yaml/duplicate-key: error}', '', ['1 yaml/duplicate-key is now warning, and was error']],
    ['', 'rules: {yaml/duplicate-key: error}\nfail-on: warning\nscope: all', []],
    ['', override('k', 'off'), ['2 an override sets yaml/duplicate-key to off for k']],
    ['', override('k', 'error'), []],
    [override('k', 'error'), '', ['1 no override raises yaml/duplicate-key for k now']],
    ['exclude: [m]', 'exclude:\n- m\n- l', ['3 exclude now has "l"']],
    ['paths: [k, l]', 'paths: [.]', []],
    ['', '\nfail-on: never', ['2 fail-on is now "never", and was "error"']],
    ['pod-security: restricted', 'pod-security: baseline', ['1 pod-security is now "baseline", and was "restricted"']],
    ['pod-security: baseline', '', ['1 pod-security is now not set, and was "baseline"']],
    ['', 'pod-security: baseline', []],
    ['scope: all', '', ['1 scope is now "changed", and was "all"']],
    [
      'kubernetes-version: "1.33"',
      'kubernetes-version: "1.30"',
      ['1 kubernetes-version is now "1.30", and was "1.33"'],
    ],
    ['variables: {A: secret}', 'variables:\n  A: other', ['2 the variable A has another value']],
    ['', 'schema-location: [s]', ['1 schema-location now has "s"']],
    ['', 'targets: [{name: a, paths: [.]}]', ['1 only the listed targets are checked now']],
  ])('from %j to %j', async ([before, after, expected]) => {
    const outcome = await judged({ ...files, [CONFIG]: before }, { [CONFIG]: after });
    expect(weakenings(outcome)).toEqual(expected.map((one) => `${CONFIG}:${one}`));
    expect(fates(outcome)).toEqual([]);
  });

  const local = '  annotations: {config.kubernetes.io/local-config: "true"}\n';
  const ignored = faulty('a', IGNORE);

  it.for([
    ['a new config file', files, { [CONFIG]: '' }, [`${CONFIG}:1 the config file is new`]],
    ['a deleted one', { ...files, [CONFIG]: '' }, { [CONFIG]: null }, [`${CONFIG}:1 the config file is deleted`]],
    [
      'narrower paths',
      { ...files, [CONFIG]: '' },
      { [CONFIG]: 'paths: [k]' },
      [`${CONFIG}:1 paths no longer has "."`, 'l/x.yaml:1 this file is no longer checked'],
    ],
    [
      'a file marked as local',
      files,
      { 'l/x.yaml': configMap('b', local) },
      ['l/x.yaml:1 this file is no longer checked: marked config.kubernetes.io/local-config'],
    ],
    [
      'a template marked as local',
      chart(configMap('b')),
      { 'web/templates/a.yaml': configMap('b', local) },
      ['web/templates/a.yaml:5 a new config.kubernetes.io/local-config annotation keeps an object from the gate'],
    ],
    ['a moved comment', { 'x.yaml': ignored }, { 'x.yaml': null, 'y.yaml': `\n${ignored}` }, []],
    [
      'a comment that goes to another object',
      { 'x.yaml': ignored },
      { 'x.yaml': `${configMap('a')}---\n${faulty('b', IGNORE)}` },
      ['x.yaml:10 a new comment ignores schema/*'],
    ],
  ])('names %s', async ([_, before, edits, expected]) => {
    const outcome = await judged(before, edits);
    expect(weakenings(outcome)).toEqual(expected);
    for (const { message } of outcome.change.weakenings) {
      expect(formatText(outcome, { colour: false })).toContain(message);
    }
  });

  it.for([
    ['a severity', { [CONFIG]: 'rules: {schema/*: off}', 'k/x.yaml': faulty('a') }],
    ['an exclude', { [CONFIG]: 'exclude: [k]', 'k/x.yaml': faulty('a') }],
    ['fail-on', { [CONFIG]: 'fail-on: never', 'k/x.yaml': faulty('a') }],
    ['a comment', { 'k/x.yaml': ignored }],
  ])('lets %s count only where the change is trusted', async ([_, edits]) => {
    expect((await judged(files, edits)).passed).toBe(true);
    expect((await judged(files, edits, { trust: 'base' })).passed).toBe(false);
  });

  it("honours the base's comments, and follows a move of its paths", async () => {
    const edits = { k: null, 'm/x.yaml': `${ignored}data: {k: v}\n`, [CONFIG]: 'paths: [m]' };
    const outcome = await judged({ 'k/x.yaml': ignored, [CONFIG]: 'paths: [k]' }, edits, { trust: 'base' });
    expect(outcome).toMatchObject({ passed: true, summary: { ignored: 1 } });
  });

  it('does not let the config file choose whom to trust', async () => {
    const outcome = judged(files, { [CONFIG]: 'base: HEAD' }, { trust: 'base', base: undefined });
    await expect(outcome).rejects.toThrow('cannot name the base');
  });
});
