import { posix } from 'node:path';
import { quote } from '../../model/wording.ts';
import type { DeployingObject, KnownObject } from '../deploying-object.ts';
import { BOOTSTRAP, type SourceMatch, sourceMatchOf } from '../repository.ts';
import { missingPath, notReproducible, type SpecField } from '../spec-field.ts';

interface SourcePath {
  /** From the top of the repository. */
  readonly path: string;
  readonly sourceMatch: SourceMatch;
}

const COPY_END = /^@([^/]+)\/(.*)$/;
const GLOB = /[*?[{]/;

/** Where a path within a Flux source lies. */
export function placeIn(reference: SpecField, path: string, at: SpecField, by: DeployingObject): SourcePath {
  const isArtifact = reference.at('kind').text === 'ExternalArtifact';
  const generator = isArtifact ? by.objects.find(reference, by) : undefined;
  if (!generator) return { path, sourceMatch: sourceMatchOfSource(reference, by, by) };
  const artifact = generator.spec
    .at('artifacts')
    .items.find((one) => one.at('name').text === reference.at('name').text);
  const inner = posix.join('/', path, '/');
  const copies = (artifact?.at('copy').items ?? []).map((copy) => readCopy(copy, generator, by));
  const places = copies
    .filter(({ from, to }) => inner.startsWith(to) && !GLOB.test(from))
    .map(({ from, to, sourceMatch }) => ({ path: posix.join(from, inner.slice(to.length), '.'), sourceMatch }));
  const found = places.filter(
    (one) => one.sourceMatch === 'elsewhere' || by.repository.find(by.repository.root, one.path),
  );
  const isMixed = copies.some(({ from, to }) => to.startsWith(inner) && (to !== inner || GLOB.test(from)));
  if (isMixed || found.length > 1) {
    throw notReproducible(at, `the path ${quote(path)} is put together by an ArtifactGenerator`);
  }
  const place = found[0] ?? places[0];
  if (place) return place;
  throw missingPath(at, `the ArtifactGenerator copies nothing to the path ${quote(path)}`);
}

function sourceMatchOfSource(reference: SpecField, from: KnownObject, by: DeployingObject): SourceMatch {
  const [kind, name] = [reference.at('kind').text, reference.at('name').text];
  const source = by.objects.find(reference, from);
  // An image or a bucket may be filled from anywhere.
  if (kind !== 'GitRepository')
    return name === BOOTSTRAP || (!source && kind !== 'HelmRepository') ? 'perhaps' : 'elsewhere';
  if (name === BOOTSTRAP && (!source || by.ownNames.length === 0)) return 'here';
  return sourceMatchOf(
    source?.spec.at('url').text,
    by.ownNames,
    name === BOOTSTRAP ? undefined : source && revisionOf(source.spec),
  );
}

/** What is below `from` in the source ends up below `to`, which starts and ends with a slash. */
function readCopy(
  copy: SpecField,
  generator: KnownObject,
  by: DeployingObject,
): { from: string; to: string; sourceMatch: SourceMatch } {
  const [, alias, pattern = ''] = COPY_END.exec(copy.at('from').text ?? '') ?? [];
  const [, , destination = ''] = COPY_END.exec(copy.at('to').text ?? '') ?? [];
  const source = generator.spec.at('sources').items.find((one) => one.at('alias').text === alias);
  const from = pattern.replace(/(^|\/)\*\*$/, '$1');
  // Without a glob, the file or directory itself goes into the destination, as with cp.
  const isIntoDirectory = !GLOB.test(pattern) && (destination === '' || destination.endsWith('/'));
  return {
    from,
    to: posix.join('/', destination, isIntoDirectory ? posix.basename(pattern) : '', '/'),
    sourceMatch: source ? sourceMatchOfSource(source, generator, by) : 'elsewhere',
  };
}

/** Flux reaches another cluster through the kubeconfig in a Secret or a ConfigMap. */
export function remoteClusterOf({ resource, spec }: KnownObject): string | undefined {
  const name = spec.at('kubeConfig', 'secretRef', 'name').text ?? spec.at('kubeConfig', 'configMapRef', 'name').text;
  return name && [resource.id.namespace, name].filter(Boolean).join('/');
}

/** What a GitRepository checks out, by Flux's order of precedence. */
export function revisionOf(spec: SpecField): string | undefined {
  return ['commit', 'name', 'semver', 'tag', 'branch'].map((key) => spec.at('ref', key).text).find(Boolean);
}
