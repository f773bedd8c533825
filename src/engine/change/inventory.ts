import type { Field } from '../../model/field.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import type { Project } from '../../model/project.ts';
import { sourceOf } from '../../model/rendering.ts';
import { Catalog, type Lookup } from '../../schema/custom/catalog.ts';
import { identityOf } from './identity.ts';

/** A project with its targets' objects as the rules saw them. */
export interface Tree {
  readonly project: Project;
  readonly decoded: readonly Neighbours[];
}

/** An object as one target deploys it. */
export interface Entry {
  readonly object: Field<unknown>;
  readonly target: string;
  readonly identity: string;
  readonly lookup: Lookup | undefined;
  /** The user's file that it came from. */
  readonly file: string;
}

export interface Inventory {
  readonly name: string;
  readonly neighbours: Neighbours;
  readonly entries: readonly Entry[];
  /** The identities that no other target on the same cluster would have. Many bring their own Namespace. */
  readonly exclusive: ReadonlySet<string>;
}

export function inventoriesOf({ project, decoded }: Tree): Inventory[] {
  const catalog = new Catalog(project);
  return decoded.map((neighbours) => {
    const { target } = neighbours;
    const lookUp = catalog.within(target);
    const entries = neighbours.objects.map((object): Entry => {
      const { resource } = object;
      const lookup = lookUp(resource.id);
      const file = sourceOf(resource, project.renderings);
      return { object, target: target.name, identity: identityOf(resource, target, lookup), lookup, file };
    });
    const exclusive = entries.filter(
      ({ object: { resource } }) => resource.id.name && resource.id.kind !== 'Namespace',
    );
    return { name: target.name, neighbours, entries, exclusive: new Set(exclusive.map(({ identity }) => identity)) };
  });
}

/** Targets that define the same object go to different clusters. */
export function areAlternatives(one: Inventory, other: Inventory): boolean {
  return one !== other && [...one.exclusive].some((identity) => other.exclusive.has(identity));
}
