import { isFeatureOn } from '../../../kube/features.ts';
import type { PodSpec } from '../../../kube/generated/core-v1.ts';
import type { Pair } from '../../../model/change.ts';
import type { Field } from '../../../model/field.ts';
import { isJsonArray, isJsonObject } from '../../../model/json.ts';
import { type Path, valueAt } from '../../../model/path.ts';

/** Corrects the changes to a Pod's spec for what the server drops along with a gated field. */
export function afterDrops(
  changes: readonly Pair[],
  { next, previous }: { readonly next: Field<PodSpec>; readonly previous: Field<PodSpec> },
  minor: number,
): Pair[] {
  const [now, before] = [droppedVolumes(next, minor), droppedVolumes(previous, minor)];
  const kept = changes.filter((change) => !(isGone(change.next, now) && isGone(change.previous, before)));
  if (kept.length > 0) return kept;
  // A stored volume that gains an image is dropped, and that is a change.
  const stored = new Set(previous.value?.volumes?.map(({ name }) => name).filter((name) => !before.has(name)));
  const volumes = next.at('volumes').items();
  const lost = volumes.filter(({ value }) => now.has(value?.name) && stored.has(value?.name));
  return lost
    .map((volume) => volume.at('image'))
    .map((image) => ({ next: image.with(valueAt(image.resource.written, image.path)), previous: image }));
}

function droppedVolumes({ resource, path }: Field<unknown>, minor: number): Set<unknown> {
  const volumes = valueAt(resource.written, [...path, 'volumes']);
  if (isFeatureOn('ImageVolume', minor) || !isJsonArray(volumes)) return new Set();
  return new Set(volumes.flatMap((volume) => (isJsonObject(volume) && volume.image ? [volume.name] : [])));
}

/** Whether the server stores nothing for the field. */
function isGone({ resource, path, value }: Field<unknown>, dropped: ReadonlySet<unknown>): boolean {
  const has = (at: Path): boolean => valueAt(resource.written, at) !== undefined;
  if (value === undefined) return true;
  if (path.at(-1) === 'lifecycle') return Object.keys(value ?? {}).length === 0 && has([...path, 'stopSignal']);
  const list = path.findIndex((step) => step === 'volumes' || step === 'volumeMounts');
  return list >= 0 && dropped.has(valueAt(resource.written, [...path.slice(0, list + 2), 'name']));
}
