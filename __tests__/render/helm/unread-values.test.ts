import { expect, it } from 'vitest';
import { judgeChange } from '../../support/change.ts';
import { gate } from '../../support/gate.ts';
import { describeWithTools } from '../../support/tools.ts';
import { chart, template } from './charts.ts';
import { release as downloaded, repositoryOf } from './repository.ts';

const isUnread = ({ rule }) => rule === 'helm/unread-value';
const linesOf = (diagnostics) =>
  diagnostics.filter(isUnread).map(({ location }) => `${location.file}:${location.line}`);
const found = async (files, given) => (await gate(files, given)).outcome.diagnostics;
const reading = (name, key, files = {}) =>
  chart(name, { 'templates/a.yaml': template(name, `size: "{{ (.Values.${key}).size }}"`), ...files });
const web = reading('web', 'persistence');

/** `rest` starts on line 7. */
const release = (rest, name = 'web') => `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: ${name}, namespace: default}
spec:
  interval: 10m
  chart: {spec: {chart: ./${name}, sourceRef: {kind: GitRepository, name: flux-system}}}
${rest}`;

/** `helm` starts on line 10. */
const application = (helm, name = 'web') => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: ${name}, namespace: argocd}
spec:
  destination: {server: https://kubernetes.default.svc, namespace: web}
  source:
    repoURL: https://example.com/shop.git
    path: ${name}
    helm:
${helm.replace(/^(?=.)/gm, '      ')}`;

const configMap = (text) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: common, namespace: default}\ndata:\n  values.yaml: |\n${text.replace(/^(?=.)/gm, '    ')}`;
const FROM_MAP = '  valuesFrom: [{kind: ConfigMap, name: common}]\n';

describeWithTools('a value that nothing reads', ['helm', 'kustomize'], () => {
  it.each([
    ['a HelmRelease', { 'a.yaml': release('  values:\n    persistance:\n      size: 1\n') }, 'a.yaml:8'],
    ['a ConfigMap', { 'a.yaml': release(FROM_MAP), 'b.yaml': configMap('global: {}\npersistance: 1\n') }, 'b.yaml:7'],
    ['valuesObject', { 'a.yaml': application('valuesObject:\n  persistance: 1\n') }, 'a.yaml:11'],
    ['values as text', { 'a.yaml': application('values: |\n  global: {}\n  persistance: 1\n') }, 'a.yaml:12'],
    ['a parameter', { 'a.yaml': application('parameters:\n- name: persistance.size\n  value: "1"\n') }, 'a.yaml:11'],
    ['a values file', { 'web/ci/a-values.yaml': 'global: {}\npersistance: 1\n' }, 'web/ci/a-values.yaml:2'],
    [
      'valuesInline',
      {
        'kustomization.yaml':
          'helmGlobals: {chartHome: .}\nhelmCharts:\n- name: web\n  valuesInline:\n    persistance: 1\n',
        'web/values.yaml': '{}',
      },
      'kustomization.yaml:5',
    ],
  ])('is reported on its line in %s', async (_, files, line) => {
    expect(linesOf(await found({ ...web, ...files }))).toEqual([line]);
  });

  it('is reported for a downloaded chart, with a fix and without its value', async () => {
    const { url } = await repositoryOf(reading('db', 'persistence'));
    const values = '  values:\n    persistance:\n      size: 1\n    pasword: hunter2\n';
    const diagnostics = await found({ 'a.yaml': downloaded(url, values) });
    expect(linesOf(diagnostics)).toEqual(['a.yaml:17', 'a.yaml:19']);
    expect(diagnostics.find(isUnread).fix.replacement).toBe('persistence');
    expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
  });

  it('is renamed in a values file, unless two keys would get the name', async () => {
    const fixesFor = async (text) =>
      (await found({ ...web, 'web/ci/a-values.yaml': text })).map(({ fix }) => fix?.replacement);
    expect(await fixesFor('persistance:\n  size: 1\n')).toEqual(['persistence']);
    expect(await fixesFor('persistance:\n  size: 1\npersistense:\n  size: 1\n')).toEqual([undefined, undefined]);
  });

  it('is not one of the defaults of a chart that stops using it', async () => {
    const defaults = { 'values.yaml': 'persistence: {size: 1}' };
    const next = chart('web', { ...defaults, 'Chart.yaml': 'apiVersion: v2\nname: web\nversion: 2.0.0\n' });
    expect(linesOf((await judgeChange(reading('web', 'persistence', defaults), next)).diagnostics)).toEqual([]);
  });

  it('gets no second finding where the schema refuses it', async () => {
    const files = {
      ...web,
      'web/values.schema.json': '{"additionalProperties": false}',
      'web/ci/a-values.yaml': 'a: 1',
    };
    expect((await found(files)).map(({ rule }) => rule)).toEqual(['render/helm-error']);
  });

  it('may be one that a chart of Applications passes on with all its own', async () => {
    const printed = application(
      'values: |\n  {{- omit .Values "web" | toYaml | nindent 8 }}\n  {{- toYaml .Values.web | nindent 8 }}\n',
    );
    const root = chart('root', { 'templates/a.yaml': printed, 'values.yaml': 'region: eu\nweb:\n  persistance: 1\n' });
    expect(linesOf(await found({ ...web, ...root }))).toEqual(['root/values.yaml:3']);
  });

  it('may hold an anchor', async () => {
    const values = 'sizes:\n  small: &small 1\nother: 1\npersistence:\n  size: *small\n';
    expect(linesOf(await found({ ...web, 'web/ci/a-values.yaml': values }))).toEqual(['web/ci/a-values.yaml:3']);
  });

  it('may be for another chart that gets the same line', async () => {
    const charts = { ...web, ...reading('db', 'disk') };
    const values = 'persistence: {size: 1}\ndisk: {size: 1}\nother: 1\n';
    const applications = ['web', 'db'].map((name) => application('valueFiles: [../common.yaml]\n', name)).join('---\n');
    const inFile = await found({ ...charts, 'common.yaml': values, 'a.yaml': applications });
    expect(linesOf(inFile)).toEqual(['common.yaml:3']);
    const releases = ['web', 'db'].map((name) => release(FROM_MAP, name)).join('---\n');
    expect(linesOf(await found({ ...charts, 'b.yaml': configMap(values), 'a.yaml': releases }))).toEqual(['b.yaml:8']);
  });

  it('stays older where two charts get its line', async () => {
    const applications = ['web', 'db'].map((name) => application('valueFiles: [../common.yaml]\n', name)).join('---\n');
    const files = { ...web, ...reading('db', 'disk'), 'common.yaml': 'other: 1\n', 'a.yaml': applications };
    const { diagnostics, older } = await judgeChange(files, { ...files, 'common.yaml': 'other: 1\ndisk: {size: 2}\n' });
    expect([linesOf(diagnostics), linesOf(older)]).toEqual([[], ['common.yaml:1']]);
  });

  it.each([
    ['drops', {}],
    ['still declares', { 'values.yaml': 'persistence: {}' }],
  ])('is new where a bump stops reading a key that it %s, and older where it was never read', async (_, defaults) => {
    const deployed = { 'a.yaml': release('  values:\n    persistence: {size: 1}\n    other: 1\n') };
    const next = { ...defaults, 'Chart.yaml': 'apiVersion: v2\nname: web\nversion: 2.0.0\n' };
    const { diagnostics, older } = await judgeChange(
      { ...web, ...deployed },
      { ...reading('web', 'dataPersistence', next), ...deployed },
    );
    expect(diagnostics.filter(isUnread).map(({ message, help }) => [message, help.split('?')[0]])).toEqual([
      [
        'the chart "web" no longer reads the value persistence, which version 1.0.0 read',
        'Did you mean dataPersistence',
      ],
    ]);
    expect(linesOf(older)).toEqual(['a.yaml:9']);
  });
});
