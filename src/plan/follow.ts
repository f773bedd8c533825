import { MISSING_VERSION } from '../fetch/source.ts';
import { generationOf, isDeployingObject } from '../kube/deployers.ts';
import { BOOTSTRAP } from '../kube/flux-references.ts';
import { groupBy, remembered } from '../model/collections.ts';
import type { Gap } from '../model/project.ts';
import { isRemoteFile } from '../model/remote.ts';
import { sourceOf } from '../model/rendering.ts';
import { describeResource, type Resource, STDIN } from '../model/resource.ts';
import { isManifestFile } from '../read/classify.ts';
import { mainFilesOf, settingsOf, type Unit } from '../read/unit.ts';
import { type Renderer, sideBySide } from '../render/render.ts';
import { argoApplication, argoSources } from './argo-cd/application.ts';
import { generateApplications, usesClusters } from './argo-cd/application-set.ts';
import { hasTestValues } from './default-units.ts';
import type { DeployingObject, Expander, KnownObject } from './deploying-object.ts';
import { KnownObjects, knownObject } from './deploying-object.ts';
import { withoutProgram } from './downloads.ts';
import { fluxHelmRelease } from './flux/helm-release.ts';
import { fluxKustomization } from './flux/kustomization.ts';
import { UnrenderedParents } from './flux/parents.ts';
import { revisionOf } from './flux/sources.ts';
import { isMainLine, namesFromBootstrap, type PlanContext, RepositoryView } from './repository.ts';
import { MISSING_PATH, notFollowed, REFUSED_SETTING, Refusal, type SpecField } from './spec-field.ts';

const EXPANDERS: ReadonlyMap<string, Expander> = new Map([
  ['Kustomization', fluxKustomization],
  ['HelmRelease', fluxHelmRelease],
  ['Application', argoApplication],
  // It is what a set generates that is expanded.
  ['ApplicationSet', argoApplication],
]);

const DEEPEST = 12;
/** A chart can give several Applications that each lead back to it with new values. */
const MOST_RECURSIVE = 1000;
const OTHER_VALUES = 'If the chart that prints this is installed with other values, list it as a target with those.';

/** A unit that a Flux or Argo CD object deploys to a cluster. */
export interface DeployedUnit {
  /** One object for all who ask for the same settings. */
  readonly unit: Unit;
  /** The unit as this object asks for it. */
  readonly asked: Unit;
  readonly by: DeployingObject;
  readonly cluster: string;
  readonly via: readonly string[];
}

/** All that one root deploys. */
export interface DeploymentGraph {
  readonly root: Unit;
  /** Also the name of the cluster that holds the root. */
  readonly name: string;
  /** Each after the one that deploys its holder. */
  readonly edges: readonly DeployedUnit[];
  readonly refusals: readonly { readonly refusal: Refusal; readonly by: DeployingObject }[];
  /** All its deploying objects, even those that lead nowhere. */
  readonly deployers: readonly DeployingObject[];
}

/** A unit that has been reached, and is yet to be opened. */
interface ReachedUnit {
  readonly unit: Unit;
  readonly cluster: string;
  /** The directories of the units that led to it. */
  readonly above: readonly string[];
  /** The names of the objects that led to it. */
  readonly via: readonly string[];
}

interface GraphOrigin {
  readonly root: Unit;
  /** It is only asked for a Flux object, since the answer takes a search of the workspace. */
  mayBePatched(): boolean;
}

interface UnexpandedObject {
  readonly by: DeployingObject;
  readonly expander: Expander;
  readonly visit: ReachedUnit;
}

/** What one object deploys. A set gives one of these for each Application. */
interface Expansion extends UnexpandedObject {
  readonly results: readonly (Unit | Refusal)[];
}

