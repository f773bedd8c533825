import { isSecretValue } from '../model/secrecy.ts';
import { asDisplayed } from '../yaml/invisible.ts';
import { ODD_BREAK } from '../yaml/lines.ts';
import { innerSecretsIn } from './inner-secrets.ts';

// These read text and not values, because a Secret that does not parse, or whose kind is misspelt, is just as secret.
const OWN_KIND = /^["']?kind["']? *:[ \t]*["']?\w+/gm;
const ANY_KIND = /\bkind["']?\s*:/;
/** Behind an anchor, a tag, a comment, an escape or a placeholder, any kind may stand. */
const VEILED_KIND = /\bkind["']?[ \t]*:[ \t]*(?:[&*!|>#]|["']?\w*[\\$])/;
const NAMES_SECRET = /\bk\w{1,4}["']?\s*:\s*["']?s[ecrt]{4,6}/i;
const SECRET_ONLY = /\bstring_?data["']?\s*:|\btype["']?\s*:\s*["']?Opaque/i;
const DATA_KEY = /\bdata["']?\s*:/i;
const KEY_AND_VALUE = /^(\s*(?:- +)*)(["']?)([\w./-]+)\2:(?=\s|$)(.*)$/;
const DEPLOYS_CHART = /^kind: *["']?(?:HelmRelease|Application(?:Set)?)$/;
const CHART_VALUES = /^(\s*(?:- +)*)(?:values|valuesObject|parameters):/;
const OPENS_SCALAR = /^\s*[^\s#{[&]/;

/**
 * One document's lines with everything that may be a Secret's value starred out, column for column. A document with no
 * kind may be the rest of a Secret that a stray `---` cut off, so the text of the whole file decides for it. Where
 * there is nothing to hide, the result is `lines` itself.
 */
export function maskSecrets(lines: readonly string[], fileHasSecret: boolean): readonly string[] {
  const text = asDisplayed(lines.join('\n'));
  // One line may then hold several keys, or several documents.
  if (ODD_BREAK.test(text) && (fileHasSecret || mentionsSecret(text))) return lines.map(star);
  if (VEILED_KIND.test(text) && DATA_KEY.test(text)) return maskValues(lines);
  const kinds = text.match(OWN_KIND) ?? [];
  if (kinds.length === 0)
    return fileHasSecret || (DATA_KEY.test(text) && !ANY_KIND.test(text)) ? maskValues(lines) : lines;
  if (kinds.some((kind) => DEPLOYS_CHART.test(kind))) return maskChartValues(maskInnerSecrets(lines));
  const isSecret = kinds.some((kind) => NAMES_SECRET.test(kind) || (kind.endsWith('List') && mentionsSecret(text)));
  return isSecret || /^stringData:/m.test(text) ? maskValues(lines) : maskInnerSecrets(lines);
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

export function mentionsSecret(text: string): boolean {
  const displayed = asDisplayed(text);
  return NAMES_SECRET.test(displayed) || SECRET_ONLY.test(displayed);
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

export function star(text: string): string {
  return text.replace(/\S(?:.*\S)?/s, (visible) => '*'.repeat(visible.length));
}
