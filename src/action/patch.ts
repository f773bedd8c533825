/** A run of lines that a patch replaces. An empty side has the number of the line that follows the gap. */
interface Hunk {
  readonly oldStart: number;
  oldCount: number;
  readonly newStart: number;
  newCount: number;
}

export interface FilePatch {
  readonly edits: readonly Hunk[];
  /** The text of the new file's lines that the patch shows, added or as context, by their numbers. */
  readonly shown: ReadonlyMap<number, string>;
}

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

/** Reads the unified diff of one file, from git or from GitHub, with any amount of context. */
export function readPatch(text: string): FilePatch {
  const edits: Hunk[] = [];
  const shown = new Map<number, string>();
  let at: { old: number; new: number } | undefined;
  for (const line of text.split('\n')) {
    const hunk = HUNK.exec(line);
    if (hunk) at = { old: firstLine(hunk[1], hunk[2]), new: firstLine(hunk[3], hunk[4]) };
    const [mark = '\\'] = line;
    if (!at || !' +-'.includes(mark)) continue;
    const [oldCount, newCount] = [Number(mark !== '+'), Number(mark !== '-')];
    if (mark !== '-') shown.set(at.new, line.slice(1));
    if (mark !== ' ') extend(edits, { oldStart: at.old, oldCount, newStart: at.new, newCount });
    at = { old: at.old + oldCount, new: at.new + newCount };
  }
  return { edits, shown };
}

/** Where a line of the new file is in the old one. One that only the new file has gets the nearest line there. */
export function oldLine({ edits }: FilePatch, line: number): { readonly line: number; readonly isSame: boolean } {
  const edit = edits.findLast(({ newStart }) => newStart <= line);
  if (!edit) return { line, isSame: true };
  const { oldStart, oldCount, newStart, newCount } = edit;
  const past = line - newStart - newCount;
  if (past >= 0) return { line: oldStart + oldCount + past, isSame: true };
  return { line: Math.max(1, oldStart + Math.min(line - newStart, oldCount - 1)), isSame: false };
}

/** A header names an empty side by the line before it. */
function firstLine(start: string | undefined, count: string | undefined): number {
  return Number(start) + Number(count === '0');
}

function extend(edits: Hunk[], next: Hunk): void {
  const last = edits.at(-1);
  if (last && last.oldStart + last.oldCount === next.oldStart && last.newStart + last.newCount === next.newStart) {
    last.oldCount += next.oldCount;
    last.newCount += next.newCount;
  } else {
    edits.push(next);
  }
}
