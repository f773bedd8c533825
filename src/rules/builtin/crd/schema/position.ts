import type { JSONSchemaProps } from '../../../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../../../model/field.ts';
import type { Path } from '../../../../model/path.ts';
import { RESOURCE_KEYS } from '../../../../schema/custom/props.ts';

/** Where a schema stands, as far as that changes what it may say. */
export interface Position {
  readonly isRoot: boolean;
  /** It describes the values of a map, or something in them. */
  readonly isInMap: boolean;
  /** For a schema at or under a resource's apiVersion, kind or metadata: the way there from the resource. */
  readonly metaPath?: Path;
  /** Where it is, in words, if no default is allowed there. */
  readonly barsDefaults?: string;
}

export const ROOT: Position = { isRoot: true, isInMap: false };

export function intoProperty(position: Position, parent: Field<JSONSchemaProps>, key: string): Position {
  const isResource = position.isRoot || parent.value?.['x-kubernetes-embedded-resource'];
  if (!isResource || !RESOURCE_KEYS.includes(key)) return step(position, key);
  const barsDefaults = position.isRoot ? `the object's own ${key}` : position.barsDefaults;
  return { ...position, isRoot: false, metaPath: [key], barsDefaults };
}

export function intoItems(position: Position): Position {
  return step(position, 0);
}

export function intoMapValues(position: Position): Position {
  const barsDefaults = position.barsDefaults ?? (position.metaPath && 'the values of a map in metadata');
  return { ...position, isRoot: false, isInMap: true, barsDefaults };
}

function step(position: Position, key: string | number): Position {
  return { ...position, isRoot: false, metaPath: position.metaPath && [...position.metaPath, key] };
}
