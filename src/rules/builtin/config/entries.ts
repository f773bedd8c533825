import { dataKey } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { checkFormat } from '../../checks/strings.ts';

const BYTE_LIMIT = 1024 * 1024;

export interface Entry {
  readonly field: Field<string>;
  /** The size of its value once decoded. */
  readonly bytes: number;
}

/** The keys and the total size of a ConfigMap or Secret. */
export function checkEntries(entries: readonly Entry[], context: Context): void {
  for (const { field } of entries) checkFormat(field.asKey(), dataKey, context);
  const total = entries.reduce((sum, { bytes }) => sum + bytes, 0);
  if (total <= BYTE_LIMIT) return;
  const { field } = entries.reduce((largest, entry) => (entry.bytes > largest.bytes ? entry : largest));
  context.report.tooLong(
    field.asKey(),
    `the values take ${total} bytes, and the limit for a ${field.resource.id.kind} is ${BYTE_LIMIT}`,
    `Split them over several objects, or move the largest, ${quote(field.key)}, to a volume or an image.`,
  );
}
