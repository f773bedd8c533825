import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { classify } from '../../src/read/classify.ts';
import { configMap, findingsOf, load } from '../support/loading.ts';

const named = 'metadata:\n  name: a\n';
const inline = '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}';

describe('JSON that was pasted with its Markdown fence', () => {
  it('is a faulty manifest, and not another kind of file', () => {
    const text = '```json\n{\n  "apiVersion": "v1",\n  "kind": "ConfigMap",\n  "metadata": {}\n}\n```\n';
    expect(classify('a.json', text).findings).toMatchObject([{ rule: 'yaml/syntax-error' }]);
  });
});

describe('skips', () => {
  it.each([
    ['a workflow', 'on: push\njobs:\n  a:\n    if: x\n    if: twice\n', 'a CI workflow'],
    ['a Compose file', 'services:\n  web: {image: nginx}\n', 'a Compose file'],
    ['JSON with comments', '{\n  // strict\n  "compilerOptions": {"kind": "x",},\n}\n'],
    ['a playbook', `- hosts: all\n  tasks:\n    - k8s:\n        definition: ${inline}\n`],
    ['a broken playbook', '- hosts: {{ a }}\n  k8s:\n    apiVersion: v1\n    kind: Pod\n    metadata: {}\n'],
    ['values with a kind', 'kind: DaemonSet\nimage: nginx\n'],
    ['broken values with a kind', 'kind: DaemonSet\nimage: {{ x }}\n'],
    ['a Drone pipeline', 'kind: pipeline\nname: a\nsteps: []\n'],
    ['a Teleport role', `kind: role\nversion: v5\n${named}spec: {}\n`],
    ['a Sensu check', `type: CheckConfig\napi_version: core/v2\n${named}spec: {}\n`],
    ['Grafana provisioning', 'apiVersion: 1\ndatasources: []\n'],
    ['a Talos document', 'apiVersion: v1alpha1\nkind: KmsgLogConfig\nname: a\n'],
    ['a devfile', `apiVersion: 1.0.0\n${named}components: []\n`],
    ['an unknown tool', 'apiVersion: tool.example.com/v1\nkind: Settings\nverbose: true\n'],
    ['a list of references', '- {apiVersion: v1, kind: Pod, name: a}\n'],
    ['a JSON patch', '- {op: add, path: /kind, value: Pod}\n'],
    ['a fragment on its own', `${named}spec: {}\n`],
    ['a config file with the key openapi', 'openapi: [cluster.json]', 'not a Kubernetes manifest'],
    ['large JSON', JSON.stringify({ swagger: '2.0', x: { kind: 'a'.repeat(40_000) } }), 'an OpenAPI document'],
    ['a kubeconfig', 'apiVersion: v1\nkind: Config\nclusters: []\n', 'a file for kubectl'],
    ['a kind cluster', 'apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\n', 'a file for kind'],
    ['Skaffold', `apiVersion: skaffold/v4beta6\nkind: Config\n${named}`, 'a file for Skaffold'],
    ['broken Backstage', `apiVersion: backstage.io/v1alpha1\nkind: API\n${named}a: {{ b }}`, 'a file for Backstage'],
    ['the kubelet', 'apiVersion: kubelet.config.k8s.io/v1beta1\nkind: X\n', 'a file for a Kubernetes component'],
    [
      'local config',
      `${configMap('a')}  annotations: {config.kubernetes.io/local-config: "true"}\n`,
      'marked config.kubernetes.io/local-config',
    ],
    ['ytt', `#@ load("@ytt:data", "data")\n${configMap('#@ data.values.name')}`, 'a ytt template'],
    ['comments', '# kind: Pod\n---\n', 'holds no document'],
  ])('%s', (_, text, reason = 'not a Kubernetes manifest') => {
    expect(classify('a.yaml', text)).toEqual({ file: 'a.yaml', reason });
  });

  it('values that have a whole type, but not a manifest in a file of that name', () => {
    expect(classify('values-prod.yaml', 'apiVersion: apps/v1\nkind: Deployment\n').reason).toBe('Helm values');
    expect(classify('values-prod.yaml', configMap('a')).resources).toHaveLength(1);
  });

  it("another program's document among manifests", async () => {
    const project = await load({ 'a.yaml': `apiVersion: kubeadm.k8s.io/v1beta4\nkind: X\n---\n${configMap('a')}` });
    expect(project.targets[0].resources).toHaveLength(1);
    expect(project.skipped).toEqual([{ file: 'a.yaml', reason: '1 document among its manifests: a file for kubeadm' }]);
  });
});

