import type { ObjectMeta } from '../../../kube/generated/meta-v1.ts';
import { builtinKind } from '../../../kube/kinds.ts';
import { asPrefix, dnsLabel, type Format, pathSegment } from '../../../kube/names.ts';
import { nameFormat, needsName, storedName } from '../../../kube/object-meta.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkOptionalFormat } from '../../checks/strings.ts';
import { metadata } from '../../selectors.ts';

export const invalidName: Rule<ObjectMeta> = defineRule({
  id: 'builtin/invalid-name',
  severity: 'error',
  summary: 'An object whose name or namespace is missing or not allowed for its kind.',
  details: `Most kinds take a DNS subdomain. A Namespace or StatefulSet takes a DNS label, and before 1.36 a Service's
must also start with a letter. RBAC objects, PodDisruptionBudgets and \`v1\` Events take nearly anything. \`generateName\` may stand in for the name.
The namespace of a cluster-scoped object is dropped, so it is not checked.`,
  upstream: 'apimachinery: pkg/api/validation, ValidateObjectMeta',
  on: metadata(),
  check(meta, context): void {
    const { id } = meta.resource;
    const format = nameFormat(id, context.minor);
    if (!storedName(meta.value) && needsName(id)) {
      context.report.required(meta.at('name'), `this ${id.kind} has no name`, 'Set metadata.name.');
    }
    checkOptionalFormat(meta.at('name'), format, context, `${id.kind} name`);
    checkGenerateName(meta, format, context);
    if (builtinKind(id)?.namespaced !== false) checkOptionalFormat(meta.at('namespace'), dnsLabel, context);
  },
});

function checkGenerateName(meta: Field<ObjectMeta>, format: Format, { report }: Context): void {
  const prefix = meta.at('generateName');
  if (!prefix.value) return;
  // The server checks the prefix, and then the name that it made.
  const masked = format === pathSegment ? prefix.value : asPrefix(prefix.value);
  const fault = format.faultOf(masked) ?? (meta.value?.name ? undefined : format.faultOf(storedName(meta.value)));
  if (fault) report.invalid(prefix, `${named(prefix)} ${fault}`, format.help);
}
