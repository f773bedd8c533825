import type { Severity } from '../model/finding.ts';
import type { Diagnostic, Location } from '../model/outcome.ts';
import { renderedLine } from './rendered.ts';

/** A file's path from the root of its repository, if it is in one. */
export type RepositoryPath = (file: string) => string | undefined;

export interface Annotation {
  readonly severity: Severity;
  readonly title: string;
  readonly message: string;
  readonly place?: Place;
}

interface Place {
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
  const lines = [
    file === undefined ? `${describe(location)}: ${diagnostic.message}` : diagnostic.message,
    diagnostic.help,
    path && `Field: ${path}`,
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
