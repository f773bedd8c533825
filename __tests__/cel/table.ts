import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile, evaluate, newBudget, typedValue } from '../../src/cel/index.ts';
import type { JSONSchemaProps } from '../../src/kube/generated/apiextensions-v1.ts';
import type { Json, JsonObject } from '../../src/model/json.ts';

export interface Row {
  readonly topic: string;
  readonly rule: string;
  verdictIn(minor: number): string;
}

const FOLDER = join(import.meta.dirname, 'expressions');
const ROW = /^(holds|fails|errs)(?:,(holds|fails|errs)<1\.(\d+))? +(.+)$/;

/** A line is a verdict and a rule. `holds,errs<1.32` is one that errs before that release. */
export const ROWS: readonly Row[] = readdirSync(FOLDER).flatMap((topic) =>
  readFileSync(join(FOLDER, topic), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => {
      const [, verdict, earlier = '', since = 0, rule] = ROW.exec(line) ?? [];
      if (!verdict || !rule) throw new Error(`${topic} has a line that is no row: ${line}`);
      return { topic, rule, verdictIn: (minor: number) => (minor < Number(since) ? earlier : verdict) };
    }),
);

const text = (format?: string): JSONSchemaProps => ({ type: 'string', maxLength: 40, ...(format && { format }) });
const integer: JSONSchemaProps = { type: 'integer' };
const number: JSONSchemaProps = { type: 'number' };
const intOrString: JSONSchemaProps = { 'x-kubernetes-int-or-string': true, maxLength: 40 };
const list = (items: JSONSchemaProps): JSONSchemaProps => ({ type: 'array', maxItems: 5, items });
const set = (items: JSONSchemaProps): JSONSchemaProps => ({ ...list(items), 'x-kubernetes-list-type': 'set' });
const map = (values: JSONSchemaProps): JSONSchemaProps => ({
  type: 'object',
  maxProperties: 5,
  additionalProperties: values,
});
const object = (properties: Record<string, JSONSchemaProps>): JSONSchemaProps => ({ type: 'object', properties });
const keyed = (key: string): JSONSchemaProps => ({
  ...list({ ...object({ [key]: text(), port: integer }), required: [key] }),
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': [key],
});
const open: JSONSchemaProps = { 'x-kubernetes-preserve-unknown-fields': true };
const ports = (key: string, ...pairs: [string, number][]): Json => pairs.map(([name, port]) => ({ [key]: name, port }));

/** The fields that the rules read, each with its schema and its value. */
const FIELDS: Readonly<Record<string, readonly [JSONSchemaProps, Json?]>> = {
  zero: [integer, 0],
  three: [integer, 3],
  largest: [integer, 2n ** 63n - 1n],
  whole: [number, 2],
  half: [number, 0.5],
  yes: [{ type: 'boolean' }, true],
  word: [text(), 'hello'],
  empty: [text(), ''],
  emoji: [text(), 'a😀é'],
  absent: [integer],
  nothing: [{ ...text(), nullable: true }, null],
  port: [intOrString, 80],
  percent: [intOrString, '25%'],
  day: [text('date'), '2024-02-29'],
  moment: [text('date-time'), '2024-03-10T01:30:00.5+02:00'],
  lowerMoment: [text('date-time'), '2024-03-10t01:30:00z'],
  undashed: [text('datetime'), '2024-03-10T01:30:00Z'],
  period: [text('duration'), '1h30m'],
  spoken: [text('duration'), '2 days 3hr'],
  data: [text('byte'), 'aGk='],
  slashed: [text('byte'), '////'],
  'x-y': [integer, 1],
  'a.b/c': [integer, 2],
  a__b: [integer, 3],
  namespace: [text(), 'shop'],
  numbers: [list(integer), [3, 1, 2]],
  words: [list(text()), ['b', 'a']],
  noNumbers: [list(number), []],
  noPeriods: [list(text('duration')), []],
  periods: [list(text('duration')), ['1s', '1m']],
  holes: [list({ ...integer, nullable: true }), [1, null]],
  setAB: [set(text()), ['a', 'b']],
  setBA: [set(text()), ['b', 'a']],
  setBC: [set(text()), ['b', 'c']],
  numberSet: [set(number), [1, 2.5]],
  periodSet: [set(text('duration')), ['1s']],
  pairSet: [set({ ...object({ a: integer }), 'x-kubernetes-map-type': 'atomic' }), [{ a: 1 }]],
  ports: [
    list(keyed('name')),
    [ports('name', ['a', 1], ['b', 2]), ports('name', ['b', 2], ['a', 1]), ports('name', ['b', 9], ['c', 3])],
  ],
  spaces: [list(keyed('namespace')), [ports('namespace', ['a', 1], ['b', 2]), ports('namespace', ['c', 3])]],
  labels: [map(text()), { app: 'web', 'a-b': 'c' }],
  noLabels: [map(text()), {}],
  gaps: [map({ ...text(), nullable: true }), { gone: null }],
  inner: [
    object({ size: number, 'x-y': integer, wait: text('duration'), unset: integer }),
    { size: 1, 'x-y': 2, wait: '1s' },
  ],
  pairs: [
    list(object({ a: integer, b: { ...integer, nullable: true } })),
    [{ a: 1 }, { a: 1 }, { a: 1, b: null }, { a: 2 }],
  ],
  loose: [
    list({ ...object({ a: integer }), ...open }),
    [
      { a: 1, x: [1] },
      { a: 1, x: [1] },
      { a: 1, x: [2] },
      { a: 1, y: 1 },
    ],
  ],
  anything: [
    object({ one: open, same: open, other: open }),
    { one: { a: 1, b: [2] }, same: { b: [2], a: 1 }, other: { a: 2 } },
  ],
  embedded: [
    { type: 'object', 'x-kubernetes-embedded-resource': true, ...open },
    { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'pod', labels: { a: 'b' } }, spec: {} },
  ],
};

const entries = Object.entries(FIELDS);
export const SCHEMA: JSONSchemaProps = object(Object.fromEntries(entries.map(([name, [schema]]) => [name, schema])));
export const SPECIMEN: JsonObject = {
  apiVersion: 'example.com/v1',
  kind: 'Specimen',
  metadata: { name: 'one', labels: { a: 'b' } },
  ...Object.fromEntries(entries.flatMap(([name, [, value]]) => (value === undefined ? [] : [[name, value]]))),
};

export function ourVerdict(rule: string, minor: number): string {
  const program = compile(rule, minor);
  if ('fault' in program) return program.fault;
  const self = typedValue(SPECIMEN, { ...SCHEMA, 'x-kubernetes-embedded-resource': true });
  const outcome = evaluate(program, { self }, newBudget());
  if (outcome.type !== 'value') return outcome.type === 'error' ? 'errs' : outcome.reason;
  if (typeof outcome.value !== 'boolean') return 'is no bool';
  return outcome.value ? 'holds' : 'fails';
}
