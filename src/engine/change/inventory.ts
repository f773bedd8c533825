import type { Field } from '../../model/field.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import type { Project } from '../../model/project.ts';
import { sourceOf } from '../../model/rendering.ts';
import { Catalog, type Lookup } from '../../schema/custom/catalog.ts';
import { identityOf } from './identity.ts';
import type { Installation } from './installations.ts';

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

/** The objects of one installation. */
export interface Inventory {
  readonly name: string;
  readonly installation: Installation;
  readonly neighbours: Neighbours;
  readonly entries: readonly Entry[];
  /** The identities that no other target on the same cluster would have. Many bring their own Namespace. */
  readonly exclusive: ReadonlySet<string>;
}

export function inventoriesOf({ project, decoded }: Tree, installations: readonly Installation[]): Inventory[] {
  const catalog = new Catalog(project);
  const byTarget = new Map(decoded.map((neighbours) => [neighbours.target, neighbours]));
  return installations.flatMap((installation) => {
    const { target } = installation;
    const neighbours = byTarget.get(target);
    if (!neighbours) return [];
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
    return {
      name: target.name,
      installation,
      neighbours,
      entries,
      exclusive: new Set(exclusive.map(({ identity }) => identity)),
    };
  });
}

/** Targets that define the same object go to different clusters. */
export function areAlternatives(one: Inventory, other: Inventory): boolean {
  const [fewer, more] = one.exclusive.size < other.exclusive.size ? [one, other] : [other, one];
  return one !== other && [...fewer.exclusive].some((identity) => more.exclusive.has(identity));
}
