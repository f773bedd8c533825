import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isJsonObject, type JsonObject } from '../../src/model/json.ts';
import { valueAt } from '../../src/model/path.ts';
import type { Resource } from '../../src/model/resource.ts';
import { readDocuments } from '../../src/yaml/read.ts';

export const SEEDS = '__tests__/conformance';

/** An object to put to the server and to the gate. */
export interface Specimen {
  readonly file: string;
  readonly object: JsonObject;
  /** How it differs from the object in the file. */
  readonly edits: readonly string[];
}

export function resourceOf(written: JsonObject): Resource {
  const textAt = (...path: string[]): string => {
    const value = valueAt(written, path);
    return typeof value === 'string' ? value : '';
  };
  const id = {
    apiVersion: textAt('apiVersion'),
    kind: textAt('kind'),
    name: textAt('metadata', 'name'),
    namespace: textAt('metadata', 'namespace'),
  };
  return { id, written, origin: { file: '', document: { start: 0, end: 0 }, within: [] } };
}

export function specimensIn(directory: string): Specimen[] {
  const files = readdirSync(directory, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.yaml'));
  return files.sort().flatMap((file) =>
    readDocuments(file, readFileSync(join(directory, file), 'utf8')).map(({ value }) => {
      if (!isJsonObject(value)) throw new Error(`${join(directory, file)} holds a document that is no object`);
      return { file, object: value, edits: [] };
    }),
  );
}
