import type { ManagedFieldsEntry, ObjectMeta } from '../../../kube/generated/meta-v1.ts';
import { dnsLabel, pathSegment } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkAnnotations, checkLabels } from '../../checks/labels.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
import { checkByteLength, checkEnum, checkOptionalFormat, checkRequiredEnum } from '../../checks/strings.ts';
import { invalidMetadata } from './lifecycle.ts';

/** Looser than any kind's own: the name is optional, and need only fit in a URL. */
export function checkEmbeddedMetadata(meta: Field<ObjectMeta>, context: Context): void {
  const prefix = meta.at('generateName');
  checkOptionalFormat(meta.at('name'), pathSegment, context);
  if (!/^\.\.?$/.test(prefix.value ?? '')) checkOptionalFormat(prefix, pathSegment, context);
  checkOptionalFormat(meta.at('namespace'), dnsLabel, context);
  checkAtLeast(meta.at('generation'), 0, context);
  checkLabels(meta.at('labels'), context);
  checkAnnotations(meta.at('annotations'), context);
  invalidMetadata.check(meta, context);
  for (const entry of meta.at('managedFields').items()) checkManagedFields(entry, context);
}

/** The server rewrites those of the object itself, and validates those of an embedded one as they are. */
function checkManagedFields(entry: Field<ManagedFieldsEntry>, context: Context): void {
  checkRequiredEnum(entry.at('operation'), ['Apply', 'Update'], context);
  if (entry.value?.fieldsType) checkEnum(entry.at('fieldsType'), ['FieldsV1'], context);
  checkByteLength(entry.at('manager'), 128, context);
  checkByteLength(entry.at('subresource'), 256, context);
}
