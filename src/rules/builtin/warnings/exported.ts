import type { ObjectMeta } from '../../../kube/generated/meta-v1.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { listOf } from '../../../model/wording.ts';
import { metadata } from '../../selectors.ts';

/** With any of these, the second apply fails. Others, such as `creationTimestamp`, do no harm. */
const SERVER_FIELDS = ['uid', 'resourceVersion', 'deletionTimestamp', 'deletionGracePeriodSeconds'] as const;

export const exportedMetadata: Rule<ObjectMeta> = defineRule({
  id: 'builtin/exported-metadata',
  severity: 'warning',
  summary:
    'Metadata that belongs to the cluster from which the object was exported, such as `resourceVersion` or `uid`.',
  details: `\`kubectl apply\` creates such an object, and the server gives it new values. Every later apply then fails, because the
manifest's values are not the stored ones. Server-side apply refuses a \`uid\`, \`managedFields\` or a \`resourceVersion\`
that is no number even the first time, so those are errors under a deployer that is known to apply that way.`,
  upstream: 'apimachinery: pkg/api/validation, ValidateObjectMetaUpdate',
  on: metadata(),
  check(meta, { report }): void {
    const present = SERVER_FIELDS.filter((key) => (meta.value?.[key] ?? '') !== '');
    if (present[0]) {
      const message = `${present[0]} is the server's to set, and with it the second apply fails`;
      report.forbidden(meta.at(present[0]), message, `Remove ${listOf(present, 'and')}.`);
    }
    if (meta.value?.managedFields)
      report.forbidden(meta.at('managedFields'), "managedFields is the server's to set", 'Remove managedFields.');
  },
});
