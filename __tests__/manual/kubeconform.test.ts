import { expect, test } from 'vitest';
import { parseArguments } from '../../src/cli/arguments.ts';
import { blocksOf, gateIn, tokensOf } from '../support/manual.ts';
import { workspace } from '../support/workspace.ts';

const PAGE = 'docs/kubeconform.md';
const [strict, skip, policy, reject] = blocksOf(PAGE, 'yaml');

const object = (apiVersion, kind, rest = '') =>
  `---\napiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: a\n${rest}`;
const POD_SPEC = '{ containers: [{ name: a, image: "a:1" }] }';
const WIDGET_CRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: widgets.example.com }
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Widget, plural: widgets }
  versions: [{ name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object } } }]
`;

async function errorsIn(manifests, config = '', files = {}) {
  const cwd = workspace({ 'a.yaml': manifests, '.manifest-gate.yaml': config, ...files });
  const { findings } = JSON.parse((await gateIn(cwd, ['check', '--format', 'json'])).output);
  return findings.filter(({ severity }) => severity === 'error');
}

test('every flag of the gate that the page names is one', () => {
  const flags = tokensOf(PAGE, 'codespan').filter(({ text }) => text.startsWith('--'));
  expect(flags.length).toBeGreaterThan(5);
  for (const { text } of flags) expect(() => parseArguments(text.split(' '))).not.toThrow();
});

test('failing on a missing schema and a duplicate key', async () => {
  const manifests = object('example.com/v1', 'Widget') + object('v1', 'ConfigMap', 'data: { a: b, a: c }\n');
  expect(await errorsIn(manifests)).toEqual([]);
  expect(await errorsIn(manifests, strict)).toMatchObject([
    { rule: 'schema/missing-schema' },
    { rule: 'yaml/duplicate-key' },
  ]);
});

test('skipping kinds', async () => {
  const manifests = [
    WIDGET_CRD,
    object('example.com/v1', 'Widget', 'size: 1\n'),
    object('v1', 'ConfigMap', 'data: { "a b": c }\nsize: 1\n'),
    object('v1', 'ServiceAccount', 'size: 1\n'),
  ].join('');
  expect(await errorsIn(manifests)).toHaveLength(4);
  expect(await errorsIn(manifests, skip)).toMatchObject([{ object: 'ServiceAccount a' }]);
});

test('rejecting kinds', async () => {
  const manifests = object('v1', 'Pod', `spec: ${POD_SPEC}\n`) + object('v1', 'Secret') + object('v1', 'ConfigMap');
  expect(await errorsIn(manifests)).toEqual([]);
  expect(await errorsIn(manifests, reject, { 'policies/rejected-kinds.yaml': policy })).toMatchObject([
    { rule: 'policy/rejected-kinds', object: 'Pod a' },
    { rule: 'policy/rejected-kinds', object: 'Secret a' },
  ]);
});

test('a rejected Pod does not reject the workloads that make Pods', async () => {
  const template = `{ metadata: { labels: { a: b } }, spec: ${POD_SPEC} }`;
  const spec = `spec: { selector: { matchLabels: { a: b } }, template: ${template} }\n`;
  const files = { 'policies/rejected-kinds.yaml': policy };
  expect(await errorsIn(object('apps/v1', 'Deployment', spec), reject, files)).toEqual([]);
});
