import type { ObjectMeta } from '../../kube/generated/meta-v1.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { checkAnnotations, checkLabels } from './labels.ts';

/** The metadata in a template for claims, which can hold labels and annotations only. */
export function checkTemplateMetadata(metadata: Field<ObjectMeta>, context: Context): void {
  checkLabels(metadata.at('labels'), context);
  checkAnnotations(metadata.at('annotations'), context);
  for (const field of metadata.entries<unknown>()) {
    const isZero = field.value === '' || (field.key === 'generation' && field.value === 0);
    if (isZero || field.key === 'labels' || field.key === 'annotations') continue;
    context.report.forbidden(
      field,
      `a claim that is made from a template cannot be given ${field.key}`,
      'Keep only labels and annotations. Each claim is named after its Pod.',
    );
  }
}
