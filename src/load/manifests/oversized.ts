import type { JsonObject } from '../../model/json.ts';
import { isMeantForCluster } from './classify.ts';
import { fromFields, TOP_KEYS } from './sketch.ts';

type Fields = [key: string, value: string][];

const LONGEST_WORD = 320;
const FIRST_CONTENT = /^( *)(?!#|---)(\S)/m;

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

function addField(fields: Fields, key: string, value: string): void {
  if (TOP_KEYS.includes(key) && !fields.some(([known]) => known === key)) fields.push([key, value]);
}

class YamlScanner {
  /** Of the document that is still open. */
  fields: Fields = [];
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
  /** Of the object that is still open. */
  fields: Fields = [];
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
