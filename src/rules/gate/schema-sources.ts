import type { RuleInfo } from '../../model/rule.ts';

/** What can go wrong with the places that `crds`, `openapi` and `schema-location` name. */
export const schemaSourceRules: readonly RuleInfo[] = [
  {
    id: 'gate/unavailable-schema',
    severity: 'warning',
    summary: 'A schema source that failed, so that some kinds went unchecked.',
    details:
      'A server that `crds`, `openapi` or `schema-location` names is down, refuses the request or sends something else, or a file there cannot be read. It is reported only if no other source has the schema. Make it an error to have an outage block the merge.',
  },
  {
    id: 'gate/stale-schema',
    severity: 'notice',
    summary: 'A download that failed, and for which a cached copy stood in.',
    details: 'The objects were checked, against the schema as an earlier run downloaded it.',
  },
];