/** Follows Flux and Argo CD objects from a root. It renders only the units that may hold such objects. */
export class Follower {
  /** The objects that it has read. */
  readonly followed: Set<Resource> = new Set();
  private readonly context: PlanContext;
  private readonly renderer: Renderer;
  private readonly units = new Map<string, Unit>();
  private readonly repositories = new Map<string, RepositoryView>();
  private readonly written = new Map<string, KnownObjects>();
  private foundParents: UnrenderedParents | undefined;

  /** A deployed unit that has the settings of one of `listed` is that very unit. */
  constructor(context: PlanContext, renderer: Renderer, listed: readonly Unit[]) {
    this.context = context;
    this.renderer = renderer;
    for (const unit of listed.toReversed()) this.units.set(settingsOf(unit), unit);
  }

  get parents(): UnrenderedParents {
    this.foundParents ??= new UnrenderedParents(this.context);
    return this.foundParents;
  }

  async follow(root: Unit): Promise<DeploymentGraph> {
    const mayBePatched = (reached?: readonly string[]): boolean => this.parents.mayPatch(root, reached);
    const graph = await this.walkFrom(root, mayBePatched);
    // What seemed to be its parent may be among the things that it deploys.
    const isStart =
      graph.deployers.some(({ isGuessed }) => isGuessed) &&
      !mayBePatched(graph.edges.flatMap(({ unit }) => unit.files));
    return isStart ? this.walkFrom(root, () => false) : graph;
  }

  private async walkFrom(root: Unit, mayBePatched: () => boolean): Promise<DeploymentGraph> {
    let answer: boolean | undefined;
    const origin = { root, mayBePatched: () => (answer ??= mayBePatched()) };
    const first = await this.walk(origin, root);
    // A root that deploys itself, as flux-system does, reaches the cluster as that deployment renders it.
    const own = first.edges.find(({ unit }) => takesOver(unit, root))?.unit;
    if (!own || own === root) return first;
    const second = await this.walk(origin, own);
    return second.edges.some(({ unit }) => unit === own) ? second : first;
  }

  repositoryOf(file: string): RepositoryView {
    const { tree } = this.context;
    // An object in a download names the same sources as the user's own.
    const boundary = isRemoteFile(file) ? tree.root : tree.boundaryOf(file);
    return remembered(this.repositories, boundary, () => new RepositoryView(boundary, this.context));
  }

