import type { FieldSite } from '../../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, scalarText } from '../../model/json.ts';
import { memberAt, type Path, valueAt } from '../../model/path.ts';
import { isRemoteFile } from '../../model/remote.ts';
import type { ValueSite } from './blame.ts';
import { rangeItemsOf, type TemplateValue, templateTextOf } from './value.ts';

/** A text that is unlikely to stand under another key by chance. */
const DISTINCTIVE = /^(?!true$|false$|\d{1,3}$).{3,}/s;

/**
 * Finds the value of the user's that a field repeats, where a downloaded template could not be followed. Of several,
 * it takes the one whose keys are most like the field's, and on a tie only one of a distinctive text.
 */
export function sameValueAs(
  { resource, path, isKey = false }: FieldSite,
  values: TemplateValue,
): ValueSite | undefined {
  const printed = valueAt(resource.written, path);
  if (printed === undefined || printed === null) return undefined;
  const key = lastKeyOf(path);
  const mayBeRenamed = !isKey && typeof printed !== 'object' && DISTINCTIVE.test(scalarText(printed));
  const kind = resource.id.kind.toLowerCase();
  const words = new Set([...path, ...resource.id.name.split('-'), kind]);
  const [best, next] = descendantsOf(values)
    .flatMap((value) => {
      const { origin } = value;
      if (!origin || isRemoteFile(origin.file) || !isSame(value, printed)) return [];
      const hasKey = lastKeyOf(origin.path) === key;
      const score =
        Number(hasKey) * words.size +
        origin.path.filter((step) => words.has(step)).length +
        Number(origin.path.includes(kind));
      return hasKey || mayBeRenamed ? { origin, score } : [];
    })
    .sort((left, right) => right.score - left.score);
  return best && (best.score !== next?.score || mayBeRenamed) ? { ...best.origin, isKey } : undefined;
}

function lastKeyOf(path: Path): string | undefined {
  return path.findLast((step) => typeof step === 'string');
}

function descendantsOf(value: TemplateValue): TemplateValue[] {
  return (rangeItemsOf(value) ?? []).flatMap(([, child]) => [child, ...descendantsOf(child)]);
}

function isSame(value: TemplateValue, printed: Json | undefined): boolean {
  if (!isJsonObject(printed) && !isJsonArray(printed)) return templateTextOf(value) === String(printed ?? '');
  const items = rangeItemsOf(value) ?? [];
  return (
    items.length > 0 &&
    items.length === Object.keys(printed).length &&
    items.every(([step, item]) => isSame(item, memberAt(printed, step)))
  );
}
