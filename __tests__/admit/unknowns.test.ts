// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's placeholders
import { describe, expect, it } from 'vitest';
import { judgeChange } from '../support/change.ts';
import { gate } from '../support/gate.ts';

const object = (apiVersion, kind, rest, name = 'a') => ({ apiVersion, kind, metadata: { name }, ...rest });
const filesOf = (...objects) => ({ 'a.yaml': objects.map((one) => JSON.stringify(one)).join('\n---\n') });
const errorsOf = ({ diagnostics }) =>
  diagnostics.filter(({ severity }) => severity === 'error').map(({ rule }) => rule);
const errorsIn = async (...objects) => errorsOf((await gate(filesOf(...objects))).outcome);
const pod = (container, spec = {}) =>
  object('v1', 'Pod', { spec: { containers: [{ name: 'a', image: 'a:1', ...container }], ...spec } });

const text = { type: 'string', maxLength: 20 };
const list = { type: 'array', maxItems: 9, items: text };
const labels = { type: 'object', maxProperties: 9, additionalProperties: text };
const properties = {
  a: text,
  b: text,
  size: { type: 'integer' },
  tags: { ...list, 'x-kubernetes-list-type': 'set' },
  labels,
  selector: { type: 'object', 'x-kubernetes-map-type': 'atomic', properties: { a: text, labels } },
  items: { ...list, items: { type: 'object', properties: { labels } } },
};
const box = (spec) => object('example.com/v1', 'Box', { spec });

function definition(rule) {
  const spec = { type: 'object', properties, 'x-kubernetes-validations': [rule] };
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  const versions = [{ name: 'v1', served: true, storage: true, schema }];
  const rest = {
    spec: { group: 'example.com', scope: 'Namespaced', names: { kind: 'Box', plural: 'boxes' }, versions },
  };
  return object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', rest, 'boxes.example.com');
}

describe("a CRD's rule on an object with placeholders", () => {
  it.each([
    ['has(self.a) != has(self.b)', { a: 'r-${C}', b: 'x' }],
    ["self.a == 'x' && self.size < 3", { a: '${C}', size: 5 }],
    ["self.b == 'a'", { a: '${C}', b: 'x' }],
    ['self.tags.size() == 1', { tags: ['${C}', 'x'] }],
    ["self.tags.all(tag, tag != 'x')", { tags: ['${C}', 'x'] }],
    ["!('x' in self.labels)", { labels: { x: 'a', '${K}': 'b' } }],
  ])('fails whatever they hold: %s', async (rule, spec) => {
    expect(await errorsIn(definition({ rule }), box(spec))).toEqual(['crd/failed-rule']);
  });

  it('fails even where it points to the placeholder', async () => {
    const rule = { rule: '!has(self.a)', fieldPath: '.a' };
    expect(await errorsIn(definition(rule), box({ a: 'r-${C}' }))).toEqual(['crd/failed-rule']);
  });

  it.each([
    ['has(self.a) != has(self.b)', { a: '${MAY_BE_EMPTY}', b: 'x' }],
    ["self.a == 'r-1' || self.size < 3", { a: 'r-${C}', size: 5 }],
    ["self.?a.orValue('') == self.b", { a: 'r-${C}', b: 'r-1' }],
    ["optional.of(self).a.value() == 'r-1'", { a: 'r-${C}' }],
    ["self.tags == ['x']", { tags: ['${C}'] }],
    ["'x' in self.labels", { labels: { '${K}': 'b' } }],
  ])('is excused where it needs one: %s', async (rule, spec) => {
    const { outcome } = await gate(filesOf(definition({ rule }), box(spec)));
    expect(outcome.diagnostics.map((one) => one.rule)).toEqual(['gate/unresolved-placeholder']);
  });

  it.each([
    ['self == oldSelf', { a: '${C}' }, { a: '${C}', b: 'r-${C}' }, 1],
    ['self == oldSelf', { a: '${C}', b: 'x' }, { a: '${C}', b: 'y' }, 1],
    ['self == oldSelf', { a: '${C}' }, { a: 'x', b: '${MAY_BE_EMPTY}' }, 0],
    ["self.a == 'open' || self.b == oldSelf.b", { a: '${C}', b: 'x' }, { a: '${C}', b: 'y' }, 0],
    ["self.?a.orValue('r-1') == oldSelf.?a.orValue('r-1')", {}, { a: 'r-${C}' }, 0],
    ["self.?a.orValue('r-1') == oldSelf.?a.orValue('r-1')", { a: 'r-${C}' }, {}, 0],
  ])('%s, from %j to %j, gives %d errors', async (rule, before, after, errors) => {
    const [base, head] = [before, after].map((spec) => filesOf(definition({ rule }), box(spec)));
    expect(errorsOf(await judgeChange(base, head))).toEqual(Array(errors).fill('update/failed-transition-rule'));
  });
});

