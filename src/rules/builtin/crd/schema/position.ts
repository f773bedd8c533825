import type { JSONSchemaProps } from '../../../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../../../model/field.ts';
import type { Path } from '../../../../model/path.ts';
import { RESOURCE_KEYS } from '../../../../schema/custom/node.ts';

/** Where a schema stands, as far as that changes what it may say. */
export interface CrdSchemaPosition {
  readonly isRoot: boolean;
  /** It describes the values of a map, or something in them. */
  readonly isInMap: boolean;
  /** For a schema at or under a resource's apiVersion, kind or metadata: the way there from the resource. */
  readonly metaPath?: Path;
  /** Where it is, in words, if no default is allowed there. */
  readonly barsDefaults?: string;
}

export const ROOT: CrdSchemaPosition = { isRoot: true, isInMap: false };

export function intoProperty(
  position: CrdSchemaPosition,
  parent: Field<JSONSchemaProps>,
  key: string,
): CrdSchemaPosition {
  const isResource = position.isRoot || parent.value?.['x-kubernetes-embedded-resource'];
  if (!isResource || !RESOURCE_KEYS.includes(key)) return step(position, key);
  const barsDefaults = position.isRoot ? `the object's own ${key}` : position.barsDefaults;
  return { ...position, isRoot: false, metaPath: [key], barsDefaults };
}

export function intoItems(position: CrdSchemaPosition): CrdSchemaPosition {
  return step(position, 0);
}

export function intoMapValues(position: CrdSchemaPosition): CrdSchemaPosition {
  const barsDefaults = position.barsDefaults ?? (position.metaPath && 'the values of a map in metadata');
  return { ...position, isRoot: false, isInMap: true, barsDefaults };
}

function step(position: CrdSchemaPosition, key: string | number): CrdSchemaPosition {
  return { ...position, isRoot: false, metaPath: position.metaPath && [...position.metaPath, key] };
}
