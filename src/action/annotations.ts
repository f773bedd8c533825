import { renderedLine } from '../format/rendered.ts';
import { SEVERITIES, type Severity } from '../model/finding.ts';
import type { Diagnostic, Location } from '../model/outcome.ts';
import { count, listOf } from '../model/wording.ts';
import type { Annotation } from './log.ts';
import { pickVaried } from './ranking.ts';

/** The runner keeps the first ten annotations of each severity in a step. */
const CAP = 10;

/** A file's path from the root of its repository, if it is in one. */
type RepositoryPath = (file: string) => string | undefined;

export interface AnnotationPlan {
  /** The most important first, since the steps of a job share a cap of fifty. */
  readonly annotations: readonly Annotation[];
  /** A sentence that counts the findings without an annotation, if there are any. */
  readonly leftOut: string | undefined;
}

export function planAnnotations(diagnostics: readonly Diagnostic[], repositoryPath: RepositoryPath): AnnotationPlan {
  const groups = SEVERITIES.map((severity) => ({
    severity,
    all: diagnostics.filter((diagnostic) => diagnostic.severity === severity),
  }));
  const overflows = groups.some(({ all }) => all.length > CAP);
  // Saying what was left out takes one of the notices.
  const roomFor = (severity: Severity): number => (overflows && severity === 'notice' ? CAP - 1 : CAP);
  const annotations = groups
    .flatMap(({ severity, all }) => pickVaried(all, roomFor(severity)))
    .map((diagnostic) => toAnnotation(diagnostic, repositoryPath));
  if (!overflows) return { annotations, leftOut: undefined };

  const amounts = groups
    .filter(({ severity, all }) => all.length > roomFor(severity))
    .map(({ severity, all }) => count(all.length - roomFor(severity), severity));
  const leftOut =
    `GitHub shows ${CAP} annotations of each severity, which leaves out ${listOf(amounts, 'and')}. ` +
    'The job summary and the log have the rest.';
  return { annotations: [...annotations, { severity: 'notice', title: 'More findings', message: leftOut }], leftOut };
}

function toAnnotation(diagnostic: Diagnostic, repositoryPath: RepositoryPath): Annotation {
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
