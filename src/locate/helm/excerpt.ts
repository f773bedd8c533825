import type { ExcerptLine, Location } from '../../model/outcome.ts';
import { star } from '../mask.ts';

const KEY = /^\s*(?:- +)*(?:["']?[\w./-]+["']?:(?=\s|$))?/;

/** The location's own line, since the lines around it in a values file or a `define` may feed a Secret. */
export function ownLine(text: string, { line, column, endColumn }: Location, isSecret: boolean): ExcerptLine[] {
  const key = KEY.exec(text)?.[0] ?? '';
  const masked = key + star(text.slice(key.length));
  if (isSecret) return [{ line, text: masked }];
  const hasOtherValues = /^\s*\{(?!\{).*,/.test(text.slice(key.length));
  const marked = masked.slice(0, column - 1) + text.slice(column - 1, endColumn - 1) + masked.slice(endColumn - 1);
  return [{ line, text: hasOtherValues || text[column - 1] === '#' ? marked : text }];
}
