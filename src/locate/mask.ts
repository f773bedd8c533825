import { isSecretValue } from '../model/secrets.ts';
import { asDisplayed } from '../yaml/invisible.ts';
import { ODD_BREAK } from '../yaml/lines.ts';

// Masking reads text and not values, since a Secret that does not parse, or whose kind is misspelt, is just as secret.
const OWN_KIND = /^["']?kind["']? *:[ \t]*["']?\w+/gm;
const ANY_KIND = /\bkind["']?\s*:/;
/** An anchor, a tag, a comment, an escape or a placeholder may stand for any kind. */
const INDIRECT_KIND = /\bkind["']?[ \t]*:[ \t]*(?:[&*!|>#]|["']?\w*[\\$])/;
const NAMES_SECRET = /\bk\w{1,4}["']?\s*:\s*["']?s[ecrt]{4,6}/i;
const SECRET_ONLY = /\bstring_?data["']?\s*:|\btype["']?\s*:\s*["']?Opaque/i;
const DATA_KEY = /\bdata["']?\s*:/i;
const KEY_AND_VALUE = /^(\s*(?:- +)*)(["']?)([\w./-]+)\2:(?=\s|$)(.*)$/;
const DEPLOYS_CHART = /^kind: *["']?(?:HelmRelease|Application(?:Set)?)$/;
const CHART_VALUES = /^(\s*(?:- +)*)(?:values|valuesObject|parameters):/;
const OPENS_SCALAR = /^\s*[^\s#{[&]/;

const INDENT_AND_DASHES = /^\s*(?:- +)*/;
const INNER_KIND = /^["']?kind["']?\s*:\s*["']?Secret\b/;
const INNER_DATA = /^["']?(?:string_?)?data["']?\s*:/i;
const FLOW_KIND = /[{,]\s*\\?["']?kind\\?["']?\s*:\s*\\?["']?Secret\b/;
const FLOW_DATA = /[{,]\s*\\?["']?(?:string_?)?data\\?["']?\s*:/i;

/** A range of line indexes. `end` is exclusive. */
interface LineRange {
  readonly start: number;
  readonly end: number;
}

const MAKES_SECRET = /\bsecretGenerator\b/i;
const PATCHES_SECRET = /\bkind["']?\s*:\s*["']?Secret\b/;
const IS_KUSTOMIZATION = /^(?:kind: *["']?(?:Kustomization|Component)\b|patches\w*:)/m;
const LITERALS = /\bli\w{4,7}["']?\s*:/i;
const INLINE_PATCH = /\bpatch["']?\s*:|^\s*- +[|>]/;
const LITERAL_KEY = /^\s*- +["']?[\w.-]+=(?=[^=\s])/;

/**
 * One document's lines with everything that may be a Secret's value starred out, column for column. A document with no
 * kind may be the rest of a Secret that a stray `---` cut off, so the text of the whole file decides for it. Where
 * there is nothing to hide, the result is `lines` itself.
 */
export function maskSecrets(lines: readonly string[], fileHasSecret: boolean): readonly string[] {
  const text = asDisplayed(lines.join('\n'));
  // One line may then hold several keys, or several documents.
  if (ODD_BREAK.test(text) && (fileHasSecret || mentionsSecret(text))) return lines.map(star);
  if (INDIRECT_KIND.test(text) && DATA_KEY.test(text)) return maskValues(lines);
  const kinds = text.match(OWN_KIND) ?? [];
  if (kinds.length === 0)
    return fileHasSecret || (DATA_KEY.test(text) && !ANY_KIND.test(text)) ? maskValues(lines) : lines;
  if (kinds.some((kind) => DEPLOYS_CHART.test(kind))) return maskChartValues(maskInnerSecrets(lines));
  const isSecret = kinds.some((kind) => NAMES_SECRET.test(kind) || (kind.endsWith('List') && mentionsSecret(text)));
  return isSecret || /^stringData:/m.test(text) ? maskValues(lines) : maskInnerSecrets(lines);
}

/** Stars out a kustomization's generator literals and inline patches, where it deals with Secrets. */
export function maskKustomization(lines: readonly string[]): readonly string[] {
  const text = lines.join('\n');
  const withoutLiterals = MAKES_SECRET.test(text) ? maskBlocks(lines, LITERALS, /^configMapGenerator:/) : lines;
  const patchesSecret = IS_KUSTOMIZATION.test(text) && PATCHES_SECRET.test(text);
  return patchesSecret ? maskBlocks(withoutLiterals, INLINE_PATCH) : withoutLiterals;
}

export function mentionsSecret(text: string): boolean {
  const displayed = asDisplayed(text);
  return NAMES_SECRET.test(displayed) || SECRET_ONLY.test(displayed);
}

export function star(text: string): string {
  return text.replace(/\S(?:.*\S)?/s, (visible) => '*'.repeat(visible.length));
}

/** A chart may put any of its values into a Secret. */
function maskChartValues(lines: readonly string[]): string[] {
  let blockIndent = Number.POSITIVE_INFINITY;
  return lines.map((line) => {
    const indent = line.search(/\S/);
    if (indent < 0 || line[indent] === '#') return line;
    const isInside = indent > blockIndent || (indent === blockIndent && line[indent] === '-');
    if (!isInside) blockIndent = CHART_VALUES.exec(line)?.[1]?.length ?? Number.POSITIVE_INFINITY;
    if (blockIndent === Number.POSITIVE_INFINITY) return line;
    const value = KEY_AND_VALUE.exec(line)?.[4] ?? line;
    return line.slice(0, line.length - value.length) + star(value);
  });
}

function maskInnerSecrets(lines: readonly string[]): readonly string[] {
  const secrets = innerSecretsIn(lines.map(asDisplayed));
  if (secrets.length === 0) return lines;
  const masked = [...lines];
  for (const { start, end } of secrets) {
    for (const [index, line] of maskValues(lines.slice(start, end)).entries()) masked[start + index] = line;
  }
  return masked;
}

function maskValues(lines: readonly string[]): string[] {
  const parents: { readonly indent: number; readonly key: string }[] = [];
  let scalarIndent = Number.POSITIVE_INFINITY;
  return lines.map((line) => {
    const [, lead, , key, value] = KEY_AND_VALUE.exec(line) ?? [];
    if (lead === undefined || key === undefined || value === undefined || lead.length > scalarIndent) return star(line);
    while ((parents.at(-1)?.indent ?? -1) >= lead.length) parents.pop();
    parents.push({ indent: lead.length, key });
    scalarIndent = OPENS_SCALAR.test(value) ? lead.length : Number.POSITIVE_INFINITY;
    const path = parents.map((parent) => parent.key);
    const shown = isSecretValue({ kind: 'Secret' }, path) ? star(value) : value.replace(/\s#.*/, star);
    return line.slice(0, line.length - value.length) + shown;
  });
}

/** The whole Secrets that another kind carries. A reference to one has its kind too, but no data. */
function innerSecretsIn(lines: readonly string[]): LineRange[] {
  const secrets: LineRange[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (!line.includes('Secret')) continue;
    if (FLOW_KIND.test(line) && FLOW_DATA.test(line)) secrets.push({ start: index, end: index + 1 });
    const column = keyColumn(line);
    if (column === 0 || !INNER_KIND.test(line.slice(column))) continue;
    const map = mapAround(lines, index, column);
    const isData = (other: string): boolean => keyColumn(other) === column && INNER_DATA.test(other.slice(column));
    if (lines.slice(map.start, map.end).some(isData)) secrets.push(map);
    index = map.end - 1;
  }
  return secrets;
}

function keyColumn(line: string): number {
  return INDENT_AND_DASHES.exec(line)?.[0].length ?? 0;
}

/** The block map that has a key on this line. In a list, its first key stands behind a dash. */
function mapAround(lines: readonly string[], index: number, column: number): LineRange {
  const isInside = (line: string | undefined): boolean =>
    line !== undefined && (line.search(/\S/) >= column || /^\s*(?:#|$)/.test(line));
  let start = index;
  while (isInside(lines[start])) start--;
  if (keyColumn(lines[start] ?? '') !== column) start++;
  let end = index + 1;
  while (isInside(lines[end])) end++;
  return { start, end };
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
    blockIndent = opened.index === 0 ? indent : (INDENT_AND_DASHES.exec(line)?.[0].length ?? indent);
    return keep(line, opened.index + opened[0].length);
  });
}
