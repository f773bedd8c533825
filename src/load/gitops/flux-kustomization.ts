import { type JsonObject, stringifyJson } from '../../model/json.ts';
import { componentsOf, filesOf } from './components.ts';
import type { Delivery, Deployer } from './delivery.ts';
import { placeIn } from './flux-sources.ts';
import { type Setting, withoutEmpty } from './setting.ts';

export function fluxKustomization(by: Deployer): Delivery | undefined {
  const { spec, tree } = by;
  const at = spec.at('path');
  const place = placeIn(spec.at('sourceRef'), at.text ?? './', at, by);
  const directory = tree.directory(place.path, place.whereabouts, at);
  if (directory === undefined) return undefined;

  const own = tree.kustomizationIn(directory);
  const contents = own ? { manifests: [], kustomizations: [own] } : tree.contentsOf(directory);
  const manifests = contents.manifests.filter(({ file }) => /\.ya?ml$/.test(file));
  const loose = manifests.map(({ file }) => file);
  const components = componentsOf(spec, directory, tree);
  const packages = [...contents.kustomizations, ...components.packages];
  const files = [...loose, ...filesOf(packages)];
  const replaces = [...loose, ...packages.map(({ file }) => file)];
  const common = { directory, files, replaces, recreates: spec.at('force').isTrue };

  const fields = fieldsOf(spec, components.paths);
  const changes = {
    namespace: spec.at('targetNamespace').text,
    variables: variablesOf(spec.at('postBuild', 'substitute')),
    fields: Object.keys(fields).length > 0 ? fields : undefined,
  };
  // Files that nothing changes need no program, and keep their comments in the bundle.
  if (packages.length === 0 && !Object.values(changes).some(Boolean)) {
    return { ...common, build: { type: 'plain', manifests } };
  }
  const of = { ...(own ?? { type: 'kustomization', directory, file: by.file }), files };
  const generated = own ? undefined : [...loose, ...contents.kustomizations.map((one) => one.directory)];
  const inline = [
    ...Object.keys(fields).map((key) => ({ under: [key], at: spec.at(key) })),
    ...(changes.namespace ? [{ under: ['namespace'], at: spec.at('targetNamespace') }] : []),
  ];
  return { ...common, inline, build: { type: 'kustomize', of, ...changes, manifests: generated, isForFlux: true } };
}

function fieldsOf(spec: Setting, components: readonly string[]): JsonObject {
  const asText = ({ value }: Setting): string => stringifyJson(value ?? null);
  return withoutEmpty({
    namePrefix: spec.at('namePrefix').text,
    nameSuffix: spec.at('nameSuffix').text,
    components,
    images: spec.at('images').items.map((image) => image.pick('name', 'newName', 'newTag', 'digest')),
    patches: [
      ...spec.at('patches').items.map((patch) => patch.pick('patch', 'target')),
      // These two are from before v1.
      ...spec.at('patchesStrategicMerge').items.map((patch) => ({ patch: asText(patch) })),
      ...spec.at('patchesJson6902').items.map((one) => ({ ...one.pick('target'), patch: asText(one.at('patch')) })),
    ],
  });
}

function variablesOf({ object }: Setting): Record<string, string> | undefined {
  if (!object) return undefined;
  return Object.fromEntries(
    Object.entries(object).map(([name, value]) => [name, typeof value === 'string' ? value : stringifyJson(value)]),
  );
}
