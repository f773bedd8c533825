import { stringifyJson } from '../../model/json.ts';
import { kustomizeUnit, plainUnit, type Unit } from '../../read/unit.ts';
import type { DeployingObject, Expander } from '../deploying-object.ts';
import { componentsOf, filesOf, type ListItem, nameOfItem, Overrides } from '../overrides.ts';
import type { DirectoryContents } from '../repository.ts';
import { attempt, type SpecField } from '../spec-field.ts';
import { ignoredIn } from './source-ignore.ts';
import { placeIn, remoteClusterOf } from './sources.ts';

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
  referencesOf: ({ spec }) => [spec.at('sourceRef')],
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

  const own = repository.kustomizationIn(directory);
  const contents = own
    ? { manifests: [], kustomizations: [own] }
    : withoutIgnored(repository.contentsOf(directory), ignoredIn(place));
  const manifests = contents.manifests.filter(({ file }) => /\.ya?ml$/.test(file));
  const loose = manifests.map(({ file }) => file);
  const components = componentsOf(spec, directory, repository);
  const kustomizations = [...contents.kustomizations, ...components.units];
  const files = [...loose, ...filesOf(kustomizations)];

  const overrides = new Overrides(own, repository);
  override(overrides, spec, components.items);
  const changes = {
    namespace: spec.at('targetNamespace').text,
    variables: variablesOf(spec.at('postBuild', 'substitute')),
    fields: overrides.fields,
  };
  // Files that nothing changes need no program, and keep their comments in the bundle.
  if (kustomizations.length === 0 && !Object.values(changes).some(Boolean)) {
    return { ...plainUnit(directory, '', manifests), remotes };
  }
  const resources = own ? undefined : [...loose, ...contents.kustomizations.map((one) => one.directory)];
  if (changes.namespace) overrides.trace(['namespace'], spec.at('targetNamespace'));
  const { inline } = overrides;
  return {
    ...kustomizeUnit(directory, own?.file ?? by.file, files),
    ...changes,
    hasAllVariables: changes.variables && spec.at('postBuild', 'substituteFrom').items.length === 0,
    inline,
    resources,
    remotes,
    isForFlux: true,
  };
}

function withoutIgnored(contents: DirectoryContents, isIgnored: (file: string) => boolean): DirectoryContents {
  const isKept = ({ file }: { readonly file: string }): boolean => !isIgnored(file);
  return { manifests: contents.manifests.filter(isKept), kustomizations: contents.kustomizations.filter(isKept) };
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

function variablesOf({ object }: SpecField): Record<string, string> | undefined {
  if (!object) return undefined;
  return Object.fromEntries(
    Object.entries(object).map(([name, value]) => [name, typeof value === 'string' ? value : stringifyJson(value)]),
  );
}
