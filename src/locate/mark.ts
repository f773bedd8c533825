import type { Span } from '../model/resource.ts';
import type { Position } from '../yaml/positions.ts';

/** The key or the value of a written field, whichever a finding should mark. */
export function spanToMark(text: string, { key, value }: Position, isKey: boolean | undefined): Span {
  // A value that starts on a later line is a block, and its key is the line that stands for all of it.
  const isBesideKey = key && value.end > value.start && !text.slice(key.end, value.start).includes('\n');
  return key && (isKey || !isBesideKey) ? key : value;
}
