import { CA_BUNDLE_CHECKED_SINCE, CA_BUNDLE_HELP, refusedCaBundle } from '../../../kube/ca-bundle.ts';
import type { CustomResourceDefinition } from '../../../kube/generated/apiextensions-v1.ts';
import { DEFINITION_KIND } from '../../../kube/kinds.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { kind } from '../../selectors.ts';

export const unusableCaBundle: Rule<CustomResourceDefinition> = defineRule({
  id: 'builtin/unusable-ca-bundle',
  severity: 'warning',
  summary: "A CRD that is never served, because its conversion webhook's `caBundle` holds no certificate.",
  details: `From Kubernetes 1.${CA_BUNDLE_CHECKED_SINCE} the server stores such a CRD and does not establish it. The usual case is a placeholder such as
\`Cg==\`. Where a controller replaces it, the next apply is refused for putting the placeholder back. Only the PEM markers are checked.`,
  upstream: 'apiextensions-apiserver: pkg/controller/establish',
  on: kind(DEFINITION_KIND),
  check(definition, { report, minor }): void {
    const bundle = refusedCaBundle(definition, minor);
    if (bundle)
      report.invalid(bundle, 'caBundle holds no certificate in PEM form, so the CRD is not served', CA_BUNDLE_HELP);
  },
});
