import { isFeatureOn } from '../../../kube/features.ts';
import type { Pair } from '../../../model/change.ts';
import type { Field } from '../../../model/field.ts';
import { itemsOf, memberOf } from '../../../model/field-search.ts';
import { type DropTest, differences } from './differences.ts';

/** The `image` of each volume that the server drops for having one, by the volume's name. */
type Images = ReadonlyMap<unknown, Field<unknown>>;

/** `differences` for a Pod's spec, without what the server drops along with a gated field. */
export function podDifferences({ next, previous }: Pair, mutable: readonly string[], minor: number): Pair[] {
  const [now, before] = [droppedImages(next, minor), droppedImages(previous, minor)];
  const isDropped: DropTest = (field) =>
    isEmptiedLifecycle(field) || (field.resource === next.resource ? now : before).has(volumeNamedBy(field));
  return differences(next, previous, mutable, isDropped).map((change) => {
    // A stored volume that gains an image is lost, and the image is the line to edit.
    const image = change.next.isSet ? undefined : now.get(volumeNamedBy(change.previous));
    return image ? { next: image, previous: image.with(undefined) } : change;
  });
}

function droppedImages(spec: Field<unknown>, minor: number): Images {
  const volumes = itemsOf(memberOf(spec.with(spec.written), 'volumes'));
  const images = volumes.map((volume) => [memberOf(volume, 'name').value ?? '', memberOf(volume, 'image')] as const);
  return new Map(images.filter(([, image]) => image.isSet && !isFeatureOn('ImageVolume', minor)));
}

/** Undefined for a field that is neither a volume nor a mount. */
function volumeNamedBy(field: Field<unknown>): unknown {
  const list = field.path.at(-2);
  return list === 'volumes' || list === 'volumeMounts' ? memberOf(field, 'name').value : undefined;
}

/** A `lifecycle` goes with its `stopSignal`, if that was all that it had. */
function isEmptiedLifecycle(field: Field<unknown>): boolean {
  return (
    field.key === 'lifecycle' && Object.keys(field.value ?? {}).length === 0 && memberOf(field, 'stopSignal').isWritten
  );
}
