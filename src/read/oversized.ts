import type { Json, JsonObject } from '../model/json.ts';
import { isMeantForCluster } from './manifest-shape.ts';

type TopFields = [key: string, value: string][];

const LONGEST_WORD = 320;
const FIRST_CONTENT = /^( *)(?!#|---)(\S)/m;
const TOP_KEYS: readonly string[] = ['apiVersion', 'kind', 'metadata', 'spec', 'items'];
const YAML_FIELD = new RegExp(`^([ \\t]*)["']?(${TOP_KEYS.join('|')})["']?[ \\t]*:[^\\S\\n]*["']?([\\w./-]*)`, 'gm');
const FIRST_CHARACTERS = /^([ \t]*)(?!#|---|```|\/\/)(\S.?)/m;
const JSON_TOKEN = /[{}[\]]|"([^"\\\n]*(?:\\.[^"\\\n]*)*)"?(\s*:\s*(?:"([\w./-]*)")?)?/g;
const OPENS_JSON = /^\{[^{%]?$/;
const LARGEST_OFFSET = 2;

/**
 * Whether a file that is too large to hold is meant for a cluster. Only its top-level fields are kept, wherever they
 * stand: a `kind` may follow the bulk, and a report or a dump has whole objects further down.
 */
export function streamsManifest(chunks: Iterable<string>): boolean {
  let scanner: JsonScanner | YamlScanner | undefined;
  for (const chunk of chunks) {
    if (!scanner) {
      const [, margin = '', opening] = FIRST_CONTENT.exec(chunk) ?? [];
      if (opening === '[') return false;
      scanner = opening === '{' ? new JsonScanner() : new YamlScanner(margin);
    }
    for (const object of scanner.scan(chunk)) if (isMeantForCluster(object)) return true;
  }
  return scanner !== undefined && isMeantForCluster(fromFields(scanner.fields));
}

function addField(fields: TopFields, key: string, value: string): void {
  if (TOP_KEYS.includes(key) && !fields.some(([known]) => known === key)) fields.push([key, value]);
}

class YamlScanner {
  /** The fields of the document that is still open. */
  fields: TopFields = [];
  private readonly pattern: RegExp;
  /** The start of the line that the last chunk left open. */
  private rest = '';

  constructor(margin: string) {
    this.pattern = new RegExp(`^(?:---|(?:${margin})?["']?(${TOP_KEYS.join('|')})["']? *: *["']?([\\w./-]*))`, 'gm');
  }

  /** Gives the documents that end in this chunk. */
  *scan(chunk: string): Generator<JsonObject> {
    const text = this.rest + chunk;
    const lastLine = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
    const isShort = text.length - lastLine < LONGEST_WORD;
    this.rest = isShort ? text.slice(lastLine) : '#';
    for (const [, key, value = ''] of (isShort ? text.slice(0, lastLine) : text).matchAll(this.pattern)) {
      if (key !== undefined) addField(this.fields, key, value);
      else if (this.fields.length > 0) yield fromFields(this.fields.splice(0));
    }
  }
}

class JsonScanner {
  /** The fields of the object that is still open. */
  fields: TopFields = [];
  private depth = 0;
  private inString = false;
  private isEscaped = false;
  /** The latest string of the top level, and the key whose value is being read. */
  private word = '';
  private key: string | undefined;

  /** Gives the objects that end in this chunk. */
  *scan(chunk: string): Generator<JsonObject> {
    for (let offset = 0; offset < chunk.length; offset++) {
      const char = chunk.charAt(offset);
      if (this.inString) this.readString(char);
      else if (this.readMark(char) && this.fields.length > 0) yield fromFields(this.fields.splice(0));
    }
  }

  private readString(char: string): void {
    if (char === '"' && !this.isEscaped) this.inString = false;
    else if (this.depth === 1 && this.word.length < LONGEST_WORD) this.word += char;
    this.isEscaped = char === '\\' && !this.isEscaped;
  }

  /** Whether the character ends an object of the top level. */
  private readMark(char: string): boolean {
    if (this.depth === 1) this.followEntry(char);
    if (char === '"') this.inString = true;
    else if (char === '{' || char === '[') this.depth++;
    else if (char === '}' || char === ']') return --this.depth === 0;
    return false;
  }

  private followEntry(char: string): void {
    if (char === ':') this.key = this.word;
    else if (!',{[}'.includes(char)) return;
    else if (this.key !== undefined) addField(this.fields, this.key, this.word);
    if (char !== ':') this.key = undefined;
    this.word = '';
  }
}

/** The top-level fields that can still be made out in a document that does not parse: enough to tell what it is meant to be. */
export function sketchOf(text: string): JsonObject {
  const [, margin = '', opening = ''] = FIRST_CHARACTERS.exec(text) ?? [];
  return fromFields(OPENS_JSON.test(opening) ? jsonFields(text) : yamlFields(text, margin.length));
}

/** An object with the first value of each key. */
function fromFields(fields: readonly (readonly [key: string, value: string])[]): JsonObject {
  const entries = fields
    .toReversed()
    .map(([key, value]): [string, Json] => [key, key === 'metadata' ? { name: '' } : value]);
  return Object.fromEntries(entries);
}

/** Bad indentation is often the very fault, so fields near the margin count too, if a manifest's own keys are at it. */
function yamlFields(text: string, margin: number): [string, string][] {
  const fields = [...text.matchAll(YAML_FIELD)]
    .map(([, indent = '', key = '', value = '']) => ({ offset: Math.abs(indent.length - margin), key, value }))
    .filter(({ offset }) => offset <= LARGEST_OFFSET)
    .sort((left, right) => left.offset - right.offset);
  const atMargin = fields.filter(({ offset }) => offset === 0);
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
