import type { ObjectMeta, OwnerReference } from '../../../kube/generated/meta-v1.ts';
import { qualifiedName } from '../../../kube/names.ts';
import { keepsGeneration, needsQualifiedFinalizers } from '../../../kube/object-meta.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkFormat, checkRequired } from '../../checks/strings.ts';
import { metadata } from '../../selectors.ts';

export const STANDARD_FINALIZERS: readonly string[] = ['kubernetes', 'orphan', 'foregroundDeletion'];

export const invalidMetadata: Rule<ObjectMeta> = defineRule({
  id: 'builtin/invalid-metadata',
  severity: 'error',
  summary: 'Finalizers, owner references or a generation that the API server would refuse.',
  details: `An owner reference needs \`apiVersion\`, \`kind\`, \`name\` and \`uid\`, and only one may be the controller. On most built-in
kinds a finalizer needs a domain, as in \`example.com/cleanup\`.`,
  upstream: 'apimachinery: pkg/api/validation, ValidateObjectMeta',
  on: metadata(),
  check(meta, context): void {
    if (meta.value?.finalizers) checkFinalizers(meta.at('finalizers').items(), context);
    if (meta.value?.ownerReferences) checkOwners(meta.at('ownerReferences').items(), context);
    const generation = meta.at('generation');
    if ((generation.value ?? 0) < 0 && keepsGeneration(meta.resource.id, context.minor)) {
      context.report.invalid(generation, `${named(generation)} is negative`, 'Remove it: the server sets it.');
    }
  },
});

export function checkFinalizers(finalizers: readonly Field<string>[], context: Context): void {
  for (const finalizer of finalizers) checkFinalizer(finalizer, context);
  const orphan = finalizers.find(({ value }) => value === 'orphan');
  const foreground = finalizers.find(({ value }) => value === 'foregroundDeletion');
  if (orphan && foreground) {
    context.report.invalid(
      foreground,
      'the finalizers "foregroundDeletion" and "orphan" contradict each other',
      'Keep the first to delete the dependents, or the second to leave them.',
      { field: orphan, message: '"orphan" is here' },
    );
  }
}

export function checkFinalizer(finalizer: Field<string>, context: Context): void {
  checkFormat(finalizer, qualifiedName, context, 'finalizer');
  const name = finalizer.value ?? '';
  if (!name.includes('/') && !STANDARD_FINALIZERS.includes(name) && needsQualifiedFinalizers(finalizer.resource.id)) {
    const help = 'Put a domain of yours before it, as in "example.com/cleanup".';
    context.report.invalid(finalizer, `${named(finalizer, 'finalizer')} has no domain`, help);
  }
}

function checkOwners(owners: readonly Field<OwnerReference>[], context: Context): void {
  for (const owner of owners) checkOwner(owner, context);
  // The server drops an exact repeat before it looks.
  const distinct = [
    ...new Map(owners.map((owner) => [JSON.stringify(Object.entries(owner.value ?? {}).sort()), owner])).values(),
  ];
  const [first, ...others] = distinct.map((owner) => owner.at('controller')).filter(({ value }) => value);
  if (!first) return;
  for (const other of others) {
    context.report.invalid(
      other,
      'only one owner can be the controller',
      'Remove "controller: true" from all but one.',
      {
        field: first,
        message: 'this owner is already the controller',
      },
    );
  }
}

function checkOwner(owner: Field<OwnerReference>, context: Context): void {
  for (const key of ['apiVersion', 'kind', 'name', 'uid'] as const) {
    checkRequired(owner.at(key), context, `Set the ${key} of the owner, as the cluster shows it.`);
  }
  const apiVersion = owner.at('apiVersion');
  if (apiVersion.value && !/^([^/]*\/)?[^/]+$/.test(apiVersion.value)) {
    context.report.invalid(apiVersion, `${named(apiVersion)} names no version`, 'Write it as "v1" or "apps/v1".');
  }
  if (/^\/?v1$/.test(apiVersion.value ?? '') && owner.value?.kind === 'Event') {
    context.report.invalid(owner.at('kind'), 'an Event cannot own an object', 'Name another owner, or none.');
  }
}
