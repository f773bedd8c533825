import type { Outcome } from '../model/outcome.ts';
import { type Annotation, type RepositoryPath, toAnnotation } from './annotation.ts';
import { type Caveat, caveatsOf } from './caveats.ts';
import { harmless, harmlessLines } from './harmless.ts';
import { formatText } from './text.ts';
import { worstFirst } from './worst-first.ts';

/** An annotation for each finding, then the text report. Caveats lead, since the runner keeps ten of each severity. */
export function formatWorkflowCommands(outcome: Outcome, repositoryPath: RepositoryPath): string {
  const annotations = [
    ...caveatAnnotations(caveatsOf(outcome), repositoryPath),
    ...worstFirst(outcome.diagnostics).map((diagnostic) => toAnnotation(diagnostic, repositoryPath)),
  ];
  return annotations.map(asCommand).join('') + formatText(outcome, { colour: false });
}

function caveatAnnotations(caveats: readonly Caveat[], repositoryPath: RepositoryPath): Annotation[] {
  const gaps = caveats.filter(({ kind }) => kind === 'not-checked');
  const warnings = caveats
    .filter(({ kind }) => kind !== 'not-checked')
    .map(({ title, message, location }): Annotation => {
      const file = location && repositoryPath(location.file);
      return { severity: 'warning', title, message, ...(location && file && { place: { file, line: location.line } }) };
    });
  const message = gaps.map((gap) => gap.message).join('\n');
  return gaps[0] ? [...warnings, { severity: 'notice', title: gaps[0].title, message }] : warnings;
}

function asCommand({ severity, title, message, place }: Annotation): string {
  const properties = Object.entries({
    title: harmless(title),
    file: place?.file,
    line: place?.line,
    endLine: place?.line,
    col: place?.columns?.start,
    endColumn: place?.columns?.end,
  }).flatMap(([name, value]) => (value === undefined ? [] : `${name}=${escapeProperty(String(value))}`));
  const data = harmlessLines(message).replace(/[%\n]/g, encodeURIComponent);
  return `::${severity} ${properties.join(',')}::${data}\n`;
}

/** A file's line breaks come back from the runner as they were. Its other control characters must not reach a terminal. */
function escapeProperty(value: string): string {
  return harmless(value.replace(/[%\r\n:,]/g, encodeURIComponent));
}
