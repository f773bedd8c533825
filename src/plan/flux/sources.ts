import { dirname } from 'node:path';
import { BOOTSTRAP } from '../../kube/flux-references.ts';
import { remembered } from '../../model/collections.ts';
import type { Json } from '../../model/json.ts';
import { quote } from '../../model/wording.ts';
import { isInside, lineage } from '../../trees/paths.ts';
import type { DeployingObject, KnownObject } from '../deploying-object.ts';
import { download, ownRevision, type SourceFiles, type SourceRequest } from '../downloads.ts';
import { isNamedFor, isPinned, type RepositoryView, sourceMatchOf } from '../repository.ts';
import { fromElsewhere, NOT_FOLLOWED, Refusal, type SpecField } from '../spec-field.ts';
import { copiedFrom, type SourcePath } from './artifact-generator.ts';

/** The fields of a source's `ref`, in Flux's order of precedence. */
const GIT_REFS = ['commit', 'name', 'semver', 'tag', 'branch'];
const OCI_REFS = ['digest', 'semver', 'tag'];

/** The directories that paths have shown an artifact to be built from, by the source's name. */
const artifactRoots = new WeakMap<RepositoryView, Map<string, RepositoryView>>();

/** The files of a Flux source, and a path from their top. */
export interface SourcePlace extends SourceFiles {
  readonly path: string;
  /** The source's `ignore`. */
  readonly ignore?: Json;
  /** The only directories that it checks out, if it lists any. */
  readonly sparseCheckout?: readonly string[];
}

/** Finds a path of a GitRepository, an OCIRepository, a Bucket or an ExternalArtifact. Throws a `Refusal`. */
export async function placeIn(asked: SourcePath, at: SpecField, by: DeployingObject): Promise<SourcePlace> {
  const generator = asked.reference.at('kind').text === 'ExternalArtifact' && by.objects.find(asked.reference, by);
  const mayExist = (one: SourcePath): boolean => {
    const own = ownFilesOf(one, by);
    return own ? own.find(own.root, one.path) !== undefined : by.objects.find(one.reference, one.from) !== undefined;
  };
  const place = generator ? copiedFrom(asked, generator, at, mayExist) : asked;
  const { reference, from, path } = place;
  const own = ownFilesOf(place, by);
  const source = by.objects.find(reference, from);
  const request = source && requestFor(source);
  const found = {
    path,
    ignore: source?.spec.at('ignore').value,
    sparseCheckout: source?.spec.at('sparseCheckout').texts,
  };
  if (own && request?.source.type === 'git' && isAtRevision(source))
    return { ...(await ownRevision(request, by)), ...found };
  if (own) return { repository: own, ...found };
  if (request) return { ...(await download(request, by)), ...found };
  const root = artifactRoots.get(by.repository)?.get(nameOfSource(place, by));
  if (root) throw notInArtifact(at, path, root);
  throw source
    ? fromElsewhere(at, `the path ${quote(path)}`, `a ${source.resource.id.kind}`)
    : unknownSource(reference, path === './' ? undefined : path);
}

/** The bootstrap source gives the objects that are being followed, so it is always the checked-out files. */
function isAtRevision(source: KnownObject | undefined): boolean {
  if (!source || source.resource.id.name === BOOTSTRAP) return false;
  return source.spec.at('ref', 'tag').text !== undefined || isPinned(revisionOf(source.spec));
}

/** The checked-out files that stand for a source, where it is this repository or is built from it. */
function ownFilesOf(place: SourcePath, by: DeployingObject): RepositoryView | undefined {
  const { reference, from, path } = place;
  const { repository, ownNames } = by;
  const [kind, name] = [reference.at('kind').text, reference.at('name').text];
  const source = by.objects.find(reference, from);
  const url = source?.spec.at('url').text;
  if (kind === 'GitRepository') {
    if (name === BOOTSTRAP && (!source || ownNames.length === 0)) return repository;
    const match = sourceMatchOf(url, ownNames, name === BOOTSTRAP ? undefined : source && revisionOf(source.spec));
    return match === 'here' || (match === 'perhaps' && repository.holds(path)) ? repository : undefined;
  }
  const listed = Object.entries(repository.context.ownArtifacts ?? {}).find(
    ([address]) => address === (url ?? (kind === 'OCIRepository' && name)),
  );
  if (listed) return repository.rootedAt(listed[1]);
  // An image or a bucket may be filled from anywhere.
  const mayBeOwn = name === BOOTSTRAP || !source || (kind === 'OCIRepository' && isNamedFor(url ?? '', ownNames));
  return mayBeOwn ? artifactRootFor(place, by) : undefined;
}

