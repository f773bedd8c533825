import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isFieldSite } from '../../src/model/finding.ts';
import { isJsonObject, type JsonObject } from '../../src/model/json.ts';
import { valueAt } from '../../src/model/path.ts';
import type { Resource } from '../../src/model/resource.ts';
import { decode } from '../../src/schema/decode.ts';
import { readDocuments } from '../../src/yaml/read.ts';
import { withValueAt } from './places.ts';

const SEEDS = '__tests__/conformance';
const RULE_CASES = '__tests__/rules/cases/builtin';

/** An object to put to the server and to the gate. */
export interface Specimen {
  readonly file: string;
  readonly object: JsonObject;
  /** How it differs from the object in the file. */
  readonly edits: readonly string[];
}

/** The valid objects that are edited, without what the release does not know. */
export function seedSpecimens(minor: number): Specimen[] {
  return specimensIn(SEEDS).flatMap((seed) => {
    const { status, findings } = decode(resourceOf(seed.object), minor);
    const unknown = findings.flatMap(({ rule, at }) =>
      rule === 'schema/unknown-field' && isFieldSite(at) ? [at.path] : [],
    );
    const object = unknown.reduce((pruned, path) => withValueAt(pruned, path, undefined), seed.object);
    return status === 'decoded' ? [{ ...seed, object }] : [];
  });
}

/** The objects of the rules' own tests, so that the server vouches for what those expect. */
export function ruleCaseSpecimens(): Specimen[] {
  return specimensIn(RULE_CASES);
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
  return { id, written, origin: { type: 'file', file: '', document: { start: 0, end: 0 }, within: [] } };
}

function specimensIn(directory: string): Specimen[] {
  const files = readdirSync(directory, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.yaml'));
  return files.sort().flatMap((file) =>
    readDocuments(file, readFileSync(join(directory, file), 'utf8')).map(({ value }) => {
      if (!isJsonObject(value)) throw new Error(`${join(directory, file)} holds a document that is no object`);
      return { file, object: value, edits: [] };
    }),
  );
}
