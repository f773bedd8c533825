import type { CompileFault } from '../../cel/index.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';

export function reportFault(source: Field<string>, { problem, help, offset }: CompileFault, { report }: Context): void {
  const place = offset === undefined ? '' : ` at ${positionIn(source.value ?? '', offset)}`;
  report.invalid(source, `${source.key} does not compile${place}: ${problem}`, help);
}

function positionIn(text: string, offset: number): string {
  const lines = text.slice(0, offset).split('\n');
  const character = `character ${[...(lines.at(-1) ?? '')].length + 1}`;
  return text.trimEnd().includes('\n') ? `${character} of its line ${lines.length}` : character;
}