  private async walk(origin: GraphOrigin, start: Unit): Promise<DeploymentGraph> {
    const { root } = origin;
    const deployers: DeployingObject[] = [];
    const name = start === root ? root.name : start.directory;
    const objects = new KnownObjects((kind) => this.writtenObjects(kind));
    const edges: DeployedUnit[] = [];
    const refusals: { refusal: Refusal; by: DeployingObject }[] = [];
    const clustersOf = new Map([[start, new Set([name])]]);
    let recursive = 0;

    const refuse = (by: DeployingObject, refusal: Refusal): [] => {
      refusals.push({ by, refusal });
      return [];
    };
    const reach = ({ by, expander, visit, results }: Expansion): ReachedUnit[] => {
      const cluster = expander.destinationOf(by) ?? visit.cluster;
      const above = [...visit.above, visit.unit.directory];
      return results.flatMap((asked) => {
        if (asked instanceof Refusal) return refuse(by, asked);
        const isRemote = isRemoteFile(asked.directory);
        const strays = asked.strays?.map(({ file }) => file) ?? [];
        if (!isRemote && !by.repository.selects([...asked.files, ...strays])) return [];
        const program = isRemote && this.missingProgramFor(asked);
        if (program) return refuse(by, withoutProgram(program, by.spec));
        if (above.length > DEEPEST || (above.includes(asked.directory) && ++recursive > MOST_RECURSIVE))
          return refuse(by, endless(by));
        const unit = remembered(this.units, settingsOf(asked), () => ({
          ...asked,
          settingsFrom: [
            ...(asked.settingsFrom ?? []),
            ...[by, ...referentsOf(by)].map(({ resource }) => resource.origin.file),
            ...(generationOf(by.resource)?.files ?? []),
          ],
        }));
        edges.push({ unit, asked, by, cluster, via: visit.via });
        const clusters = remembered(clustersOf, unit, () => new Set<string>());
        if (clusters.has(cluster)) return [];
        clusters.add(cluster);
        return { unit, cluster, above, via: [...visit.via, by.resource.id.name] };
      });
    };

    let visits: ReachedUnit[] = [{ unit: start, cluster: name, above: [], via: [] }];
    let waiting: UnexpandedObject[] = [];
    const unrendered: ReachedUnit[] = [];
    while (visits.length + waiting.length > 0) {
      const inputs = await sideBySide(visits, ({ unit }) => this.renderer.inputsOf(unit));
      const opened = groupBy(
        visits.entries(),
        ([index, { unit }]) => unit.type === 'plain' || inputs[index]?.mayDeploy,
      );
      unrendered.push(...(opened.get(false) ?? []).map(([, visit]) => visit));
      waiting.push(
        ...(await this.open(
          (opened.get(true) ?? []).map(([, visit]) => visit),
          objects,
          origin,
        )),
      );
      // What an object names may come from any other unit of the cluster, so it waits for them all.
      if (waiting.length > 0 && !waiting.some(isReady))
        waiting.push(...(await this.open(unrendered.splice(0), objects, origin)));
      const next = new Set(waiting.some(isReady) ? waiting.filter(isReady) : firstToGiveUp(waiting));
      waiting = waiting.filter((one) => !next.has(one));
      for (const { by } of next) deployers.push(by);
      // Their downloads run side by side, and the results are taken in order.
      visits = (await Promise.all([...next].map(expand))).flat().flatMap(reach);
    }
    return { root, name, edges, refusals, deployers };
  }

  private missingProgramFor({ type }: Unit): string | undefined {
    const names = { helm: ['helm'], kustomize: ['kustomize', 'kubectl'], plain: [] }[type];
    return names.some((name) => this.context.programs.find(name)) ? undefined : names[0];
  }

  /** Renders units, takes note of their objects, and returns those that deploy. */
  private async open(
    visits: readonly ReachedUnit[],
    objects: KnownObjects,
    origin: GraphOrigin,
  ): Promise<UnexpandedObject[]> {
    await this.renderer.render(visits.map(({ unit }) => unit));
    return visits.flatMap((visit) => {
      const { resources = [], renderings = new Map() } = this.renderer.outputOf(visit.unit) ?? {};
      return resources.flatMap((resource) => {
        const object = knownObject(resource, sourceOf(resource, renderings), visit.unit);
        const expander = isDeployingObject(resource) && EXPANDERS.get(resource.id.kind);
        if (!expander) {
          objects.add(object);
          return [];
        }
        this.followed.add(resource);
        const repository = this.repositoryOf(object.file);
        const bootstrapped = namesFromBootstrap(this.writtenObjects('GitRepository').named('GitRepository', BOOTSTRAP));
        const ownNames = [...repository.names, ...bootstrapped];
        const place = { holder: visit.unit, rootDirectory: origin.root.directory };
        const isGuessed = expander !== argoApplication && origin.mayBePatched();
        return { by: { ...object, ...place, repository, objects, ownNames, isGuessed, caveats: [] }, expander, visit };
      });
    });
  }

  /** The objects of a kind as the run's files write them, for a source that is applied apart from its users. */
  private writtenObjects(kind: string): KnownObjects {
    return remembered(this.written, kind, () => {
      const { selected, tree, discoverer } = this.context;
      const word = kind === 'ExternalArtifact' ? 'ArtifactGenerator' : kind;
      const objects = new KnownObjects();
      for (const file of selected.search.files) {
        const read = (file === STDIN || tree.peek(file)?.includes(word)) && discoverer.classify(file);
        if (read && isManifestFile(read)) for (const one of read.resources) objects.add(knownObject(one, file));
      }
      return objects;
    });
  }
}

