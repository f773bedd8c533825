import type { Field } from '../../model/field.ts';
import type { Report } from '../../model/rule.ts';
import { distinctTextAt, type TextFault } from '../../model/text-fault.ts';

/** `$NAME` for envsubst, and `$(NAME)` for Kustomize. Reading knows only the placeholders that have braces. */
const BARE_VARIABLE = /\$\(?[A-Z][A-Z\d_]+\b/;

/** Whether a script or a program is likely to replace part of the text before it is applied. */
export function hasBareVariable(text: string): boolean {
  return BARE_VARIABLE.test(text);
}

/** Reports on the place in a value that has the fault. `lead` is what the message begins with. */
export function reportFault(
  field: Field<string>,
  { span, message, help }: TextFault,
  lead: string,
  report: Report,
): void {
  const text = field.value ?? '';
  if (text.slice(span.start).search(BARE_VARIABLE) === 0) return;
  report.invalid(field.narrowedTo(distinctTextAt(text, span)), `${lead}: ${message}`, help);
}
