import {
  AUTOSCALING,
  CONFIGURATION_LABEL,
  NETWORKING,
  NETWORKING_ANNOTATIONS,
  SERVICE_LABEL,
  VISIBILITY,
} from '../../kube/ecosystems/knative/keys.ts';
import { CONFIGURATION, REVISION, ROUTE, SERVICE } from '../../kube/ecosystems/knative/kinds.ts';
import type { ObjectMeta } from '../../kube/generated/meta-v1.ts';
import { asPrefix, dns1035Label } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { nearest } from '../../model/spelling.ts';
import { quote } from '../../model/wording.ts';
import { named } from '../checks/describe.ts';
import { checkOptionalFormat } from '../checks/strings.ts';
import { kind } from '../selectors.ts';
import { revisions } from './revisions.ts';

const TEMPLATE_NETWORKING = NETWORKING_ANNOTATIONS.map(({ key }) => key);

export const invalidName: Rule = defineRule({
  id: 'knative/invalid-name',
  severity: 'error',
  summary: 'A Knative object or Revision template has a name that Knative refuses.',
  details: `A name has at most 63 characters, starts with a letter and has no dots. A template's name also starts with its
parent's name and \`-\`, so a parent that has only \`generateName\` cannot name its template.`,
  upstream: 'knative/serving: pkg/apis/serving/v1, validateRevisionName',
  on: kind(SERVICE, CONFIGURATION, ROUTE, REVISION),
  check(object, context): void {
    const meta = object.at('metadata');
    checkNames(meta, context);
    for (const template of templateMetadata(object)) {
      checkNames(template, context);
      checkPrefix(template.at('name'), meta, context);
    }
  },
});

export const forbiddenKey: Rule = defineRule({
  id: 'knative/forbidden-key',
  severity: 'error',
  summary: 'A label or annotation stands where Knative refuses it.',
  details: `Autoscaling annotations are refused on a Service, Configuration or Route itself, and most networking annotations
on a template (since Knative 1.21). The label that names an object's parent needs that parent in \`ownerReferences\`.`,
  upstream: 'knative/serving: pkg/apis/serving, ValidateObjectMetadata',
  on: kind(SERVICE, CONFIGURATION, ROUTE, REVISION),
  check(object, context): void {
    const meta = object.at('metadata');
    const own = object.resource.id.kind;
    if (own === 'Revision') checkParentLabel(meta, CONFIGURATION_LABEL.key, 'Configuration', context);
    else checkNoAutoscaling(meta, context);
    if (own === 'Route' || own === 'Configuration') checkParentLabel(meta, SERVICE_LABEL.key, 'Service', context);
    for (const template of templateMetadata(object)) checkNetworking(template, context);
  },
});

function templateMetadata(object: Field<unknown>): Field<ObjectMeta>[] {
  if (!['Service', 'Configuration'].includes(object.resource.id.kind)) return [];
  return revisions()
    .select(object)
    .map((template) => template.at('metadata'));
}

function checkNames(meta: Field<ObjectMeta>, context: Context): void {
  checkOptionalFormat(meta.at('name'), dns1035Label, context);
  const prefix = meta.at('generateName');
  const fault = prefix.value && dns1035Label.faultOf(asPrefix(prefix.value));
  if (fault) context.report.invalid(prefix, `${named(prefix)} ${fault}`, dns1035Label.help);
}

function checkPrefix(name: Field<string>, parent: Field<ObjectMeta>, { report }: Context): void {
  if (!name.value) return;
  const own = name.resource.id.kind;
  const parentName = parent.at('name');
  const prefix = `${parentName.value}-`;
  if (parentName.value && !name.value.startsWith(prefix)) {
    const message = `the template's ${named(name)} does not start with ${quote(prefix)}`;
    const related = { field: parentName, message: `the ${own}'s name` };
    report.invalid(name, message, 'Add that prefix, or remove the name to have one generated.', related);
  } else if (!parentName.value && parent.value?.generateName) {
    const message = `the template cannot have a name while the ${own}'s own is generated`;
    report.forbidden(name, message, `Remove it, or give the ${own} a name.`);
  }
}

function checkNoAutoscaling(meta: Field<ObjectMeta>, { report }: Context): void {
  const own = meta.resource.id.kind;
  const help = `Move it to spec.template.metadata.annotations${own === 'Route' ? ' of the Configuration' : ''}.`;
  for (const entry of meta.at('annotations').entries()) {
    if (!entry.key.startsWith(AUTOSCALING)) continue;
    report.forbidden(entry.asKey(), `the annotation ${quote(entry.key)} is not allowed on the ${own} itself`, help);
  }
}

function checkParentLabel(meta: Field<ObjectMeta>, key: string, parent: string, { report }: Context): void {
  const label = meta.at('labels').at(key);
  const owners = meta.value?.ownerReferences ?? [];
  if (!label.isSet || owners.some((owner) => owner.kind === parent && owner.name === label.value)) return;
  const message = `the label ${quote(key)} names the ${named(label, parent)}, which is not among the ownerReferences`;
  report.forbidden(label, message, 'Remove the label: Knative sets it on the objects that it makes.');
}

function checkNetworking(template: Field<ObjectMeta>, { report }: Context): void {
  for (const entry of template.at('annotations').entries()) {
    if (!entry.key.startsWith(NETWORKING) || TEMPLATE_NETWORKING.includes(entry.key)) continue;
    const meant = nearest(entry.key, [VISIBILITY.key, ...TEMPLATE_NETWORKING]);
    const other = meant ? `Did you mean ${quote(meant)}?` : 'Remove it.';
    const help = meant === VISIBILITY.key ? `Set the label ${quote(meant)} on the Service or Route itself.` : other;
    report.forbidden(entry.asKey(), `the annotation ${quote(entry.key)} is not allowed on a template`, help);
  }
}
