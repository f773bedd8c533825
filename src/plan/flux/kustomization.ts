import { posix } from 'node:path';
import { objectOrEmpty, stringifyJson } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { isRemoteFile } from '../../model/remote.ts';
import type { Resource } from '../../model/resource.ts';
import { quote } from '../../model/wording.ts';
import type { ManifestFile } from '../../read/classify.ts';
import { type KustomizeUnit, kustomizeUnit, plainUnit, type Unit } from '../../read/unit.ts';
import type { DeployingObject, Expander } from '../deploying-object.ts';
import { componentsOf, filesOf, type ListItem, nameOfItem, Overrides } from '../overrides.ts';
import type { DirectoryContents, RepositoryView } from '../repository.ts';
import { attempt, type SpecField } from '../spec-field.ts';
import { postBuildOf } from './post-build.ts';
import { ignoredIn } from './source-ignore.ts';
import { placeIn, remoteClusterOf, type SourcePlace } from './sources.ts';
import { strayIn } from './stray-files.ts';

const YAML_FILE = /\.ya?ml$/;
/** Kustomize reads YAML 1.2, where a word such as `off` is text, and it writes a date back with a time. */
const READ_OTHERWISE =
  /(?:(?:[:-] +|[[{,] *)(?:[yYnN]|yes|Yes|YES|no|No|NO|on|On|ON|off|Off|OFF|\d{4}-\d\d-\d\d)(?: +#.*| *[\]},].*| *)$)/m;

/**
 * Where Kustomize has put a label in a selector too, the two share one value, and a later transformer changes both.
 * This JSON patch changes nothing, and leaves a copy of each object in which they are apart.
 */
const COPY_OBJECTS = stringifyJson({
  apiVersion: 'builtin',
  kind: 'PatchTransformer',
  metadata: { name: 'flux-copy-objects' },
  target: { name: '.*' },
  patch: stringifyJson([{ op: 'test', path: '/metadata/absent', value: null }]),
});

export const fluxKustomization: Expander = {
  expand: (by) => attempt(() => unitOf(by)),
  referencesOf: ({ spec }) => [spec.at('sourceRef'), ...spec.at('postBuild', 'substituteFrom').items],
  destinationOf: remoteClusterOf,
};

async function unitOf(by: DeployingObject): Promise<Unit | undefined> {
  const { spec } = by;
  const at = spec.at('path');
  const asked = { reference: spec.at('sourceRef'), from: by, path: at.text ?? './' };
  const place = await placeIn(asked, at, by);
  const { repository, path, remotes } = place;
  const directory = repository.directory(path, at);
  if (directory === undefined) return undefined;

  const isIgnored = ignoredIn(place);
  const { own, contents } = filesForFlux(place, directory, isIgnored, at);
  const manifests = contents.manifests.filter(({ file }) => YAML_FILE.test(file));
  const loose = manifests.map(({ file }) => file);
  // An artifact that is built from this repository need not hold each of its files.
  const isCertain = !by.isGuessed && (spec.at('sourceRef', 'kind').text === 'GitRepository' || isRemoteFile(directory));
  const strays = contents.others
    .filter((file) => YAML_FILE.test(file))
    .flatMap((file) => strayIn(file, directory, isCertain && !spec.at('suspend').isTrue, repository.tree));
  const withStrays = strays.length > 0 && { strays };
  const components = componentsOf(spec, directory, repository);
  const kustomizations = [...contents.kustomizations, ...components.units];
  const files = [...loose, ...filesOf(kustomizations)];

  const overrides = new Overrides(own, repository);
  override(overrides, spec, components.items);
  const changes = { namespace: spec.at('targetNamespace').text, fields: overrides.fields };
  const settings = postBuildOf(by);
  // Where it makes no difference, the unit stays the same as a listed one or another cluster's.
  const holdsVariable = (text: string | undefined): boolean => text?.includes('${') ?? false;
  const matters =
    settings?.variables ||
    holdsVariable(stringifyJson(spec.value ?? null)) ||
    files.some((file) => holdsVariable(repository.tree.peek(file)));
  const postBuild = matters ? settings : undefined;
  // Files that nothing changes need no program, and keep their comments in the bundle.
  const isSubstituted = postBuild?.variables && manifests.some(({ text = '' }) => /\$[${]/.test(text));
  const isUnchanged = kustomizations.length === 0 && !changes.namespace && !changes.fields && !isSubstituted;
  if (isUnchanged && !(canRunKustomize(repository) && isReadOtherwise(manifests))) {
    const read = manifests.map((one) =>
      postBuild ? repository.context.discoverer.classifyForFlux(one, postBuild) : one,
    );
    return { ...plainUnit(directory, '', read), ...withStrays, postBuild, remotes };
  }
  const resources = own ? undefined : [...loose, ...contents.kustomizations.map((one) => one.directory)];
  if (changes.namespace) overrides.trace(['namespace'], spec.at('targetNamespace'));
  const ignored = isCertain ? files.filter(isIgnored) : [];
  const { inline } = overrides;
  return {
    ...kustomizeUnit(directory, own?.file ?? by.file, files),
    ...changes,
    ...withStrays,
    ...(ignored.length > 0 && { ignored }),
    postBuild,
    inline,
    resources,
    remotes,
    isForFlux: true,
  };
}

/** What the source's artifact holds of a directory. */
function filesForFlux(
  { repository }: SourcePlace,
  directory: string,
  isIgnored: (file: string) => boolean,
  at: SpecField,
): { own?: KustomizeUnit; contents: DirectoryContents } {
  const own = repository.kustomizationIn(directory);
  if (own && !isIgnored(own.file)) return { own, contents: { manifests: [], kustomizations: [own], others: [] } };
  const { manifests, kustomizations, others } = repository.contentsOf(directory);
  const isKept = ({ file }: { readonly file: string }): boolean => !isIgnored(file);
  const contents = {
    manifests: manifests.filter(isKept),
    kustomizations: kustomizations.filter(isKept),
    others: others.filter((file) => !isIgnored(file)),
  };
  if (directory !== repository.root && contents.manifests.length + contents.kustomizations.length === 0) {
    const below = repository.filesBelow(posix.relative(repository.root, directory)) ?? [];
    if (below.length > 0 && below.every((path) => isIgnored(posix.join(repository.root, path))))
      throw repository.lacks(at, `the source ignores every file of the path ${quote(at.text ?? '')}`);
  }
  return { contents };
}

function canRunKustomize({ context }: RepositoryView): boolean {
  return ['kustomize', 'kubectl'].some((name) => context.programs.find(name));
}

/** Whether Kustomize may print other values than kubectl would read. A faulty file fails either way. */
function isReadOtherwise(manifests: readonly ManifestFile[]): boolean {
  const hasOddAnnotation = ({ written }: Resource): boolean =>
    Object.values(objectOrEmpty(valueAt(written, ['metadata', 'annotations']))).some((one) => typeof one !== 'string');
  return (
    manifests.every(({ findings }) => findings.length === 0) &&
    manifests.some(({ text = '', resources }) => READ_OTHERWISE.test(text) || resources.some(hasOddAnnotation))
  );
}

function override(overrides: Overrides, spec: SpecField, components: readonly ListItem[]): void {
  const asText = ({ value }: SpecField): string => stringifyJson(value ?? null);
  const add = (field: string, convert: (at: SpecField) => ListItem['value']): void =>
    overrides.addItems(
      field,
      spec.at(field).items.map((at) => ({ at, value: convert(at) })),
    );
  for (const field of ['namePrefix', 'nameSuffix']) overrides.setText(field, spec.at(field));
  overrides.addItems('components', components);
  overrides.setItems('images', withImages(overrides.ownItems('images'), spec.at('images')));
  add('patches', (patch) => patch.pick('patch', 'target'));
  // These two are from before v1.
  add('patchesStrategicMerge', asText);
  add('patchesJson6902', (one) => ({ ...one.pick('target'), patch: asText(one.at('patch')) }));
  const transformers = [
    ...metadataTransformers(spec, 'labels', 'LabelTransformer'),
    ...metadataTransformers(spec, 'annotations', 'AnnotationsTransformer'),
  ];
  if (transformers.length > 0) overrides.addItems('transformers', [{ value: COPY_OBJECTS }, ...transformers]);
}

/** An image takes the place of the first entry of its name, and nothing of that entry is kept. */
function withImages(own: readonly ListItem[], given: SpecField): ListItem[] {
  const images = [...own];
  for (const at of given.items) {
    const image = { at, value: at.pick('name', 'newName', 'newTag', 'digest') };
    const index = images.findIndex((other) => nameOfItem(other) === nameOfItem(image));
    images[index < 0 ? images.length : index] = image;
  }
  return images;
}

/**
 * Flux sets `commonMetadata` after the build, on each object's own metadata alone, and so do transformers that come
 * last. Each key has its own, so that a finding leads to its line.
 */
function metadataTransformers(spec: SpecField, field: string, kind: string): ListItem[] {
  const pairs = spec.at('commonMetadata', field);
  return Object.entries(pairs.object ?? {}).map(([key, value], index) => ({
    at: pairs.at(key),
    value: stringifyJson({
      apiVersion: 'builtin',
      kind,
      metadata: { name: `flux-common-${field}-${index}` },
      [field]: { [key]: value },
      fieldSpecs: [{ path: `metadata/${field}`, create: true }],
      // An entry may be a path too, and a value with `/../` must not make it one that leads elsewhere.
    }).replaceAll('/', '\\u002f'),
  }));
}
