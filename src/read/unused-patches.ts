import { podTemplatePathOf } from '../kube/pod-templates.ts';
import type { Finding } from '../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, stringifyJson } from '../model/json.ts';
import { valueAt } from '../model/path.ts';

const DIRECTIVE = /"\$(?:patch|retainKeys|setElementOrder\/\w+|deleteFromPrimitiveList\/\w+)":/;
const NAMED_AS_PATCH = /(?<![a-z])patch(?:es)?(?![a-z])/i;

export function patchIdentityOf(object: Json): string {
  return stringifyJson([valueAt(object, ['kind']) ?? null, valueAt(object, ['metadata', 'name']) ?? null]);
}

/**
 * Whether a document that no kustomization includes is a patch and not a whole object. `path` leads to it from the
 * kustomization, and `original` gives the object of the same kind and name that the kustomization has.
 */
export function isPatch(value: Json, path: string, original: () => Json | undefined): boolean {
  if (isJsonArray(value))
    return value.length > 0 && value.every((item) => valueAt(item, ['op']) && valueAt(item, ['path']));
  if (!isJsonObject(value) || typeof value.kind !== 'string') return false;
  if (value.kind !== 'CustomResourceDefinition' && DIRECTIVE.test(stringifyJson(value))) return true;
  const missing = missingWorkloadParts(value);
  if (missing === 0) return false;
  if (NAMED_AS_PATCH.test(path) || (missing ?? 0) > 1) return true;
  const whole = original();
  return whole !== undefined && (missing !== undefined || hasLessThan(value, whole));
}

/** How many of the parts that every whole workload has are missing. One alone may be a mistake. Undefined for other kinds. */
function missingWorkloadParts(object: Json): number | undefined {
  const [apiVersion, kind] = [valueAt(object, ['apiVersion']), valueAt(object, ['kind'])];
  const template = podTemplatePathOf(`${apiVersion}/${kind}`);
  if (!template) return undefined;
  const containers = valueAt(object, [...template, 'spec', 'containers']);
  const hasImages = isJsonArray(containers) && containers.every((container) => valueAt(container, ['image']));
  const others =
    apiVersion === 'apps/v1'
      ? [valueAt(object, ['spec', 'selector']), valueAt(object, [...template, 'metadata', 'labels'])]
      : [apiVersion !== 'batch/v1' || valueAt(object, [...template, 'spec', 'restartPolicy'])];
  return [hasImages, ...others].filter((part) => !part).length;
}

function hasLessThan(object: Json, whole: Json): boolean {
  return [[], ['spec']].some((path) => {
    const fields = valueAt(whole, path);
    return isJsonObject(fields) && Object.keys(fields).some((key) => valueAt(object, [...path, key]) === undefined);
  });
}

export function unusedPatch(file: string): Finding {
  return {
    rule: 'render/unused-patch',
    reason: 'unsupported',
    message: 'this looks like a patch and no kustomization includes it, so it was not checked',
    help: 'List it under `patches` in a kustomization, remove it, or exclude it.',
    at: { file },
  };
}
