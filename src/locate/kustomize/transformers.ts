import { POD_KINDS } from '../../kube/pod-templates.ts';
import { isJsonArray } from '../../model/json.ts';
import type { SourceFiles } from '../source-files.ts';
import type { WrittenValue } from '../written.ts';
import { contentOf, isSelected, matchesWhole, patchStep } from './patches.ts';
import {
  derived,
  fieldAt,
  idOf,
  isClusterScoped,
  mapAt,
  mapsBelow,
  setField,
  type Traced,
  type TransformerStep,
  tracedTextAt,
} from './traced.ts';

/** How far labels or annotations go beyond the object's own metadata. */
interface LabelScope {
  readonly templates?: boolean;
  readonly selectors?: boolean;
  /** Field specs, each with a `path` such as `spec/selector`. */
  readonly fields?: WrittenValue;
}

const TEMPLATE_KEYS = ['template', 'jobTemplate', 'volumeClaimTemplates'];

/** The longest name of a CronJob, of a Service or a label value, and of most other kinds. */
const NAME_LIMITS = [52, 63, 253];
const ODD_CHARACTER = /[^a-z0-9.-]/;
const NEVER_RENAMED = ['CustomResourceDefinition', 'APIService', 'Namespace'];

/** A step in brackets, or up to the next dot that has no backslash before it. */
const STEP = /\[[^\]]*\]?|(?:\\\.|[^.])+/g;

/** What a kustomization does to the objects that it has gathered, in kustomize's order. */
export function stepsOf(kustomization: WrittenValue, files: SourceFiles): TransformerStep[] {
  const itemsOf = (field: string): WrittenValue[] => kustomization.at(field).items();
  const patches = (field: string): TransformerStep[] => itemsOf(field).map((entry) => patchStep(entry, files));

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
    ...pluginsOf(kustomization, files).flatMap((configuration) => pluginSteps(configuration, files)),
  ];
}

/** Every entry that holds a patch or names one. */
export function patchEntriesOf(kustomization: WrittenValue, files: SourceFiles): WrittenValue[] {
  const itemsOf = (field: string): WrittenValue[] => kustomization.at(field).items();

  return [
    ...['patchesStrategicMerge', 'patches', 'patchesJson6902'].flatMap(itemsOf),
    ...pluginsOf(kustomization, files).filter((plugin) => contentOf(plugin) !== plugin),
  ];
}

/** The configurations that `transformers` names: in files, inline, or in the resources of another kustomization. */
function pluginsOf(kustomization: WrittenValue, files: SourceFiles): WrittenValue[] {
  const paths = kustomization
    .at('transformers')
    .items()
    .flatMap((entry) => {
      const other = files.kustomizationNamedBy(entry);
      return other ? (files.documentsOf(other)[0]?.at('resources').items() ?? []) : [entry];
    });
  return paths.flatMap((path) => files.documentsNamedBy(path));
}