describe('a finding beside a placeholder', () => {
  const mount = { name: 'v', mountPath: '/v', recursiveReadOnly: 'Enabled' };
  const volumes = [{ name: 'v', emptyDir: {} }];
  const job = (rest, labels = {}) => ({
    spec: { template: { metadata: { labels }, spec: pod({}, { restartPolicy: 'Never' }).spec }, ...rest },
  });
  const policy = (name) =>
    object('admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicy', {
      spec: {
        matchConstraints: {
          resourceRules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] }],
        },
        variables: [{ name, expression: '1' }],
        validations: [{ expression: 'variables.most > 0' }],
      },
    });
  const service = (name) =>
    object('v1', 'Service', { spec: { type: 'NodePort', ports: [{ port: 80, nodePort: 30080 }] } }, name);
  const indexed = { completionMode: 'Indexed', completions: 2, maxFailedIndexes: 1 };

  it.each([
    ['a boolean', (readOnly) => [pod({ volumeMounts: [{ ...mount, readOnly }] }, { volumes })], false],
    ['an integer', (limit) => [object('batch/v1', 'Job', job({ ...indexed, backoffLimitPerIndex: limit }))], undefined],
    ["a policy's variable", (name) => [policy(name)], 'least'],
    ["the object's name", (name) => [object('batch/v1', 'Job', job({}, { 'job-name': 'a' }), name)], 'b'],
    ["another object's name", (name) => [service(name), service('b')], 'a'],
    [
      'a key',
      (key) => [object('v1', 'Secret', { type: 'kubernetes.io/ssh-auth', stringData: { [key]: 'a' } })],
      'other',
    ],
  ])('is excused if it rests on %s', async (_, objectsWith, wrong) => {
    expect(await errorsIn(...objectsWith(wrong))).toHaveLength(1);
    expect(await errorsIn(...objectsWith('${X}'))).toEqual([]);
  });

  it('stays if it only mentions it', async () => {
    const privileged = pod({ name: '${NAME}', securityContext: { privileged: true } });
    const { outcome } = await gate(filesOf(privileged), { 'pod-security': 'baseline' });
    expect(errorsOf(outcome)).toEqual(['pod-security/privileged']);
    expect(await errorsIn(service('${APP}-a'), service('${APP}-b'))).toEqual(['refs/node-port-conflict']);
  });

  it("stays if the boolean is another mount's", async () => {
    const volumeMounts = [mount, { name: 'v', mountPath: '/w', readOnly: '${X}' }];
    expect(await errorsIn(pod({ volumeMounts }, { volumes }))).toEqual(['builtin/invalid-pod']);
  });
});

describe('a change to a fixed field with a placeholder', () => {
  const volume = (volumeAttributes, rest = {}) =>
    object('v1', 'PersistentVolume', {
      spec: {
        capacity: { storage: '1Gi' },
        accessModes: ['ReadWriteOnce'],
        csi: { driver: 'csi.example.com', volumeHandle: 'h', volumeAttributes, ...rest },
      },
    });
  const secret = (rest) => object('v1', 'Secret', { immutable: true, ...rest });
  const limited = (memory) => pod({ resources: { limits: { memory } } });
  const tolerating = (...keys) => pod({}, { tolerations: keys.map((key) => ({ key, operator: 'Exists' })) });

  it.each([
    ['a key that is added', volume({ a: '${A}' }), volume({ a: '${A}', b: '${B}' })],
    ['a key that is removed', volume({ a: '${A}', b: '${B}' }), volume({ a: '${A}' })],
    ['a field with fixed text that is added', volume({}), volume({}, { fsType: 'ext${N}' })],
    ['another start', volume({ a: 'web:${TAG}' }), volume({ a: 'api:${TAG}' })],
    ['text that does not fit', volume({ a: '${A}/${B}' }), volume({ a: 'plain' })],
    ["a Secret's key that is added", secret({ data: { a: 'YQ==' } }), secret({ data: { a: 'YQ==', b: '${B}' } })],
  ])('is refused for %s', async (_, before, after) => {
    const errors = errorsOf(await judgeChange(filesOf(before), filesOf(after)));
    expect(errors).toEqual([expect.stringMatching(/^update\/immutable-/)]);
  });

  it.each([
    ['a field that may stay empty', volume({}), volume({}, { fsType: '${TYPE}' })],
    ['text that fits', volume({ a: 'web:${TAG}' }), volume({ a: 'web:1' })],
    ['a quantity in another unit', limited('${N}Gi'), limited('1024Mi')],
    ['an item that moves', tolerating('a-${K}'), tolerating('b', 'a-1')],
    ["a Secret's key that moves", secret({ data: { a: 'eC1h' } }), secret({ stringData: { a: 'x-${A}' } })],
  ])('passes for %s', async (_, before, after) => {
    expect(errorsOf(await judgeChange(filesOf(before), filesOf(after)))).toEqual([]);
  });
});

it("warns where server-side apply makes a null of a custom resource's emptied map", async () => {
  const [base, head] = [{ a: 'b' }, {}].map((labels) => filesOf(definition({ rule: 'true' }), box({ labels })));
  expect((await judgeChange(base, head)).diagnostics).toMatchObject([{ rule: 'update/server-side-leftover' }]);
});

it.each([
  ['an atomic map', (map) => ({ selector: map })],
  ['a map within one', (map) => ({ selector: { labels: map } })],
  ['a map within an atomic list', (map) => ({ items: [{ labels: map }] })],
])('lets %s be emptied, since server-side apply replaces it whole', async (_, specWith) => {
  const [base, head] = [{ a: 'b' }, {}].map((map) => filesOf(definition({ rule: 'true' }), box(specWith(map))));
  expect((await judgeChange(base, head)).diagnostics).toEqual([]);
});
