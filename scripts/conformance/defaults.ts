import { applyDefaults } from '../../src/kube/defaults/index.ts';
import { isFeatureOn } from '../../src/kube/features.ts';
import { parseQuantity } from '../../src/kube/quantity.ts';
import { parseTime } from '../../src/kube/time.ts';
import { Field } from '../../src/model/field.ts';
import { type JsonObject, stringifyJson } from '../../src/model/json.ts';
import { formatPath } from '../../src/model/path.ts';
import type { Resource } from '../../src/model/resource.ts';
import { decode } from '../../src/schema/decode.ts';
import { customKind, lookUp } from './custom-kinds.ts';
import { type Place, placesIn } from './places.ts';

/** What the server allocates or its admission plugins add, which is no default. */
const NOT_A_DEFAULT = [
  /^(metadata|status)\b/,
  /^spec\.(clusterIPs?|ipFamilies|ipFamilyPolicy|healthCheckNodePort|ports\[\d+\]\.nodePort)\b/,
  /^spec\.(tolerations|taints|username|uid|groups|extra)\b/,
  /controller-uid|\.timeAdded$/,
];

const VOLUME_LISTS = /\b(volumes|volumeMounts)\[/;

/** The first field in which the gate's defaulted object differs from the one that the server stored. */
export function defaultsDifference(resource: Resource, stored: JsonObject, minor: number): string | undefined {
  // The server's answer has been through the storage version, and has that one's defaults too.
  if (customKind(resource.id)?.definition?.version.value?.storage === false) return undefined;
  const decoded = decode(resource, minor, lookUp(resource.id));
  if (decoded.status !== 'decoded') return undefined;
  applyDefaults(new Field(resource, decoded.value), minor);
  const ours = leavesOf(decoded.value);
  const theirs = leavesOf(stored);
  const skipped = losesVolume(resource, minor) ? [...NOT_A_DEFAULT, VOLUME_LISTS] : NOT_A_DEFAULT;
  const path = [...theirs.keys(), ...ours.keys()].find(
    (leaf) => ours.get(leaf) !== theirs.get(leaf) && !skipped.some((pattern) => pattern.test(leaf)),
  );
  return path && `${path}: the server has ${theirs.get(path) ?? 'nothing'}, the gate ${ours.get(path) ?? 'nothing'}`;
}

/** The server removes a gated image volume and its mounts. The gate leaves them, so that later indexes match the file. */
function losesVolume({ written }: Resource, minor: number): boolean {
  if (isFeatureOn('ImageVolume', minor)) return false;
  return placesIn(written).some(({ path }) => path.at(-1) === 'image' && path.at(-3) === 'volumes');
}

/** Zero values are left out, because Go writes some and omits others. */
function leavesOf(object: JsonObject): Map<string, string> {
  const leaves = placesIn(object).filter(({ value }) => typeof value !== 'object');
  return new Map(
    leaves.flatMap((leaf) => (comparable(leaf) ? [[formatPath(leaf.path), String(comparable(leaf))]] : [])),
  );
}

function comparable({ value, schema }: Place): string | bigint | undefined {
  if (schema.type === 'quantity') return parseQuantity(String(value))?.nanos;
  if (schema.type === 'time' || schema.type === 'micro-time') {
    const seconds = (parseTime(String(value)) ?? 0n) / 1_000_000_000n;
    return seconds > 0n ? seconds : undefined;
  }
  return value ? stringifyJson(value) : undefined;
}
