import { describe, expect, it } from 'vitest';
import { judgeChange, ofUpdates } from '../support/change.ts';
import { describeWithTools } from '../support/tools.ts';

const job = (
  image,
  { marks = {}, name = 'name: migrate', argument = 'up', policy = 'Never' } = {},
) => `apiVersion: batch/v1
kind: Job
metadata:
  ${name}
  annotations: ${JSON.stringify(marks)}
spec:
  template:
    spec:
      restartPolicy: ${policy}
      containers:
        - name: migrate
          image: ${image}
          args:
            - ${argument}
`;

async function severities(before, after) {
  return ofUpdates(await judgeChange({ 'job.yaml': before }, { 'job.yaml': after })).map(({ severity }) => severity);
}

describe("a change to a Job's image", () => {
  const helm = (hook, policy) => ({ 'helm.sh/hook': hook, 'helm.sh/hook-delete-policy': policy });
  const argo = (policy) => ({ 'argocd.argoproj.io/hook': 'PreSync', 'argocd.argoproj.io/hook-delete-policy': policy });

  it.each([
    [{}, ['error']],
    [helm('pre-install,pre-upgrade'), []],
    [helm('pre-upgrade', 'hook-failed, before-hook-creation'), []],
    [helm('pre-upgrade', 'hook-succeeded'), []],
    [helm('pre-upgrade', 'hook-failed'), ['error']],
    [helm('post-install', 'hook-failed'), []],
    [argo(), []],
    [argo('HookSucceeded'), []],
    [argo('HookFailed'), ['error']],
    [{ 'argocd.argoproj.io/sync-options': 'Force=true,Replace=true' }, []],
    [{ 'argocd.argoproj.io/sync-options': 'Replace=false' }, ['error']],
    [{ 'kustomize.toolkit.fluxcd.io/force': 'Enabled' }, []],
    [{ 'kustomize.toolkit.fluxcd.io/force': 'disabled' }, ['error']],
  ])('with %j gives %j', async (marks, expected) => {
    expect(await severities(job('a:1', { marks }), job('a:2', { marks }))).toEqual(expected);
  });

  it.each([
    ['setup', {}, '', 'warning'],
    ['setup', { deployer: 'kubectl' }, '', 'error'],
    ['apps', {}, '', 'error'],
    ['apps', {}, '  ttlSecondsAfterFinished: 600\n', 'warning'],
  ])('in %s, where Argo CD deploys apps, with %j and %j is: %s', async (directory, given, rest, severity) => {
    const files = (image) => ({
      'argo/app.yaml': `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: apps, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: shop}
  source: {repoURL: 'https://example.com/a/b', path: apps}
`,
      'apps/a.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n',
      [`${directory}/job.yaml`]: job(image) + rest,
    });
    expect(ofUpdates(await judgeChange(files('a:1'), files('a:2'), given))).toMatchObject([{ severity }]);
  });

  it('is refused if only the new hook deletes itself afterwards', async () => {
    const [before, after] = ['hook-failed', 'hook-succeeded'].map((policy) => ({ marks: helm('pre-upgrade', policy) }));
    expect(await severities(job('a:1', before), job('a:2', after))).toEqual(['error']);
  });

  it('passes with generateName', async () => {
    const name = 'generateName: migrate-';
    expect(await severities(job('a:1', { name }), job('a:2', { name }))).toEqual([]);
  });

  it('passes where either side is a placeholder, unless something else changes', async () => {
    const unknown = `a:\${TAG}`;
    expect(await severities(job(unknown), job('a:latest'))).toEqual([]);
    expect(await severities(job('a:latest'), job(unknown))).toEqual([]);
    expect(await severities(job(unknown), job(unknown, { argument: 'down' }))).toEqual(['error']);
  });

  it('is a warning where the base could not be stored', async () => {
    expect(await severities(job('a:1', { policy: 'Always' }), job('a:1'))).toEqual(['warning']);
  });
});

it('takes new ciphertext in an immutable Secret for no change', async () => {
  const secret = (data) => `apiVersion: v1
kind: Secret
metadata: { name: key }
immutable: true
data:
  key: ENC[AES256_GCM,data:${data},iv:YQ==,tag:YQ==,type:str]
sops: { version: 3.9.0, mac: "ENC[AES256_GCM,data:${data},iv:YQ==,tag:YQ==,type:str]" }
`;
  expect(await severities(secret('YWJj'), secret('ZGVm'))).toEqual([]);
});

