import { dirname, posix, sep } from 'node:path';

/** An absolute path and every directory above it, nearest first. It ends at `top` if it passes there. */
export function lineage(path: string, top?: string): string[] {
  const parent = dirname(path);
  return path === top || parent === path ? [path] : [path, ...lineage(parent, top)];
}

/** Whether an absolute path is a directory or lies below it. */
export function isInside(path: string, directory: string): boolean {
  return path === directory || path.startsWith(directory.endsWith(sep) ? directory : directory + sep);
}

/** The directories that hold a file, by the names that reports use, nearest first: `a/b`, `a`, `.`. */
export function directoriesOf(file: string): string[] {
  const directory = posix.dirname(file);
  const isTop = directory === '.' || directory === file || posix.basename(directory) === '..';
  return isTop ? [directory] : [directory, ...directoriesOf(directory)];
}
