import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { builtinKinds } from '../../src/kube/kinds.ts';
import { builtinSchema } from '../../src/schema/builtin-schemas.ts';
import { decodeAs } from '../support/decoding.ts';

const CRD = 'apiextensions.k8s.io/v1 CustomResourceDefinition';
const crdWith = (schema) => `spec: {versions: [{schema: {openAPIV3Schema: ${schema}}}]}`;
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

describe('the decoded value', () => {
  it('lacks unknown fields, which stop nothing', () => {
    const decoded = decodeAs('v1 ConfigMap', '{colour: red, data: {a: b}}');
    expect(decoded.status).toBe('decoded');
    expect(decoded.value).toEqual({ apiVersion: 'v1', kind: 'ConfigMap', data: { a: 'b' } });
  });

  it('drops a null field, and has a zero value for a null in a list or a map', () => {
    const { value, findings } = decodeAs(
      'v1 Pod',
      `metadata: {creationTimestamp: null, labels: {a: null}}
spec: {containers: [null, {args: [null]}], overhead: {cpu: null}, volumes: null}`,
    );
    expect(findings).toEqual([]);
    expect(value.metadata).toEqual({ labels: { a: '' } });
    expect(value.spec).toEqual({ containers: [{}, { args: [''] }], overhead: { cpu: '0' } });
  });

  it('has quantities as trimmed strings and int64 as a number', () => {
    const spec = { overhead: { a: 0.5, b: ' 1Gi ', c: 2n ** 60n }, activeDeadlineSeconds: 2n ** 60n };
    expect(decodeAs('v1 Pod', { spec }).value.spec).toEqual({
      overhead: { a: '0.5', b: '1Gi', c: '1152921504606846976' },
      activeDeadlineSeconds: 2 ** 60,
    });
  });

  it('has base64 for bytes that were written as a list', () => {
    expect(decodeAs('v1 Secret', 'data: {a: [104, 105]}').value.data).toEqual({ a: 'aGk=' });
    expect(decodeAs('v1 Secret', 'data: {a: [256]}').status).toBe('undecodable');
  });

  it('shares nothing with what was written, even where anything goes', () => {
    const data = { list: [{ a: null }] };
    const { value } = decodeAs('apps/v1 ControllerRevision', { data });
    expect(value.data).toEqual(data);
    expect(value.data.list[0]).not.toBe(data.list[0]);
  });

  it('treats __proto__ and constructor as keys like any other', () => {
    const decoded = decodeAs('v1 ConfigMap', JSON.parse('{"constructor": 1, "data": {"__proto__": "x"}}'));
    expect(rulesOf(decoded)).toEqual(['schema/unknown-field']);
    expect(Object.entries(decoded.value.data)).toEqual([['__proto__', 'x']]);
  });

  it('keeps a malformed text, so that other rules still run', () => {
    const decoded = decodeAs('v1 Pod', 'spec: {overhead: {cpu: "1\\n"}}');
    expect(rulesOf(decoded)).toEqual(['schema/invalid-format']);
    expect(decoded.value.spec.overhead.cpu).toBe('1\n');
  });

  it('is absent after a wrong type, and every fault is still reported', () => {
    const decoded = decodeAs('apps/v1 Deployment', '{spec: {paused: 1, colour: red}, status: {replicas: x}}');
    expect(decoded.status).toBe('undecodable');
    expect(rulesOf(decoded)).toEqual(['schema/wrong-type', 'schema/unknown-field', 'schema/wrong-type']);
  });

  it('decodes to itself, whatever was written', () => {
    const keys = fc.constantFrom('metadata', 'spec', 'labels', 'containers', 'name', 'ports', 'overhead', '__proto__');
    const { map } = fc.letrec((tie) => ({
      map: fc.dictionary(keys, tie('value'), { maxKeys: 2 }),
      value: fc.oneof({ maxDepth: 4 }, fc.constantFrom(null, 1, '1'), tie('map'), fc.tuple(tie('value'))),
    }));
    fc.assert(
      fc.property(map, (body) => {
        const { value } = decodeAs('v1 Pod', body);
        fc.pre(value !== undefined);
        expect(decodeAs('v1 Pod', value)).toEqual({ status: 'decoded', value, findings: [] });
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('a kind with no schema', () => {
  it('has only its metadata decoded', () => {
    expect(decodeAs('example.com/v1 Widget', '{metadata: {name: a}, spec: {any: thing}}')).toEqual({
      status: 'no-schema',
      value: { apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a' } },
      findings: [],
    });
  });

  it('has no value if its metadata has a wrong type', () => {
    const decoded = decodeAs('example.com/v1 Widget', 'metadata: {labels: {a: 1}}');
    expect([decoded.status, decoded.value, rulesOf(decoded)]).toEqual(['no-schema', undefined, ['schema/wrong-type']]);
  });
});

describe('the schema inside a CustomResourceDefinition', () => {
  it.each([
    ['{additionalProperties: false, items: [{type: string}], default: [1], dependencies: {a: [b]}}', []],
    ['{colour: red}', ['schema/unknown-field']],
    ['{items: {properties: {a: {colour: red}}}, not: {colour: red}}', ['schema/ignored-field', 'schema/unknown-field']],
    ['{items: string}', ['schema/ignored-field']],
    ['{items: {type: 1}}', ['schema/wrong-type']],
    ['{additionalProperties: string}', ['schema/wrong-type']],
  ])('%s', (schema, rules) => expect(rulesOf(decodeAs(CRD, crdWith(schema)))).toEqual(rules));

  it('does not let a mere warning silence other findings', () => {
    const [finding] = decodeAs(CRD, crdWith('{items: {tpye: string}}')).findings;
    expect([finding.help, finding.intended]).toEqual(['Did you mean "type"?', undefined]);
  });
});

describe('the built-in schemas', () => {
  it('refer only to types that the table has', () => {
    const reached = new Set(builtinKinds().map(({ type }) => builtinSchema(type)));
    for (const schema of reached) {
      const fields = [...(schema.fields?.values() ?? [])].map((field) => field.schema);
      for (const inner of [...fields, schema.items, schema.values].filter(Boolean)) reached.add(inner);
    }
    expect(reached).toContain(builtinSchema('core-v1.HTTPHeader'));
  });

  it('say how the items of a list are told apart', () => {
    expect(builtinSchema('core-v1.Container').fields.get('ports').schema).toMatchObject({
      listType: 'map',
      listKeys: ['containerPort', 'protocol'],
      mergeKey: 'containerPort',
    });
  });
});
