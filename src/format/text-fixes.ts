import type { Outcome } from '../model/outcome.ts';
import { count } from '../model/wording.ts';
import type { Paint } from './paint.ts';

/** Paragraphs on what `--fix` did, and on what it could do. */
export function formatFixes({ diagnostics, fixed = [], unwritten = [] }: Outcome, paint: Paint): string[][] {
  const listed = (heading: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [paint('strong', heading), ...lines.map((line) => paint('plain', `  ${line}`))] : [];
  const refused = new Set(unwritten.map(({ file }) => file));
  const mendable = diagnostics.filter(({ fix }) => fix && !refused.has(fix.file)).length;
  return [
    listed(
      `Fixed ${count(fixed.length, 'finding')}:`,
      fixed.map(({ file, line, title }) => `${file}:${line}: ${title}`),
    ),
    listed(
      'Could not be written:',
      unwritten.map(({ file, reason }) => `${file}: ${reason}`),
    ),
    mendable > 0 ? [`\`manifest-gate check --fix\` can mend ${count(mendable, 'finding')}.`] : [],
  ];
}
