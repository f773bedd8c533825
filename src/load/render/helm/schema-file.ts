import type { Finding } from '../../../model/finding.ts';
import { quote } from '../../../model/wording.ts';
import { shownSource } from '../../schemas/address.ts';
import type { ChartFile } from './chart-file.ts';

const SCHEMA = /^(?:charts\/[^/]+\/)*values\.schema\.json$/i;
const REFERENCE = /^\$(?:ref|dynamicRef|recursiveRef|schema)$/;
const DRAFT = /^https?:\/\/json-schema\.org\/(?:draft-0[467]\/|draft\/20(?:19-09|20-12)\/)?schema#?$/;
/** Older releases of Helm have only these drafts built in, and fetch any other that a `$ref` names. */
const NEEDS_NO_LOADING = /^(?:#|http:\/\/json-schema\.org\/draft-0[467]\/schema#?$)/;
/** Before 3.18.5, Helm resolves `#` against such an id, does not know the address that results, and loads it. */
const MISLEADING_ID = /^[^#]+#.|^file:/is;

/** Helm would open any file or URL that a values schema refers to, so it never gets to see such a schema. */
export function withoutForeignSchemas(files: readonly ChartFile[], findings: Finding[]): ChartFile[] {
  return files.flatMap((file) => {
    if (!SCHEMA.test(file.path)) return file;
    const references = referencesIn(file);
    // Helm must refuse it too, and not read on where its parser is more lenient.
    if (!references) return { ...file, bytes: Buffer.from('{') };
    const foreign = references.find((reference) => !NEEDS_NO_LOADING.test(reference));
    if (foreign === undefined) return file;
    findings.push({
      rule: 'render/helm-schema-skipped',
      reason: 'unsupported',
      message: `the values were not checked against a values.schema.json, because it refers to ${quote(shownSource(foreign))}`,
      help: 'Copy the definitions into the schema, and refer to them with "#/…".',
      at: { file: file.origin },
    });
    return [];
  });
}

/** Undefined where it is not JSON. */
export function referencesIn({ bytes }: ChartFile): string[] | undefined {
  const references: string[] = [];
  const ids: string[] = [];
  try {
    JSON.parse(new TextDecoder().decode(bytes), (key, value: unknown) => {
      if (typeof value !== 'string') return value;
      if (REFERENCE.test(key) && !(key === '$schema' && DRAFT.test(value))) references.push(value);
      if ((key === '$id' || key === 'id') && MISLEADING_ID.test(value)) ids.push(value);
      return value;
    });
    return references.length > 0 ? [...references, ...ids] : [];
  } catch {
    return undefined;
  }
}
