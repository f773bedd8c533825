import type {
  FlowSchema,
  NonResourcePolicyRule,
  PolicyRulesWithSubjects,
  ResourcePolicyRule,
  Subject,
} from '../../../kube/generated/flowcontrol-v1.ts';
import { dnsLabel, dnsSubdomain, type Format } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkRange } from '../../checks/numbers.ts';
import { checkEnum, checkFormat, checkRequired, checkRequiredEnum, checkRequiredFormat } from '../../checks/strings.ts';
import { checkStandsAlone, checkWildcardList } from '../../checks/wildcards.ts';
import { kind } from '../../selectors.ts';
import { checkMandatorySpec, MANDATORY_SCHEMAS } from './mandatory.ts';
import { checkVariant } from './variants.ts';

const LAST_PRECEDENCE = 10_000;
const VERBS = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete', 'deletecollection', 'proxy', '*'];

const urlPattern: Format = {
  help: 'Write a path such as "/healthz", a prefix such as "/healthz/*", or "*".',
  faultOf(text): string | undefined {
    if (!text.startsWith('/')) return 'does not start with "/"';
    if (text.includes(' ')) return 'contains a space';
    if (text.includes('//')) return 'contains "//"';
    return text.replace(/\/\*$/, '').includes('*') ? 'has a "*" that is not its whole last segment' : undefined;
  },
};

export const invalidFlowSchema: Rule<FlowSchema> = defineRule<FlowSchema>({
  id: 'builtin/invalid-flow-schema',
  severity: 'error',
  summary: 'A FlowSchema that the API server would refuse.',
  details: `A FlowSchema names a priority level. Each of its rules needs a subject and something to match, and \`*\` stands alone in a
list. Precedence 1 is kept for the schema \`exempt\`, which like \`catch-all\` is built in and cannot be changed.`,
  upstream: 'kubernetes: pkg/apis/flowcontrol/validation, ValidateFlowSchema',
  on: kind('flowcontrol.apiserver.k8s.io/v1/FlowSchema', 'flowcontrol.apiserver.k8s.io/v1beta3/FlowSchema'),
  check(schema, context): void {
    const spec = schema.at('spec');
    const firstPrecedence = schema.resource.id.name === 'exempt' ? 1 : 2;
    const precedence = spec.at('matchingPrecedence');
    const name = schema.at('metadata').at('name');
    checkRange(
      precedence.value === 1 ? precedence.restingOn(name) : precedence,
      firstPrecedence,
      LAST_PRECEDENCE,
      context,
    );
    checkRequiredFormat(spec.at('priorityLevelConfiguration').at('name'), dnsSubdomain, context, 'priority level');
    const method = spec.at('distinguisherMethod');
    if (method.isSet) checkRequiredEnum(method.at('type'), ['ByUser', 'ByNamespace'], context);
    for (const rule of spec.at('rules').items()) checkRule(rule, context);
    checkMandatorySpec(spec, MANDATORY_SCHEMAS, context);
  },
});

function checkRule(rule: Field<PolicyRulesWithSubjects>, context: Context): void {
  checkRequired(rule.at('subjects'), context, 'List the users, groups or service accounts that the rule matches.');
  for (const subject of rule.at('subjects').items()) checkSubject(subject, context);
  const resourceRules = rule.at('resourceRules').items();
  const urlRules = rule.at('nonResourceRules').items();
  if (resourceRules.length + urlRules.length === 0) {
    context.report.required(rule, `${rule.label} matches no request`, 'Add resourceRules, nonResourceRules or both.');
  }
  for (const resourceRule of resourceRules) checkResourceRule(resourceRule, context);
  for (const urlRule of urlRules) checkUrlRule(urlRule, context);
}

function checkSubject(subject: Field<Subject>, context: Context): void {
  const user = subject.at('user');
  const group = subject.at('group');
  const account = subject.at('serviceAccount');
  const variants = { User: { field: user }, Group: { field: group }, ServiceAccount: { field: account } };
  checkVariant(subject.at('kind'), variants, context);
  const chosen = subject.value?.kind;
  if (chosen === 'User' && user.isSet) checkRequired(user.at('name'), context, 'Name the user, or use "*".');
  if (chosen === 'Group' && group.isSet) checkRequired(group.at('name'), context, 'Name the group, or use "*".');
  if (chosen === 'ServiceAccount' && account.isSet) {
    if (account.value?.name !== '*') checkRequiredFormat(account.at('name'), dnsSubdomain, context);
    checkRequiredFormat(account.at('namespace'), dnsLabel, context);
  }
}

function checkResourceRule(rule: Field<ResourcePolicyRule>, context: Context): void {
  checkVerbs(rule.at('verbs'), context);
  checkWildcardList(rule.at('apiGroups'), 'List API groups, with "" for the core group, or use "*".', context);
  checkWildcardList(rule.at('resources'), 'List resources such as "pods", or use "*".', context);
  const namespaces = rule.at('namespaces');
  if (!rule.value?.clusterScope) checkRequired(namespaces, context, 'List namespaces or "*", or set clusterScope.');
  checkStandsAlone(namespaces, '*', context);
  for (const namespace of namespaces.items()) {
    if (namespace.value !== '*') checkFormat(namespace, dnsLabel, context, 'namespace');
  }
}

function checkUrlRule(rule: Field<NonResourcePolicyRule>, context: Context): void {
  checkVerbs(rule.at('verbs'), context);
  const urls = rule.at('nonResourceURLs');
  checkWildcardList(urls, urlPattern.help, context);
  for (const url of urls.items()) {
    if (url.value !== '*') checkFormat(url, urlPattern, context, 'URL');
  }
}

function checkVerbs(verbs: Field<readonly string[]>, context: Context): void {
  checkWildcardList(verbs, 'List verbs such as "get", or use "*".', context);
  for (const verb of verbs.items()) checkEnum(verb, VERBS, context);
}
