import native, { dirname, type PlatformPath, parse, posix } from 'node:path';
import { nodeCrypto } from './crypto.ts';

/** An absolute path and every directory above it, nearest first. It ends at `top` if it passes there. */
export function lineage(path: string, top?: string): string[] {
  const parent = dirname(path);
  return path === top || parent === path ? [path] : [path, ...lineage(parent, top)];
}

/** Whether an absolute path is a directory or lies below it. */
export function isInside(path: string, directory: string, { sep }: PlatformPath = native): boolean {
  // Windows gives `d:` or `D:` as it was typed. Further down, a directory can tell letter case apart.
  const [inner, outer] = sep === '/' ? [path, directory] : [withCapitalDrive(path), withCapitalDrive(directory)];
  return inner === outer || inner.startsWith(outer.endsWith(sep) ? outer : outer + sep);
}

/** Whether a real path may be read. `.git` is out of bounds because it can hold a token. */
export function isWithinBounds(path: string, boundary: string): boolean {
  return isInside(path, boundary) && !path.slice(boundary.length).split(native.sep).includes('.git');
}

/** A path's steps as they are written. Those of an absolute path start with its root, such as `/` or `C:\`. */
export function pathSteps(path: string): string[] {
  const { root } = parse(path);
  const steps = path.slice(root.length).split(native.sep === '/' ? '/' : /[\\/]/);
  return root ? [native.normalize(root), ...steps] : steps;
}

function withCapitalDrive(path: string): string {
  return path.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
}

/** The directories that hold a file, by the names that reports use, nearest first: `a/b`, `a`, `.`. */
export function directoriesOf(file: string): string[] {
  return directoriesOn(native, file);
}

/** A file on another drive has an absolute name, and so ends at `C:/` and not at `.`. */
export function directoriesOn(platform: PlatformPath, file: string): string[] {
  const directory = platform.dirname(file);
  const isTop = directory === '.' || directory === platform.parse(file).root || posix.basename(directory) === '..';
  return isTop ? [directory] : [directory, ...directoriesOn(platform, directory)];
}

/** In hexadecimal. */
export function sha256(content: string | Uint8Array): string {
  return nodeCrypto().createHash('sha256').update(content).digest('hex');
}
