import type { Finding } from '../model/finding.ts';
import type { JsonObject } from '../model/json.ts';
import type { Judged } from './custom/judge.ts';

/**
 * A `value` is a fresh copy that has the kind's generated type. By a CRD alone it is the object as the server would
 * store it, and without a schema it has only the metadata.
 */
export type Decoded = { readonly findings: readonly Finding[] } & Partial<Pick<Judged, 'unrun' | 'embedded'>> &
  (
    | { readonly status: 'decoded'; readonly value: JsonObject }
    | { readonly status: 'no-schema'; readonly value: JsonObject | undefined }
    | { readonly status: 'undecodable' }
  );
