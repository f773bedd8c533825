import { withoutHash } from '../../kube/kustomization.ts';
import { append, groupBy, highestScoring, remembered } from '../../model/collections.ts';
import type { Resource } from '../../model/resource.ts';
import { similarity } from './follow.ts';
import type { BaseObject, InclusionRoute } from './routes.ts';
import { idOf, type ReplayedObject, replay, type Traced } from './traced.ts';

/** How a printed object came about. */
export interface ObjectHistory {
  readonly object: ReplayedObject;
  readonly route: InclusionRoute;
  /** No object of the user's files ends up with the printed name, so this is only the likeliest. */
  readonly isGuess: boolean;
}

/** One kustomization's build, replayed for one object at a time. */
export class KustomizeBuild {
  private readonly routes: readonly InclusionRoute[];
  private readonly byFile: ReadonlyMap<string, readonly InclusionRoute[]>;
  private readonly baseObjects = new Map<InclusionRoute, Map<string, BaseObject[]>>();

  constructor(routes: readonly InclusionRoute[]) {
    this.routes = routes;
    this.byFile = groupBy(this.routes, ({ file }) => file);
  }

  /** `source` is the file that kustomize names as the object's origin. */
  historyOf(resource: Resource, source: string): ObjectHistory | undefined {
    const { kind, name, namespace } = resource.id;
    const names = [name, withoutHash(name)];
    const own = this.byFile.get(source) ?? [];
    const byName = (route: InclusionRoute): string[] =>
      [...names, ...names.map((each) => withoutAffixes(each, route))].map((each) => `${kind}/${each}`);
    const scoreOf = ({ object: { root } }: ObjectHistory): number =>
      similarity(root, resource.written) + (idOf(root).namespace === namespace ? Number.MAX_SAFE_INTEGER / 4 : 0);
    const among = (routes: readonly InclusionRoute[], keysOf: (route: InclusionRoute) => string[]): ObjectHistory[] =>
      routes
        .flatMap((route) =>
          [...new Set(keysOf(route))]
            .flatMap((key) => this.baseObjectsOf(route).get(key) ?? [])
            .map((base) => ({ route, object: replay(base.build(), route.stages.flat()) })),
        )
        .filter(({ object }) => !object.isDeleted && idOf(object.root).kind === kind)
        .map((history) => ({ ...history, isGuess: !names.includes(idOf(history.object.root).name) }));
    const sure = (histories: readonly ObjectHistory[]): ObjectHistory | undefined => {
      const certain = histories.filter(({ isGuess }) => !isGuess);
      return highestScoring(certain, scoreOf);
    };
    const named = sure(among(own, byName));
    if (named) return named;
    // A patch or a replacement may have renamed it.
    const alike = among(own, () => [kind]);
    const found = sure(alike) ?? sure(among(this.routes, byName));
    if (found) return found;
    const likeliest = highestScoring(alike, scoreOf);
    // If the file has only one object of that kind, it is the one, whatever its name.
    return likeliest ? { ...likeliest, isGuess: alike.length > 1 } : this.fromOutside(resource);
  }

  /** If an object's base cannot be read, the fields that the kustomization sets can still be traced. */
  private fromOutside({ id }: Resource): ObjectHistory | undefined {
    const route = this.routes.at(-1);
    if (!route) return undefined;
    const mapOf = (fields: Record<string, Traced>): Traced => ({ fields: new Map(Object.entries(fields)) });
    const metadata = mapOf({ name: { value: withoutAffixes(id.name, route) }, namespace: { value: id.namespace } });
    const root = mapOf({ apiVersion: { value: id.apiVersion }, kind: { value: id.kind }, metadata });
    return { route, object: replay(root, route.stages.flat()), isGuess: true };
  }

  /** Indexes a route's objects both by kind and by `kind/name`. */
  private baseObjectsOf(route: InclusionRoute): ReadonlyMap<string, readonly BaseObject[]> {
    return remembered(this.baseObjects, route, () => {
      const index = new Map<string, BaseObject[]>();
      for (const base of route.baseObjects()) {
        for (const key of [base.kind, `${base.kind}/${base.name}`]) append(index, key, base);
      }
      return index;
    });
  }
}

export function withoutAffixes(name: string, { prefix, suffix }: InclusionRoute): string {
  const bare =
    name.startsWith(prefix) && name.endsWith(suffix) && name.slice(prefix.length, name.length - suffix.length);
  return bare || name;
}
