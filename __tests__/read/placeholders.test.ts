// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's placeholders
import { describe, expect, it } from 'vitest';
import { unresolvedIn } from '../../src/model/placeholder.ts';
import { readFilled } from '../../src/read/placeholders.ts';
import { supplyOf } from '../../src/read/substitute.ts';
import { briefly, configMap, gate } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';

const NOTICE = 'notice gate/unresolved-placeholder';
const CIPHER = 'ENC[AES256_GCM,data:c2VjcmV0,iv:aXY=,tag:dGFn,type:str]';
const SOPS = `sops:\n  mac: ${CIPHER}\n  version: 3.9.0\n`;
const secret = (rest) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n${rest}`;
const config = (variables) => ({ '.manifest-gate.yaml': JSON.stringify({ variables }) });
const kustomized = (text) => ({ 'k/kustomization.yaml': 'resources: [a.yaml]\n', 'k/a.yaml': text });
const charted = (text) => ({ 'c/Chart.yaml': 'apiVersion: v2\nname: c\nversion: 1.0.0\n', 'c/templates/a.yaml': text });
const found = async (files) => briefly((await gate(files)).outcome);
const rulesOf = async (files) => (await gate(files)).outcome.diagnostics.map(({ rule }) => rule);
const bundled = (run) => [...run.bundle().files].find(([name]) => name.endsWith('bundle.yaml'))[1];

const deployment = ({ replicas = 1, selector = 'web', container = '' }) => `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: ${replicas}
  selector:
    matchLabels:
      app: ${selector}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: web:1
          ${container}
