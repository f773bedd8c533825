import { stringifyJson } from '../../model/json.ts';
import type { PostRenderer } from '../../model/rendering.ts';
import type { HelmUnit } from '../../read/unit.ts';
import type { ListItem } from '../overrides.ts';
import type { SpecField } from '../spec-field.ts';

const HOOK_STRATEGIES = ['nohooks', 'combined', 'separate'] as const;

/** Only the keys that helm-controller knows are taken, so that no entry can name a file. */
export function postRenderersOf(spec: SpecField): PostRenderer[] | undefined {
  const renderers = spec.at('postRenderers').items.flatMap((item) => {
    const lists = Object.entries(listsOf(item.at('kustomize'))).filter(([, items]) => items.length > 0);
    const fields = Object.fromEntries(lists.map(([field, items]) => [field, items.map(({ value }) => value)]));
    const inline = lists.flatMap(([field, items]) => items.map(({ at }, index) => ({ under: [field, index], at })));
    return lists.length > 0 ? { fields, inline } : [];
  });
  const all = [...renderers, ...commonMetadataOf(spec.at('commonMetadata'))];
  return all.length > 0 ? all : undefined;
}

/** It comes last, and reaches only each object's own metadata, where `commonAnnotations` would reach its templates too. */
function commonMetadataOf(common: SpecField): PostRenderer[] {
  // The HelmRelease's own schema refuses a value that is no text.
  const [labels, annotations] = ['labels', 'annotations'].map((key) => {
    const pairs = Object.entries(common.at(key).object ?? {}).filter(([, value]) => typeof value === 'string');
    return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
  });
  const transformer = annotations && {
    apiVersion: 'builtin',
    kind: 'AnnotationsTransformer',
    metadata: { name: 'common-metadata' },
    annotations,
    fieldSpecs: [{ path: 'metadata/annotations', create: true }],
  };
  const fields = {
    ...(labels && { labels: [{ pairs: labels }] }),
    ...(transformer && { transformers: [stringifyJson(transformer)] }),
  };
  const inline = [
    ...(labels ? [{ under: ['labels', 0, 'pairs'], at: common.at('labels') }] : []),
    ...(transformer ? [{ under: ['transformers', 0], at: common.at('annotations') }] : []),
  ];
  return inline.length > 0 ? [{ fields, inline }] : [];
}

/** Undefined where it depends on the release of helm-controller. */
export function hookStrategyOf(spec: SpecField): HelmUnit['hookStrategy'] {
  return isBeta(spec) ? 'nohooks' : HOOK_STRATEGIES.find((one) => one === spec.at('postRenderStrategy').text);
}

function listsOf(kustomize: SpecField): Record<string, Required<ListItem>[]> {
  const list = (field: string, convert: (at: SpecField) => ListItem['value']): Required<ListItem>[] =>
    kustomize.at(field).items.flatMap((at) => (at.object ? { at, value: convert(at) } : []));
  const asText = ({ value }: SpecField): string => stringifyJson(value ?? null);
  return {
    patches: list('patches', (at) => at.pick('patch', 'target')),
    images: list('images', (at) => at.pick('name', 'newName', 'newTag', 'digest')),
    ...(isBeta(kustomize) && {
      patchesStrategicMerge: list('patchesStrategicMerge', asText),
      patchesJson6902: list('patchesJson6902', (at) => ({ ...at.pick('target'), patch: asText(at.at('patch')) })),
    }),
  };
}

/** These versions have two more lists of patches, and only controllers that were built on Helm 3 serve them. */
function isBeta({ resource }: SpecField): boolean {
  return /\/v2beta\d$/.test(resource.id.apiVersion);
}
