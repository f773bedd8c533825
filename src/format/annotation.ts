import type { Severity } from '../model/finding.ts';
import type { Diagnostic, Location, Outcome } from '../model/outcome.ts';
import { harmless, harmlessLines } from './escape.ts';
import { describeSharing, renderedLine, worstFirst } from './findings.ts';
import { type Caveat, caveatsOf } from './outcome.ts';
import { formatText } from './text.ts';

/** A file's path from the root of its repository, if it is in one. */
export type RepositoryPath = (file: string) => string | undefined;

export interface Annotation {
  readonly severity: Severity;
  readonly title: string;
  readonly message: string;
  readonly place?: AnnotationPlace;
}

interface AnnotationPlace {
  /** From the root of the repository, with `/`. */
  readonly file: string;
  readonly line: number;
  readonly columns?: { readonly start: number; readonly end: number };
}

export function toAnnotation(diagnostic: Diagnostic, repositoryPath: RepositoryPath): Annotation {
  const { severity, rule, object, path, location } = diagnostic;
  const describe = ({ file, line }: Location): string => `${repositoryPath(file) ?? file}:${line}`;
  const file = repositoryPath(location.file);
  const rendered = renderedLine(diagnostic);
  const shared = describeSharing(diagnostic.targets);
  const lines = [
    file === undefined ? `${describe(location)}: ${diagnostic.message}` : diagnostic.message,
    diagnostic.help,
    path && `Field: ${path}`,
    shared && `Found ${shared}`,
    rendered && `Rendered as: ${rendered}`,
    ...diagnostic.related.map((other) => `${describe(other.location)}: ${other.message}`),
  ];
  const columns = location.precision === 'file' ? undefined : { start: location.column, end: location.endColumn };
  return {
    severity,
    title: object ? `${rule} in ${object}` : rule,
    message: lines.filter(Boolean).join('\n'),
    place: file === undefined ? undefined : { file, line: location.line, columns },
  };
}

/** An annotation for each finding, then the text report. Caveats lead, since the runner keeps ten of each severity. */
export function formatWorkflowCommands(
  outcome: Outcome,
  repositoryPath: RepositoryPath,
  verbose: boolean = false,
): string {
  const annotations = [
    ...caveatAnnotations(caveatsOf(outcome), repositoryPath),
    ...worstFirst(outcome.diagnostics).map((diagnostic) => toAnnotation(diagnostic, repositoryPath)),
  ];
  return annotations.map(asCommand).join('') + formatText(outcome, { colour: false, verbose });
}

function caveatAnnotations(caveats: readonly Caveat[], repositoryPath: RepositoryPath): Annotation[] {
  const unchecked = caveats.filter(({ kind }) => kind === 'not-checked');
  const warnings = caveats
    .filter(({ kind }) => kind !== 'not-checked')
    .map(({ title, message, location }): Annotation => {
      const file = location && repositoryPath(location.file);
      return { severity: 'warning', title, message, ...(location && file && { place: { file, line: location.line } }) };
    });
  const message = unchecked.map((caveat) => caveat.message).join('\n');
  return unchecked[0] ? [...warnings, { severity: 'notice', title: unchecked[0].title, message }] : warnings;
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
