import { Field } from '../model/field.ts';
import { isJsonObject, type Json, ownValue } from '../model/json.ts';
import type { Resource } from '../model/resource.ts';

interface Annotated {
  readonly metadata?: { readonly annotations?: Readonly<Record<string, Json>> };
}

/** As written, so that an object that could not be decoded keeps its place. Anything but text reads as empty. */
export function annotationOf({ written: { metadata } }: Resource, key: string): string | undefined {
  if (!isJsonObject(metadata) || !isJsonObject(metadata.annotations)) return undefined;
  const value = ownValue(metadata.annotations, key);
  return value === undefined || typeof value === 'string' ? value : '';
}

export function annotationField(resource: Resource, key: string): Field<string> {
  const annotations = new Field<Annotated>(resource, {}).at('metadata').at('annotations');
  return annotations.at(key).with(annotationOf(resource, key));
}

/** The entries of an annotation that holds a list with commas. */
export function entriesOf(resource: Resource, key: string): string[] | undefined {
  return annotationOf(resource, key)
    ?.split(',')
    .map((entry) => entry.trim());
}
