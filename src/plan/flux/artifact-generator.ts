import { posix } from 'node:path';
import { quote } from '../../model/wording.ts';
import type { KnownObject } from '../deploying-object.ts';
import { missingPath, notReproducible, type SpecField } from '../spec-field.ts';

const COPY_END = /^@([^/]+)\/(.*)$/;
const GLOB = /[*?[{]/;

/** A path in the source that a reference names. */
export interface SourcePath {
  readonly reference: SpecField;
  /** The object that holds the reference. */
  readonly from: KnownObject;
  readonly path: string;
}

/** Where a path of an ExternalArtifact is copied from. `mayExist` rules out the copies that bring nothing there. */
export function copiedFrom(
  { reference, path }: SourcePath,
  generator: KnownObject,
  at: SpecField,
  mayExist: (place: SourcePath) => boolean,
): SourcePath {
  const artifact = generator.spec
    .at('artifacts')
    .items.find((one) => one.at('name').text === reference.at('name').text);
  const inner = posix.join('/', path, '/');
  const copies = (artifact?.at('copy').items ?? []).map((copy) => readCopy(copy, generator));
  const places = copies
    .filter(({ from, to }) => inner.startsWith(to) && !GLOB.test(from))
    .map(({ from, to, source }) => ({
      reference: source,
      from: generator,
      path: posix.join(from, inner.slice(to.length), '.'),
    }));
  const found = places.filter(mayExist);
  const [below, other] = copies.filter(({ from, to }) => to.startsWith(inner) && (to !== inner || GLOB.test(from)));
  // Flux searches a path that has no kustomization, and so builds the one directory that is copied into it.
  if (below?.isDirectory && !other && found.length === 0)
    return { reference: below.source, from: generator, path: below.from };
  if (below || found.length > 1) {
    throw notReproducible(at, `the path ${quote(path)} is put together by an ArtifactGenerator`);
  }
  const place = found[0] ?? places[0];
  if (place) return place;
  throw missingPath(at, `the ArtifactGenerator copies nothing to the path ${quote(path)}`);
}

/** What is below `from` in the source ends up below `to`, which starts and ends with a slash. */
function readCopy(
  copy: SpecField,
  { spec }: KnownObject,
): { from: string; to: string; source: SpecField; isDirectory: boolean } {
  const [, alias, pattern = ''] = COPY_END.exec(copy.at('from').text ?? '') ?? [];
  const [, , destination = ''] = COPY_END.exec(copy.at('to').text ?? '') ?? [];
  // Without a glob, the file or directory itself goes into the destination, as with cp.
  const isIntoDirectory = !GLOB.test(pattern) && (destination === '' || destination.endsWith('/'));
  return {
    from: pattern.replace(/(^|\/)\*\*$/, '$1'),
    to: posix.join('/', destination, isIntoDirectory ? posix.basename(pattern) : '', '/'),
    isDirectory: /^[^*?[{]*\/(?:\*\*)?$|^[^*?[{.]+$/.test(pattern),
    source: spec.at('sources').items.find((one) => one.at('alias').text === alias) ?? copy,
  };
}
