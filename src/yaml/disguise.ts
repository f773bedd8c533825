import { isJsonArray, isJsonObject, type Json } from '../model/json.ts';
import { PLACEHOLDER_OR_ESCAPE } from '../model/placeholder.ts';

// An unquoted `{{NAME}}`, or a `${NAME}` between brackets, is no YAML until it is filled in. Noncharacters stand in for
// its punctuation, one for one, so that it reads as text and every offset stays.

const PUNCTUATION = '{}[],:?#';
const FIRST_STAND_IN = 0xfdd0;
const STAND_IN = /[\ufdd0-\ufdd7]/g;
const ALONE_ON_LINE = /^([ \t]*)(?:\$|\ufdd0)(?=\ufdd0.*\ufdd1[ \t]*$)/gm;

export function disguise(text: string): string {
  const standIn = (mark: string): string => String.fromCharCode(FIRST_STAND_IN + PUNCTUATION.indexOf(mark));
  return text.replace(PLACEHOLDER_OR_ESCAPE, (placeholder) => placeholder.replace(/[{}[\],:?#]/g, standIn));
}

/** A placeholder on a line of its own may stand for whole entries. As a comment, it lets those around it be found. */
export function withoutLonePlaceholders(disguised: string): string {
  return disguised.replace(ALONE_ON_LINE, '$1#');
}

export function revealText(text: string): string {
  return text.replace(STAND_IN, (standIn) => PUNCTUATION.charAt(standIn.charCodeAt(0) - FIRST_STAND_IN));
}

export function reveal(value: Json): Json {
  if (typeof value === 'string') return revealText(value);
  if (isJsonArray(value)) return value.map(reveal);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [revealText(key), reveal(member)]));
}
