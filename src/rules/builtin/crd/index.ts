import type { CustomResourceDefinition } from '../../../kube/generated/apiextensions-v1.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { checkRequired, checkRequiredEnum } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { checkConversion } from './conversion.ts';
import { checkIdentity } from './names.ts';
import { checkVersions } from './versions.ts';

const invalidCrd: Rule<CustomResourceDefinition> = defineRule({
  id: 'builtin/invalid-crd',
  severity: 'error',
  summary: 'A CustomResourceDefinition that the API server would refuse.',
  details: `A definition is named \`PLURAL.GROUP\`, and stores exactly one of its versions. Each version needs a structural schema: every
field has a type, \`allOf\`, \`anyOf\`, \`oneOf\` and \`not\` only add constraints, and keywords such as \`$ref\` and \`uniqueItems\` are
not supported. Patterns are RE2, which has no lookahead and no back-references. A \`default\` must fit its own schema. The rule also
covers the \`x-kubernetes-*\` keywords, printer columns, selectable fields, subresources, conversion, and the approval annotation that
groups under \`k8s.io\` and \`kubernetes.io\` need. CEL is compiled by \`builtin/invalid-expression\`.`,
  upstream: 'apiextensions-apiserver: pkg/apis/apiextensions/validation, ValidateCustomResourceDefinition',
  on: kind('apiextensions.k8s.io/v1/CustomResourceDefinition'),
  check(definition, context): void {
    const spec = definition.at('spec');
    if (!spec.isWritten) {
      checkRequired(spec.with(undefined), context, 'Set spec, with group, names, scope and versions.');
      return;
    }
    checkIdentity(definition, context);
    checkRequiredEnum(spec.at('scope'), ['Namespaced', 'Cluster'], context);
    checkVersions(spec.at('versions'), context);
    checkConversion(spec.at('conversion'), context);
    if (spec.value?.preserveUnknownFields) {
      context.report.invalid(
        spec.at('preserveUnknownFields'),
        'preserveUnknownFields cannot be true on a new definition',
        'Remove it, and set "x-kubernetes-preserve-unknown-fields: true" in the schema wherever unknown fields must stay.',
      );
    }
  },
});

export const crdRules: readonly Rule[] = [invalidCrd];
