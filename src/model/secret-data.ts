import { isJsonArray, isJsonObject, type Json, type JsonObject } from './json.ts';
import type { Path } from './path.ts';

export interface TextLeaf {
  readonly path: Path;
  readonly text: string;
}

/** The value of one key of a Secret. */
export interface SecretDatum extends TextLeaf {
  /** It is under `data`, and so in base64. */
  readonly isEncoded: boolean;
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

function membersOf(value: Json): [string | number, Json][] {
  if (isJsonArray(value)) return [...value.entries()];
  return isJsonObject(value) ? Object.entries(value) : [];
}
