import { isJsonObject, type Json, type JsonObject, membersOf } from './json.ts';
import { type Path, valueAt } from './path.ts';
import type { Resource, ResourceId } from './resource.ts';

/** A Secret's key with any other character may hold part of a value. */
export const PLAIN_KEY: RegExp = /^[\w./-]+$/;
const PUBLIC_KEYS = new Set<unknown>(['apiVersion', 'kind', 'type', 'immutable']);
const PUBLIC_METADATA = new Set<unknown>(['name', 'generateName', 'namespace', 'labels']);

interface TextLeaf {
  readonly path: Path;
  readonly text: string;
}

/** The value of one key of a Secret. */
interface SecretDatum extends TextLeaf {
  /** It is under `data`, and so in base64. */
  readonly isEncoded: boolean;
}

/**
 * Whether the value at a path may be a secret, and so must stay out of every message. It lists what is public,
 * because a value under a misspelt `data`, or in the last-applied annotation, is just as secret.
 */
export function isSecretValue({ kind }: Pick<ResourceId, 'kind'>, path: Path): boolean {
  if (kind.toLowerCase() !== 'secret') return false;
  return !(PUBLIC_KEYS.has(path[0]) || (path[0] === 'metadata' && PUBLIC_METADATA.has(path[1])));
}

/** Whether a path's last key may hold a value: a missing space makes `user:secret` one key, and a comma cuts a key off a value. */
export function isSecretKey({ id, written }: Resource, path: Path): boolean {
  const key = path.at(-1);
  if (typeof key !== 'string' || !isSecretValue(id, path)) return false;
  return /[^\w./-]/.test(key) || (path.length > 1 && path[0] !== 'metadata' && valueAt(written, path) === null);
}

export function isSecretObject(value: Json | undefined): value is JsonObject {
  return isJsonObject(value) && value.kind === 'Secret' && (value.apiVersion ?? 'v1') === 'v1';
}

/** Every string in a value, apart from the keys of maps. */
export function textLeavesOf(value: Json, path: Path = []): TextLeaf[] {
  if (typeof value === 'string') return [{ path, text: value }];
  return membersOf(value).flatMap(([step, member]) => textLeavesOf(member, [...path, step]));
}

/** The data of a Secret, or of those that a custom resource holds for its controller to create. */
export function secretDataIn(value: Json, path: Path = []): SecretDatum[] {
  if (!isSecretObject(value)) return membersOf(value).flatMap(([step, one]) => secretDataIn(one, [...path, step]));
  return ['data', 'stringData'].flatMap((field) =>
    textLeavesOf(value[field] ?? null, [...path, field]).map((leaf) => ({ ...leaf, isEncoded: field === 'data' })),
  );
}
