import type { RuleInfo } from '../../model/rule.ts';

/** It has no `check`: its findings come from the CRD's own rules. */
export const failedTransitionRule: RuleInfo = {
  id: 'update/failed-transition-rule',
  severity: 'error',
  summary: 'A change to a custom resource that breaks a CEL rule with `oldSelf` in its schema.',
  details: `Such a rule runs where a value had one before: under the same key of a map, or in the item with the same keys of a list of
type \`map\`. Both objects get the new CRD's defaults first. The finding stands on the changed value, and has the rule's own message.`,
  upstream: 'apiextensions-apiserver: pkg/apiserver/schema/cel',
};
