import { POD_KINDS } from '../../kube/pod-templates.ts';
import type { Step } from './draft.ts';
import { matchesWhole } from './selector.ts';
import { derived, fieldAt, mapAt, mapsBelow, setField, type Traced, textAt } from './traced.ts';
import type { Written } from './written.ts';

/** How far labels or annotations go beyond the object's own metadata. */
interface Reach {
  readonly templates?: boolean;
  readonly selectors?: boolean;
  /** Field specs, each with a `path` such as `spec/selector`. */
  readonly fields?: Written;
}

const TEMPLATE_KEYS = ['template', 'jobTemplate', 'volumeClaimTemplates'];

export function pairsStep(pairs: Written, field: 'labels' | 'annotations', reach: Reach): Step {
  return ({ root }) => {
    const entries = pairs.entries();
    if (entries.length === 0) return;
    const maps = mapsBelow(root);
    const templates = reach.templates ? maps.filter(([key]) => TEMPLATE_KEYS.includes(key)).map(([, map]) => map) : [];
    const kind = textAt(root, 'kind');
    const specs = (reach.fields?.items() ?? []).filter((spec) => ['', kind].includes(spec.at('kind').text));
    const holders = new Set([
      ...[root, ...templates].map((owner) => mapAt(owner, ['metadata', field], pairs)),
      ...(reach.selectors ? selectorsOf(root, maps, pairs) : []),
      ...specs.flatMap((spec) => mapsAlong(root, spec.at('path').text.replaceAll('[]', '').split('/'), pairs)),
    ]);
    for (const holder of holders) {
      for (const [key, value] of entries) setField(holder, key, derived(value, value.value));
    }
  };
}

function selectorsOf(root: Traced, maps: readonly [string, Traced][], pairs: Written): Traced[] {
  const kind = textAt(root, 'kind');
  if (kind === 'Service' || kind === 'ReplicationController') return [mapAt(root, ['spec', 'selector'], pairs)];
  const written = maps.filter(([key]) => key === 'matchLabels').map(([, map]) => map);
  return POD_KINDS.includes(kind) ? [...written, mapAt(root, ['spec', 'selector', 'matchLabels'], pairs)] : written;
}

function mapsAlong(node: Traced, [key, ...rest]: readonly string[], at: Written): Traced[] {
  if (key === undefined) return [node];
  return (fieldAt(node, key)?.items ?? [mapAt(node, [key], at)]).flatMap((child) => mapsAlong(child, rest, at));
}

export function replicasStep(entry: Written): Step {
  return ({ root, ids }) => {
    const count = entry.at('count');
    if (count.value === undefined || !ids.some(({ name }) => name === entry.at('name').text)) return;
    setField(mapAt(root, ['spec'], count), 'replicas', derived(count, count.value));
  };
}

export function imageStep(entry: Written): Step {
  const setters = ['newName', 'newTag', 'tagSuffix', 'digest'].map((key) => entry.at(key));
  const [newName, newTag, tagSuffix, newDigest] = setters.map(({ text }) => text);
  const given = setters.filter(({ text }) => text !== '');
  const at = given.find(({ text }) => /\s/.test(text)) ?? given.at(-1);
  return ({ root }) => {
    for (const [, map] of mapsBelow(root)) {
      const [tagged = '', digest] = textAt(map, 'image').split('@');
      const colon = tagged.indexOf(':', tagged.indexOf('/') + 1);
      const [name, tag] = colon === -1 ? [tagged, ''] : [tagged.slice(0, colon), tagged.slice(colon + 1)];
      if (!at || !name || ![name, tagged].some((text) => matchesWhole(entry.at('name').text, text))) continue;
      const [lastTag, lastDigest] = newTag || newDigest ? [newTag, newDigest] : [tag + (tagSuffix ?? ''), digest];
      const image = `${newName || name}${lastTag ? `:${lastTag}` : ''}${lastDigest ? `@${lastDigest}` : ''}`;
      setField(map, 'image', derived(at, image));
    }
  };
}
