import type {
  CustomResourceDefinition,
  CustomResourceDefinitionNames,
} from '../../../kube/generated/apiextensions-v1.ts';
import { dns1035Label, dnsSubdomain, type Format, kindName } from '../../../kube/names.ts';
import { parseRequestUri } from '../../../kube/url.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { named } from '../../checks/describe.ts';
import { checkFormat, checkRequired, checkRequiredFormat } from '../../checks/strings.ts';

const APPROVAL = 'api-approved.kubernetes.io';
const PROTECTED_GROUP = /(?:^|\.)(?:k8s|kubernetes)\.io$/;

const groupName: Format = {
  help: 'Use a lower-case domain of yours, such as "shop.example.com".',
  faultOf: (text) => dnsSubdomain.faultOf(text) ?? (text.includes('.') ? undefined : 'has no dot'),
};

/** The group, the names of the new kind, and the definition's own name, which is made of them. */
export function checkIdentity(definition: Field<CustomResourceDefinition>, context: Context): void {
  const group = definition.at('spec').at('group');
  const names = definition.at('spec').at('names');
  checkRequiredFormat(group, groupName, context);
  if (checkRequired(names, context, 'Set names, with at least kind and plural.')) checkNames(names, context);
  if (groupName.faultOf(group.value ?? '')) return;
  if (PROTECTED_GROUP.test(group.value ?? '')) checkApproval(definition, context);
  if (!dns1035Label.faultOf(names.value?.plural ?? '')) checkOwnName(definition, context);
}

function checkNames(names: Field<CustomResourceDefinitionNames>, context: Context): void {
  const kind = names.at('kind');
  const singular = names.at('singular');
  checkRequiredFormat(names.at('plural'), dns1035Label, context);
  checkRequiredFormat(kind, kindName, context);
  // One that was made from the kind is as good as the kind.
  if (singular.value && singular.value !== kind.value?.toLowerCase()) checkFormat(singular, dns1035Label, context);
  checkListKind(names.at('listKind'), kind, context);
  for (const shortName of names.at('shortNames').items()) checkFormat(shortName, dns1035Label, context, 'short name');
  for (const category of names.at('categories').items()) checkFormat(category, dns1035Label, context, 'category');
}

function checkListKind(listKind: Field<string>, kind: Field<string>, context: Context): void {
  if (!listKind.value) return;
  if (listKind.value === kind.value) {
    const related = { field: kind, message: 'the kind' };
    const help = 'Remove it: it defaults to the kind with "List" after it.';
    context.report.invalid(listKind, `${named(listKind)} is the same as the kind`, help, related);
  } else if (listKind.value !== `${kind.value}List`) {
    checkFormat(listKind, kindName, context);
  } else if (!kindName.faultOf(kind.value ?? '') && kindName.faultOf(listKind.value)) {
    const message = `${named(kind)} is too long to take "List" after it for listKind`;
    context.report.invalid(kind, message, 'Shorten it to 59 characters, or set a shorter listKind.');
  }
}

function checkOwnName(definition: Field<CustomResourceDefinition>, { report }: Context): void {
  const group = definition.at('spec').at('group');
  const plural = definition.at('spec').at('names').at('plural');
  const name = definition.at('metadata').at('name');
  const prefix = definition.at('metadata').at('generateName');
  const expected = `${plural.value}.${group.value}`;
  if (name.value && name.value !== expected) {
    const related = name.value.startsWith(`${plural.value}.`)
      ? { field: group, message: 'the group' }
      : { field: plural, message: 'the plural' };
    const help = `Name it ${quote(expected)}, or correct ${related.message}.`;
    report.invalid(name, `${named(name)} is not the plural, a dot and the group`, help, related);
  }
  if (prefix.value && (prefix.value !== expected || !name.value)) {
    report.invalid(
      prefix,
      'a definition cannot have a generated name',
      `Remove it, and set name to ${quote(expected)}.`,
    );
  }
}

function checkApproval(definition: Field<CustomResourceDefinition>, { report, minor }: Context): void {
  const group = definition.at('spec').at('group');
  const approval = definition.at('metadata').at('annotations').at(APPROVAL);
  const choices = 'the URL of the pull request that approved the API, or to a reason that starts with "unapproved"';
  if (!approval.value) {
    report.required(
      approval,
      `${named(group)} belongs to Kubernetes, so the definition needs the annotation ${APPROVAL}`,
      `Use a domain of your own, or set the annotation to ${choices}.`,
      { field: group, message: 'the group' },
    );
  } else if (!approval.value.startsWith('unapproved') && !hasHost(approval.value, minor)) {
    report.invalid(approval, `${named(approval)} is neither a URL nor "unapproved"`, `Set it to ${choices}.`);
  }
}

function hasHost(text: string, minor: number): boolean {
  const url = parseRequestUri(text, minor);
  return !('fault' in url) && url.host !== '';
}
