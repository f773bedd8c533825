import { isJsonArray, isJsonObject, type Json } from '../model/json.ts';
import { readsAsString } from './scalars.ts';

const HARMLESS = /^[A-Za-z/][\w./-]*$/;
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;
/** Beyond 1024 characters, a key needs a `?` before it. */
const LONG_KEY = 1000;

/** Block YAML that kubectl reads back as exactly this value. A library would quote by other rules than kubectl's. */
export function writeYaml(value: Json): string {
  return `${write(value, '')}\n`;
}

/** Every line but the first starts with `indent`. */
function write(value: Json, indent: string): string {
  const separator = `\n${indent}`;
  if (isJsonArray(value)) return value.map((item) => `- ${write(item, `${indent}  `)}`).join(separator) || '[]';
  if (!isJsonObject(value)) return typeof value === 'string' ? writeString(value) : String(value);
  const entries = Object.entries(value).map(([key, member]) => writeEntry(key, member, indent));
  return entries.join(separator) || '{}';
}

function writeEntry(key: string, value: Json, indent: string): string {
  const name = writeString(key);
  const inner = `${indent}  `;
  if (name.length > LONG_KEY) return `? ${name}\n${indent}: ${write(value, inner)}`;
  const isNested = typeof value === 'object' && value !== null && Object.keys(value).length > 0;
  return `${name}:${isNested ? `\n${inner}` : ' '}${write(value, inner)}`;
}

function writeString(text: string): string {
  if (HARMLESS.test(text) && readsAsString(text)) return text;
  return JSON.stringify(text).replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
