import { join } from 'node:path';
import { directoriesOf } from '../files/paths.ts';
import { linkStatOf } from '../files/workspace.ts';

/**
 * Tells which of the base's paths a checkout would have left out, given the change's `paths` and those of them that it
 * was free to leave out. Otherwise all that a sparse checkout lacks would seem removed.
 */
export function leftOutOfCheckout(
  root: string,
  paths: readonly string[],
  optional: readonly string[],
): (path: string) => boolean {
  const absent = new Set(optional.filter((path) => !linkStatOf(join(root, path))));
  if (absent.size === 0) return () => false;
  const present = new Set(paths.filter((path) => !absent.has(path)).flatMap((path) => [path, ...directoriesOf(path)]));
  const lacking = new Set([...absent].flatMap((path) => [path, ...directoriesOf(path)]));
  // A path that the change deletes goes by the nearest directory that it keeps.
  return (path) => {
    const nearest = [path, ...directoriesOf(path)].find((step) => present.has(step) || lacking.has(step));
    return nearest !== undefined && !present.has(nearest);
  };
}
