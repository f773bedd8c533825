import { existsSync, realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { version } from '../../package.json';
import type { RepositoryPath } from '../format/annotation.ts';
import { formatSarif } from '../format/sarif.ts';
import type { Outcome } from '../model/outcome.ts';
import { STDIN } from '../model/resource.ts';
import { ruleInfo } from '../rules/index.ts';
import { repositoryRoot } from '../trees/git.ts';
import { isInside, sha256 } from '../trees/paths.ts';
import { withForwardSlashes } from '../trees/patterns.ts';

export function sarifReport(outcome: Outcome, repositoryPath: RepositoryPath): string {
  return formatSarif(outcome, { version, repositoryPath, ruleInfo, sha256 });
}

/** Paths from the repository around a directory, or without one from the directory. GitHub needs links resolved. */
export function repositoryPathsFrom(directory: string): RepositoryPath {
  const cwd = realpathSync.native(directory);
  const root = repositoryRoot(cwd) ?? cwd;
  return (file) => {
    const written = resolve(cwd, file);
    const real = existsSync(written) ? realpathSync.native(written) : written;
    return file !== STDIN && isInside(real, root) ? withForwardSlashes(relative(root, real)) : undefined;
  };
}
