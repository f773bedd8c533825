import type { Step } from './draft.ts';
import { imageStep, pairsStep, replicasStep } from './fields.ts';
import type { Files } from './files.ts';
import { affixStep, namespaceStep } from './names.ts';
import { contentOf, patchStep } from './patches.ts';
import { replacementStep } from './replacements.ts';
import type { Written } from './written.ts';

/** What a kustomization does to the objects that it has gathered, in kustomize's order. */
export function stepsOf(kustomization: Written, files: Files): Step[] {
  const itemsOf = (field: string): Written[] => kustomization.at(field).items();
  const patches = (field: string): Step[] => itemsOf(field).map((entry) => patchStep(entry, files));
  const plugins = itemsOf('transformers').flatMap((entry) => configurationsNamedBy(entry, files));
  return [
    ...patches('patchesStrategicMerge'),
    ...patches('patches'),
    namespaceStep(kustomization.at('namespace')),
    affixStep(kustomization.at('namePrefix'), 'prefix'),
    affixStep(kustomization.at('nameSuffix'), 'suffix'),
    ...itemsOf('labels').map(labelsStep),
    pairsStep(kustomization.at('commonLabels'), 'labels', { templates: true, selectors: true }),
    pairsStep(kustomization.at('commonAnnotations'), 'annotations', { templates: true }),
    ...patches('patchesJson6902'),
    ...itemsOf('replicas').map(replicasStep),
    ...itemsOf('images').map(imageStep),
    ...itemsOf('replacements').map((entry) => replacementStep(entry, files)),
    ...plugins.flatMap((configuration) => pluginSteps(configuration, files)),
  ];
}

/** Every entry that holds a patch or names one. */
export function patchEntriesOf(kustomization: Written, files: Files): Written[] {
  const itemsOf = (field: string): Written[] => kustomization.at(field).items();
  const plugins = itemsOf('transformers').flatMap((entry) => configurationsNamedBy(entry, files));
  return [
    ...['patchesStrategicMerge', 'patches', 'patchesJson6902'].flatMap(itemsOf),
    ...plugins.filter((plugin) => contentOf(plugin) !== plugin),
  ];
}

function labelsStep(entry: Written): Step {
  const selectors = entry.at('includeSelectors').value === true;
  const templates = selectors || entry.at('includeTemplates').value === true;
  return pairsStep(entry.at('pairs'), 'labels', { selectors, templates, fields: entry.at('fields') });
}

function configurationsNamedBy(entry: Written, files: Files): readonly Written[] {
  const kustomization = files.kustomizationNamedBy(entry);
  const paths = kustomization ? (files.documentsOf(kustomization)[0]?.at('resources').items() ?? []) : [entry];
  return paths.flatMap((path) => files.documentsNamedBy(path));
}

/** The same transformers, where a file under `transformers` configures them. */
function pluginSteps(configuration: Written, files: Files): Step[] {
  const at = (key: string): Written => configuration.at(key);
  switch (at('kind').text) {
    case 'PatchTransformer':
    case 'PatchJson6902Transformer':
      return [patchStep(configuration, files)];
    case 'PatchStrategicMergeTransformer':
      return [...at('paths').items(), at('patches')].map((entry) => patchStep(entry, files));
    case 'NamespaceTransformer':
      return [namespaceStep(configuration.at('metadata', 'namespace'))];
    case 'PrefixTransformer':
    case 'SuffixTransformer':
    case 'PrefixSuffixTransformer':
      return [affixStep(at('prefix'), 'prefix'), affixStep(at('suffix'), 'suffix')];
    case 'LabelTransformer':
      return [pairsStep(at('labels'), 'labels', { fields: at('fieldSpecs') })];
    case 'AnnotationsTransformer':
      return [pairsStep(at('annotations'), 'annotations', { fields: at('fieldSpecs') })];
    case 'ReplicaCountTransformer':
      return [replicasStep(at('replica'))];
    case 'ImageTagTransformer':
      return [imageStep(at('imageTag'))];
    case 'ReplacementTransformer':
      return at('replacements')
        .items()
        .map((entry) => replacementStep(entry, files));
    default:
      return [];
  }
}
