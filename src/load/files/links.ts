import { readlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, parse, sep } from 'node:path';
import { isInside } from './paths.ts';
import { isWithinBounds, linkStatOf } from './workspace.ts';

/** As many as Linux follows. */
const MOST_LINKS = 40;

/**
 * Whether an absolute path ends outside a boundary once its links are followed. Nothing need exist there, so that the
 * answer cannot be used to ask which files the machine has.
 */
export function isLinkedOutOf(path: string, boundary: string): boolean {
  const steps = stepsOf(path);
  let place = parse(path).root;
  let links = 0;
  for (let step = steps.shift(); step !== undefined; step = steps.shift()) {
    // A way out and back in works only if the directory that it passes exists.
    if (step === '..' && !isWithinBounds(place, boundary) && !isInside(boundary, place)) return true;
    place = join(place, step);
    if (!linkStatOf(place)?.isSymbolicLink()) continue;
    if (++links > MOST_LINKS) break;
    const target = readlinkSync(place);
    steps.unshift(...stepsOf(target));
    place = isAbsolute(target) ? parse(target).root : dirname(place);
  }
  return !isWithinBounds(place, boundary);
}

function stepsOf(path: string): string[] {
  return path.slice(parse(path).root.length).split(sep === '/' ? '/' : /[\\/]/);
}
