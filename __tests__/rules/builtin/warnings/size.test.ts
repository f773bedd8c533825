import { describe, expect, it } from 'vitest';
import { gate } from '../../../support/gate.ts';

async function findingsOn(object) {
  const { outcome } = await gate({ 'object.yaml': JSON.stringify(object) });
  return outcome.diagnostics;
}

const rulesOn = async (object) => (await findingsOn(object)).map(({ rule }) => rule);
const configMap = (text, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'b', ...metadata },
  data: { a: text },
});
const revision = (bytes) => ({
  apiVersion: 'apps/v1',
  kind: 'ControllerRevision',
  metadata: { name: 'b' },
  revision: 1,
  data: { a: 'x'.repeat(bytes) },
});

// The longest value with which kubectl 1.34 applies this ConfigMap to the default namespace.
const LONGEST = 261_978;

describe('the limit of client-side apply', () => {
  it('is met to the byte', async () => {
    expect(await rulesOn(configMap('x'.repeat(LONGEST)))).toEqual([]);
    expect(await rulesOn(configMap('x'.repeat(LONGEST + 1)))).toEqual(['builtin/too-large-to-apply']);
  });

  it.each([
    ['<', 6],
    ['"', 2],
    ['é', 2],
  ])('counts %s as %i bytes', async (character, bytes) => {
    expect(await rulesOn(configMap(character.repeat(LONGEST / bytes)))).toEqual([]);
    expect(await rulesOn(configMap(character.repeat(LONGEST / bytes + 1)))).toEqual(['builtin/too-large-to-apply']);
  });

  it('counts annotations twice, and an earlier copy not at all', async () => {
    const annotated = (key) => configMap('', { annotations: { [key]: 'x'.repeat(140_000) } });
    expect(await rulesOn(annotated('note'))).toEqual(['builtin/too-large-to-apply']);
    expect(await rulesOn(annotated('kubectl.kubernetes.io/last-applied-configuration'))).toEqual([]);
  });

  it('advises server-side apply', async () => {
    expect((await findingsOn(revision(1_000_000)))[0].help).toContain('--server-side');
  });
});

// kube-apiserver 1.34 creates each object that gets no error here, and refuses each that gets one.
describe('the limit of etcd', () => {
  const [ERROR, NEAR, CLIENT_SIDE] = ['object-too-large', 'near-storage-limit', 'too-large-to-apply'];
  const custom = (spec) => ({ apiVersion: 'example.com/v1', kind: 'W', metadata: { name: 'w' }, spec });
  const role = (count, name) => ({
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: { name: 'w' },
    rules: Array(count).fill({ apiGroups: [''], resources: ['pods'], verbs: ['get'], resourceNames: [name] }),
  });
  const definition = (...descriptions) => ({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'ws.example.com' },
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { plural: 'ws', kind: 'W' },
      versions: descriptions.map((description, index) => ({
        name: `v${index + 1}`,
        served: true,
        storage: index === 0,
        schema: { openAPIV3Schema: { type: 'object', description } },
      })),
    },
  });
  const keys = (count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`${'k'.repeat(200)}${n}`, 'v']));
  const x = (length) => 'x'.repeat(length);

  it.each([
    ['a custom resource that just fits', custom({ a: x(1_572_548) }), NEAR],
    ['a custom resource just above it', custom({ a: x(1_572_800) }), ERROR],
    ['characters that JSON escapes', custom({ a: '<'.repeat(262_200) }), ERROR],
    ['keys that managedFields repeat', custom(keys(4500)), NEAR],
    ['a built-in kind that just fits', role(1, x(1_572_635)), NEAR],
    ['a built-in kind just above it', role(1, x(1_572_900)), ERROR],
    ['characters that protobuf does not escape', role(1, '<'.repeat(400_000)), CLIENT_SIDE],
    ['2.4 MiB of JSON that is less as protobuf', role(18_000, x(60)), CLIENT_SIDE],
    ['many small fields', role(20_500, x(60)), ERROR],
    ['a CRD whose versions share a schema', definition(x(900_000), x(900_000)), CLIENT_SIDE],
    ['a CRD whose versions differ', definition(x(900_000), x(900_001)), ERROR],
    ['a ConfigMap of many keys', { ...configMap(''), data: keys(8000) }, ERROR],
  ])('judges %s', async (_, object, rule) => {
    expect((await rulesOn(object)).filter((id) => id.startsWith('builtin/'))).toEqual([`builtin/${rule}`]);
  });

  it('leaves a ConfigMap with long values to its own limit', async () => {
    expect(await rulesOn(configMap(x(2_000_000)))).not.toContain('builtin/object-too-large');
  });
});

describe('the limit of a request', () => {
  it('is named above 3 MiB, in the only finding', async () => {
    const room = 3 * 1024 * 1024 - JSON.stringify(revision(0)).length;
    expect(await findingsOn(revision(room))).toMatchObject([{ message: expect.stringContaining('etcd') }]);
    expect(await findingsOn(revision(room + 1))).toMatchObject([
      { rule: 'builtin/object-too-large', message: expect.stringContaining('reads at most 3072 KiB') },
    ]);
  });
});
