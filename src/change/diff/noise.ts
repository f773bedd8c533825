import { isDefinition } from '../../kube/definitions.ts';
import { NAME_HASH } from '../../kube/kustomization.ts';
import type { Noise } from '../../model/diff.ts';
import { isJsonArray, isJsonObject, isSameJson, type Json, objectOrEmpty, setOwnValue } from '../../model/json.ts';
import { formatPath, type Path, valueAt } from '../../model/path.ts';
import type { Resource } from '../../model/resource.ts';
import { isSameObject } from '../identity.ts';

/** The values that were taken out of an object, by their paths. */
export type Folded = ReadonlyMap<string, { readonly noise: Noise; readonly value: Json }>;

const RANDOM = '(random)';
const CHART_AND_VERSION = /-v?\d+\.\d+/;
const CHECKSUM_KEY = /checksum|hash|sha\d*sum|sha256/i;
const HEX = /^[0-9a-f]{8,}$/;
const SHA_256 = /^[0-9a-f]{64}$/;
const LONG_HEX = /^[0-9a-f]{32,}$/;

export function withoutNameHash(name: string): string {
  return name.replace(NAME_HASH, '-(hash)');
}

/** The texts of an object that are random only in some lines, without those, by their paths. */
function steadyTextsOf({ written, randomLines = [] }: Resource): Map<string, string> {
  return new Map(
    randomLines.map(({ path, lines }) => {
      const random = new Set(lines);
      const all = String(valueAt(written, path)).split('\n');
      return [formatPath(path), all.map((line, index) => (random.has(index) ? RANDOM : line)).join('\n')];
    }),
  );
}

/** Whether a text that is partly random differs in its other lines. */
export function differsBesideRandomLines(before: Resource, after: Resource): boolean {
  if (!before.randomLines?.length || !after.randomLines?.length) return false;
  const old = steadyTextsOf(before);
  return [...steadyTextsOf(after)].some(([path, text]) => (old.get(path) ?? text) !== text);
}

export function isUnedited(before: Resource, after: Resource): boolean {
  return isSameObject(before, after) && !differsBesideRandomLines(before, after);
}

/** An object without what changes with every release. `hashedNames` are those that a generator has made. */
export function withoutNoise(resource: Resource, hashedNames: ReadonlySet<string>): { value: Json; folded: Folded } {
  const folded = new Map<string, { noise: Noise; value: Json }>();
  const random = new Set(resource.random?.map(formatPath));
  const steady = steadyTextsOf(resource);
  const isCrd = isDefinition(resource);
  const path: (string | number)[] = [];
  const fold = (noise: Noise, value: Json, rest?: Json): Json | undefined => {
    folded.set(formatPath(path), { noise, value });
    return rest;
  };
  const below = (step: string | number, value: Json, holder: Json): Json | undefined => {
    path.push(step);
    const kept = visit(value, holder);
    path.pop();
    return kept;
  };
  const visit = (value: Json, holder: Json): Json | undefined => {
    const noise = noiseAt(path, value, holder, isCrd);
    if (noise) return fold(noise, value);
    if (random.size > 0 && random.has(formatPath(path)))
      return fold('randomValues', value, steady.get(formatPath(path)) ?? RANDOM);
    if (typeof value === 'string' && hashedNames.has(value)) return fold('checksums', value, withoutNameHash(value));
    if (isJsonArray(value)) return value.map((item, index) => below(index, item, value) ?? null);
    if (!isJsonObject(value)) return value;
    const kept: Record<string, Json> = {};
    for (const [key, member] of Object.entries(value)) {
      const rest = below(key, member, value);
      if (rest !== undefined) setOwnValue(kept, key, rest);
    }
    const isEmptied = Object.keys(kept).length === 0 && Object.keys(value).length > 0;
    return isEmptied && !isCrd ? undefined : kept;
  };
  return { value: visit(resource.written, null) ?? {}, folded };
}

function noiseAt(path: Path, value: Json, holder: Json, isCrd: boolean): Noise | undefined {
  const [parent, key] = [path.at(-2), path.at(-1)];
  // SOPS stamps each encryption, and its list of recipients is still shown.
  if (path[0] === 'sops' && (key === 'mac' || key === 'lastmodified' || key === 'enc')) return 'checksums';
  if (typeof key !== 'string' || typeof value === 'object') return undefined;
  if (isCrd && key === 'description' && path[0] === 'spec') return 'descriptions';
  const text = String(value);
  if (parent === 'labels' && key === 'chart' && CHART_AND_VERSION.test(text)) return 'chartLabels';
  // Elsewhere, as in an alert or a selector, a label is a setting.
  if (parent === 'labels' && key === 'app.kubernetes.io/version' && /metadata$/i.test(String(path.at(-3))))
    return 'chartLabels';
  if (parent === 'labels' || parent === 'annotations') {
    if (key === 'helm.sh/chart') return 'chartLabels';
    const isChecksum = key.startsWith('checksum/') || (CHECKSUM_KEY.test(key) ? HEX : SHA_256).test(text);
    return isChecksum ? 'checksums' : undefined;
  }
  const name = key === 'value' && path.at(-3) === 'env' ? objectOrEmpty(holder).name : undefined;
  return typeof name === 'string' && /checksum|(?:secret|config)\w*hash/i.test(name) && LONG_HEX.test(text)
    ? 'checksums'
    : undefined;
}

/** The sort of each folded field that differs. */
export function differingNoise(before: Folded, after: Folded): Noise[] {
  return [
    ...[...after].filter(([path, { value }]) => !isSameJson(before.get(path)?.value, value)),
    ...[...before].filter(([path]) => !after.has(path)),
  ].map(([, { noise }]) => noise);
}
