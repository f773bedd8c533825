import type { IpFamily } from '../../kube/ip.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { named } from './describe.ts';
import { repeats } from './lists.ts';

/** A dual-stack list of addresses or ranges has at most one of each IP family. */
export function checkOnePerFamily(
  entries: readonly Field<string>[],
  familyOf: (text: string) => IpFamily | undefined,
  { report }: Context,
): void {
  for (const [repeat, first] of repeats(entries, ({ value = '' }) => familyOf(value))) {
    const message = `${named(repeat)} is a second ${familyOf(repeat.value ?? '')} entry`;
    report.duplicate(repeat, message, 'List at most one for IPv4 and one for IPv6.', {
      field: first,
      message: 'the first one',
    });
  }
}
