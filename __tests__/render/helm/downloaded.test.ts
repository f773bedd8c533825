import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { resolveOptions } from '../../../src/run/options/options.ts';
import { run } from '../../../src/run/run.ts';
import { briefly, gate } from '../../support/gate.ts';
import { describeWithTools } from '../../support/tools.ts';
import { serve } from '../../support/web.ts';
import { commitAll, hostIn, workspace } from '../../support/workspace.ts';
import { chart, describeWithHelms, metadata, namesIn, template } from './charts.ts';
import { archiveOf, release, repositoryOf } from './repository.ts';

const ERROR = 'error render/helm-error';
const NOTICE = 'notice render/helm-unknown-input';
const FROM_SECRET = '  valuesFrom: [{kind: Secret, name: db}]\n';
const service = (port) =>
  `apiVersion: v1\nkind: Service\nmetadata:\n  name: db\nspec:\n  ports:\n    - port: ${port}\n`;
const printing = (action) => ({ 'templates/a.yaml': template('a', `key: ${action}`) });
const schema = (value) => ({ 'values.schema.json': JSON.stringify(value) });
const needs = (url) => `dependencies:\n- name: db\n  version: 1.0.0\n  repository: ${url}\n`;
const told = (outcome) => briefly(outcome).filter((line) => !/missing-schema|not-followed/.test(line));
const relatedOf = ({ diagnostics }) =>
  diagnostics.flatMap(({ related }) =>
    related.map(({ location }) => `${location.file.replace(/.*@/, '')}:${location.line}`),
  );
const check = async (files, given) => (await gate(files, given)).outcome;

async function deployed(files, rest, others = {}) {
  return { 'flux/db.yaml': release((await repositoryOf(chart('db', files))).url, rest), ...others };
}

describeWithTools("an umbrella chart's dependency", ['helm'], () => {
  const db = (port) =>
    chart('db', { 'templates/a.yaml': service(port), 'values.yaml': 'net:\n  port: 80\nname: db\n' });
  const values = { 'values.yaml': 'db:\n  name: a\n  net:\n    port: 70000\n' };

  it.each([
    ['{{ .Values.net.port }}', 'web/values.yaml:4', 'exact'],
    ['{{ (.Values | toYaml | fromYaml).net.port }}', 'web/values.yaml:4', 'approximate'],
    ['70000', 'web/Chart.yaml:6', 'exact'],
  ])('that prints %s has its fault on %s', async (port, where, precision) => {
    const { url } = await repositoryOf(db(port));
    const outcome = await check(chart('web', values, needs(url)));
    expect(briefly(outcome)).toEqual([expect.stringContaining(`${where} error`)]);
    expect(outcome.diagnostics[0].location.precision).toBe(precision);
    expect(relatedOf(outcome)).toEqual(['1.0.0/templates/a.yaml:7']);
  });

  it('has its fault on a value that is repeated, and first on the one named for its kind', async () => {
    const { url } = await repositoryOf(db('{{ (.Values | toYaml | fromYaml).service.port }}'));
    const repeated = {
      'values.yaml': 'db:\n  probe: {port: 70000}\n  service: {port: 70000}\n  other: {port: 70000}\n',
    };
    expect(briefly(await check(chart('web', repeated, needs(url))))).toEqual([
      expect.stringContaining('web/values.yaml:3 error'),
    ]);
  });

  it('is traced in an archive, also inside a download', async () => {
    const archive = await archiveOf(db('{{ .Values.net.port }}'));
    const vendored = await check(chart('web', { ...values, 'charts/db-1.0.0.tgz': archive }));
    expect(briefly(vendored)).toEqual([expect.stringContaining('web/values.yaml:4 error')]);
    const inner = await archiveOf(chart('net', { 'templates/a.yaml': service('{{ .Values.port }}') }));
    const { url } = await repositoryOf(chart('db', { 'charts/net-1.0.0.tgz': inner, 'values.yaml': 'name: db' }));
    const nested = await check(chart('web', values, needs(url)));
    expect(briefly(nested)).toEqual([expect.stringContaining('web/values.yaml:4 error')]);
  });

  it('is not taken from a lock file that lags behind its range', async () => {
    const { url } = await repositoryOf(chart('db'));
    const files = chart('web', { 'Chart.lock': needs(url) }, needs(url).replace('1.0.0', '~9.0.0'));
    expect(briefly(await check(files))).toEqual(['web/Chart.yaml:6 error render/helm-dependency']);
  });

  it('fails on the value that it reads', async () => {
    const { url } = await repositoryOf(chart('db', printing('{{ .Values.name.first }}')));
    expect(briefly(await check(chart('web', values, needs(url))))).toEqual([`web/values.yaml:2 ${ERROR}`]);
  });

  it('is a warning offline, and ends the run after a transient fault', async () => {
    const { url, requests } = await serve(() => 503);
    const files = chart('web', {}, needs(url));
    expect(briefly(await check(files, { offline: true }))).toEqual(['web/Chart.yaml:7 warning gate/not-fetched']);
    expect(requests).toEqual([]);
    await expect(check(files)).rejects.toThrow('503');
  });
});

