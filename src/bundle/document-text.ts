import { isJsonObject, isSameJson, type Json, stringifyJson } from '../model/json.ts';
import { levelled, type Path, valueAt } from '../model/path.ts';
import type { Resource, Sources } from '../model/resource.ts';
import { disguise } from '../yaml/disguise.ts';
import { positionsIn } from '../yaml/positions.ts';
import { readDocuments } from '../yaml/read.ts';
import { standaloneText } from '../yaml/standalone.ts';
import { writeYaml } from '../yaml/write.ts';

/** A value that `apply.sh` may replace. It finds it by the anchor `&made-up-NUMBER`. */
export interface MadeUpAnchor {
  readonly number: number;
  readonly path: Path;
  /** The value is left out of the text. */
  readonly isBlank: boolean;
}

/** An object's text in a bundle: its source's, as far as the marks and the comments allow. */
export function documentText(
  resource: Resource,
  sources: Sources,
  marks: readonly MadeUpAnchor[],
  hasComments: boolean,
): string {
  const { origin, written, substitution } = resource;
  const { text: whole, document } = substitution ?? { text: sources.get(origin.file) ?? '', document: origin.document };
  const own = standaloneText(whole, document, origin.within, written);
  const text = hasComments ? own : (withoutComments(own) ?? writeYaml(written));
  if (marks.length === 0) return text;
  const marked = withMarks(text, written, marks);
  // An alias would carry a marked value to a field that has no mark, or give one value two marks.
  return !/\*\w/.test(text) && readsAlike(marked, text, marks) ? marked : withMarks(writeYaml(written), written, marks);
}

/** Undefined where it cannot be told from the lines alone which `#` starts a comment. */
function withoutComments(text: string): string | undefined {
  if (!text.includes('#')) return text;
  const bare = text.replace(/^[ \t]*#.*\n|[ \t]+#.*/gm, '');
  return !/["'\]},]#/.test(bare) && readsAlike(bare, text, []) ? bare : undefined;
}

function withMarks(text: string, written: Json, marks: readonly MadeUpAnchor[]): string {
  const positionOf = positionsIn(text, { start: 0, end: text.length });
  const spans = marks.map((mark) => ({ ...mark, ...positionOf(mark.path).value }));
  return spans
    .sort((left, right) => right.start - left.start)
    .reduce((edited, { number, path, isBlank, start, end }) => {
      // The server refuses a map where text belongs, so a blank is never stored by mistake.
      const value = isBlank ? '{}' : stringifyJson(valueAt(written, path) ?? '');
      const lineEnd = text[end - 1] === '\n' ? '\n' : '';
      return `${edited.slice(0, start)}&made-up-${number} ${value}${lineEnd}${edited.slice(end)}`;
    }, text);
}

function readsAlike(edited: string, text: string, marks: readonly MadeUpAnchor[]): boolean {
  const [after, before] = [edited, text].map((one) => readDocuments('', disguise(one))[0]?.value);
  if (!isJsonObject(after) || !isJsonObject(before)) return false;
  const blanks = marks.filter(({ isBlank }) => isBlank).map(({ path }) => path);
  const isBlanked = blanks.every((path) => isSameJson(valueAt(after, path), {}));
  return isBlanked && isSameJson(levelled(before, after, blanks), after);
}
