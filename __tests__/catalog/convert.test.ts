import { describe, expect, it } from 'vitest';
import { check, gadget, object } from './fixtures.ts';

const TEXT = { type: 'string' };
const INTEGER = { type: 'integer' };
const closed = (properties, rest) => object(properties, { additionalProperties: false, ...rest });

function checkUnder(schema, fields) {
  const files = { 'a.json': gadget(fields), 's/gadget.json': JSON.stringify(schema) };
  return check(files, { paths: ['a.json'], 'schema-location': ['s/{{.ResourceKind}}.json'] });
}

describe('a JSON Schema', () => {
  it.each([
    ['a type list with null', { type: ['string', 'null'] }, ['a', null], [1]],
    ['a nullable enum', { type: ['string', 'null'], enum: ['a'] }, ['a', null], ['b']],
    ['null items', { type: 'array', items: { type: ['string', 'null'] } }, [[null, 'a']], [[1]]],
    ['several types', { type: ['number', 'string'] }, [0.5, 'a'], [true, {}]],
    ['int-or-string', { oneOf: [TEXT, INTEGER] }, [1, 'a'], [true]],
    ['the int-or-string format', { type: 'string', format: 'int-or-string' }, [1, 'a'], [[]]],
    ['a closed object', closed({ a: TEXT }), [{ a: 'a' }], [{ b: 1 }]],
    ['an open object', object({ a: TEXT }), [{ b: { c: 1 } }], [{ a: 1 }]],
    ['additionalProperties: true', object({ a: TEXT }, { additionalProperties: true }), [{ b: { c: 1 } }], [{ a: 1 }]],
    ['a map', { type: 'object', additionalProperties: TEXT }, [{ a: 'a' }], [{ a: 1 }]],
    ['kept fields', closed({ a: TEXT }, { 'x-kubernetes-preserve-unknown-fields': true }), [{ b: 1 }], [{ a: 1 }]],
    ['patternProperties', closed({ a: TEXT }, { patternProperties: { '^x': {} } }), [{ x: 1 }], [{ a: 1 }]],
    ['a list of anything', { type: 'array' }, [[{ a: 1 }]], ['a']],
    ['a default', closed({ a: { ...TEXT, default: 'a' }, b: TEXT }, { required: ['a', 'b'] }), [{ b: '' }], [{}]],
    ['newer keywords', object({ a: { const: 1 }, b: { exclusiveMinimum: 0 } }), [{ a: 1, b: 1 }], [{ a: 2 }, { b: 0 }]],
    ['malformed keywords', { ...TEXT, required: true, maxLength: 'a', enum: 1, pattern: '(?=x)' }, ['a'], [1]],
    ['allOf', { allOf: [closed({ a: TEXT }), object({ b: TEXT }, { required: ['b'] })] }, [{ a: '', b: '' }], [{}]],
    [
      'branches that a converter closed',
      closed(
        { a: TEXT, b: TEXT, c: TEXT },
        {
          oneOf: ['a', 'b'].map((key) => ({ properties: { [key]: {} }, required: [key], additionalProperties: false })),
        },
      ),
      [{ a: '', c: '' }],
      [{ a: '', b: '' }, { c: '' }],
    ],
    [
      'branches that only being closed tells apart',
      { oneOf: [closed({ a: TEXT }), closed({ b: TEXT })] },
      [{ a: '' }],
      [1],
    ],
    ['not', { ...TEXT, not: { enum: ['a'] } }, ['b'], ['a']],
    ['a not that cannot be said', { ...TEXT, not: { pattern: '^(?!a)' } }, ['a'], [1]],
    [
      'a cycle',
      object({ next: { $ref: '#/properties/spec' }, n: INTEGER }),
      [{ next: { next: {} } }],
      [{ next: { next: { n: '' } } }],
    ],
    ['a cycle that goes nowhere', { $ref: '#/properties/spec', ...TEXT }, ['a'], [1]],
    ['a reference to another file', closed({ a: { $ref: 'other.json#/a' } }), [{ a: { b: 1 } }], [{ b: 1 }]],
    ['CEL', { ...INTEGER, 'x-kubernetes-validations': [{ rule: 'self > 1' }] }, [2], [1]],
  ])('keeps the meaning of %s', async (_, spec, valid, invalid) => {
    for (const value of valid) expect((await checkUnder(object({ spec }), { spec: value })).rules).toEqual([]);
    for (const value of invalid) expect((await checkUnder(object({ spec }), { spec: value })).errors).not.toEqual([]);
  });

  it('closes the root where a converter closed spec', async () => {
    expect((await checkUnder(object({ spec: closed({}) }), { spec: {}, extra: 1 })).errors).toEqual(['extra']);
    expect((await checkUnder(object({ spec: object({}) }), { spec: {}, extra: 1 })).errors).toEqual([]);
  });

  it('holds status to its field names only, and metadata to its name', async () => {
    const schema = object({
      metadata: closed({ name: { ...TEXT, maxLength: 3 } }),
      status: closed({ phase: TEXT }, { required: ['phase'] }),
    });
    const metadata = { name: 'one', labels: { a: 'b' } };
    expect((await checkUnder(schema, { metadata, status: {} })).errors).toEqual([]);
    expect((await checkUnder(schema, { metadata: { name: 'four' }, status: { odd: 1 } })).errors.sort()).toEqual([
      'metadata.name',
      'status.odd',
    ]);
  });

  it('gives up, with a warning, on references that multiply without end', async () => {
    const spec = { anyOf: [{ $ref: '#/properties/spec' }, { $ref: '#/properties/spec' }] };
    const { messageOf } = await checkUnder(object({ spec }), { spec: 1 });
    expect(messageOf('gate/unavailable-schema')).toContain('too large');
  });
});
