import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { judgeChange } from '../../support/change.ts';
import { briefly, gate, gateIn } from '../../support/gate.ts';
import { describeWithTools } from '../../support/tools.ts';
import { workspace } from '../../support/workspace.ts';
import { chart, template } from './charts.ts';

const service =
  'apiVersion: v1\nkind: Service\nmetadata:\n  name: web\nspec:\n  ports:\n    - port: {{ .Values.net.port }}\n';
const port = (number) => `net:\n  port: ${number}\n`;
const web = (files) => chart('web', { 'templates/a.yaml': service, 'values.yaml': port(80), ...files });
const namesOf = ({ targets }) => targets.map(({ name }) => name);
const check = async (files, given = {}) => (await gate(files, given)).outcome;
const application = (values) => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: shop}
  source: {repoURL: 'https://example.com/a/b', path: web, helm: {valueFiles: ['${values}']}}
`;
const CLAIM = `apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
`;
const WARNING = 'warning render/helm-missing-value';

describeWithTools('the values files beside a chart', ['helm'], () => {
  it('are targets beside the defaults, and a fault is on its value', async () => {
    const files = web({ 'values-prod.yaml': port(70000), 'values/dev.yaml': port(81) });
    const outcome = await check(files);
    expect(namesOf(outcome)).toEqual(['web', 'web/values-prod', 'web/values/dev']);
    expect(briefly(outcome)).toEqual([expect.stringMatching(/^web\/values-prod.yaml:2 error/)]);
    expect(namesOf(await check(files, { paths: 'web/values/dev.yaml' }))).toEqual(['web/values/dev']);
  });

  it('are no second target beside test values that link to them', async () => {
    const directory = workspace(web({ 'values-prod.yaml': port(81), 'values-dev.yaml': port(82) }));
    mkdirSync(join(directory, 'web/ci'));
    symlinkSync('../values-prod.yaml', join(directory, 'web/ci/prod-values.yaml'));
    const names = async (given = {}) => namesOf((await gateIn(directory, given)).outcome);
    expect(await names()).toEqual(['web/ci/prod', 'web/values-dev']);
    expect(await names({ exclude: 'web/ci' })).toContain('web/values-prod');
  });

  it('are no targets unless they look like a whole environment', async () => {
    const names = ['values-ha', 'values-prod.example', 'values-dev-secrets', 'tempo-values-prod'];
    const outcome = await check(web(Object.fromEntries(names.map((name) => [`${name}.yaml`, port(0)]))));
    expect([namesOf(outcome), briefly(outcome)]).toEqual([['web'], []]);
  });

  it.each(['ENC[AES256_GCM,data:AA==]', 'CHANGEME', '__PORT__', '<port>', '{{ port }}', '[CHANGEME]'])(
    'stay targets with the value %s, which is no fault and removes nothing',
    async (value) => {
      const files = (text) => web({ 'templates/b.yaml': CLAIM, 'values-prod.yaml': text });
      const outcome = await judgeChange(files(port(81)), files(port(value)));
      expect(namesOf(outcome)).toContain('web/values-prod');
      expect(briefly(outcome).filter((line) => / error |removal/.test(line))).toEqual([]);
    },
  );

  it.each(['CHANGEME', 'ENC[AES256_GCM,data:AA==]'])('get no bundle with the value %s', async (value) => {
    const { bundle } = await gate(web({ 'values-prod.yaml': `password: ${value}\n` }));
    expect(JSON.stringify(bundle())).toContain('some of its values');
  });

  it('are checked beside a marker', async () => {
    const outcome = await check(web({ 'values-prod.yaml': `${port(70000)}global:\n  password: CHANGEME\n` }));
    expect(briefly(outcome)).toEqual([expect.stringMatching(/^web\/values-prod.yaml:2 error/)]);
  });

  it.each([
    ['{{ .Values.imgae.tag }}', {}, 'error render/helm-error'],
    ['{{ toYaml .Values }}', {}, 'error yaml/syntax-error'],
    ['{{ .Values.image.tag }}', { 'deploy.sh': 'helm install web --set image.tag=1' }, WARNING],
    ['nginx:{{ .Values.tag }}', {}, WARNING],
  ])('do not excuse %s where none renders, unless values may mend it', async (action, others, finding) => {
    const broken = { 'templates/b.yaml': template('b', `key: ${action}`) };
    const helmfile = { 'helmfile.yaml': 'releases:\n- name: web\n  chart: ./web\n' };
    for (const files of [web({ ...broken, 'values-prod.yaml': port(81) }), { ...web(broken), ...helmfile }]) {
      const found = briefly(await check({ ...files, ...others })).filter((line) => line.startsWith('web/'));
      expect(new Set(found.map((line) => line.replace(/^\S+ /, '')))).toEqual(new Set([finding]));
    }
  });

  it('are combined where their names show layers', async () => {
    const outcome = await check(
      web({
        'templates/b.yaml': template('{{ .Values.a }}-{{ .Values.b }}'),
        'values.yaml': `${port(80)}a: no-a\nb: no-b\n`,
        'values-common.yaml': 'a: common\nb: common\n',
        'values-prod.yaml': `${port(0)}b: prod\n`,
        'values-prod-eu.yaml': port(81),
      }),
    );
    expect([namesOf(outcome), briefly(outcome)]).toEqual([['web', 'web/values-prod-eu'], []]);
    expect(outcome.targets[1].resources.map(({ id }) => id.name)).toContain('common-prod');
  });

  it.each([
    [{ 'values.yaml': '{}' }, `web/templates/a.yaml:7 ${WARNING}`],
    [{ 'values-prod.yaml': 'net: null' }, `web/templates/a.yaml:7 ${WARNING}`],
    [{ 'values-prod.yaml': 'a: b: c' }, `web/values-prod.yaml:1 ${WARNING}`],
    [{ 'values-prod.yaml': port('"a: b: c"') }, `web/templates/a.yaml:1 ${WARNING}`],
    [{ 'templates/b.yaml': '{{ if }}' }, 'web/templates/b.yaml:1 error render/helm-error'],
  ])('give an error only for a failure that no values avoid: %j', async (files, finding) => {
    expect(briefly(await check(web({ 'values-prod.yaml': port(81), ...files })))).toEqual([finding]);
  });

  it('stay targets with a legend or a path that only looks like a template', async () => {
    const outcome = await check(
      web({ 'values-prod.yaml': `${port(70000)}global:\n  legend: "{{pod}}"\n  dir: $HOME/x\n  to: "/#{path}"\n` }),
    );
    expect(briefly(outcome)).toEqual([expect.stringMatching(/^web\/values-prod.yaml:2 error/)]);
  });

  it('are masked where they do not render', async () => {
    const outcome = await check(web({ 'values-prod.yaml': 'password: hunter2\na: b: c\ntoken: hunter3\n' }));
    expect(outcome.diagnostics).toHaveLength(1);
    expect(JSON.stringify(outcome.diagnostics)).not.toContain('hunter');
  });

  it('may leave out a value that the deployment sets', async () => {
    const outcome = await check(
      web({ 'values.yaml': port(0), 'ci/a-values.yaml': port(80), 'values-prod.yaml': 'global: {a: b}' }),
    );
    expect([outcome.passed, outcome.summary.warnings]).toEqual([true, 1]);
  });

  it('are no firm update of the environment that a region is laid over', async () => {
    const files = web({
      'templates/b.yaml': `${template('fixed', 'port: "{{ .Values.net.port }}"')}immutable: true\n`,
      'values-prod.yaml': port(81),
    });
    const regional = { ...files, 'web/values-prod-eu.yaml': port(82) };
    for (const outcome of [await judgeChange(files, regional), await judgeChange(regional, files)])
      expect(briefly(outcome)).toEqual([expect.stringContaining('warning update/may-be-refused')]);
  });

  it('give an error where the base rendered', async () => {
    const outcome = await judgeChange(web({ 'values-prod.yaml': port(81) }), web({ 'values-prod.yaml': 'net: null' }));
    expect(briefly(outcome)).toEqual(['web/templates/a.yaml:7 error gate/no-longer-checked']);
  });

  it('are followed in place of the defaults, and yield to a deployment', async () => {
    const outcome = await check({
      ...web({ 'values-prod.yaml': port(81), 'values-dev.yaml': port(0) }),
      ...chart('root', {
        'templates/a.yaml': application('values-{{ .Values.env }}.yaml'),
        'values-prod.yaml': 'env: prod',
      }),
    });
    expect(namesOf(outcome)).toEqual(['root', 'root/values-prod', 'web']);
    expect(briefly(outcome).filter((line) => !line.includes('missing-schema'))).toEqual([]);
  });

  it('are no update of the deployment that takes their place', async () => {
    const files = web({
      'templates/b.yaml': `${template('fixed', 'port: "{{ .Values.net.port }}"')}immutable: true\n`,
      'values-dev.yaml': port(81),
      'values-qa.yaml': port(82),
      'templates/c.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: {name: shop}\n',
    });
    const outcome = await judgeChange(files, { ...files, 'app.yaml': application('values-qa.yaml') });
    expect(briefly(outcome).filter((line) => / error |removal/.test(line))).toEqual([]);
  });
});
