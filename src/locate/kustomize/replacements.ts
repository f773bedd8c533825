import { isJsonArray } from '../../model/json.ts';
import type { Step } from './draft.ts';
import type { Files } from './files.ts';
import { isSelected, matchesWhole } from './selector.ts';
import { derived, fieldAt, mapAt, setField, type Traced, textAt } from './traced.ts';
import type { Written } from './written.ts';

/** A step in brackets, or up to the next dot that has no backslash before it. */
const STEP = /\[[^\]]*\]?|(?:\\\.|[^.])+/g;

/** An item of `replacements`. A field that it sets is put down to the line that names that field. */
export function replacementStep(entry: Written, files: Files): Step {
  const documents = entry.at('path').text ? files.documentsNamedBy(entry.at('path')) : [entry];
  const replacements = documents.flatMap((document) => (isJsonArray(document.value) ? document.items() : [document]));
  const targets = replacements.flatMap((replacement) => replacement.at('targets').items());
  return (draft) => {
    for (const target of targets) {
      const rejects = target.at('reject').items();
      if (!isSelected(target.at('select'), draft) || rejects.some((reject) => isSelected(reject, draft))) continue;
      const creates = target.at('options', 'create').value === true;
      for (const path of target.at('fieldPaths').items())
        replace(draft.root, path.text.match(STEP) ?? [], path, creates);
    }
  };
}

function replace(node: Traced, [step, ...rest]: readonly string[], at: Written, creates: boolean): void {
  if (step === undefined) return;
  const key = step.replace(/^\[|\]$/g, '').replaceAll('\\.', '.');
  const { items } = node;
  if (items) {
    for (const [index, item] of items.entries()) {
      if (!isPicked(item, index, key)) continue;
      if (rest.length === 0) items[index] = { ...derived(at), earlier: item };
      else replace(item, rest, at, creates);
    }
    return;
  }
  const child = fieldAt(node, key);
  if (!child && !creates) return;
  // A path that goes on below a string leads into the YAML or JSON that the string holds.
  if (rest.length === 0 || (child && !child.fields && !child.items)) setField(node, key, derived(at));
  else replace(child ?? mapAt(node, [key], at), rest, at, creates);
}

function isPicked(item: Traced, index: number, step: string): boolean {
  const equals = step.indexOf('=');
  if (equals === -1) return step === '*' || step === String(index);
  return matchesWhole(step.slice(equals + 1), equals === 0 ? textAt(item) : textAt(item, step.slice(0, equals)));
}
