import { decodeBase64, encodeBase64 } from '../../kube/base64.ts';
import { imageReference } from '../../kube/ecosystems/knative/image.ts';
import { bytesOfBinary } from '../../kube/text.ts';
import { isJsonArray, isJsonObject, type Json, ownValue, parseJson } from '../../model/json.ts';
import { BuiltMap } from '../values/built-map.ts';
import { fail, noSuchOverload, Unknown } from '../values/failure.ts';
import { spend } from '../values/meter.ts';
import { untypedValue } from '../values/untyped.ts';
import { checkedInt, List, listOfValues, Mapping, numberIn, Opaque, type Value } from '../values/value.ts';
import { BYTES, DOUBLE, global, INT, instanceOf, LIST, method, type Overload, STRING } from './overload.ts';

const DOCKER_HUB = 'index.docker.io';
const IMAGE_PARTS = /^(?:([^/]*[.:][^/]*)\/)?([^:@]*)(?::([^@]*))?(?:@(.*))?$/s;
const SERVICE_ACCOUNT = /^system:serviceaccount:([^:]*):(.*)$/s;

/** What Kyverno's other libraries need, by the name that their calls start with. */
const NEEDS: Readonly<Record<string, string>> = {
  resource: 'it looks up objects in the cluster',
  globalContext: "it reads Kyverno's global context",
  http: 'it calls a server',
  image: 'it asks a registry about an image',
  time: 'it depends on the time',
};

class Image extends Opaque {
  readonly typeName = 'kyverno.image';
  readonly identity: string;
  readonly registry: string;
  readonly repository: string;
  readonly tag: string;
  readonly digest: string;

  constructor(text: string) {
    super();
    if (!isImage(text)) fail(`could not parse reference: ${text}`);
    if (text.startsWith('localhost/')) throw new Unknown("Kyverno's releases differ on an image from localhost");
    const [, registry = DOCKER_HUB, path = '', tag = 'latest', digest = ''] = IMAGE_PARTS.exec(text) ?? [];
    this.identity = text;
    this.registry = registry === 'docker.io' ? DOCKER_HUB : registry;
    this.repository = this.registry === DOCKER_HUB && !path.includes('/') ? `library/${path}` : path;
    this.tag = digest ? '' : tag;
    this.digest = digest;
  }
}

const IMAGES: readonly Overload[] = [
  ...['image', 'parseImageReference'].map((name) => global(name, [STRING], (text) => new Image(text))),
  global('isImage', [STRING], isImage),
  ...(['registry', 'repository', 'tag', 'digest'] as const).map((part) =>
    method(part, [instanceOf(Image)], (image) => image[part]),
  ),
  method('identifier', [instanceOf(Image)], ({ digest, tag }) => digest || tag),
  method('containsDigest', [instanceOf(Image)], ({ digest }) => digest !== ''),
];

const MATH: readonly Overload[] = [
  extreme('math.greatest', (one, other) => one > other),
  extreme('math.least', (one, other) => one < other),
  global('math.abs', [INT], (amount) => checkedInt(amount < 0n ? -amount : amount)),
  ...(['abs', 'ceil', 'floor', 'trunc', 'sqrt'] as const).map((name) => global(`math.${name}`, [DOUBLE], Math[name])),
  global('math.round', [DOUBLE], rounded),
  global('math.round', [DOUBLE, INT], (amount, places) => {
    const shift = 10 ** Number(places);
    return rounded(amount * shift) / shift;
  }),
];

/** The functions that Kyverno adds to Kubernetes' own, as far as they need nothing but their arguments. */
export const KYVERNO: readonly Overload[] = [
  ...IMAGES,
  ...MATH,
  ...['parseServiceAccount', 'user.parseServiceAccount'].map((name) => global(name, [STRING], serviceAccountOf)),
  ...['listObjToMap', 'transform.listObjToMap'].map((name) => global(name, [LIST, LIST, STRING, STRING], zipped)),
  global('base64.encode', [BYTES], (bytes) => encodeBase64([...bytes])),
  global('base64.decode', [STRING], (text) => {
    const padded = text.includes('=') ? text : text.padEnd(Math.ceil(text.length / 4) * 4, '=');
    return bytesOfBinary(decodeBase64(text) ?? decodeBase64(padded) ?? fail('illegal base64 data'));
  }),
  global('json.unmarshal', [STRING], (text) => {
    const json = parseJson(text);
    return json === undefined ? fail('the text is not JSON') : withDoubles(json);
  }),
  method('reverse', [STRING], (text) => [...text].reverse().join('')),
];

/** Why an expression of Kyverno's cannot be judged if it gets to a name that has no value here. */
export function lackOf(name: string): string {
  return ownValue(NEEDS, name) ?? `it uses ${name}, which the gate does not have`;
}

/** Kyverno and Knative use the same parser. */
function isImage(text: string): boolean {
  return !text.endsWith(':') && imageReference.faultOf(text) === undefined;
}

function serviceAccountOf(user: string): Value {
  const [, namespace = '', name = ''] = SERVICE_ACCOUNT.exec(user) ?? [];
  return untypedValue({ Name: name, Namespace: namespace });
}

/** It takes any number of arguments, or one list. */
function extreme(name: string, beats: (one: bigint | number, other: bigint | number) => boolean): Overload {
  const amountOf = (value: Value): bigint | number => numberIn(value) ?? noSuchOverload();
  const run = (args: readonly Value[]): Value => {
    const [first, ...rest] = args.length === 1 && args[0] instanceof List ? args[0].items() : args;
    if (first === undefined) return fail(`${name}() of an empty list`);
    return rest.reduce((best, next) => (beats(amountOf(next), amountOf(best)) ? next : best), first);
  };
  return { name, isMethod: false, accepts: ({ length }) => length > 0, run };
}

/** Go rounds a half away from zero. */
function rounded(amount: number): number {
  return Math.sign(amount) * Math.round(Math.abs(amount));
}

function zipped(keys: List, values: List, keyName: string, valueName: string): Value {
  if (keys.size !== values.size) return fail('listObjToMap must take lists of equal length');
  const memberOf = (item: Value, name: string): Value =>
    item instanceof Mapping ? (item.get(name) ?? null) : noSuchOverload();
  const map = new BuiltMap();
  for (const [index, item] of keys.items().entries()) {
    const key = memberOf(item, keyName);
    map.set(typeof key === 'string' ? key : fail(`${keyName} is not a string`), memberOf(values.at(index), valueName));
  }
  return map;
}

/** Go reads every number in JSON as a double. */
function withDoubles(json: Json): Value {
  spend(1);
  if (isJsonArray(json)) return listOfValues(json.map(withDoubles));
  if (!isJsonObject(json)) return json;
  const map = new BuiltMap();
  for (const [key, member] of Object.entries(json)) map.set(key, withDoubles(member));
  return map;
}
