import { dns1035Label } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { checkUnique } from './lists.ts';
import { checkFormat, checkRequired } from './strings.ts';

/** The versions of AdmissionReview or ConversionReview that a webhook understands. */
export function checkReviewVersions(list: Field<readonly string[]>, context: Context): void {
  const help = 'List "v1", or "v1beta1" if the webhook understands only that.';
  checkRequired(list, context, help);
  const versions = list.items();
  for (const version of versions) checkFormat(version, dns1035Label, context, 'version');
  checkUnique(versions, context, 'version');

  // A malformed or repeated version is most likely the missing one, and has its own finding.
  const soundVersions = new Set(list.value?.filter((version) => !dns1035Label.faultOf(version)));
  if (versions.length === 0 || soundVersions.size < versions.length) return;
  if (!soundVersions.has('v1') && !soundVersions.has('v1beta1')) {
    context.report.invalid(list, `${list.label} has no version that the server can send`, help);
  }
}
