import { beforeAll, describe, expect, it } from 'vitest';
import { admissionFaults, checkValidation, loadCel } from '../../../src/cel/index.ts';

const text = (maxLength) => ({ type: 'string', maxLength });
const port = () => ({ type: 'object', properties: { name: text(60), number: { type: 'integer' } } });
const schema = {
  type: 'object',
  properties: {
    name: text(50),
    note: text(200),
    namespace: text(20),
    'max-size': { type: 'integer' },
    size: { type: 'integer' },
    share: { 'x-kubernetes-int-or-string': true },
    timeout: { type: 'string', format: 'duration' },
    free: { 'x-kubernetes-preserve-unknown-fields': true },
    tags: { type: 'array', maxItems: 12, items: text(30) },
    hosts: { type: 'array', items: { type: 'string' } },
    ports: { type: 'array', maxItems: 9, items: port() },
    main: port(),
  },
};
const check = (rule, minor = 34) =>
  checkValidation({ role: 'rule', text: rule, schema, isOldSelfOptional: false }, minor);

beforeAll(loadCel);

describe('types', () => {
  it.each([
    'self.size < 1.5',
    "type(self.share) == int ? self.share > 1 : self.share.endsWith('%')",
    'self.main == null',
    'self.max__dash__size > 0',
    "self.?tags.orValue([]).all(tag, tag != '')",
    'self.?name.optMap(name, name.size()).orValue(0) > 0',
    "'%s %d'.format([self.name, self.size]) != ''",
    'self.ports.map(port, port.number).sum() > 0',
  ])('accepts %s', (rule) => expect(check(rule)).toHaveProperty('cost'));

  it.each([
    ['self.size == 1.0', '"==" does not take int and double'],
    ['self.name != null', '"!=" does not take string and null'],
    ['self.main == self.ports[0]', '"==" does not take object and object'],
    ['has(self.free)', 'there is no field "free"'],
    ['self.share', 'its type is not known until it runs'],
    ["self.share in ['a', 1]", 'must be of one type'],
    ['self.tags.all(tag, tag)', 'the condition of all() must be bool'],
    ["self.tags.contains('a')", 'there is no function list(string).contains(string)'],
    ["self.timeout < duration('1d')", '"1d" is not a valid duration'],
    ["self.name.matches('(?=a)')", 'the pattern "(?=a)" is invalid'],
    ["'%d'.format([self.name]) != ''", '"%d" cannot format string'],
    ["self.name = 'a'", 'unexpected "="'],
  ])('refuses %s', (rule, problem) => expect(check(rule).problem).toContain(problem));

  it.each([
    ['self.nmae == 1', 'Did you mean "name"?'],
    ["self.name.startswith('a')", 'Did you mean "startsWith"?'],
    ['self.max-size > 0', 'Write its escaped name, "max__dash__size".'],
  ])('helps with %s', (rule, help) => expect(check(rule).help).toBe(help));

  it.each([
    [30, "sets.contains(self.tags, ['a'])"],
    [31, 'isIP(self.name)'],
    [32, "self.namespace != ''"],
    [32, 'format.uuid().validate(self.name).hasValue()'],
    [33, "self.tags.all(index, tag, index > 0 || tag == 'a')"],
    [34, 'isSemver(self.name)'],
  ])('accepts from 1.%i on: %s', (minor, rule) => {
    expect(check(rule, minor - 1)).toHaveProperty('problem');
    expect(check(rule, minor)).toHaveProperty('cost');
  });

  it('gives up on a type that doubles with each macro', () => {
    expect(check(`[1]${'.map(x, {x: x})'.repeat(60)}.size() > 0`)).toBeUndefined();
  });

  it('gives Object and JSONPatch to mutations alone', () => {
    const faults = admissionFaults(
      [
        { role: 'applyConfiguration', text: 'Object{spec: Object.spec{replicas: 1}}' },
        { role: 'jsonPatch', text: "[JSONPatch{op: 'add', path: '/' + jsonpatch.escapeKey('a/b'), value: 1}]" },
        { role: 'jsonPatch', text: "[JSONPatch{op: 'add', paht: '/a'}]" },
        { role: 'applyConfiguration', text: "{'spec': 1}" },
        { role: 'validation', text: 'Object{} != null' },
      ],
      false,
      34,
    );
    expect(faults.map((fault) => fault?.problem)).toEqual([
      undefined,
      undefined,
      'there is no field "paht"',
      'it must give Object, and it gives map(string, int)',
      'there is no type "Object"',
    ]);
  });
});

describe('cost', () => {
  it.each([
    ['self.size != 0', 2],
    ["self.name.matches('^[a-z]+$')", 44],
    ['self.name + self.note == self.name', 126],
    ['self.tags.all(tag, tag.size() > 0)', 75],
  ])('of %s is %i', (rule, cost) => expect(check(rule).cost).toBe(cost));

  it('names only the missing bounds that matter', () => {
    expect(check("self.hosts.all(host, host == 'a')").lacking).toEqual(['maxItems on self.hosts']);
    expect(check("self.hosts.all(host, host.contains('a'))").lacking).toContain('maxLength on self.hosts[*]');
  });
});
