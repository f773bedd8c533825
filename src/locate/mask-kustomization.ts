import { star } from './mask.ts';

const MAKES_SECRET = /\bsecretGenerator\b/i;
const PATCHES_SECRET = /\bkind["']?\s*:\s*["']?Secret\b/;
const IS_KUSTOMIZATION = /^(?:kind: *["']?(?:Kustomization|Component)\b|patches\w*:)/m;
const LEAD = /^\s*(?:- +)*/;
const LITERALS = /\bli\w{4,7}["']?\s*:/i;
const INLINE_PATCH = /\bpatch["']?\s*:|^\s*- +[|>]/;
const LITERAL_KEY = /^\s*- +["']?[\w.-]+=(?=[^=\s])/;

/** A kustomization's lines with the literals of generators, and inline patches, starred out where it deals with Secrets. */
export function maskKustomization(lines: readonly string[]): readonly string[] {
  const text = lines.join('\n');
  const withoutLiterals = MAKES_SECRET.test(text) ? maskBlocks(lines, LITERALS, /^configMapGenerator:/) : lines;
  const patchesSecret = IS_KUSTOMIZATION.test(text) && PATCHES_SECRET.test(text);
  return patchesSecret ? maskBlocks(withoutLiterals, INLINE_PATCH) : withoutLiterals;
}

/** Stars out what follows `opener` on its line and below it, except in a top-level field that matches `isPublic`. */
function maskBlocks(lines: readonly string[], opener: RegExp, isPublic?: RegExp): string[] {
  let blockIndent = Number.POSITIVE_INFINITY;
  let field = '';
  const keep = (line: string, length: number): string => line.slice(0, length) + star(line.slice(length));
  return lines.map((line) => {
    const indent = line.search(/\S/);
    const isItem = line[indent] === '-';
    if (indent < 0 || line[indent] === '#' || indent > blockIndent || (indent === blockIndent && isItem))
      return keep(line, LITERAL_KEY.exec(line)?.[0].length ?? 0);
    if (indent === 0 && !isItem) field = line;
    blockIndent = Number.POSITIVE_INFINITY;
    if (isPublic?.test(field)) return line;
    const opened = opener.exec(line);
    // A literal that has slipped out of its list is just as secret.
    if (!opened) return isPublic && line.includes('=') ? keep(line, line.indexOf('=') + 1) : line;
    blockIndent = opened.index === 0 ? indent : (LEAD.exec(line)?.[0].length ?? indent);
    return keep(line, opened.index + opened[0].length);
  });
}
