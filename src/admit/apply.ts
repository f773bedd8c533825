import { likelihoodOf } from '../kube/deploy-methods.ts';
import { DISPUTED_INPUTS, type DisputedInput, refusesInput } from '../kube/disputed-inputs.ts';
import { builtinKind } from '../kube/kinds.ts';
import type { Finding } from '../model/finding.ts';
import { holdsNull, isJsonArray } from '../model/json.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { valueAt } from '../model/path.ts';
import { groupOf, kindKey, type Resource } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { generatedName, nullField, unwrittenNamespace } from '../rules/apply/index.ts';
import type { Catalog, Lookup } from '../schema/custom/catalog.ts';
import { nullsByGuess } from '../schema/custom/guess.ts';
import { checkNulls } from '../schema/custom/updates.ts';
import { checkDroppedEntries } from './nulls.ts';

/** Finds what the server would create, and the target's deployers may fail to apply. */
export function checkApplying({ target, objects }: Neighbours, catalog: Catalog, minor: number): Finding[] {
  const lookUp = catalog.within(target);
  return objects
    .flatMap(({ resource, isSet }): Finding[] => {
      if (!isSet) return [];
      const mayRefuse = (input: DisputedInput): boolean =>
        likelihoodOf(target, (method, deployer) => refusesInput(input, resource, method, deployer), resource).level !==
        'never';
      const lookup = lookUp(resource.id);
      return [
        ...checkGeneratedName(resource),
        ...checkSubjects(resource),
        ...(holdsNull(resource.written) && mayRefuse(DISPUTED_INPUTS.droppedEntry)
          ? checkDroppedEntries(resource, minor)
          : []),
        ...(!resource.id.namespace && mayRefuse(DISPUTED_INPUTS.noNamespace)
          ? checkNamespace(resource, target, lookup)
          : []),
        ...(lookup && mayRefuse(DISPUTED_INPUTS.newNull) ? nullsIn(resource, lookup) : []),
      ];
    })
    .map((finding) => ({ ...finding, target: target.name }));
}

function checkGeneratedName(resource: Resource): Finding[] {
  const path = ['metadata', 'generateName'];
  if (!valueAt(resource.written, path)) return [];
  const at = { resource, path, isKey: true };
  if (resource.id.name) {
    const message = `this ${resource.id.kind} has both a name and a generateName`;
    // An upgrade takes it on an object that is there already.
    return [
      { rule: generatedName.id, reason: 'forbidden', severity: 'warning', message, help: 'Remove generateName.', at },
    ];
  }
  return [
    {
      rule: generatedName.id,
      reason: 'required',
      message: `this ${resource.id.kind} has a generateName and no name`,
      help: 'Set metadata.name.',
      at,
    },
  ];
}

/** Kustomize reads these to tell which objects a RoleBinding may refer to. */
function checkSubjects(resource: Resource): Finding[] {
  const { subjects } = resource.written;
  if (kindKey(resource.id) !== 'rbac.authorization.k8s.io/v1/RoleBinding' || !isJsonArray(subjects)) return [];
  return subjects.flatMap((subject, index): Finding[] => {
    if (valueAt(subject, ['kind']) !== 'ServiceAccount' || valueAt(subject, ['namespace']) !== null) return [];
    const at = { resource, path: ['subjects', index, 'namespace'] };
    const message = "this ServiceAccount's namespace is null";
    return [{ rule: nullField.id, reason: 'invalid', message, help: 'Remove its line, or give it a value.', at }];
  });
}

function checkNamespace(resource: Resource, target: Target, lookup: Lookup | undefined): Finding[] {
  if (target.namespace || !isNamespaced(resource, lookup)) return [];
  return [
    {
      rule: unwrittenNamespace.id,
      reason: 'required',
      message: `this ${resource.id.kind} has no namespace`,
      help: 'Set metadata.namespace, namespace in its kustomization.yaml, or targetNamespace in the Flux Kustomization.',
      at: { resource, path: ['metadata', 'namespace'] },
    },
  ];
}

/** A schema without its CRD does not tell the scope. Each of Flux's own kinds is namespaced. */
function isNamespaced({ id }: Resource, lookup: Lookup | undefined): boolean {
  const definition = lookup?.type === 'served' ? lookup.kind.definition : undefined;
  if (definition) return definition.spec.value?.scope === 'Namespaced';
  return builtinKind(id)?.namespaced ?? groupOf(id.apiVersion).endsWith('.toolkit.fluxcd.io');
}

function nullsIn(resource: Resource, lookup: Lookup): Finding[] {
  if (lookup.type === 'guessed') return nullsByGuess(resource, lookup);
  return lookup.type === 'served' ? checkNulls(resource, lookup.kind) : [];
}
