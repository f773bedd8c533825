import type { Diagnostic } from '../model/outcome.ts';
import type { RepositoryPath } from './annotation.ts';

/** By rule, file, object and field, and never by line. Findings that share all four are numbered from the top. */
export function fingerprintsOf(
  diagnostics: readonly Diagnostic[],
  repositoryPath: RepositoryPath,
  sha256: (text: string) => string,
): Map<Diagnostic, string> {
  const seen = new Map<string, number>();
  return new Map(
    diagnostics
      .toSorted(({ location: left }, { location: right }) => left.line - right.line || left.column - right.column)
      .map((diagnostic) => {
        const { rule, reason, location, object, path, excerpt } = diagnostic;
        // With no field, the line's text tells findings apart. A Secret's values are masked in it.
        const place = path ?? excerpt.find(({ line }) => line === location.line)?.text.trim();
        const identity = JSON.stringify([rule, reason, repositoryPath(location.file) ?? location.file, object, place]);
        const turn = (seen.get(identity) ?? 0) + 1;
        seen.set(identity, turn);
        return [diagnostic, `${sha256(identity).slice(0, 32)}:${turn}`];
      }),
  );
}