async function expand(object: UnexpandedObject): Promise<Expansion[]> {
  const { by, expander } = object;
  if (!isApplicationSet(by)) {
    const caveats: Refusal[] = [];
    const results = await expander.expand({ ...by, caveats });
    return [{ ...object, results: [...results, ...caveats] }];
  }
  const generated = (await generateApplications(by)).map((one) =>
    one instanceof Refusal ? [{ ...object, results: [one] }] : expand({ ...object, by: one }),
  );
  return (await Promise.all(generated)).flat();
}

/** Whether a deployed unit stands for a default one, whose files it renders as they are really deployed. */
function takesOver(deployed: Unit, unit: Unit): boolean {
  return !hasTestValues(unit) && mainFilesOf(unit).every((file) => deployed.files.includes(file));
}

function isApplicationSet({ resource }: KnownObject): boolean {
  return resource.id.kind === 'ApplicationSet';
}

function isReady({ by, expander }: UnexpandedObject): boolean {
  if (isApplicationSet(by)) return !usesClusters(by);
  return expander.referencesOf(by).every((reference) => {
    const [kind, name] = [reference.at('kind').text, reference.at('name').text];
    return !kind || kind === 'Secret' || name === BOOTSTRAP || by.objects.findOwn(reference, by);
  });
}

/** A HelmRelease may be waiting for what a Kustomization brings, so it goes last. */
function firstToGiveUp(waiting: readonly UnexpandedObject[]): readonly UnexpandedObject[] {
  const others = waiting.filter(({ expander }) => expander !== fluxHelmRelease);
  return others.length > 0 ? others : waiting;
}

function endless({ spec }: DeployingObject): Refusal {
  const help = 'Look for one that deploys itself with new values.';
  return notFollowed(spec, 'the objects that lead to it give ever more targets', help);
}

/** The sources, charts and ConfigMaps that an object names. */
export function referentsOf(by: DeployingObject): KnownObject[] {
  const find = (references: readonly SpecField[], from: KnownObject): KnownObject[] =>
    references.flatMap((reference) => by.objects.find(reference, from) ?? []);
  const direct = find(EXPANDERS.get(by.resource.id.kind)?.referencesOf(by) ?? [], by);
  return [...direct, ...direct.flatMap((chart) => find([chart.spec.at('sourceRef')], chart))];
}

/** A refusal's gap, with what its object names. An error is only a warning where the files leave doubt. */
export function gapOf({ gap, isProved }: Refusal, by: DeployingObject, isGuessed: boolean): Gap {
  const generation = generationOf(by.resource);
  const referents = referentsOf(by);
  const revisions = referents.flatMap(({ spec }) => revisionOf(spec) ?? []);
  const isInDoubt =
    isGuessed ||
    generation?.isAssumed ||
    by.spec.at('suspend').isTrue ||
    !(isProved || (by.repository.isRepository && revisions.every(isMainLine))) ||
    referents.some(({ spec }) => spec.at('include').items.length > 0);
  const valueFiles = argoSources(by).flatMap((source) => source.at('helm', 'valueFiles').texts);
  return {
    ...gap,
    subject: `what ${describeResource((generation?.set ?? by.resource).id)} deploys`,
    causes: gap.causes.map((one) =>
      [MISSING_PATH, MISSING_VERSION, REFUSED_SETTING].includes(one.rule) && isInDoubt
        ? {
            ...one,
            severity: 'warning',
            help: isGuessed && one.rule === MISSING_PATH ? `${one.help} ${OTHER_VALUES}` : one.help,
          }
        : one,
    ),
    resources: [...(generation ? [generation.set] : []), ...[by, ...referents].map(({ resource }) => resource)],
    paths: valueFiles.flatMap(
      (file) => (file.startsWith('$') && by.repository.find(by.repository.root, file.replace(/^[^/]*/, ''))) || [],
    ),
  };
}
