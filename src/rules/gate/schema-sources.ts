import type { RuleInfo } from '../../model/rule.ts';

/** What can go wrong with the places that `crds`, `openapi` and `schema-location` name, and with the public catalogues. */
export const schemaSourceRules: readonly RuleInfo[] = [
  {
    id: 'gate/unavailable-schema',
    severity: 'warning',
    summary: 'A schema source that failed, so that some kinds went unchecked.',
    details:
      'A server that `crds`, `openapi` or `schema-location` names cannot be reached, refuses the request or sends something else, or a file there cannot be read. Or it has a private address that only the change names. It is reported only if no other source has the schema. A status of 429 or 5xx, or a time-out, ends the run with exit code 2 instead. The public catalogues get one warning between them, and end the run only with such a status, where the change touches an object that has no other schema.',
  },
  {
    id: 'gate/stale-schema',
    severity: 'notice',
    summary: 'A download that failed, and for which a cached copy stood in.',
    details: 'The objects were checked, against the schema as an earlier run downloaded it.',
  },
];
