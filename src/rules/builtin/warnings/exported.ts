import type { ObjectMeta } from '../../../kube/generated/meta-v1.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { listOf } from '../../../model/wording.ts';
import { metadata } from '../../selectors.ts';

const SECOND_APPLY = 'the second apply fails';

/** What each does to an apply, worst first. Others, such as `creationTimestamp`, do no harm. */
const SERVER_FIELDS = [
  { key: 'resourceVersion', effect: SECOND_APPLY },
  { key: 'uid', effect: SECOND_APPLY },
  { key: 'deletionTimestamp', effect: SECOND_APPLY },
  { key: 'deletionGracePeriodSeconds', effect: SECOND_APPLY },
  { key: 'managedFields', effect: 'server-side apply fails' },
] as const;

export const exportedMetadata: Rule<ObjectMeta> = defineRule({
  id: 'builtin/exported-metadata',
  severity: 'warning',
  summary:
    'Metadata that belongs to the cluster from which the object was exported, such as `resourceVersion` or `uid`.',
  details: `\`kubectl apply\` creates such an object, and the server gives it new values. Every later apply then fails, because the
manifest's values are not the stored ones. Server-side apply refuses a \`uid\` or \`managedFields\` even the first time.`,
  upstream: 'apimachinery: pkg/api/validation, ValidateObjectMetaUpdate',
  on: metadata(),
  check(meta, { report }): void {
    const present = SERVER_FIELDS.filter(({ key }) => (meta.value?.[key] ?? '') !== '');
    if (!present[0]) return;
    const { key, effect } = present[0];
    const keys = present.map((field) => field.key);
    report.forbidden(
      meta.at(key),
      `${key} is the server's to set, and with it ${effect}`,
      `Remove ${listOf(keys, 'and')}.`,
    );
  },
});
