import { withoutHash } from '../../kube/kustomization.ts';
import { append, remembered } from '../../model/collections.ts';
import type { Resource } from '../../model/resource.ts';
import { best, likeness } from './follow.ts';
import { type InclusionRoute, routesOf, type Seed } from './routes.ts';
import type { Traced } from './traced.ts';
import { idOf, type ReplayedObject, replay } from './traced.ts';
import type { Files, WrittenValue } from './written.ts';

/** How a printed object came about. */
export interface ObjectHistory {
  readonly draft: ReplayedObject;
  readonly route: InclusionRoute;
  /** No object of the user's files ends up with the printed name, so this is only the likeliest. */
  readonly isGuess: boolean;
}

/** One kustomization's build, replayed for one object at a time. */
export class Build {
  private readonly routes: readonly InclusionRoute[];
  private readonly byFile = new Map<string, InclusionRoute[]>();
  private readonly seeds = new Map<InclusionRoute, Map<string, Seed[]>>();

  constructor(kustomization: string, files: Files, laid?: WrittenValue) {
    this.routes = routesOf(kustomization, files, laid);
    for (const route of this.routes) append(this.byFile, route.file, route);
  }

  /** `source` is the file that kustomize names as the object's origin. */
  historyOf(resource: Resource, source: string): ObjectHistory | undefined {
    const { kind, name, namespace } = resource.id;
    const names = [name, withoutHash(name)];
    const own = this.byFile.get(source) ?? [];
    const byName = (route: InclusionRoute): string[] =>
      [...names, ...names.map((each) => unaffixed(each, route))].map((each) => `${kind}/${each}`);
    const scoreOf = ({ draft: { root } }: ObjectHistory): number =>
      likeness(root, resource.written) + (idOf(root).namespace === namespace ? Number.MAX_SAFE_INTEGER / 4 : 0);
    const among = (routes: readonly InclusionRoute[], keysOf: (route: InclusionRoute) => string[]): ObjectHistory[] =>
      routes
        .flatMap((route) =>
          [...new Set(keysOf(route))]
            .flatMap((key) => this.seedsOf(route).get(key) ?? [])
            .map((seed) => ({ route, draft: replay(seed.grow(), route.stages.flat()) })),
        )
        .filter(({ draft }) => !draft.isDeleted && idOf(draft.root).kind === kind)
        .map((history) => ({ ...history, isGuess: !names.includes(idOf(history.draft.root).name) }));
    const sure = (histories: readonly ObjectHistory[]): ObjectHistory | undefined =>
      best(
        histories.filter(({ isGuess }) => !isGuess),
        scoreOf,
      );
    const named = sure(among(own, byName));
    if (named) return named;
    // A patch or a replacement may have renamed it.
    const alike = among(own, () => [kind]);
    return sure(alike) ?? sure(among(this.routes, byName)) ?? likeliest(alike, scoreOf) ?? this.fromOutside(resource);
  }

  /** Of an object whose base we cannot read, the fields that the kustomization sets can still be traced. */
  private fromOutside({ id }: Resource): ObjectHistory | undefined {
    const route = this.routes.at(-1);
    if (!route) return undefined;
    const mapOf = (fields: Record<string, Traced>): Traced => ({ fields: new Map(Object.entries(fields)) });
    const metadata = mapOf({ name: { value: unaffixed(id.name, route) }, namespace: { value: id.namespace } });
    const root = mapOf({ apiVersion: { value: id.apiVersion }, kind: { value: id.kind }, metadata });
    return { route, draft: replay(root, route.stages.flat()), isGuess: true };
  }

  /** By kind, and by kind and name. */
  private seedsOf(route: InclusionRoute): ReadonlyMap<string, readonly Seed[]> {
    return remembered(this.seeds, route, () => {
      const index = new Map<string, Seed[]>();
      for (const seed of route.seeds()) {
        for (const key of [seed.kind, `${seed.kind}/${seed.name}`]) append(index, key, seed);
      }
      return index;
    });
  }
}

function likeliest(
  histories: readonly ObjectHistory[],
  scoreOf: (history: ObjectHistory) => number,
): ObjectHistory | undefined {
  const history = best(histories, scoreOf);
  // The origin's only object of that kind needs no name to be known.
  return history && { ...history, isGuess: histories.length > 1 };
}

export function unaffixed(name: string, { prefix, suffix }: InclusionRoute): string {
  const bare =
    name.startsWith(prefix) && name.endsWith(suffix) && name.slice(prefix.length, name.length - suffix.length);
  return bare || name;
}
