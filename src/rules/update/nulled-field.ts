import type { RuleInfo } from '../../model/rule.ts';

/** It has no `check`: its findings come from the CRD's schema. */
export const nulledField: RuleInfo = {
  id: 'update/nulled-field',
  severity: 'error',
  summary: 'A change that sets a field of a stored custom resource to null, where its schema allows none.',
  details: `Server-side apply, which Flux and Helm 4 use, refuses the null. Client-side \`kubectl apply\` takes it for a removal, and so
do Helm 3 and Argo CD. It is an error only under a deployer that is known to apply server-side. Removing the line works with both.`,
  upstream: 'apiextensions-apiserver: pkg/apiserver/validation',
};
