import { randomBytes } from 'node:crypto';
import { expect, it } from 'vitest';
import { judgeChange } from '../../support/change.ts';
import { gate } from '../../support/gate.ts';
import { describeWithTools } from '../../support/tools.ts';
import { chart, describeWithHelms, template } from './charts.ts';

const judgeAlone = async (files, given) => (await gate(files, given)).outcome;
const told = ({ diagnostics }) =>
  diagnostics.flatMap(({ severity, rule, location }) =>
    severity === 'notice' ? [] : `${severity} ${rule} ${location.file}`,
  );
const objectIn = ({ targets }, name) =>
  targets.flatMap(({ resources }) => resources).find(({ id }) => id.name === name && id.kind !== 'HelmRelease').written;

const release = (spec = '', options = '', name = 'web') => `---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: ${name}, namespace: default}
spec:
  interval: 10m
  chart: {spec: {chart: ./${name}, sourceRef: {kind: GitRepository, name: flux-system}, ${options}}}
  ${spec}
`;
const application = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web, namespace: argocd}
spec:
  destination: {server: https://kubernetes.default.svc, namespace: web}
  source: {repoURL: https://example.com/shop.git, path: web}
`;
const crd = (...versions) => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: queues.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Queue, plural: queues}
  versions:
${versions.map((name) => `    - {name: ${name}, served: true, storage: ${name === 'v1'}, schema: {openAPIV3Schema: {type: object}}}`).join('\n')}
`;
const queue = (version = 'v1') => `apiVersion: example.com/${version}\nkind: Queue\nmetadata: {name: orders}\n`;
const job = (metadata, pod = '') => `apiVersion: batch/v1
kind: Job
metadata:
  ${metadata}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "app:1"}]
      ${pod}
`;
const hook = (events, more = '') => `${template('seed')}  annotations:\n    helm.sh/hook: ${events}\n    ${more}\n`;
const byHelm = { deployer: 'helm' };

describeWithHelms('a hook that Helm skips', (check) => {
  it('is found in the log, unless it is kept for Helm 2', async () => {
    const files = chart('web', { 'templates/b.yaml': hook('pre-instal'), 'templates/c.yaml': hook('crd-install') });
    expect(told(await check(files, byHelm))).toEqual(['warning helm/unknown-hook web/templates/b.yaml']);
  });
});

describeWithTools('a release', ['helm', 'kustomize'], () => {
  const both = chart('web', { 'templates/crd.yaml': crd('v1'), 'templates/queue.yaml': queue() });
  const beside = 'helm/crd-beside-object web/templates/queue.yaml';

  it('may make a Job anew that deletes itself', async () => {
    const text = job('name: seed', 'hostname: h{{ .Release.Revision }}');
    const outcomeOf = (job) => judgeAlone(chart('web', { 'templates/job.yaml': job }), byHelm);
    expect((await outcomeOf(text)).passed).toBe(false);
    expect(told(await outcomeOf(`${text}  ttlSecondsAfterFinished: 0\n`))).toEqual([]);
  });

  it.each([
    [
      'a HelmRelease, if the CRD may come from elsewhere',
      {
        'flux.yaml': release(),
        'web/templates/crd.yaml': `{{ if not (.Capabilities.APIVersions.Has "example.com/v1") }}\n${crd('v1')}{{ end }}\n`,
      },
      [`warning ${beside}`],
    ],
    ['a HelmRelease', { 'flux.yaml': release() }, [`error ${beside}`]],
    ['Argo CD', { 'argo.yaml': application }, []],
    ['a HelmRelease that finds the CRD', { 'flux.yaml': `${crd('v1')}${release()}` }, []],
  ])('with a CRD beside its object, under %s', async (_, files, expected) => {
    const outcome = await judgeAlone({ ...both, ...files });
    expect(outcome.targets.find(({ name }) => name === 'web').deployments).toHaveLength(1);
    expect(told(outcome)).toEqual(expected);
  });

  it('may use a templated CRD that the base has', async () => {
    expect(told(await judgeChange(chart('web', { 'templates/crd.yaml': crd('v1') }), both, byHelm))).toEqual([]);
  });

  it.each([
    ['Create', ['error helm/crds-not-upgraded web/templates/queue.yaml']],
    ['CreateReplace', []],
  ])('gets a new version from crds/ or not, with the policy %s', async (policy, expected) => {
    const files = (...versions) => ({
      ...chart('web', { 'crds/crd.yaml': crd(...versions), 'templates/queue.yaml': queue(versions.at(-1)) }),
      'flux.yaml': release(`upgrade: {crds: ${policy}}`),
    });
    expect(told(await judgeChange(files('v1'), files('v1', 'v2')))).toEqual(expected);
  });

  it('may apply its crds/ with a hook', async () => {
    const applying = { 'templates/job.yaml': job('{name: apply-crds, annotations: {helm.sh/hook: pre-upgrade}}') };
    const head = chart('web', { ...applying, 'crds/crd.yaml': crd('v1'), 'templates/queue.yaml': queue() });
    expect(told(await judgeChange(chart('web'), head, byHelm))).toEqual([]);
  });

  it('cannot put its revision in an immutable field', async () => {
    const files = chart('web', { 'templates/job.yaml': job('name: load', 'hostname: r{{ $.Release.Revision }}') });
    expect(told(await judgeAlone(files, byHelm))).toEqual(['error helm/fails-on-upgrade web/templates/job.yaml']);
  });

  it('never updates an object that has the revision in its name', async () => {
    const files = (pod) => chart('web', { 'templates/job.yaml': job('name: load-{{ .Release.Revision }}', pod) });
    expect(told(await judgeChange(files('hostname: a'), files('hostname: b'), byHelm))).toEqual([]);
  });

  it.each([
    ['', ['error helm/fails-on-upgrade web/templates/b.yaml']],
    ['{{ $old := lookup "v1" "Secret" "a" "b" }}', []],
  ])('fails on an upgrade, unless a lookup may prevent it: %s', async (lookup, expected) => {
    const failing = `${lookup}{{ if .Release.IsUpgrade }}{{ fail "give the old password" }}{{ end }}`;
    const files = { ...chart('web', { 'templates/b.yaml': failing }), 'flux.yaml': release() };
    expect(told(await judgeAlone(files))).toEqual(expected);
  });

  it('needs the account of a hook only to be there already', async () => {
    const account = { 'templates/account.yaml': 'apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: db}\n' };
    const migration = job('{name: load, annotations: {helm.sh/hook: pre-upgrade}}', 'serviceAccountName: db');
    const head = chart('web', { ...account, 'templates/job.yaml': migration });
    expect(told(await judgeChange(chart('web', account), head, byHelm))).toEqual([]);
    expect(told(await judgeChange(chart('web'), head, byHelm))).toEqual([
      'error order/before-prerequisite web/templates/job.yaml',
    ]);
  });

  it.each([
    ['', []],
    ['upgrade: {disableTakeOwnership: true}', ['error helm/not-owned web/templates/b.yaml']],
  ])('takes what another release keeps, unless it may not: %s', async (spec, expected) => {
    const kept = { 'templates/b.yaml': `${template('seed')}  annotations: {helm.sh/resource-policy: keep}\n` };
    const flux = { 'flux.yaml': release(spec) + release('', '', 'db') };
    const [before, after] = [
      { ...chart('web'), ...chart('db', kept), ...flux },
      { ...chart('web', kept), ...chart('db'), ...flux },
    ];
    expect(told(await judgeChange(before, after))).toEqual(expected);
  });

  // Helm 3.19 and 4.2 stop between 775,000 and 785,000 bytes that cannot be compressed.
  it.each([
    [740_000, []],
    [780_000, ['warning helm/release-too-large web/Chart.yaml']],
    [830_000, ['error helm/release-too-large web/Chart.yaml']],
  ])('with a file of %i random bytes', async (size, expected) => {
    expect(told(await judgeAlone(chart('web', { 'files/blob': randomBytes(size) }), byHelm))).toEqual(expected);
  });
});

describeWithTools('a HelmRelease', ['helm', 'kustomize'], () => {
  const printing = chart('web', {
    'values.yaml': 'own: 1\n',
    'templates/a.yaml': template('web', 'all: {{ toJson .Values | quote }}'),
  });
  const valuesIn = (outcome) => JSON.parse(objectIn(outcome, 'web').data.all);
  const targeting = (text, more = '') =>
    judgeAlone({
      ...printing,
      'flux.yaml': `${template('given', `v: ${JSON.stringify(text)}`)}${release(
        `valuesFrom: [{kind: ConfigMap, name: given, valuesKey: v, targetPath: a, ${more}}]`,
      )}`,
    });

  it.each([
    ['"80"', '', { a: '80' }],
    ['1,b.c={x,2}', '', { a: 1, b: { c: ['x', 2] } }],
    ['x\\,y', '', { a: 'x,y' }],
    ['{"b":1,"c":2}', 'literal: true', { a: '{"b":1,"c":2}' }],
  ])('sets a targetPath to %s', async (text, more, expected) => {
    expect(valuesIn(await targeting(text, more))).toEqual({ own: 1, ...expected });
  });

  it.each(['x,y', '{"b":{"c":1}}'])('is refused a targetPath of %s', async (text) => {
    expect(told(await targeting(text))).toEqual(['error render/refused-setting flux.yaml']);
  });

  it("replaces the chart's values with its valuesFiles", async () => {
    const files = { ...printing, 'b.yaml': 'given: 2\n', 'flux.yaml': release('', 'valuesFiles: [b.yaml]') };
    expect(valuesIn(await judgeAlone(files))).toEqual({ given: 2 });
  });

  it('is warned of a schema that only one action skips', async () => {
    const files = {
      ...printing,
      'web/values.schema.json': '{"properties": {"own": {"type": "integer"}}}',
      'flux.yaml': release('install: {disableSchemaValidation: true}\n  values: {own: many}'),
    };
    const outcome = await judgeAlone(files);
    expect(told(outcome)).toEqual(['warning render/helm-error flux.yaml']);
    expect(valuesIn(outcome)).toEqual({ own: 'many' });
  });

  it("keeps the commit's stand-in out of its objects, and finds it in an immutable field", async () => {
    const version = '{{ .Chart.Version | replace "+" "_" }}';
    const outcome = await judgeAlone({
      ...chart('web', { 'templates/job.yaml': job('name: load', `nodeSelector: {chart: "${version}"}`) }),
      'flux.yaml': release('', 'reconcileStrategy: Revision'),
    });
    expect(objectIn(outcome, 'load').spec.template.spec.nodeSelector).toEqual({ chart: '1.0.0' });
    expect(told(outcome)).toEqual(['error helm/version-suffix web/templates/job.yaml']);
  });

  it("gives commonMetadata to each object's own metadata", async () => {
    const outcome = await judgeAlone({
      ...chart('web', { 'templates/a.yaml': job('name: load') }),
      'flux.yaml': release('commonMetadata:\n    labels: {team: a b}\n    annotations: {"a b": c}'),
    });
    const { metadata, spec } = objectIn(outcome, 'load');
    expect([metadata.labels, metadata.annotations]).toEqual([{ team: 'a b' }, { 'a b': 'c' }]);
    expect(spec.template.metadata).toBeUndefined();
    expect(
      outcome.diagnostics.filter(({ severity }) => severity === 'error').map(({ location }) => location),
    ).toMatchObject([
      { file: 'flux.yaml', line: 9 },
      { file: 'flux.yaml', line: 10 },
    ]);
  });
});