describeWithTools('deployed by Flux', ['kustomize'], () => {
  it.each([
    [true, 0],
    [false, 1],
  ])('with force: %s gives %d errors', async (force, errors) => {
    const files = (image) => ({
      'clusters/apps.yaml': `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: { name: apps, namespace: flux-system }
spec: { path: ./apps, force: ${force}, prune: true, interval: 1m, sourceRef: { kind: GitRepository, name: flux-system } }
`,
      'apps/kustomization.yaml': 'resources: [job.yaml]\n',
      'apps/job.yaml': job(image),
    });
    expect(ofUpdates(await judgeChange(files('a:1'), files('a:2')))).toHaveLength(errors);
  });
});

describeWithTools('a chart', ['helm'], () => {
  const chart = (template, values, more = {}) => ({
    'Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
    'values.yaml': values,
    'templates/app.yaml': template,
    ...more,
  });

  it.each(['randAlphaNum 16', '(genCA "ca" 1).Cert', 'now.Unix'])(
    'may print %s in a fixed field, and a real change beside it is still found',
    async (call) => {
      const template = job('{{ .Values.image }}', { argument: `{{ ${call} | toString | quote }}` });
      const found = async (values) =>
        ofUpdates(await judgeChange(chart(template, 'image: a:1'), chart(template, values)));
      expect(await found('image: a:1\nother: 1')).toEqual([]);
      expect(await found('image: a:2')).toMatchObject([{ severity: 'error', message: expect.stringContaining('a:2') }]);
    },
  );

  it('takes a field that is made from the time for random, however coarse', async () => {
    const dated = (format) => chart(job('a:1', { argument: `{{ now | date "${format}" | quote }}` }), '');
    expect(ofUpdates(await judgeChange(dated('2006'), dated('2006-01')))).toEqual([]);
  });

  it('gets a warning where lookup may keep the stored value', async () => {
    const template = `{{- $old := lookup "v1" "Secret" .Release.Namespace "key" }}
apiVersion: v1
kind: Secret
metadata: { name: key }
immutable: true
data:
  key: {{ dig "data" "key" (b64enc .Values.key) $old }}
`;
    const outcome = await judgeChange(chart(template, 'key: one'), chart(template, 'key: two'));
    expect(ofUpdates(outcome)).toMatchObject([{ rule: 'update/may-be-refused' }]);
  });

  const deployment = (labels) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      ${labels(6)}
  template:
    metadata:
      labels:
        ${labels(8)}
    spec:
      containers:
        - name: web
          image: {{ .Values.image }}
`;
  const helpers = `{{- define "web.name" -}}
{{- default .Chart.Name .Values.tier | trunc 63 | trimSuffix "-" }}
{{- end }}
{{- define "web.selectorLabels" -}}
app.kubernetes.io/name: {{ include "web.name" . }}
app.kubernetes.io/instance: {{ .Release.Name }}
{{- end }}
`;

  it.each([
    ['in the template', () => 'tier: {{ .Values.tier }}', 'tier: '],
    ['by a helper', (depth) => `{{- include "web.selectorLabels" . | nindent ${depth} }}`, 'tier: '],
    ['from a map', (depth) => `{{- toYaml .Values.labels | nindent ${depth} }}`, 'labels: { app: web, tier: @ }'],
  ])('is blocked on the value that alters a selector, whose label is made %s', async (_, labels, line) => {
    const values = (tier) =>
      `image: web:1\n${line.includes('@') ? line.replace('@', tier) : line + tier}\nreplicas: 1\n`;
    const files = (tier) => chart(deployment(labels), values(tier), { 'templates/_helpers.tpl': helpers });
    const outcome = await judgeChange(files('front'), files('back'));
    expect(outcome.passed).toBe(false);
    expect(ofUpdates(outcome)).toMatchObject([
      { severity: 'error', location: { file: 'values.yaml', line: 2 }, message: expect.stringMatching(/front.*back/) },
    ]);
  });
});
