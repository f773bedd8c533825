import type { Json, JsonObject } from '../../model/json.ts';

export const TOP_KEYS: readonly string[] = ['apiVersion', 'kind', 'metadata', 'spec', 'items'];
const YAML_FIELD = new RegExp(`^([ \\t]*)["']?(${TOP_KEYS.join('|')})["']?[ \\t]*:[^\\S\\n]*["']?([\\w./-]*)`, 'gm');
const FIRST_CONTENT = /^([ \t]*)(?!#|---|```|\/\/)(\S.?)/m;
const JSON_TOKEN = /[{}[\]]|"([^"\\\n]*(?:\\.[^"\\\n]*)*)"?(\s*:\s*(?:"([\w./-]*)")?)?/g;
const OPENS_JSON = /^\{[^{%]?$/;
const LARGEST_SLIP = 2;

/** The top-level fields that can still be made out in a document that does not parse: enough to tell what it is meant to be. */
export function sketchOf(text: string): JsonObject {
  const [, margin = '', opening = ''] = FIRST_CONTENT.exec(text) ?? [];
  return fromFields(OPENS_JSON.test(opening) ? jsonFields(text) : yamlFields(text, margin.length));
}

/** An object with the first value of each key. */
export function fromFields(fields: readonly (readonly [key: string, value: string])[]): JsonObject {
  const entries = fields
    .toReversed()
    .map(([key, value]): [string, Json] => [key, key === 'metadata' ? { name: '' } : value]);
  return Object.fromEntries(entries);
}

/** Bad indentation is often the very fault, so fields near the margin count too, if a manifest's own keys are at it. */
function yamlFields(text: string, margin: number): [string, string][] {
  const fields = [...text.matchAll(YAML_FIELD)]
    .map(([, indent = '', key = '', value = '']) => ({ slip: Math.abs(indent.length - margin), key, value }))
    .filter(({ slip }) => slip <= LARGEST_SLIP)
    .sort((left, right) => left.slip - right.slip);
  const atMargin = fields.filter(({ slip }) => slip === 0);
  const isAnchored = atMargin.length > 1 || atMargin[0]?.key === 'apiVersion';
  return isAnchored ? fields.map(({ key, value }) => [key, value]) : [];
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
