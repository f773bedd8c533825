import type { JsonObject } from './json.ts';

/** A kind's schema from `schema-location`, `openapi` or a public catalogue. */
export interface ExternalSchema {
  /** Like a CRD's `openAPIV3Schema`, with no `$ref`. */
  readonly schema: JsonObject;
  /** The path, URL or catalogue, as it may be shown to the user. */
  readonly source: string;
}

/** What the public catalogues have for one kind. A `source` is a catalogue's name. */
export type CatalogueAnswer =
  /** The most recent comes first. */
  | { readonly type: 'schemas'; readonly schemas: readonly [ExternalSchema, ...ExternalSchema[]] }
  | { readonly type: 'other-versions'; readonly source: string; readonly versions: readonly string[] }
  | { readonly type: 'other-kind'; readonly source: string; readonly kind: string };

/** A catalogue that may have a kind's schema, and could not be asked. */
export interface CatalogueFailure {
  readonly source: string;
  readonly cause: string;
  /** Its server answered that it is in trouble, so the next run may fare better. */
  readonly isTransient: boolean;
}

/** What the public catalogues gave for the kinds that have no other schema, by `kindKey`. */
export interface CatalogueResults {
  /** Of the findings that rest on them. */
  readonly severity: 'error' | 'warning';
  readonly answers: ReadonlyMap<string, CatalogueAnswer>;
  readonly failures: ReadonlyMap<string, readonly CatalogueFailure[]>;
}
