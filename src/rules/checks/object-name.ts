import type { ObjectMeta } from '../../kube/generated/meta-v1.ts';
import { storedName } from '../../kube/object-meta.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';

/** The name that the server will store, at the field that it comes from. */
export function nameOf(meta: Field<ObjectMeta>): Field<string> {
  return meta.at(meta.value?.name ? 'name' : 'generateName').with(storedName(meta.value));
}

/** For a name that becomes part of another, and so has less room than its format gives it. */
export function checkNameLength(name: Field<string>, limit: number, why: string, { report }: Context): void {
  const length = name.value?.length ?? 0;
  if (length <= limit) return;
  const subject = `the ${name.resource.id.kind}'s ${name.key === 'name' ? 'name' : 'generated name'}`;
  report.tooLong(
    name,
    `${subject} is ${length} characters long, and the limit is ${limit} because ${why}`,
    `Shorten the name to at most ${limit} characters.`,
  );
}
