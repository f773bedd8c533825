import { likelihoodOf } from '../kube/deploy-methods.ts';
import { DISPUTED_INPUTS, type DisputedInput, refusesInput } from '../kube/disputed-inputs.ts';
import { builtinKind } from '../kube/kinds.ts';
import type { Finding } from '../model/finding.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { valueAt } from '../model/path.ts';
import { groupOf, type Resource } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { generatedName, unwrittenNamespace } from '../rules/apply/index.ts';
import type { Catalog, Lookup } from '../schema/custom/catalog.ts';
import { nullsByGuess } from '../schema/custom/guess.ts';
import { checkNulls } from '../schema/custom/updates.ts';

/** Finds what the server would create, and the target's deployers may fail to apply. */
export function checkApplying({ target, objects }: Neighbours, catalog: Catalog): Finding[] {
  const lookUp = catalog.within(target);
  return objects
    .flatMap(({ resource, isSet }): Finding[] => {
      if (!isSet) return [];
      const mayRefuse = (input: DisputedInput): boolean =>
        likelihoodOf(target, (method, deployer) => refusesInput(input, resource, method, deployer), resource).level !==
        'never';
      const lookup = lookUp(resource.id);
      return [
        ...(resource.id.name ? [] : checkGeneratedName(resource)),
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
  return [
    {
      rule: generatedName.id,
      reason: 'required',
      message: `this ${resource.id.kind} has a generateName and no name`,
      help: 'Set metadata.name.',
      at: { resource, path, isKey: true },
    },
  ];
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
