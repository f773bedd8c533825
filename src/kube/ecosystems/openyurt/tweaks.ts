import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue } from '../../../model/json.ts';
import { pointerStep, valueAt } from '../../../model/path.ts';
import type { Patch, Tweaks } from './kinds.ts';

const POD_SPEC = ['spec', 'template', 'spec'];
/** Far more than any field of a workload needs. */
const LONGEST_PATH = 64;

/** A copy of the workload after one tweak, or undefined if a patch does not fit it. */
export function tweaked(workload: JsonObject, tweaks: Tweaks): JsonObject | undefined {
  let result: Json | undefined = workload;
  for (const patch of [...basicPatches(workload, tweaks), ...(tweaks.patches ?? [])]) {
    const [, ...steps] = (patch.path ?? '').split('/').map(pointerStep);
    result = steps.length > LONGEST_PATH ? undefined : patched(result, steps, patch);
    if (result === undefined) return undefined;
  }
  return isJsonObject(result) ? result : undefined;
}

function basicPatches(workload: JsonObject, { replicas, containerImages = [] }: Tweaks): Patch[] {
  const images = new Map<unknown, string>(containerImages.map(({ name, targetImage = '' }) => [name, targetImage]));
  const ofImages = ['containers', 'initContainers'].flatMap((list) => {
    const containers = valueAt(workload, [...POD_SPEC, list]);
    return (isJsonArray(containers) ? containers : []).flatMap((container, index): Patch[] => {
      const value = images.get(valueAt(container, ['name']));
      return value === undefined ? [] : [{ path: ['', ...POD_SPEC, list, index, 'image'].join('/'), value }];
    });
  });
  return replicas === undefined ? ofImages : [{ path: '/spec/replicas', value: replicas }, ...ofImages];
}

/** OpenYurt patches a Go value, which has maps that the manifest left out, so a missing parent is made. */
function patched(parent: Json, [step, ...rest]: readonly string[], patch: Patch): Json | undefined {
  const { operation, value = null } = patch;
  if (step === undefined) return value;
  const isRemoval = operation === 'remove' && rest.length === 0;
  if (isJsonObject(parent)) {
    const child = isRemoval ? null : patched(ownValue(parent, step) ?? {}, rest, patch);
    return child === undefined ? undefined : { ...parent, [step]: child };
  }
  const index = isJsonArray(parent) && step === '-' ? parent.length : Number(step);
  if (!isJsonArray(parent) || !Number.isInteger(index) || index < 0 || index > parent.length) return undefined;
  if (isRemoval) return parent.toSpliced(index, 1);
  if (operation === 'add' && rest.length === 0) return parent.toSpliced(index, 0, value);
  const item = parent[index];
  const child = item === undefined ? undefined : patched(item, rest, patch);
  return child === undefined ? undefined : parent.with(index, child);
}
