import type { APIService, APIServiceSpec } from '../../../kube/generated/apiregistration-v1.ts';
import { dns1035Label, dnsSubdomain } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { checkAtMostOne } from '../../checks/choices.ts';
import { named } from '../../checks/describe.ts';
import { checkRange } from '../../checks/numbers.ts';
import { checkPortNumber } from '../../checks/ports.ts';
import { checkOptionalFormat, checkRequired, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';

export const invalidApiService: Rule<APIService> = defineRule({
  id: 'builtin/invalid-api-service',
  severity: 'error',
  summary: 'An APIService that the API server would refuse.',
  details: `Its name is \`VERSION.GROUP\`, and it needs both priorities. It trusts its Service by \`caBundle\` or by
\`insecureSkipTLSVerify\`, not both, and without a Service it has neither.`,
  upstream: 'kube-aggregator: pkg/apis/apiregistration/validation, ValidateAPIService',
  on: kind('apiregistration.k8s.io/v1/APIService'),
  check(apiService, context): void {
    const spec = apiService.at('spec');
    checkRequiredFormat(spec.at('version'), dns1035Label, context);
    // The core API, "v1.", is the one that has no group.
    if (spec.value?.version !== 'v1') checkRequired(spec.at('group'), context, 'Name the API group that is served.');
    checkOptionalFormat(spec.at('group'), dnsSubdomain, context);
    checkName(apiService, context);
    checkRange(spec.at('groupPriorityMinimum').or(0), 1, 20_000, context);
    checkRange(spec.at('versionPriority').or(0), 1, 1000, context);
    checkConnection(spec, context);
  },
});

function checkName(apiService: Field<APIService>, { report }: Context): void {
  const meta = apiService.at('metadata');
  const spec = apiService.at('spec');
  const { version = '', group = '' } = spec.value ?? {};
  const wanted = `${version}.${group}`;
  const help = `Set name to ${quote(wanted)}, or correct the version or the group.`;
  for (const name of [meta.at('name'), meta.at('generateName')]) {
    if (!name.value || name.value === wanted) continue;
    const part = spec.at(name.value.startsWith(`${version}.`) ? 'group' : 'version');
    const message = `${named(name)} is not the version and the group, ${quote(wanted)}`;
    report.invalid(name.restingOn(spec.at('version'), spec.at('group')), message, help, {
      field: part,
      message: `the ${part.label}`,
    });
  }
  if (meta.value?.generateName && !meta.value.name) {
    report.forbidden(meta.at('generateName'), 'an APIService cannot have a generated name', help);
  }
}

function checkConnection(spec: Field<APIServiceSpec>, context: Context): void {
  const service = spec.at('service');
  const trust = [spec.at('caBundle'), spec.at('insecureSkipTLSVerify')].filter(({ value }) => value);
  if (service.isSet) {
    checkRequired(service.at('namespace'), context, 'Name the namespace of the Service.');
    checkRequired(service.at('name'), context, 'Name the Service that serves the API.');
    checkPortNumber(service.at('port'), context);
    checkAtMostOne(trust, context);
    return;
  }
  for (const field of trust) {
    const message = `${field.label} is set, but there is no service to connect to`;
    context.report.forbidden(field, message, `Set service, or remove ${field.label}.`, {
      field: service,
      message: 'service is not set',
    });
  }
}