/** An artifact holds the objects that deploy from it, so its top is one of the directories above them. */
function artifactRootFor(place: SourcePath, by: DeployingObject): RepositoryView | undefined {
  const { repository } = by;
  const known = remembered(artifactRoots, repository, () => new Map<string, RepositoryView>());
  const name = nameOfSource(place, by);
  const earlier = known.get(name);
  if (earlier?.find(earlier.root, place.path) !== undefined) return earlier;
  const { tree } = repository;
  const top = tree.pathOf(repository.root);
  const holder = tree.pathOf(by.file);
  const root = (isInside(holder, top) ? lineage(dirname(holder), top) : [top])
    .toReversed()
    .map((directory) => repository.rootedAt(tree.nameOf(directory)))
    .find((files) => files.holds(place.path));
  if (root && !earlier) known.set(name, root);
  return root;
}

function nameOfSource({ reference, from }: SourcePath, { objects }: DeployingObject): string {
  return (
    objects.find(reference, from)?.spec.at('url').text ?? `${reference.at('kind').text}/${reference.at('name').text}`
  );
}

/** Only other paths show where the artifact comes from, so it is no error unless the base had this one. */
function notInArtifact(at: SpecField, path: string, { root }: RepositoryView): Refusal {
  const why = `the path ${quote(path)} is not in ${quote(root)}, where the other paths of its source are`;
  const help = 'Correct the path, or commit what it names. If the artifact has another top, set own-artifacts.';
  return new Refusal(at, why, { rule: NOT_FOLLOWED, reason: 'notFound', severity: 'warning', help }, 'unreadable');
}

export function unknownSource(reference: SpecField, path?: string): Refusal {
  const source = `the ${reference.at('kind').text ?? 'source'} ${quote(reference.at('name').text ?? '')}`;
  const absent = path === undefined ? '' : `the path ${quote(path)} is not in this repository, and `;
  const help = 'Correct its name or namespace, commit it, or add its file to paths.';
  const kind = { rule: NOT_FOLLOWED, reason: 'notFound', help } as const;
  return new Refusal(reference.orParent, `${absent}${source} is not among the checked objects`, kind, 'remote');
}

/** Undefined for a source that the gate cannot download. */
function requestFor({ resource, spec }: KnownObject): SourceRequest | undefined {
  const url = spec.at('url');
  const ref = (key: string): string | undefined => spec.at('ref', key).text;
  const versionAmong = (keys: readonly string[]): SpecField =>
    keys.some(ref) ? spec.at('ref', keys.find(ref) ?? '') : url;
  if (url.text === undefined) return undefined;
  const common = { url, isPrivate: hasCredentials(spec) };
  const tagged = { url: url.text, range: ref('semver'), tag: ref('tag') };
  if (resource.id.kind === 'GitRepository') {
    const source = { type: 'git', ...tagged, commit: ref('commit'), revision: ref('name') } as const;
    // Without a `ref`, Flux takes this branch and not the repository's default.
    return { ...common, source: { ...source, branch: ref('branch') ?? 'master' }, version: versionAmong(GIT_REFS) };
  }
  if (resource.id.kind !== 'OCIRepository') return undefined;
  const layer = { mediaType: spec.at('layerSelector', 'mediaType').text, isInsecure: spec.at('insecure').isTrue };
  const source = {
    type: 'artifact',
    ...tagged,
    ...layer,
    digest: ref('digest'),
    tagFilter: ref('semverFilter'),
  } as const;
  return { ...common, source, version: versionAmong(OCI_REFS) };
}

export function hasCredentials(source: SpecField): boolean {
  const provider = source.at('provider').text ?? 'generic';
  return (
    provider !== 'generic' || ['secretRef', 'certSecretRef', 'serviceAccountName'].some((key) => source.at(key).value)
  );
}

/** Flux reaches another cluster through the kubeconfig in a Secret or a ConfigMap. */
export function remoteClusterOf({ resource, spec }: KnownObject): string | undefined {
  const name = spec.at('kubeConfig', 'secretRef', 'name').text ?? spec.at('kubeConfig', 'configMapRef', 'name').text;
  return name && [resource.id.namespace, name].filter(Boolean).join('/');
}

/** What a GitRepository checks out. */
export function revisionOf(spec: SpecField): string | undefined {
  return GIT_REFS.map((key) => spec.at('ref', key).text).find(Boolean);
}
