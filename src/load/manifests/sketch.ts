import type { Json, JsonObject } from '../../model/json.ts';

const YAML_FIELD = /^([ \t]*)["']?(apiVersion|kind|metadata|spec|items)["']?[ \t]*:[ \t]*["']?([\w./-]*)/gm;
const OPENS_JSON = /^(?:\s|#.*\n|---)*\{(?!\{|%)/;
const JSON_TOKEN = /[{}[\]]|"((?:[^"\\\n]|\\.)*)"(\s*:\s*(?:"([\w./-]*)")?)?/g;

/** The top-level fields that can still be made out in a document that does not parse: enough to tell what it is meant to be. */
export function sketchOf(text: string): JsonObject {
  const fields = OPENS_JSON.test(text) ? jsonFields(text) : yamlFields(text);
  const entries = fields
    .reverse()
    .map(([key, value]): [string, Json] => [key, key === 'metadata' ? { name: '' } : value]);
  return Object.fromEntries(entries);
}

/** Bad indentation is often the very fault, so a type counts at any depth, if part of the manifest is at the margin. */
function yamlFields(text: string): [string, string][] {
  const matches = [...text.matchAll(YAML_FIELD)].map(([, indent = '', key = '', value = '']) => ({
    indent,
    key,
    value,
  }));
  const atMargin = matches.filter(({ indent }) => indent === '');
  const nearMargin = matches.filter(
    ({ indent, key }) => indent.length <= 2 && (key === 'apiVersion' || key === 'kind'),
  );
  return atMargin.length < 2 ? [] : [...atMargin, ...nearMargin].map(({ key, value }) => [key, value]);
}

function jsonFields(text: string): [string, string][] {
  const fields: [string, string][] = [];
  let depth = 0;
  for (const [token, key, colon, value = ''] of text.matchAll(JSON_TOKEN)) {
    if (key === undefined) depth += '{['.includes(token) ? 1 : -1;
    else if (colon && depth === 1) fields.push([key, value]);
  }
  return fields;
}
