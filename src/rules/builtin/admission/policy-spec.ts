import type { ParamKind, ValidatingAdmissionPolicySpec } from '../../../kube/generated/admissionregistration-v1.ts';
import { dns1035Label, dnsSubdomain, type Format, kindName, wordFault } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkExpressionsPresent } from '../../checks/expressions.ts';
import { checkEnum, checkRequired, checkRequiredFormat } from '../../checks/strings.ts';
import { checkMatchConditions, checkMatchResources } from './matching.ts';

type PolicySpec = Omit<ValidatingAdmissionPolicySpec, 'validations' | 'auditAnnotations'>;

const CEL_RESERVED_WORDS: ReadonlySet<string> = new Set(
  'as break const continue else false for function if import in let loop namespace null package return true var void while'.split(
    ' ',
  ),
);

const variableName: Format = {
  help: 'Use letters, digits and "_", do not start with a digit, and avoid the words that CEL reserves.',
  faultOf(text): string | undefined {
    if (CEL_RESERVED_WORDS.has(text)) return 'is a reserved word in CEL';
    return wordFault(text, { longest: Number.POSITIVE_INFINITY, outside: /\W/u, first: /\D/ });
  },
};

const groupVersion: Format = {
  help: 'Write a version such as "v1", or a group and a version such as "example.com/v1", in lower case.',
  faultOf(text): string | undefined {
    const slash = text.indexOf('/');
    const groupFault = slash > 0 ? dnsSubdomain.faultOf(text.slice(0, slash)) : undefined;
    if (groupFault) return `has a group that ${groupFault}`;
    const versionFault = dns1035Label.faultOf(text.slice(slash + 1));
    return versionFault && `has a version that ${versionFault}`;
  },
};

/** What validating and mutating policies have in common. */
export function checkPolicySpec(spec: Field<PolicySpec>, context: Context): void {
  checkEnum(spec.at('failurePolicy'), ['Fail', 'Ignore'], context);
  if (spec.value?.paramKind) checkParamKind(spec.at('paramKind'), context);

  const constraints = spec.at('matchConstraints');
  const help = 'List the requests that the policy is for in matchConstraints.resourceRules.';
  if (checkRequired(constraints, context, help)) checkRequired(constraints.at('resourceRules'), context, help);
  checkMatchResources(constraints, context);
  checkMatchConditions(spec.at('matchConditions'), context);

  for (const variable of spec.at('variables').items()) {
    checkRequiredFormat(variable.at('name'), variableName, context, 'variable name');
  }
  checkExpressionsPresent(spec, context);
}

function checkParamKind(paramKind: Field<ParamKind>, context: Context): void {
  checkRequiredFormat(paramKind.at('apiVersion'), groupVersion, context);
  checkRequiredFormat(paramKind.at('kind'), kindName, context);
}
