import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { quote } from '../../model/wording.ts';
import { isWithinBounds, linkStatOf, realPathOf } from '../files/workspace.ts';
import { LINK, type Snapshot, SUBMODULE } from './snapshot.ts';

/** Git checks out no such path, but a tree can be made to hold one. */
const FORBIDDEN_STEP = /^(?:\.{0,2}|\.git[. ]*|git~1)$/i;
const SEPARATOR = process.platform === 'win32' ? /[\\/:]/ : '/';

/**
 * Writes the files below `tree`, and returns the commits of the submodules.
 * A link that leaves it is bent to `outside`, so it is refused as in the user's tree. */
export async function writeSnapshot(
  { files, root }: Snapshot,
  tree: string,
  outside: string,
): Promise<Map<string, string>> {
  const submodules = new Map<string, string>();
  const links = new Map<string, string>();
  const directories = new Set<string>();
  for await (const { path, mode, id, content } of files) {
    const steps = path.split(SEPARATOR);
    if (steps.some((step) => FORBIDDEN_STEP.test(step))) throw new Error(`git allows no path such as ${quote(path)}`);
    const place = join(tree, ...steps);
    const directory = mode === SUBMODULE ? place : dirname(place);
    if (!directories.has(directory)) mkdirSync(directory, { recursive: true });
    directories.add(directory);
    if (mode === LINK) links.set(place, Buffer.from(content).toString());
    else if (mode === SUBMODULE) submodules.set(join(root, ...steps), id);
    else writeFileSync(place, content);
  }
  // Links come last, so that nothing is written through one.
  for (const [place, target] of links) if (!linkStatOf(place)) link(target, place);
  writeFileSync(outside, '');
  for (const place of links.keys()) {
    const real = realPathOf(place);
    if (real === undefined || isWithinBounds(real, tree)) continue;
    rmSync(place);
    link(outside, place);
  }
  return submodules;
}

/** Where the system makes no links, git too writes the target as a file. */
function link(target: string, place: string): void {
  try {
    symlinkSync(target, place);
  } catch {
    writeFileSync(place, target);
  }
}
