import type { FieldSite } from '../../model/finding.ts';
import { isJsonObject } from '../../model/json.ts';
import { type Path, startsWith, valueAt } from '../../model/path.ts';
import type { InlineValues } from '../../model/rendering.ts';

/** The field of an Application or a HelmRelease that gives a value, or else the text that holds it. */
export function inlineSite(inline: readonly InlineValues[], path: Path, isKey: boolean): FieldSite | undefined {
  const sites = inline.flatMap(({ under, at }): FieldSite[] => {
    if (!startsWith(path, under)) return [];
    const given = valueAt(at.resource.written, at.path);
    if (!isJsonObject(given)) return [at];
    const rest = path.slice(under.length);
    return valueAt(given, rest) === undefined ? [] : [{ ...at, path: [...at.path, ...rest], isKey }];
  });
  return sites.at(-1) ?? inline[0]?.at;
}
