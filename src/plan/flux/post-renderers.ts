import type { PostRenderer } from '../../read/unit.ts';
import { notReproducible, type SpecField } from '../spec-field.ts';

export function postRenderersOf(spec: SpecField): PostRenderer[] | undefined {
  const [first] = spec.at('postRenderers').items;
  if (first) throw notReproducible(first, 'a post-renderer changes what the chart gives');
  return undefined;
}
