import { escapesUpdate } from '../kube/deploy-marks.ts';
import { builtinKind } from '../kube/kinds.ts';
import type { Move, Pair } from '../model/change.ts';
import { Field } from '../model/field.ts';
import { type Finding, pathOfSite } from '../model/finding.ts';
import { isJsonArray, isJsonObject, type Json } from '../model/json.ts';
import { formatPath, levelled, memberAt, type Path, prefixesOf, valueAt } from '../model/path.ts';
import { areSurelyDifferent, mayBecomeNull, unresolvedIn } from '../model/placeholder.ts';
import type { Resource, Target, Unknown } from '../model/resource.ts';
import { quote } from '../model/wording.ts';
import { isError } from '../rules/index.ts';
import { mayBeRefused } from '../rules/update/doubts.ts';
import { builtinSchema } from '../schema/builtin-schemas.ts';
import type { Schema } from '../schema/schema.ts';
import { checkObject } from './object.ts';

/** Runs `check` on what will surely reach the server as an update, and softens the findings where that is in doubt. */
export function withExemptions(
  pair: Pair | Move,
  target: Target,
  minor: number,
  check: (pair: Pair) => Finding[],
): Finding[] {
  const [previous, next] = [pair.previous.resource, pair.next.resource];
  // Without a name, each apply makes an object of its own from generateName.
  if (target.recreates || !next.id.name || escapesUpdate(previous, next)) return [];
  const findings = checkCertain(pair, minor, check);
  const doubt = findings.length > 0 && doubtAbout(pair, minor);
  if (!doubt) return findings;
  return findings.map((finding) =>
    isError(finding) ? { ...finding, rule: mayBeRefused.id, help: `${doubt} ${finding.help}` } : finding,
  );
}

function checkCertain({ previous, next }: Pair, minor: number, check: (pair: Pair) => Finding[]): Finding[] {
  const paths = uncertainPaths({ previous, next });
  if (paths.length === 0 || !isJsonObject(previous.value) || !isJsonObject(next.value))
    return check({ previous, next });
  const resource = { ...previous.resource, written: levelled(previous.resource.written, next.resource.written, paths) };
  // A built-in kind is decoded again, since its defaults follow from its other fields.
  const stored = builtinKind(resource.id)
    ? checkObject(resource, minor).object
    : new Field(resource, levelled(previous.value, next.value, paths));
  const places = new Set(paths.map(formatPath));
  return check({ previous: stored, next }).filter(
    ({ at }) => !prefixesOf(pathOfSite(at)).some((prefix) => places.has(formatPath(prefix))),
  );
}

/** Why the cluster may not hold what the base says, as a sentence. */
function doubtAbout(pair: Pair | Move, minor: number): string | undefined {
  const [previous, next] = [pair.previous.resource, pair.next.resource];
  if ('from' in pair) return `The object was in the target ${quote(pair.from)}, which may be on the same cluster.`;
  if (next.isLookedUp) return 'The chart calls lookup for this kind, so it may keep the stored value.';
  // Helm and lenient clients drop an unknown field and store the rest.
  const isRefused = (finding: Finding): boolean =>
    isError(finding) && finding.rule !== 'schema/unknown-field' && !finding.rule.startsWith('pod-security/');
  return checkObject(previous, minor).findings.some(isRefused)
    ? 'The object is invalid in the base, so the cluster may never have stored it.'
    : undefined;
}

/** The places where two versions of an object may hold the same on a cluster, whatever their files say. */
function uncertainPaths({ previous, next }: Pair): Path[] {
  const sides = [
    [previous, next],
    [next, previous],
  ] as const;
  return sides.flatMap(([{ resource }, other]) => [
    ...(resource.random ?? []),
    ...(resource.unknowns ?? []).flatMap((unknown) => {
      const { path, isKey } = unknown;
      if (!isKey) return surelyDiffers(resource, unknown, other) ? [] : [path];
      return valueAt(other.resource.written, path) === undefined ? [path.slice(0, -1)] : [];
    }),
  ]);
}

/** Whether the other version cannot have this unknown value, whatever it turns out to be. */
function surelyDiffers(resource: Resource, { type, path }: Unknown, other: Field<unknown>): boolean {
  const text = valueAt(resource.written, path);
  // An item of a list may repeat another, or be one that the server lets the list gain.
  if (typeof text !== 'string' || typeof path.at(-1) === 'number' || !isJsonObject(other.value)) return false;
  const rivals = [other.resource.written, other.value].flatMap((object) =>
    aliasesOf(resource, path).flatMap((alias) => valuesInAnyItem(object, alias)),
  );
  const isText = schemaAt(resource, path)?.type === 'string';
  const hasFixedText = type === 'placeholder' && !mayBecomeNull(text);
  if (rivals.length > 0) {
    const isComparable = isText && hasFixedText && !hidesText(other.resource);
    return isComparable && rivals.every((rival) => typeof rival === 'string' && areSurelyDifferent(text, rival));
  }
  // The key of a map counts even with an empty value. An empty field is the same as none.
  if (schemaAt(resource, path.slice(0, -1))?.type === 'map') return true;
  return (isText || !builtinKind(resource.id)) && hasFixedText;
}

/** Ciphertext, and base64 in a Secret, cannot be held against plain text. */
function hidesText(resource: Resource): boolean {
  return resource.id.kind === 'Secret' || unresolvedIn(resource).ciphertext;
}

/** A Secret's key is the same one in `data` and in `stringData`. */
function aliasesOf({ id }: Resource, path: Path): Path[] {
  const isSecretKey = id.kind === 'Secret' && (path[0] === 'data' || path[0] === 'stringData');
  return isSecretKey ? ['data', 'stringData'].map((map) => path.with(0, map)) : [path];
}

/** The values at a path, with any index in place of each of its own, since an item may have moved. */
function valuesInAnyItem(root: Json, path: Path): Json[] {
  return path.reduce<Json[]>(
    (values, step) =>
      values.flatMap((value) => {
        if (typeof step === 'number') return isJsonArray(value) ? value : [];
        const member = memberAt(value, step);
        return member === undefined ? [] : [member];
      }),
    [root],
  );
}

/** Undefined in a custom kind. */
function schemaAt({ id }: Resource, path: Path): Schema | undefined {
  const kind = builtinKind(id);
  return path.reduce<Schema | undefined>((schema, step) => {
    if (schema?.type === 'list') return schema.items;
    if (schema?.type === 'map') return schema.values;
    return schema?.type === 'object' ? schema.fields.get(String(step))?.schema : undefined;
  }, kind && builtinSchema(kind.type));
}