describe('reports', () => {
  it.each([
    [`kind: Pod\n${named}`, '1 gate/missing-type', 'Add `apiVersion: v1`'],
    [`kind: Certificate\n${named}spec: {}\n`, '1 gate/missing-type', 'has no apiVersion'],
    [`# note\napiVersion: example.com/v1\n${named}`, '2 gate/missing-type', 'has no kind'],
    [`apiVersion: v1\nknid: Pod\n${named}`, '2 gate/missing-type', 'Rename it to "kind"'],
    [`kind: Widget\napiVerison: example.com/v1\n${named}`, '2 gate/missing-type', 'Rename it to "apiVersion"'],
    [`apiVersion: v1\nkind:\n${named}`, '2 gate/missing-type', 'kind is empty'],
    [`apiVersion: 1\nkind: Pod\n${named}`, '1 gate/missing-type', 'apiVersion is a number'],
    [`kind: List\nitems: [${inline}]\n`, '1 gate/missing-type', 'has no apiVersion'],
    [`${configMap('a')}---\n${named}`, '6 gate/missing-type', 'no apiVersion and no kind'],
    [`${configMap('a')}---\nhunter2\n`, '6 gate/stray-document', 'is text, not an object'],
    [`${configMap('a')}---\n{}\n`, '6 gate/stray-document', 'has no apiVersion, kind or metadata'],
    ['[{"apiVersion":"v1","kind":"Pod","metadata":{}}]', '1 gate/stray-document', 'an array of objects'],
    ['apiVersion: v1\nkind: List\nitem: []\n', '3 gate/invalid-list', 'Rename "item"'],
    ['apiVersion: v1\nkind: List\nitems:\n', '3 gate/invalid-list', 'items is empty'],
    [
      'apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: List, items: []}',
      '4 gate/invalid-list',
      'inside a list',
    ],
    ['apiVersion: v1\nkind: List\nitems:\n- metadata: {name: a}', '4 gate/missing-type', 'no apiVersion and no kind'],
    ['apiVersion: v1\nkind: PodList\nitems:\n- {kind: Pod}', '4 gate/missing-type', 'has no apiVersion'],
    [`${configMap('a')}items:\n`, '5 gate/invalid-list', 'would never apply'],
    [`${configMap('a')}data: {a: b}}\n`, '5 yaml/syntax-error', ''],
  ])('%j', async (text, finding, wording) => {
    const project = await load({ 'a.yaml': text });
    expect(findingsOf(project)).toEqual([`a.yaml:${finding}`]);
    expect(`${project.findings[0].message} ${project.findings[0].help}`).toContain(wording);
  });

  it.each([
    'apiVersion: v1\n kind: Pod\n metadata:\n  name: a\n',
    `apiVersion: v1\nkind Pod\n${named}`,
    `apiVersion: v1\r\n\tkind: Pod\r\n${named}`,
    '  apiVersion: example.com/v1\n  kind: Widget\n  metadata: [\n',
    '{"apiVersion":"v1","kind":"Pod","metadata":{"name":"a"',
    '{\n  "apiVersion": "v1"\n  "kind": "Pod"\n}',
  ])('the syntax error in %j', (text) => {
    expect(classify('a.yaml', text).findings).toMatchObject([{ rule: 'yaml/syntax-error' }]);
  });
});

describe('takes', () => {
  it.each([
    'apiVersion: v1\nkind: Pod\n',
    `apiVersion: v1\nkind: Pdo\n${named}`,
    `apiVersion: app/v1\nkind: Deployment\n${named}`,
    `apiVersion: apps\nkind: Deployment\n${named}`,
    'apiVersion: example.com/v1\nkind: Widget\nmetdata: {name: a}\n',
    `apiVersion: example.com/v1\nkind: AllowList\n${named}`,
    `apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\n${named}`,
    JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', data: { a: 'a'.repeat(40_000) } }),
  ])('case %# for one object', (text) => {
    expect(classify('a.yaml', text)).toMatchObject({ resources: [{ origin: { within: [] } }], findings: [] });
  });

  it('the items of a list, which a typed list gives their type', () => {
    const { resources } = classify(
      'a.yaml',
      `apiVersion: v1\nkind: PodList\nitems:\n- ${inline}\n- metadata: {name: b}\n`,
    );
    expect(resources).toMatchObject([
      { id: { kind: 'ConfigMap', name: 'a' }, origin: { within: ['items', 0] } },
      { id: { kind: 'Pod', name: 'b' }, written: { apiVersion: 'v1', kind: 'Pod' }, origin: { within: ['items', 1] } },
    ]);
  });

  it('any JSON beside a manifest without losing the manifest', () => {
    const keys = fc.constantFrom('apiVersion', 'kind', 'metadata', 'items', 'constructor', '__proto__');
    const value = fc.oneof(fc.jsonValue(), fc.constantFrom('v1', 'List', 'PodList'));
    const property = fc.property(fc.dictionary(keys, value), (object) => {
      const { resources } = classify('a.yaml', `${configMap('a')}---\n${JSON.stringify(object)}\n`);
      expect(resources[0].id.name).toBe('a');
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