`;

describe('a placeholder without a value', () => {
  it.each(['${N}', '${N:=2}', '${N:-many}', '"${N}"', '{{N}}', '"{{N}}"', '{{N}}0', '1${N}'])(
    'such as %s is a notice, and leaves the other rules on',
    async (replicas) => {
      const text = deployment({ replicas, container: 'imagePullPolicy: Sometimes\n          comand: [a]' });
      expect(await found({ 'a.yaml': text })).toEqual([
        `a.yaml:5 ${NOTICE}`,
        'a.yaml:16 error builtin/invalid-pod',
        'a.yaml:17 error schema/unknown-field',
      ]);
    },
  );

  it('excuses a selector that does not match yet, and is counted', async () => {
    const { outcome } = await gate({ 'a.yaml': deployment({ selector: '${APP}' }) });
    expect(briefly(outcome)).toEqual([`a.yaml:8 ${NOTICE}`]);
    expect(outcome.summary.unchecked).toBe(1);
  });

  it.each(['args: [${A}, b]', 'args: [a, {{B}}]', '{{FIELD}}: a', 'resources: ${R}'])(
    'may be %s',
    async (container) => {
      expect(await found({ 'a.yaml': deployment({ container }) })).toEqual([`a.yaml:16 ${NOTICE}`]);
    },
  );

  it.each([
    'hostUsers: ${U}, containers: [{name: a, image: a, securityContext: {procMount: Unmasked}}]',
    'volumes: [{name: "${V}", emptyDir: {}}], containers: [{name: a, image: a, volumeMounts: [{name: b, mountPath: /b}]}]',
  ])('excuses what follows from it in %s', async (spec) => {
    const pod = `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {${spec}}\n`;
    expect(await found({ 'a.yaml': pod })).toEqual([`a.yaml:4 ${NOTICE}`]);
  });

  itWithTools('kustomize')('is a warning where Kustomize cannot read it', async () => {
    expect(await found(kustomized(deployment({ replicas: '{{N}}' })))).toEqual([
      'k/a.yaml:5 warning render/kustomize-skipped',
    ]);
  });

  it('gives no finding where any text will do', async () => {
    const data = 'data:\n  run.sh: |\n    cd ${HOME}\n    {{NAME}}\n  rule: "{{ $labels.job }} {{ .Value }}"\n';
    expect(await found({ 'a.yaml': configMap('a', data) })).toEqual([]);
  });

  it.each([
    configMap('$(NAME)'),
    configMap('$${NAME}'),
    configMap('${NAME}', '  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}\n'),
  ])('is not what %j has', async (text) => {
    expect(await found({ 'a.yaml': text })).toEqual([expect.stringMatching(/^a.yaml:4 error /)]);
  });

  it('excuses only the CEL rules that read it', async () => {
    const validations = [{ rule: "self.mode == 'a'" }, { rule: 'self.low < 3' }];
    const properties = { mode: { type: 'string' }, size: { type: 'integer' }, low: { type: 'integer' } };
    const spec = { type: 'object', properties, 'x-kubernetes-validations': validations };
    const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
    const crd = JSON.stringify({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: 'boxes.example.com' },
      spec: {
        group: 'example.com',
        scope: 'Namespaced',
        names: { kind: 'Box', plural: 'boxes' },
        versions: [{ name: 'v1', served: true, storage: true, schema }],
      },
    });
    const box =
      'apiVersion: example.com/v1\nkind: Box\nmetadata: {name: a}\nspec:\n  mode: ${M}\n  size: ${S}\n  low: 5\n';
    expect(await found({ 'crd.json': crd, 'a.yaml': box })).toEqual([
      'a.yaml:4 error crd/failed-rule',
      `a.yaml:5 ${NOTICE}`,
      `a.yaml:6 ${NOTICE}`,
    ]);
  });

  it('stays as it is in the bundle, in a List too', async () => {
    const item = deployment({ replicas: '{{N}}' }).trim().replaceAll('\n', '\n  ');
    const run = await gate({ 'a.yaml': `apiVersion: v1\nkind: List\nitems:\n- ${item}\n` });
    expect(bundled(run)).toContain('\n  replicas: {{N}}\n');
    expect(unresolvedIn(run.outcome.targets[0].resources[0])).toEqual({ placeholders: true, ciphertext: false });
  });
});

describe('variables', () => {
  it.each([
    ['${A}', 'x.y.z'],
    ['${A:=d}-${E:-d}', 'x.y.z-d'],
    ['${A/./-} ${A//./-} ${A^^}', 'x-y.z x-y-z X.Y.Z'],
    ['${N}', 3],
    ['"{{Q}}"', 'say "a"\nb'],
    ['$${A} $$ $A', '${A} $$ $A'],
    ['$${A} ${OTHER:=d} ${A:1}', '$${A} ${OTHER:=d} .y.z'],
  ])('make %s into %j', (text, value) => {
    const supply = supplyOf({ A: 'x.y.z', E: '', N: '3', Q: 'say "a"\nb' });
    expect(readFilled('a.yaml', `a: ${text}\n`, supply)[0].value).toEqual({ a: value });
  });

  it("from Flux win over the config file's, and fill only Flux's syntax", () => {
    const flux = { variables: { A: 'flux', B: 'b' }, elsewhere: [], isOpen: true, setLater: [] };
    const [{ value }] = readFilled('a.yaml', 'a: ${A} {{A}} {{B}}\n', supplyOf({ A: 'own' }, flux));
    expect(value).toEqual({ a: 'flux own {{B}}' });
  });

  itWithTools('helm', 'kustomize').each([
    ['plain files', (text) => ({ 'a.yaml': text })],
    ['a kustomization', kustomized],
    ['a chart', charted],
  ])('are judged and bundled in %s', async (_, filesOf) => {
    const files = filesOf(deployment({ replicas: '${N}' }));
    expect(await rulesOf(files)).toEqual(['gate/unresolved-placeholder']);
    expect(await rulesOf({ ...files, ...config({ N: -1 }) })).toEqual(['builtin/invalid-deployment']);
    const run = await gate({ ...files, ...config({ N: 3 }) });
    expect(bundled(run)).toContain('replicas: 3\n');
    expect(unresolvedIn(run.outcome.targets[0].resources[0]).placeholders).toBe(false);
  });

  it("leave findings on the source's line and column", async () => {
    const text = configMap('a', '  annotations:\n    a: ${LONG}\n  labels: {a: {{A}}, ${KEY}: "b c"}\n');
    const { outcome } = await gate({ 'a.yaml': text, ...config({ LONG: '|\n      a\n      b', A: 'a', KEY: 'key' }) });
    expect(outcome.diagnostics).toMatchObject([{ severity: 'error', location: { line: 7, column: 30 } }]);
  });

  it('are blamed where a value breaks the YAML', async () => {
    const { outcome } = await gate({ 'a.yaml': configMap('a', 'data:\n  a: ${A}\n'), ...config({ A: 'b: c' }) });
    expect(outcome.diagnostics).toMatchObject([{ rule: 'yaml/syntax-error', location: { line: 6, column: 6 } }]);
  });

  it('may stand for whole lines', async () => {
    const files = { 'a.yaml': configMap('a', 'data:\n  a: b\n  ${MORE}\n  c: 1\n') };
    expect(await found(files)).toEqual(['a.yaml:7 warning gate/unrendered-template']);
    expect(await found({ ...files, ...config({ MORE: 'b: c' }) })).toEqual(['a.yaml:8 error schema/wrong-type']);
  });

  it('are not shown if they go into a Secret', async () => {
    const { outcome } = await gate({
      'a.yaml': `${secret('data:\n  a: ${P}\n  ${K}: YQ==\n')}---\n${configMap('${P}')}`,
      ...config({ P: 'Hunter2!', K: 'Hunter3!' }),
    });
    expect(outcome.diagnostics.map(({ location }) => location.line)).toEqual([6, 7, 12]);
    expect(JSON.stringify(outcome.diagnostics)).not.toContain('Hunter');
  });

  it('must have names and scalar values', async () => {
    await expect(gate(config({ 'A-B': 'c' }))).rejects.toThrow('"A-B" cannot name a variable');
    await expect(gate(config({ A: ['c'] }))).rejects.toThrow('variables.A must be text');
  });
});

describe('SOPS', () => {
  const encrypted = secret(`type: ${CIPHER}\nimmutable: ${CIPHER}\ndata:\n  a: ${CIPHER}\n${SOPS}`);

  itWithTools('kustomize').each([{ 'a.yaml': encrypted }, kustomized(encrypted)])(
    'gives one notice, and keeps the ciphertext',
    async (files) => {
      const run = await gate(files);
      expect(run.outcome.diagnostics).toMatchObject([{ rule: 'gate/encrypted-value' }]);
      expect(bundled(run)).toContain(`mac: ${CIPHER}`);
      expect(unresolvedIn(run.outcome.targets[0].resources[0])).toEqual({ placeholders: false, ciphertext: true });
    },
  );

  itWithTools('kustomize')('is seen through a secretGenerator', async () => {
    const generator =
      'secretGenerator:\n- {name: a, type: kubernetes.io/dockerconfigjson, files: [.dockerconfigjson=a.enc]}\n';
    const files = { 'kustomization.yaml': generator, 'a.enc': `auths: ${CIPHER}\n${SOPS}` };
    expect(await rulesOf(files)).toEqual(['gate/encrypted-value']);
  });
});

describe('a template outside any chart', () => {
  it.each([
    `{{- if .on }}\n${configMap('a')}{{- end }}\n---\n${configMap('{{ .name }}')}`,
    configMap('a', 'data:\n{% for a in b %}\n  {{ a }}: b\n{% endfor %}\n'),
    configMap('a', 'data:\n  a: "{{ include "a" . }}"\n'),
    configMap('a', 'data:\n  {{- toYaml .data | nindent 2 }}\n'),
    configMap('"{{ name }}"'),
    configMap('app-{{ .name }}'),
  ])('gets one warning: %j', async (text) => {
    const { outcome } = await gate({ 'a.yaml': text });
    expect(outcome.diagnostics).toMatchObject([{ rule: 'gate/unrendered-template', severity: 'warning' }]);
    expect(outcome.unchecked).toMatchObject([{ subject: 'template a.yaml' }]);
  });

  it.each(['data:\n  a: "{{ .Value }}"\n b: c\n', 'data:\n  a: {{ $labels.job }} is down\n'])(
    'is not what %j is',
    async (rest) => {
      expect(await rulesOf({ 'a.yaml': configMap('a', rest) })).toEqual(['yaml/syntax-error']);
    },
  );
});

itWithTools('helm', 'kustomize')("finds no error in a chart's hooks, local objects and empty documents", async () => {
  const pod = 'spec: {restartPolicy: Never, containers: [{name: a, image: "a:1"}]}\n';
  const hook = `apiVersion: v1\nkind: Pod\nmetadata:\n  generateName: a-\n  annotations: {helm.sh/hook: pre-install}\n${pod}`;
  const local = configMap('Local', '  annotations: {config.kubernetes.io/local-config: "true"}\n');
  const { outcome } = await gate(charted([hook, hook, '# nothing\n', local].join('---\n')));
  expect(outcome.summary).toMatchObject({ objects: 2, errors: 0 });
});
