import type { Field } from '../../model/field.ts';
import { valueAt } from '../../model/path.ts';
import { kindKey } from '../../model/resource.ts';
import type { PodTemplateSpec } from '../generated/core-v1.ts';
import { podTemplateOf } from '../pod-templates.ts';

const BORROWERS: readonly string[] = ['batch/v1/Job', 'v1/ReplicationController'];

/**
 * The Pod template whose labels the server gives to an object that has none. This is left out of the defaults, where
 * it would have each bad label reported twice.
 */
export function lenderOfLabels(object: Field<unknown>): Field<PodTemplateSpec> | undefined {
  const { id, written } = object.resource;
  if (!object.isSet || object.path.length > 0 || !BORROWERS.includes(kindKey(id))) return undefined;
  const hasOwn = Object.keys(valueAt(written, ['metadata', 'labels']) ?? {}).length > 0;
  const template = podTemplateOf(object);
  return !hasOwn && template?.at('metadata').at('labels').isWritten ? template : undefined;
}
