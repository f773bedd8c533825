import { isJsonArray } from '../../model/json.ts';
import { type Draft, type Step, wasCalled } from './draft.ts';
import type { Files } from './files.ts';
import { applyOperation } from './json-patch.ts';
import { isSelected } from './selector.ts';
import { applyStrategicMerge } from './strategic-merge.ts';
import { objectsAmong, type Written } from './written.ts';

/** An item of `patches`, `patchesJson6902` or `patchesStrategicMerge`. The last is only a path or a text. */
export function patchStep(entry: Written, files: Files): Step {
  const target = entry.at('target');
  let patches: readonly Written[] | undefined;
  return (draft) => {
    if (target.value && !isSelected(target, draft)) return;
    patches ??= objectsAmong(files.documentsNamedBy(contentOf(entry)));
    for (const patch of patches) {
      if (isJsonArray(patch.value)) {
        for (const operation of patch.items()) applyOperation(draft.root, operation);
      } else if (target.value || isFor(patch, draft)) {
        applyStrategicMerge(draft, patch, entry.at('options'));
      }
    }
  };
}

/** The path of a patch, or its text. */
export function contentOf(entry: Written): Written {
  return ['path', 'patch', 'jsonOp'].map((key) => entry.at(key)).find(({ text }) => text !== '') ?? entry;
}

function isFor(patch: Written, draft: Draft): boolean {
  const [name = '', namespace = ''] = ['name', 'namespace'].map((key) => patch.at('metadata', key).text);
  return wasCalled(draft, { kind: patch.at('kind').text, name, namespace });
}
