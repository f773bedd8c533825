import { parse } from 'yaml';
import type { JsonObject } from '../../src/model/json.ts';
import { type Decoded, decode } from '../../src/schema/decode.ts';

/** Decodes an object of a kind such as `apps/v1 Deployment`, whose other fields are given as YAML or as values. */
export function decodeAs(type: string, body: string | JsonObject = {}, minor = 34): Decoded {
  const [apiVersion, kind] = type.split(' ');
  const written = { apiVersion, kind, ...(typeof body === 'string' ? parse(body) : body) };
  const origin = { file: 'app.yaml', document: { start: 0, end: 0 }, within: [] } as const;
  return decode({ id: { apiVersion, kind, name: '', namespace: '' }, written, origin }, minor);
}