/** The steps of a built-in transformer that is configured under `transformers`. */
function pluginSteps(configuration: WrittenValue, files: SourceFiles): TransformerStep[] {
  const at = (key: string): WrittenValue => configuration.at(key);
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

function labelsStep(entry: WrittenValue): TransformerStep {
  const selectors = entry.at('includeSelectors').value === true;
  const templates = selectors || entry.at('includeTemplates').value === true;
  return pairsStep(entry.at('pairs'), 'labels', { selectors, templates, fields: entry.at('fields') });
}

function pairsStep(pairs: WrittenValue, field: 'labels' | 'annotations', scope: LabelScope): TransformerStep {
  return ({ root }) => {
    const entries = pairs.entries();
    if (entries.length === 0) return;
    const maps = mapsBelow(root);
    const templates = scope.templates ? maps.filter(([key]) => TEMPLATE_KEYS.includes(key)).map(([, map]) => map) : [];
    const kind = tracedTextAt(root, 'kind');
    const specs = (scope.fields?.items() ?? []).filter((spec) => ['', kind].includes(spec.at('kind').text));
    const holders = new Set([
      ...[root, ...templates].map((owner) => mapAt(owner, ['metadata', field], pairs)),
      ...(scope.selectors ? selectorsOf(root, maps, pairs) : []),
      ...specs.flatMap((spec) => mapsAlong(root, spec.at('path').text.replaceAll('[]', '').split('/'), pairs)),
    ]);
    for (const holder of holders) {
      for (const [key, value] of entries) setField(holder, key, derived(value, value.value));
    }
  };
}

function selectorsOf(root: Traced, maps: readonly [string, Traced][], pairs: WrittenValue): Traced[] {
  const kind = tracedTextAt(root, 'kind');
  if (kind === 'Service' || kind === 'ReplicationController') return [mapAt(root, ['spec', 'selector'], pairs)];
  const written = maps.filter(([key]) => key === 'matchLabels').map(([, map]) => map);
  return POD_KINDS.includes(kind) ? [...written, mapAt(root, ['spec', 'selector', 'matchLabels'], pairs)] : written;
}

function mapsAlong(node: Traced, [key, ...rest]: readonly string[], at: WrittenValue): Traced[] {
  if (key === undefined) return [node];
  return (fieldAt(node, key)?.items ?? [mapAt(node, [key], at)]).flatMap((child) => mapsAlong(child, rest, at));
}

function replicasStep(entry: WrittenValue): TransformerStep {
  return ({ root, ids }) => {
    const count = entry.at('count');
    if (count.value === undefined || !ids.some(({ name }) => name === entry.at('name').text)) return;
    setField(mapAt(root, ['spec'], count), 'replicas', derived(count, count.value));
  };
}

function imageStep(entry: WrittenValue): TransformerStep {
  const setters = ['newName', 'newTag', 'tagSuffix', 'digest'].map((key) => entry.at(key));
  const [newName, newTag, tagSuffix, newDigest] = setters.map(({ text }) => text);
  const given = setters.filter(({ text }) => text !== '');
  const at = given.find(({ text }) => /\s/.test(text)) ?? given.at(-1);
  return ({ root }) => {
    for (const [, map] of mapsBelow(root)) {
      const [tagged = '', digest] = tracedTextAt(map, 'image').split('@');
      const colon = tagged.indexOf(':', tagged.indexOf('/') + 1);
      const [name, tag] = colon === -1 ? [tagged, ''] : [tagged.slice(0, colon), tagged.slice(colon + 1)];
      if (!at || !name || ![name, tagged].some((text) => matchesWhole(entry.at('name').text, text))) continue;
      const [lastTag, lastDigest] = newTag || newDigest ? [newTag, newDigest] : [tag + (tagSuffix ?? ''), digest];
      const image = `${newName || name}${lastTag ? `:${lastTag}` : ''}${lastDigest ? `@${lastDigest}` : ''}`;
      setField(map, 'image', derived(at, image));
    }
  };
}

/** A name's finding stays on the name's line, unless the prefix or suffix is what makes it invalid. */
function affixStep(affix: WrittenValue, side: 'prefix' | 'suffix'): TransformerStep {
  return ({ root }) => {
    const metadata = fieldAt(root, 'metadata');
    const name = fieldAt(metadata, 'name');
    if (!affix.text || !name || NEVER_RENAMED.includes(tracedTextAt(root, 'kind'))) return;
    const before = tracedTextAt(name);
    const value = side === 'prefix' ? affix.text + before : before + affix.text;
    const outgrowsLimit = NAME_LIMITS.some((limit) => before.length <= limit && value.length > limit);
    const hasOddEnd = side === 'prefix' ? /^[^a-z]/.test(value) : /[.-]$/.test(value);
    const isToBlame = !ODD_CHARACTER.test(before) && (outgrowsLimit || hasOddEnd || ODD_CHARACTER.test(affix.text));
    metadata?.fields?.set('name', { at: isToBlame ? affix : name.at, value, isDerived: true });
  };
}

function namespaceStep(namespace: WrittenValue): TransformerStep {
  return ({ root }) => {
    if (!namespace.text) return;
    const id = idOf(root);
    const node = derived(namespace, namespace.text);
    const metadata = mapAt(root, ['metadata'], namespace);
    if (id.kind === 'Namespace') setField(metadata, 'name', node);
    else if (!isClusterScoped(id)) setField(metadata, 'namespace', node);
    // Kustomize moves only those that refer to one of its own objects, and the output shows which.
    const services = (fieldAt(root, 'webhooks')?.items ?? []).map((hook) => fieldAt(hook, 'clientConfig', 'service'));
    for (const reference of [...(fieldAt(root, 'subjects')?.items ?? []), ...services]) {
      if (reference && tracedTextAt(reference, 'namespace') !== namespace.text) setField(reference, 'namespace', node);
    }
  };
}

/** Replays an item of `replacements`. A field that it sets is traced to the line that names that field. */
function replacementStep(entry: WrittenValue, files: SourceFiles): TransformerStep {
  const documents = entry.at('path').text ? files.documentsNamedBy(entry.at('path')) : [entry];
  const replacements = documents.flatMap((document) => (isJsonArray(document.value) ? document.items() : [document]));
  const targets = replacements.flatMap((replacement) => replacement.at('targets').items());
  return (object) => {
    for (const target of targets) {
      const rejects = target.at('reject').items();
      if (!isSelected(target.at('select'), object) || rejects.some((reject) => isSelected(reject, object))) continue;
      const creates = target.at('options', 'create').value === true;
      for (const path of target.at('fieldPaths').items())
        replace(object.root, path.text.match(STEP) ?? [], path, creates);
    }
  };
}

function replace(node: Traced, [step, ...rest]: readonly string[], at: WrittenValue, creates: boolean): void {
  if (step === undefined) return;
  const key = step.replace(/^\[|\]$/g, '').replaceAll('\\.', '.');
  const { items } = node;
  if (items) {
    for (const [index, item] of items.entries()) {
      if (!isPicked(item, index, key)) continue;
      if (rest.length === 0) items[index] = { ...derived(at), earlier: item };
      else replace(item, rest, at, creates);
    }
    return;
  }
  const child = fieldAt(node, key);
  if (!child && !creates) return;
  // A path that goes on below a string leads into the YAML or JSON that the string holds.
  if (rest.length === 0 || (child && !child.fields && !child.items)) setField(node, key, derived(at));
  else replace(child ?? mapAt(node, [key], at), rest, at, creates);
}

function isPicked(item: Traced, index: number, step: string): boolean {
  const equals = step.indexOf('=');
  if (equals === -1) return step === '*' || step === String(index);
  return matchesWhole(
    step.slice(equals + 1),
    equals === 0 ? tracedTextAt(item) : tracedTextAt(item, step.slice(0, equals)),
  );
}
