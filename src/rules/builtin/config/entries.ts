import { dataKey, holdsItsValue } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { checkFormat } from '../../checks/strings.ts';

const BYTE_LIMIT = 1024 * 1024;

export interface DataEntry {
  readonly field: Field<string>;
  /** The size of its value once decoded. */
  readonly bytes: number;
}

/** The keys and the total size of a ConfigMap or Secret. */
export function checkEntries(entries: readonly DataEntry[], context: Context): void {
  for (const { field } of entries) checkKey(field, context);
  const total = entries.reduce((sum, { bytes }) => sum + bytes, 0);
  if (total <= BYTE_LIMIT) return;
  const { field } = entries.reduce((largest, entry) => (entry.bytes > largest.bytes ? entry : largest));
  context.report.tooLong(
    field.asKey(),
    `the values take ${total} bytes, and the limit for a ${field.resource.id.kind} is ${BYTE_LIMIT}`,
    `Split them over several objects, or move the largest, ${quote(field.key)}, to a volume or an image.`,
  );
}

function checkKey(entry: Field<string>, context: Context): void {
  if (entry.isWritten || !holdsItsValue(entry.key)) {
    checkFormat(entry.asKey(), dataKey, context);
    return;
  }
  const message = `the key ${quote(entry.key)} has no value, and seems to have run into it`;
  context.report.invalid(entry.asKey(), message, 'Write "key: value", with a colon and a space between the two.');
}
