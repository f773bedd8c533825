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
  return renderers.length > 0 ? renderers : undefined;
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
