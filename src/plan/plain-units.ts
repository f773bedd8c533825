import { posix } from 'node:path';
import { storageKey } from '../change/identity.ts';
import { append, groupBy } from '../model/collections.ts';
import { describeResource, type ResourceId, STDIN } from '../model/resource.ts';
import { compareText } from '../model/wording.ts';
import type { ManifestFile } from '../read/classify.ts';
import { type PlainUnit, plainUnit } from '../read/unit.ts';
import { directoriesOf } from '../trees/paths.ts';
import type { Symlink } from '../trees/search.ts';

/** Why each directory stands apart from those beside it. */
type VariantReasons = Map<string, string>;

/** One target, except that directories which define the same object cannot be deployed together and each make their own. */
export function plainUnits(manifests: readonly ManifestFile[], links: readonly Symlink[]): PlainUnit[] {
  const variants = overlappingDirectories(manifests);
  addSiblings(variants, manifests);
  const variantOf = (file: string): string | undefined =>
    variants.size === 0 ? undefined : directoriesOf(file).find((parent) => variants.has(parent));
  const linksTo = groupBy(links, (link) => link.to);
  const groups = new Map<string | undefined, ManifestFile[]>();
  for (const manifest of manifests) {
    const { file } = manifest;
    // A file also belongs where a link to it lies: that is how environments share one.
    const places = links.length === 0 ? [] : [file, ...directoriesOf(file)].flatMap((path) => linksTo.get(path) ?? []);
    const homes = new Set([variantOf(file), ...places.flatMap(({ from }) => variantOf(from) ?? [])]);
    for (const home of homes) append(groups, home, manifest);
  }
  const rest = variants.size > 0 ? 'the plain manifests that are in no other target' : 'plain manifests';
  return [...groups].map(([variant, members]) =>
    variant === undefined
      ? plainUnit(commonName(members), rest, members)
      : plainUnit(variant, variants.get(variant) ?? '', members),
  );
}

function overlappingDirectories(manifests: readonly ManifestFile[]): VariantReasons {
  const variants: VariantReasons = new Map();
  const lastSeenIn = new Map<string, string>();
  // In this order each tree's files are together, so comparing neighbours finds every fork between two definitions.
  const byTree = manifests
    .map(({ file, resources }) => ({ directory: posix.dirname(file), resources }))
    .sort((left, right) => compareText(treeKey(left.directory), treeKey(right.directory)));
  for (const { directory, resources } of byTree) {
    for (const { id } of resources) {
      // The server makes up a new name each time for an object with `generateName`.
      if (!id.name) continue;
      const identity = storageKey(id);
      const other = lastSeenIn.get(identity) ?? directory;
      lastSeenIn.set(identity, directory);
      if (other === directory) continue;
      markFork(variants, other, directory, id);
      markFork(variants, directory, other, id);
    }
  }
  return variants;
}

function treeKey(directory: string): string {
  return directory === '.' ? '' : `${directory}/`;
}

/** Marks the highest directory that holds `own` and not `other`: `envs/dev` for `envs/dev/web` beside `envs/prod/web`. */
function markFork(variants: VariantReasons, own: string, other: string, id: ResourceId): void {
  const shared = new Set(directoryAndParents(other));
  const fork = directoryAndParents(own).findLast(
    (directory) => directory !== '.' && !shared.has(directory) && !isParent(directory, own),
  );
  if (fork === undefined || variants.has(fork)) return;
  variants.set(fork, `defines ${describeResource(id)}, as ${other === '.' ? 'the working directory' : other} does`);
}

/** `..` holds the working directory too, so it tells nothing apart. */
function isParent(directory: string, own: string): boolean {
  return directory !== own && posix.basename(directory) === '..';
}

/** Where most directories of a parent are environments, so are the rest, though they share no object with the others. */
function addSiblings(variants: VariantReasons, manifests: readonly ManifestFile[]): void {
  if (variants.size === 0) return;
  const directories = new Set(manifests.flatMap(({ file }) => directoriesOf(file).slice(0, -1)));
  for (const siblings of groupBy(directories, posix.dirname).values()) {
    const [apart, others] = [siblings.filter((one) => variants.has(one)), siblings.filter((one) => !variants.has(one))];
    if (apart.length <= others.length) continue;
    for (const directory of others) variants.set(directory, `lies beside ${apart[0]}, which is a target of its own`);
  }
}

/** The deepest directory that holds all the files. */
function commonName(members: readonly ManifestFile[]): string {
  if (members.every(({ file }) => file === STDIN)) return 'stdin';
  const oneInEach = new Map(members.map(({ file }) => [posix.dirname(file), file]));
  const lineages = [...oneInEach.values()].map(directoriesOf);
  return lineages.reduce((common, next) => common.filter((directory) => next.includes(directory)))[0] ?? '.';
}

export function directoryAndParents(directory: string): string[] {
  return directoriesOf(`${directory}/file`);
}
