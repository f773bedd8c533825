import { isJsonObject, isSameJson, type Json, stringifyJson } from '../model/json.ts';
import { type Path, valueAt, withValuesFrom } from '../model/path.ts';
import type { Resource, Sources } from '../model/resource.ts';
import { disguise } from '../yaml/disguise.ts';
import { positionsIn } from '../yaml/positions.ts';
import { readDocuments } from '../yaml/read.ts';
import { standaloneText } from '../yaml/standalone.ts';
import { writeYaml } from '../yaml/write.ts';

/** A value that `apply.sh` may replace. The script finds it by the anchor `&made-up-NUMBER`. */
export interface MadeUpAnchor {
  readonly number: number;
  readonly path: Path;
  /** The value is left out of the text. */
  readonly isBlank: boolean;
}

/** An object's text in a bundle: its source's, as far as the anchors and the comments allow. */
export function documentText(
  resource: Resource,
  sources: Sources,
  anchors: readonly MadeUpAnchor[],
  hasComments: boolean,
): string {
  const { origin, written, substitution } = resource;
  const { text: whole, document } = substitution ?? { text: sources.get(origin.file) ?? '', document: origin.document };
  const own = standaloneText(whole, document, origin.within, written);
  const text = hasComments ? own : (withoutComments(own) ?? writeYaml(written));
  if (anchors.length === 0) return text;
  const anchored = withAnchors(text, written, anchors);
  // An alias would carry an anchored value to a field that has no anchor, or give one value two anchors.
  return !/\*\w/.test(text) && readsAlike(anchored, text, anchors)
    ? anchored
    : withAnchors(writeYaml(written), written, anchors);
}

/** Returns undefined where it cannot be told from the lines alone which `#` starts a comment. */
function withoutComments(text: string): string | undefined {
  if (!text.includes('#')) return text;
  const bare = text.replace(/^[ \t]*#.*\n|[ \t]+#.*/gm, '');
  return !/["'\]},]#/.test(bare) && readsAlike(bare, text, []) ? bare : undefined;
}

function withAnchors(text: string, written: Json, anchors: readonly MadeUpAnchor[]): string {
  const positionOf = positionsIn(text, { start: 0, end: text.length });
  const spans = anchors.map((anchor) => ({ ...anchor, ...positionOf(anchor.path).value }));
  return spans
    .sort((left, right) => right.start - left.start)
    .reduce((edited, { number, path, isBlank, start, end }) => {
      // The server refuses a map where text belongs, so a blank is never stored by mistake.
      const value = isBlank ? '{}' : stringifyJson(valueAt(written, path) ?? '');
      const lineEnd = text[end - 1] === '\n' ? '\n' : '';
      return `${edited.slice(0, start)}&made-up-${number} ${value}${lineEnd}${edited.slice(end)}`;
    }, text);
}

function readsAlike(edited: string, text: string, anchors: readonly MadeUpAnchor[]): boolean {
  const [after, before] = [edited, text].map((one) => readDocuments('', disguise(one))[0]?.value);
  if (!isJsonObject(after) || !isJsonObject(before)) return false;
  const blanks = anchors.filter(({ isBlank }) => isBlank).map(({ path }) => path);
  const isBlanked = blanks.every((path) => isSameJson(valueAt(after, path), {}));
  return isBlanked && isSameJson(withValuesFrom(before, after, blanks), after);
}
