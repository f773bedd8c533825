import { annotationKey, labelValue, qualifiedName } from '../../kube/names.ts';
import { ANNOTATIONS_BYTE_LIMIT } from '../../kube/object-meta.ts';
import { byteLength } from '../../kube/text.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { checkFormat } from './strings.ts';

export type StringMap = Readonly<Record<string, string>>;

export function checkLabels(labels: Field<StringMap>, context: Context): void {
  if (!labels.isSet) return;
  for (const label of labels.entries()) {
    checkFormat(label.asKey(), qualifiedName, context, 'label key');
    checkFormat(label, labelValue, context, 'label value');
  }
}

export function checkAnnotations(annotations: Field<StringMap>, context: Context): void {
  if (!annotations.isSet) return;
  let bytes = 0;
  for (const annotation of annotations.entries()) {
    checkFormat(annotation.asKey(), annotationKey, context, 'annotation key');
    bytes += byteLength(annotation.key) + byteLength(annotation.value ?? '');
  }
  if (bytes > ANNOTATIONS_BYTE_LIMIT) {
    context.report.tooLong(
      annotations,
      `annotations take ${bytes} bytes, and the limit is ${ANNOTATIONS_BYTE_LIMIT}`,
      'Move large values to a ConfigMap.',
    );
  }
}