describeWithHelms('a value that a downloaded chart refuses', (check) => {
  const PORT = { properties: { port: { type: 'integer' }, host: { type: 'string' } }, additionalProperties: false };

  it('is shown in the HelmRelease, each by itself, and masked', async () => {
    const kinds = ['a', 'b'].map((kind) => ({ properties: { type: { const: kind } }, required: [`${kind}Size`] }));
    const outcome = await check(
      await deployed(
        schema({ properties: { net: PORT, disk: { oneOf: kinds } } }),
        '  values:\n    net:\n      port: hunter2\n      typo: hunter3\n    disk:\n      type: b\n',
      ),
    );
    expect(told(outcome)).toEqual([18, 19, 20].map((line) => `flux/db.yaml:${line} ${ERROR}`));
    expect(outcome.diagnostics.at(-1).message).toContain("disk: missing property 'bSize'");
    expect(JSON.stringify(outcome.diagnostics.filter(({ severity }) => severity === 'error'))).not.toMatch(
      /hunter|or the schema/,
    );
  });

  it.each([
    ['{{ required "give a host" .Values.net.host }}', 18],
    ['{{ with .Values.net }}{{ if gt (int .port) 9 }}{{ fail "too high" }}{{ end }}{{ end }}', 19],
    ['{{ $net := .Values.net }}{{ $net.tls.name }}', 18],
    ['{{ include "check" (.Values | toYaml | fromYaml) }}', 20],
    ['{{ fail "net.port must be lower" }}', 19],
    ['{{ .Values.other.name }}', 16],
    ['{{ nope }}', 14],
  ])('in %s is on line %i', async (action, line) => {
    const helper = `{{ define "check" }}\n{{ fail (printf "no mode is called '%s'" .mode) }}{{ end }}`;
    const rest = '  values:\n    name: a\n    net:\n      port: 80\n    mode: fsat\n';
    const outcome = await check(await deployed({ ...printing(action), 'templates/_h.tpl': helper }, rest));
    expect(told(outcome)).toEqual([`flux/db.yaml:${line} ${ERROR}`]);
    expect(relatedOf(outcome)).toEqual([
      action.includes('include') ? '1.0.0/templates/_h.tpl:2' : '1.0.0/templates/a.yaml:6',
    ]);
    expect(outcome.diagnostics.at(-1).help).not.toMatch(/Correct the|ci\//);
  });
});

describeWithTools('a deployed chart', ['helm'], () => {
  const REQUIRED = printing('{{ required "give a host" .Values.host }}');

  it('that needs values and gets none is an error on its version', async () => {
    expect(told(await check(await deployed(REQUIRED)))).toEqual([`flux/db.yaml:14 ${ERROR}`]);
  });

  it.each([
    ['values: |\n  name: a\n  port: b', 'argo/db.yaml:14'],
    ['parameters:\n- name: port\n  value: b', 'argo/db.yaml:14'],
  ])("has a refused value on its line in an Application's %j", async (helm, where) => {
    const { url } = await repositoryOf(chart('db', schema({ properties: { port: { type: 'integer' } } })));
    const application = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: db, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: ${url}
    chart: db
    targetRevision: 1.0.0
    helm:
${helm.replace(/^/gm, '      ')}
`;
    expect(told(await check({ 'argo/db.yaml': application }))).toEqual([`${where} ${ERROR}`]);
  });

  it('has a refused value in the ApplicationSet that generates its Application', async () => {
    const { url } = await repositoryOf(chart('db', schema({ properties: { port: { type: 'integer' } } })));
    const set = `apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: db, namespace: argocd}
spec:
  generators: [{list: {elements: [{name: a}]}}]
  template:
    metadata: {name: 'db-{{name}}'}
    spec:
      project: default
      destination: {name: in-cluster, namespace: shop}
      source:
        repoURL: ${url}
        chart: db
        targetRevision: 1.0.0
        helm:
          valuesObject:
            port: b
`;
    expect(told(await check({ 'argo/db.yaml': set }))).toEqual([`argo/db.yaml:17 ${ERROR}`]);
  });

  it("has a refused value in a kustomization's values", async () => {
    const { url } = await repositoryOf(
      chart('db', { ...schema({ properties: { port: { type: 'integer' } } }), 'values.yaml': 'a: b' }),
    );
    const entry = `helmCharts:\n- name: db\n  repo: ${url}\n  version: 1.0.0\n  valuesInline:\n    port: b\n`;
    expect(told(await check({ 'db/kustomization.yaml': entry }))).toEqual([`db/kustomization.yaml:6 ${ERROR}`]);
    const outcome = await check({
      'db/kustomization.yaml': entry.replace(/valuesInline.*/s, 'valuesFile: mine.yaml\n'),
      'db/mine.yaml': 'password: hunter2\nport: hunter3\n',
    });
    expect(told(outcome)).toEqual([`db/mine.yaml:2 ${ERROR}`]);
    expect(JSON.stringify(outcome.diagnostics)).not.toContain('hunter');
  });

  it('is not held to its schema where the release says so', async () => {
    const rest = '  install: {disableSchemaValidation: true}\n  upgrade: {disableSchemaValidation: true}\n';
    expect(told(await check(await deployed(schema({ required: ['host'] }), rest)))).toEqual([]);
  });

  it('is rendered as it was published', async () => {
    const files = {
      '.helmignore': 'files/\n',
      'files/name': 'kept',
      'templates/a.yaml': template('{{ .Files.Get "files/name" }}'),
    };
    expect(namesIn(await check(await deployed(files)))).toContain('kept');
  });

  it.each([
    ['>=1.25.0-0', '1.31', 'v1.31.0'],
    ['>=1.31.4-0', '1.31', 'v1.31.4'],
    ['>1.31.4 <1.32.0', '1.31', 'v1.31.5'],
    ['<1.20.0-0', undefined, 'v1.19.0'],
    ['>=1.90.0-0', undefined, 'v1.90.0'],
    ['>=1.32.0-0', '1.31', undefined],
  ])('that asks for Kubernetes %s, where the user states %s, is told %s', async (range, stated, version) => {
    const files = {
      'Chart.yaml': metadata('db', `kubeVersion: "${range}"\n`),
      'templates/a.yaml': template('{{ .Capabilities.KubeVersion.Version }}'),
    };
    const outcome = await check(await deployed(files), { 'kubernetes-version': stated });
    const warnings = stated ? [] : ['flux/db.yaml:14 warning render/helm-kube-version'];
    expect(told(outcome)).toEqual(version ? warnings : [`flux/db.yaml:14 ${ERROR}`]);
    expect(namesIn(outcome).filter((name) => name !== 'db')).toEqual(version ? [version] : []);
  });

  it.each([
    [REQUIRED],
    [printing('{{ .Values.db.host }}')],
    [printing('a:{{ .Values.tag }}')],
    [schema({ required: ['host'] })],
  ])('may get from a Secret what it lacks in %j', async (files) => {
    const outcome = await check(await deployed({ ...files, 'templates/b.yaml': template('other') }, FROM_SECRET));
    expect(told(outcome)).toEqual([`flux/db.yaml:14 ${NOTICE}`]);
    expect(namesIn(outcome)).toContain('other');
  });

  it('cannot have an inline value mended by a Secret', async () => {
    const files = schema({ required: ['host'], properties: { port: { type: 'integer' } } });
    const outcome = await check(await deployed(files, `${FROM_SECRET}  values:\n    port: b\n`));
    expect(told(outcome)).toEqual([`flux/db.yaml:18 ${ERROR}`]);
  });

  const demanding = (api) => ({
    ...printing(`{{ if not (.Capabilities.APIVersions.Has ${api}) }}{{ fail "no operator" }}{{ end }}b`),
    'values.yaml': 'api: acme.io/v1/Thing',
  });

  it.each(['"acme.io/v1"', '.Values.api'])('is rendered with the custom API %s that it demands', async (api) => {
    const outcome = await check(await deployed(demanding(api)));
    expect(told(outcome)).toEqual(['flux/db.yaml:14 warning render/helm-missing-api']);
    expect(namesIn(outcome)).toContain('a');
    const own = { 'flux/thing.yaml': 'apiVersion: acme.io/v1\nkind: Thing\nmetadata: {name: b, namespace: shop}\n' };
    expect(told(await check(await deployed(demanding(api), '', own)))).toEqual([]);
  });

  it('fails without a built-in API that it demands', async () => {
    const outcome = await check(await deployed(demanding('"networking.k8s.io/v9"')));
    expect(told(outcome)).toEqual([`flux/db.yaml:14 ${ERROR}`]);
  });

  it.each([
    [`releaseName: web-\${ENV}`, `web-\${ENV}`],
    [`targetNamespace: \${NS:=shop}`, `\${NS:=shop}-db`],
    [`releaseName: web-\${${'A'.repeat(60)}}`, `web-\${${'A'.repeat(60)}}`],
  ])('has its values checked with %s', async (field, name) => {
    const files = {
      'templates/a.yaml': template('{{ .Release.Name }}'),
      'templates/b.yaml': service('{{ .Values.port }}'),
    };
    const outcome = await check(await deployed(files, `  ${field}\n  values: {port: 70000}\n`));
    expect(told(outcome).filter((line) => !line.includes(' notice '))).toEqual([
      expect.stringContaining('flux/db.yaml:17 error'),
    ]);
    expect(namesIn(outcome)).toContain(name);
    expect(outcome.targets.find(({ type }) => type === 'helm').unknownValues).toBe('named');
  });

  it.each([
    [false, 1],
    [true, 0],
  ])('that takes credentials (%s) leaves %i renders in the cache', async (isPrivate, count) => {
    const open = await repositoryOf(chart('db'));
    const { url, host: address } = await serve(({ url: path, headers }, response) =>
      isPrivate && !headers.authorization ? 401 : void response.writeHead(302, { location: open.url + path }).end(),
    );
    const [root, cache] = [workspace({ 'flux/db.yaml': release(url) }), workspace()];
    commitAll(root);
    const host = hostIn(root, { env: { XDG_CACHE_HOME: cache } });
    const credentials = isPrivate ? `http://${address} user:hunter2` : undefined;
    const { outcome } = await run(await resolveOptions({ credentials }, host), host);
    expect(outcome.targets).toHaveLength(2);
    expect(readdirSync(cache, { recursive: true }).filter((path) => path.includes('renders/'))).toHaveLength(count);
  });
});
