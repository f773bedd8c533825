import { registersCluster, SECRET_TYPE_LABEL } from '../kube/deployers.ts';
import { append } from '../model/collections.ts';
import { groupOf, type Resource } from '../model/resource.ts';
import type { Unit } from '../read/unit.ts';
import { directoriesOf } from '../trees/paths.ts';
import type { RepositoryView } from './repository.ts';
import { type Refusal, SpecField } from './spec-field.ts';

/** An object that deploys something, or that such an object may name. */
export interface KnownObject {
  readonly resource: Resource;
  readonly spec: SpecField;
  /** The unit that gives it. Absent where it was read from a file that was not rendered. */
  readonly holder?: Unit;
  /** The user's file that it came from. */
  readonly file: string;
}

export function knownObject(resource: Resource, file: string, holder?: Unit): KnownObject {
  return { resource, spec: new SpecField(resource, ['spec']), holder, file };
}

/** The key of all cluster Secrets. It is also text that each of their files holds. */
const CLUSTER_SECRETS = SECRET_TYPE_LABEL;

/** No reference has this kind, so `find` never gives a Secret to code that would read its values. */
const ANY_SECRET = 'keys of Secret';

/** The sources and ConfigMaps that Flux objects can name, and Argo CD's cluster Secrets. */
export class KnownObjects {
  private readonly byName = new Map<string, KnownObject[]>();
  private readonly fallback: ((kind: string) => KnownObjects) | undefined;

  /** `fallback` gives the objects of a kind for a reference that none of these satisfies. */
  constructor(fallback?: (kind: string) => KnownObjects) {
    this.fallback = fallback;
  }

  add(object: KnownObject): void {
    for (const key of keysOf(object)) append(this.byName, key, object);
  }

  named(kind: string, name: string): readonly KnownObject[] {
    return this.byName.get(`${kind}/${name}`) ?? [];
  }

  /** Those of this cluster, or else those that any file holds. */
  clusterSecrets(namespace: string): KnownObject[] {
    const own = (this.byName.get(CLUSTER_SECRETS) ?? []).filter(
      ({ resource: { id } }) => !namespace || !id.namespace || id.namespace === namespace,
    );
    return own.length > 0 ? own : (this.fallback?.(CLUSTER_SECRETS).clusterSecrets(namespace) ?? []);
  }

  find(reference: SpecField, from: KnownObject): KnownObject | undefined {
    const kind = reference.at('kind').text;
    return this.findOwn(reference, from) ?? (kind ? this.fallback?.(kind).findOwn(reference, from) : undefined);
  }

  /** The ConfigMap or Secret that `substituteFrom` names, in this cluster and in any file. */
  variableHolders(reference: SpecField, from: KnownObject): { own?: KnownObject; written: KnownObject[] } {
    const kind = reference.at('kind').text ?? '';
    const key = kind === 'Secret' ? ANY_SECRET : kind;
    const [own] = this.nearestFirst(key, reference, from);
    return { own, written: own || !kind ? [] : (this.fallback?.(kind).nearestFirst(key, reference, from) ?? []) };
  }

  findOwn(reference: SpecField, from: KnownObject): KnownObject | undefined {
    return this.nearestFirst(reference.at('kind').text ?? '', reference, from)[0];
  }

  /** Clusters use the same names, so the definition nearest to the referrer counts. */
  private nearestFirst(kind: string, reference: SpecField, from: KnownObject): KnownObject[] {
    const wanted = reference.at('namespace').text ?? from.resource.id.namespace;
    const above = new Set(directoriesOf(from.file));
    const nearness = ({ holder, file }: KnownObject): number =>
      holder && holder === from.holder
        ? Number.MAX_SAFE_INTEGER
        : directoriesOf(file).filter((one) => above.has(one)).length;
    return this.named(kind, reference.at('name').text ?? '')
      .filter(({ resource: { id } }) => !wanted || !id.namespace || id.namespace === wanted)
      .sort((left, right) => nearness(right) - nearness(left));
  }
}

/** An ArtifactGenerator goes by the ExternalArtifacts that it makes. */
function keysOf({ resource, spec }: KnownObject): string[] {
  const { id } = resource;
  if (registersCluster(resource)) return [CLUSTER_SECRETS];
  if (id.kind === 'Secret') return [`${ANY_SECRET}/${id.name}`];
  if (id.kind === 'ConfigMap') return [`ConfigMap/${id.name}`];
  if (!groupOf(id.apiVersion).endsWith('.fluxcd.io')) return [];
  if (id.kind !== 'ArtifactGenerator') return [`${id.kind}/${id.name}`];
  return spec.at('artifacts').items.map((artifact) => `ExternalArtifact/${artifact.at('name').text}`);
}

/** A Flux or Argo CD object, with all that is needed to follow it. */
export interface DeployingObject extends KnownObject {
  readonly holder: Unit;
  readonly repository: RepositoryView;
  readonly objects: KnownObjects;
  /** The names that the repository goes by. */
  readonly ownNames: readonly string[];
  /** Collects what is left unchecked of units that are rendered all the same. */
  readonly caveats: Refusal[];
  /** The directory of the root that leads to it. */
  readonly rootDirectory: string;
  /** It is a Flux object, and a parent that was not rendered may give it more settings. */
  readonly isGuessed?: boolean;
}

/** What one deployer does with a kind of object. */
export interface Expander {
  /** The units that the object deploys, and why others cannot be had. */
  expand(object: DeployingObject): Promise<(Unit | Refusal)[]>;
  /** The fields that name the other objects which it needs. */
  referencesOf(object: KnownObject): SpecField[];
  /** The cluster that it deploys to, where that is not the one that holds it. */
  destinationOf(object: KnownObject): string | undefined;
}
