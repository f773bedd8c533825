import { existsSync, realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import type { RepositoryPath } from '../format/annotation.ts';
import { isInside } from '../load/files/paths.ts';
import { repositoryRoot } from '../load/git.ts';
import { withForwardSlashes } from '../load/patterns.ts';
import { STDIN } from '../model/resource.ts';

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
