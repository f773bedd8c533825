import { builtinKind } from '../../kube/kinds.ts';
import { type Product, productsOf, type Reference, referencesOf } from '../../kube/references.ts';
import { CLUSTER_SCOPED } from '../../kube/references-table.ts';
import { append, remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import type { Address, Neighbours } from '../../model/neighbours.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import { groupOf, type Resource } from '../../model/resource.ts';

/** An object of the target, or a Secret that one of them produces. */
export interface Definition {
  readonly address: Address;
  readonly object: Field<unknown>;
  readonly holder: Neighbours;
  readonly product?: Product;
}

export interface Link {
  readonly reference: Reference;
  /** What it names, for certain: several where that is defined twice, or both written and produced. */
  readonly definitions: readonly Definition[];
}

const known = new WeakMap<Neighbours, Links>();

/** A target's references, each with what it names. */
export class Links {
  readonly resolved: Link[] = [];
  /** Those that name nothing here, whatever namespace the objects are applied to. */
  readonly dangling: Reference[] = [];
  /** By kind and name, then by namespace. */
  private readonly namesakes = new Map<string, Map<string, Definition[]>>();
  private readonly fallback: string;

  static of(neighbours: Neighbours): Links {
    return remembered(known, neighbours, () => new Links(neighbours));
  }

  private constructor(holder: Neighbours) {
    const { objects, target } = holder;
    this.fallback = target.namespace ?? '';
    for (const object of objects) {
      if (object.resource.id.name) this.define({ address: addressOf(object.resource), object, holder });
      for (const product of productsOf(object)) this.define({ address: product.address, object, holder, product });
    }
    for (const object of objects) for (const reference of referencesOf(object)) this.resolve(reference);
  }

  /** For each kind, name and namespace, all that define it. */
  definitions(): Definition[][] {
    return [...this.namesakes.values()].flatMap((byNamespace) => [...byNamespace.values()]);
  }

  /** Undefined where nothing of that kind and name is here or may be; empty where it cannot be told which is meant. */
  find(address: Address): readonly Definition[] | undefined {
    const byNamespace = this.namesakes.get(nameKey(address));
    if (!byNamespace) return undefined;
    const namespace = this.namespaceOf(address);
    const found = byNamespace.get(namespace) ?? byNamespace.get('');
    if (found || namespace) return found;
    return this.onlyNamesake(address) ?? [];
  }

  /** The object of that kind and name, if just one namespace has it. */
  onlyNamesake(address: Address): readonly Definition[] | undefined {
    const byNamespace = this.namesakes.get(nameKey(address));
    return byNamespace?.size === 1 ? [...byNamespace.values()][0] : undefined;
  }

  /** Empty where it is left to whoever applies the target. */
  namespaceOf({ namespace }: Pick<Address, 'namespace'>): string {
    return namespace || this.fallback;
  }

  private define(definition: Definition): void {
    const byNamespace = remembered(this.namesakes, nameKey(definition.address), () => new Map<string, Definition[]>());
    append(byNamespace, this.namespaceOf(definition.address), definition);
  }

  private resolve(reference: Reference): void {
    const { name, namespace } = reference.address;
    const definitions = this.find(reference.address);
    if (definitions) this.resolved.push({ reference, definitions });
    else if (!mayHoldPlaceholder(name + namespace)) this.dangling.push(reference);
  }
}

function addressOf({ id }: Resource): Address {
  const isClusterScoped = CLUSTER_SCOPED.has(id.kind) || builtinKind(id)?.namespaced === false;
  const namespace = isClusterScoped ? '' : id.namespace;
  return { group: groupOf(id.apiVersion), kind: id.kind, namespace, name: id.name };
}

export function nameKey({ group, kind, name }: Address): string {
  return `${group}/${kind}/${name}`;
}

/** Where an object's name is written, even if the object could not be decoded. */
export function nameOf(object: Field<unknown>): Field<string> {
  return object
    .with({ metadata: { name: object.resource.id.name } })
    .at('metadata')
    .at('name');
}

export function placeOf({ object, product }: Definition): Field<string> {
  return product?.field ?? nameOf(object);
}

/** The `webhook/` rules judge these. */
export function isWebhookBackend({ role }: Reference): boolean {
  return role === 'webhook backend';
}
