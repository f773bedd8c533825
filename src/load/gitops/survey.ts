import { isJsonObject, type Json } from '../../model/json.ts';
import type { Gap } from '../../model/project.ts';
import { compareText } from '../../model/wording.ts';
import { argoApplication, argoSources } from './argo-application.ts';
import type { Delivery, Deployer } from './delivery.ts';
import { fluxKustomization } from './flux-kustomization.ts';
import { fluxRelease } from './flux-release.ts';
import { type Held, type Holder, Objects } from './objects.ts';
import { MISSING_PATH, notReproducible, Refusal } from './refusal.ts';
import { BOOTSTRAP, isMainLine, namesFromBootstrap } from './repository.ts';
import type { Tree } from './tree.ts';

/** A delivery, and all the objects that ask for it. */
export interface Request extends Delivery {
  readonly by: readonly [Held, ...Held[]];
}

export interface Survey {
  /** By what they give. */
  readonly requests: ReadonlyMap<string, Request>;
  readonly refusals: readonly Refusal[];
}

/** What the objects in these holders deploy from the run's paths. */
export function survey(holders: readonly Holder[], treeOf: (file: string) => Tree): Survey {
  const objects = new Objects(holders);
  const bootstrapped = namesFromBootstrap(objects.named('GitRepository', BOOTSTRAP));
  const requests = new Map<string, Request>();
  const refusals: Refusal[] = [];
  for (const held of objects.deployers) {
    const tree = treeOf(held.file);
    const by = { ...held, tree, objects, ownNames: [...tree.names, ...bootstrapped] };
    for (const read of readersOf(by)) {
      try {
        const delivery = read();
        if (!delivery || !tree.selects(delivery.files)) continue;
        const key = keyOf(delivery);
        const same = requests.get(key);
        const recreates = delivery.recreates && (same?.recreates ?? true);
        // Values that a chart printed are not traced further, since that chart may be this one.
        const inline = held.holder.renderings.get(held.resource.origin.file)?.type === 'helm' ? [] : delivery.inline;
        requests.set(key, same ? { ...same, recreates, by: [...same.by, held] } : { ...delivery, inline, by: [held] });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        error.gap = inContext(error.gap, by);
        refusals.push(error);
      }
    }
  }
  return { requests, refusals };
}

/** Adds what the object refers to, and lowers a missing path to a warning where the files leave doubt. */
function inContext(gap: Gap, by: Deployer): Gap {
  const referents = referentsOf(by, by);
  const branches = referents.flatMap(({ spec }) =>
    ['branch', 'tag', 'semver', 'commit', 'name'].flatMap((key) => spec.at('ref', key).text ?? []),
  );
  const isInDoubt =
    by.holder.isGuessed ||
    by.spec.at('suspend').isTrue ||
    !by.tree.isRepository ||
    !branches.every(isMainLine) ||
    referents.some(({ spec }) => spec.at('include').items.length > 0);
  const valueFiles = argoSources(by).flatMap((source) => source.at('helm', 'valueFiles').texts);
  return {
    ...gap,
    causes: gap.causes.map((one) => (one.rule === MISSING_PATH && isInDoubt ? { ...one, severity: 'warning' } : one)),
    resources: [by, ...referents].map(({ resource }) => resource),
    paths: valueFiles.flatMap((file) => by.tree.find(by.tree.root, /^\$[^/]+(\/.*)/.exec(file)?.[1] ?? '\0') ?? []),
  };
}

/** The sources, charts and ConfigMaps that a Flux object names. */
function referentsOf(held: Held, by: Deployer): Held[] {
  const { spec } = held;
  const references = [
    spec.at('sourceRef'),
    spec.at('chartRef'),
    spec.at('chart', 'spec', 'sourceRef'),
    ...spec.at('valuesFrom').items,
  ];
  const found = references.flatMap((reference) => by.objects.find(reference, held) ?? []);
  return held === by ? [...found, ...found.flatMap((one) => referentsOf(one, by))] : found;
}

function readersOf(by: Deployer): (() => Delivery | undefined)[] {
  const { kind } = by.resource.id;
  if (kind === 'Application') return argoSources(by).map((source) => () => argoApplication(source, by));
  if (kind === 'Kustomization') return [() => fluxKustomization(by)];
  if (kind === 'HelmRelease') return [() => fluxRelease(by)];
  return [() => applicationSet(by)];
}

function applicationSet({ spec }: Deployer): never {
  throw notReproducible(spec.at('generators'), 'the Applications of an ApplicationSet are generated in the cluster');
}

/** Leaves out who asks, and the order of keys. */
function keyOf({ directory, build, files, namespace }: Delivery): string {
  const how = build.type === 'plain' ? {} : { ...build, of: undefined, isForFlux: undefined };
  return JSON.stringify([directory, files, namespace, how], (_, value: Json) => {
    if (typeof value === 'bigint') return { integer: String(value) };
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).sort(([left], [right]) => compareText(left, right)));
  });
}
