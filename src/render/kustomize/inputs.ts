import { basename, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import { fetchFinding } from '../../fetch/source.ts';
import { KUSTOMIZATION_NAMES } from '../../kube/kustomization.ts';
import { remembered } from '../../model/collections.ts';
import type { Finding, TextSite } from '../../model/finding.ts';
import { isJsonObject, type Json, type JsonObject, objectOrEmpty, scalarText } from '../../model/json.ts';
import { type Path, startsWith } from '../../model/path.ts';
import type { RemoteInput } from '../../model/remote.ts';
import { keyInAnyCase, pathInOwnFile } from '../../model/rendering.ts';
import { nearest } from '../../model/spelling.ts';
import { quote } from '../../model/wording.ts';
import { CHART_LISTS, type ChartEntry, chartEntriesIn } from '../../read/kustomization-charts.ts';
import {
  keysLike,
  kustomizationsIn,
  type PathReference,
  type PathUse,
  pathReferencesIn,
  referencesInPlugin,
} from '../../read/kustomization-file.ts';
import { templateFinding } from '../../read/templates.ts';
import type { KustomizeUnit } from '../../read/unit.ts';
import { isInside, isWithinBounds } from '../../trees/paths.ts';
import { withForwardSlashes } from '../../trees/patterns.ts';
import type { FileTree } from '../../trees/tree.ts';
import { ODD_BREAK } from '../../yaml/lines.ts';
import { positionsIn } from '../../yaml/positions.ts';
import { LOST_OBJECT, readDocuments, type YamlDocument } from '../../yaml/read.ts';
import type { RenderContext } from '../context.ts';
import { asFluxReads } from './as-flux-reads.ts';
import * as faults from './faults.ts';
import { isRemoteReference, type OpenedRemote, openRemote, remoteReadingsOf } from './remote.ts';

/** A file or a directory that a kustomization names, and that is there. */
export interface Input {
  readonly use: PathUse;
  readonly at: Path;
  /** By the name that reports use. A directory is given by its kustomization file. */
  readonly file: string;
  readonly isDirectory: boolean;
}

/** One of the kustomizations that a build is made of. */
export interface Layer {
  /** Absolute, and with no link in it. */
  readonly directory: string;
  readonly file: string;
  /** Undefined where the file is empty, or only asks for a kustomization to be generated. */
  readonly document: YamlDocument | undefined;
  readonly value: JsonObject;
  readonly inputs: Input[];
  /** For a remote base, and all that it includes: the address that brought it. */
  readonly askedBy?: TextSite;
}

/** A chart that a kustomization lists, with its files by their names in the tree. */
export interface ChartInput {
  readonly layer: Layer;
  readonly entry: ChartEntry;
  readonly directory: string;
  /** The chart's own, unless the entry names another. Undefined where `valuesInline` takes its place. */
  readonly valuesFile: string | undefined;
  readonly additionalValues: readonly string[];
}

/** What an address gave. */
export interface RemoteTarget extends OpenedRemote {
  /** The name in the tree of the file, or of the directory in the commit. */
  readonly name: string;
}

const positions = new WeakMap<YamlDocument, ReturnType<typeof positionsIn>>();

/** What a directory of generators or transformers may do to them: nothing that could change a path. */
const HARMLESS_TO_PLUGINS =
  /^(?:apiVersion|kind|metadata|resources|bases|name(?:space|Prefix|Suffix)|common(?:Labels|Annotations))$/;

const VALUES_MERGES = ['', 'override', 'merge', 'replace'];
const DEEPEST_REMOTE = 16;

type BuildSettings = Pick<RenderContext, 'tree' | 'fetcher' | 'remoteBases'>;

/** A reference, and where it is made. */
interface ReferenceInLayer extends PathReference {
  readonly layer: Layer;
  /** The layer that a generator's or transformer's own paths start from. */
  readonly user: Layer;
  where(): TextSite;
}

type ResolvedPath =
  | { readonly type: 'outside' }
  | { readonly type: 'missing'; readonly similar: string | undefined }
  /** `links` are those on the way, each with the real path that it leads to. */
  | { readonly type: 'found'; readonly real: string; readonly links: readonly (readonly [string, string])[] };

/** All that a build would read, found and held to the workspace's bounds before any program runs. */
export class BuildInputs {
  readonly boundary: string;
  readonly top: Layer;
  /** The kustomizations that the build includes, by their directories. */
  readonly layers = new Map<string, Layer>();
  readonly links = new Map<string, string>();
  readonly charts: ChartInput[] = [];
  /** By the address, as it is written. */
  readonly downloads = new Map<string, RemoteTarget>();
  /** Any of these forbids a build. */
  readonly obstacles: Finding[] = [];
  readonly warnings: Finding[] = [];
  reachesOutsideRoot = false;
  readonly unit: KustomizeUnit;
  private readonly tree: FileTree;
  private readonly context: BuildSettings;
  /** The layers to visit, each with the layer whose generators or transformers it holds. */
  private readonly queue: (readonly [Layer, Layer | undefined])[] = [];
  private readonly queued = new Set<string>();
  /** The downloads that are under way. Each gives the step that takes it in, so that the order is always the same. */
  private readonly arriving: Promise<() => void>[] = [];
  private readonly asked: RemoteInput[] = [];
  private depth = 0;

  static async gather(unit: KustomizeUnit, context: BuildSettings): Promise<BuildInputs> {
    const build = new BuildInputs(unit, context);
    for (; build.queue.length > 0 || build.arriving.length > 0; build.depth++) {
      for (let next = build.queue.shift(); next; next = build.queue.shift()) build.visit(...next);
      for (const takeIn of await Promise.all(build.arriving.splice(0))) takeIn();
    }
    // Those that were downloaded have come last.
    build.charts.sort(
      ({ entry: a }, { entry: b }) => Number(a.isOld) - Number(b.isOld) || Number(a.at[1]) - Number(b.at[1]),
    );
    return build;
  }

  private constructor(unit: KustomizeUnit, context: BuildSettings) {
    const { tree } = context;
    this.unit = unit;
    this.tree = tree;
    this.context = context;
    const directory = tree.pathOf(unit.directory);
    this.boundary = tree.boundaryOf(directory);
    const resources = unit.resources?.map((name) => `./${withForwardSlashes(relative(directory, tree.pathOf(name)))}`);
    const generated = resources && {
      directory,
      file: unit.file,
      document: undefined,
      value: { resources },
      inputs: [],
    };
    const own = generated ?? this.read(directory, unit.file);
    const { value, dropped } = unit.isForFlux ? asFluxReads(own.value) : { value: own.value, dropped: [] };
    this.top = { ...own, value: withFieldsOf(unit, value) };
    for (const { path, known } of dropped)
      this.warnings.push({
        ...faults.droppedByFlux(String(path.at(-1)), known),
        at: siteInLayer(own, path, tree, 'key'),
      });
    this.warnings.push(...(unit.strays ?? []).map(({ finding }) => finding));
    if (resolveInput(relative(this.boundary, directory), this.boundary, this.boundary, this.tree).type === 'outside')
      this.refuse(faults.outOfBounds(unit.directory), { file: unit.file });
    this.layers.set(directory, this.top);
    this.enqueue(this.top, undefined);
  }

  get inputs(): Layer['inputs'] {
    return [...this.layers.values()].flatMap(({ inputs }) => inputs);
  }

  /** The files that the build is made from, other than its charts'. */
  get files(): string[] {
    const { resources, strays = [] } = this.unit;
    return [...new Set([...(resources ? [] : [this.top]), ...this.inputs, ...strays].map(({ file }) => file))];
  }

  /** Two addresses may lead into one commit, so the most exact path comes first. */
  get remotes(): RemoteInput[] {
    const layers = [...this.layers.values()].flatMap(({ directory, askedBy }) =>
      askedBy ? { path: this.tree.nameOf(directory), askedBy } : [],
    );
    return [...layers, ...this.asked].sort((left, right) => right.path.length - left.path.length);
  }

  /** The namespace of the nearest kustomization that has one, on each way from `top` down to a layer. */
  namespacesAt(wanted: Layer, top: Layer = this.top): string[] {
    const byFile = new Map([...this.layers.values()].map((layer) => [layer.file, layer]));
    const reached = new Map<string, readonly [Layer, string]>();
    const reach = (layer: Layer, above: string): void => {
      const namespace = scalarText(layer.value[keyInAnyCase(layer.value, 'namespace')]) || above;
      reached.set(`${layer.directory}\0${namespace}`, [layer, namespace]);
    };
    reach(top, '');
    for (const [{ inputs }, namespace] of reached.values()) {
      for (const included of inputs.flatMap(({ file, isDirectory }) => (isDirectory && byFile.get(file)) || []))
        reach(included, namespace);
    }
    return [...reached.values()].flatMap(([layer, namespace]) => (layer === wanted ? namespace : []));
  }

  private enqueue(layer: Layer, user: Layer | undefined): void {
    const key = `${layer.directory}\0${user?.directory ?? ''}`;
    if (!this.queued.has(key)) this.queue.push([layer, user]);
    this.queued.add(key);
  }

  private read(directory: string, file: string, askedBy?: TextSite): Layer {
    const name = basename(file);
    const other = kustomizationsIn(directory, this.tree).find((each) => each !== name);
    if (other && KUSTOMIZATION_NAMES.includes(name)) this.refuse(faults.severalKustomizations(other), { file });
    if (this.tree.peek(file) === undefined) this.refuse(faults.unreadableInput(name), { file });
    const [document] = this.tree.documentsOf(file);
    const layer = { directory, file, document, value: objectOrEmpty(document?.value), inputs: [], askedBy };
    const isEmpty = Object.entries(layer.value).every(
      ([key, value]) => /^(?:apiVersion|kind)$/.test(key) || value === null,
    );
    if (document && document.value === undefined) {
      const template = templateFinding(file, this.tree.peek(file) ?? '', [document]);
      this.obstacles.push(...(template ? [template] : document.findings));
    } else if (document && !isJsonObject(document.value))
      this.refuse(faults.NOT_A_MAP, siteInLayer(layer, [], this.tree));
    else if (this.layers.size > 0 && isEmpty) this.warnings.push({ ...faults.EMPTY_BASE, at: { file } });
    return layer;
  }

  private visit(layer: Layer, user: Layer | undefined): void {
    const { value } = layer;
    const changing = user && Object.keys(value).find((key) => !HARMLESS_TO_PLUGINS.test(key));
    if (changing) this.refuse(faults.COMPUTED_PLUGIN, siteInLayer(layer, [changing], this.tree, 'key'));
    const chartKeys = CHART_LISTS.flatMap((key) => keysLike(value, key));
    for (const reference of pathReferencesIn(value)) {
      if (chartKeys.includes(String(reference.at[0]))) continue;
      const where = (): TextSite => siteInLayer(layer, reference.at, this.tree);
      this.take({ ...reference, use: user ? 'plugin' : reference.use, layer, user: user ?? layer, where });
    }
    for (const entry of user ? [] : (chartEntriesIn(value) ?? [])) this.takeChart(entry, layer);
  }

  private take(reference: ReferenceInLayer): void {
    const { use, written, layer, where } = reference;
    const found = resolveInput(written, layer.directory, this.boundaryOf(layer), this.tree);
    const type = found.type === 'found' ? this.tree.typeOf(found.real) : undefined;
    const mayBeDirectory = use === 'manifest' || use === 'plugin';
    const isInline = (use === 'plugin' || use === 'patch') && /\n|^\s*[{[]/.test(written);
    if (isInline && use === 'plugin') this.takePlugins(written, reference);
    if (isRemoteReference(reference, type === 'file')) {
      this.takeRemote(reference);
    } else if (found.type === 'outside') {
      this.refuse((layer.askedBy ? faults.leavesRemoteBase : faults.outOfBounds)(isInline ? '…' : written), where());
    } else if (found.type === 'missing') {
      if (!isInline)
        this.refuse(this.ifOmitted(layer.directory, written) ?? faults.missing(written, found.similar), where());
    } else {
      for (const [link, target] of found.links) this.links.set(link, target);
      if (mayBeDirectory && type === 'directory') this.takeDirectory(found.real, reference, layer.askedBy);
      else if (type === 'file') this.takeFile(found.real, reference);
      else this.refuse(faults.notAFile(written), where());
    }
  }

  /** A download is bounded by itself, so it can name neither the user's files nor another download. */
  private boundaryOf({ directory }: Pick<Layer, 'directory'>): string {
    return this.tree.mounts.rootOf(directory) ?? this.boundary;
  }

  private takeRemote(reference: ReferenceInLayer): void {
    const { written: address, use, where } = reference;
    const [first, ...others] = remoteReadingsOf(reference);
    if (use === 'plugin') this.refuse(faults.NEEDS_PLUGIN, where());
    else if (!first) this.refuse(faults.unknownAddress(address), where());
    else if (this.context.remoteBases === false) this.refuse(faults.remoteNotAllowed(address), where());
    else if (this.depth > DEEPEST_REMOTE) this.refuse(faults.NESTED_TOO_DEEPLY, where());
    else {
      const what = quote(faults.withoutCredentials(address));
      this.arriving.push(
        openRemote([first, ...others], this.context).then((opened) => () => {
          if ('cause' in opened) this.obstacles.push(fetchFinding(what, opened, where()));
          else this.takeDownload(opened, reference);
        }),
      );
    }
  }

  private takeDownload(opened: OpenedRemote, reference: ReferenceInLayer): void {
    const { path, source, directory } = opened;
    const { use, at, written, layer, where } = reference;
    this.asked.push({ path, askedBy: where() });
    if (source.type === 'file') {
      this.downloads.set(written, { ...opened, name: path });
      layer.inputs.push({ use, at, file: path, isDirectory: false });
      return;
    }
    const top = this.tree.pathOf(path);
    const found = resolveInput(directory, top, top, this.tree);
    if (found.type === 'found' && this.tree.typeOf(found.real) === 'directory') {
      this.downloads.set(written, { ...opened, name: this.tree.nameOf(found.real) });
      this.takeDirectory(found.real, { ...reference, written: directory || '.' }, where());
    } else this.refuse(this.ifOmitted(top, directory) ?? faults.notInCommit(directory, source.revision), where());
  }

  private takeDirectory(real: string, reference: ReferenceInLayer, askedBy: TextSite | undefined): void {
    const { use, at, written, layer, user, where } = reference;
    const [name] = kustomizationsIn(real, this.tree);
    if (name === undefined) {
      this.refuse(this.ifOmitted(real, '.', written) ?? faults.noKustomization(written), where());
    } else if (resolveInput(name, real, this.boundaryOf({ directory: real }), this.tree).type === 'outside') {
      this.refuse(faults.outOfBounds(`${written}/${name}`), where());
    } else {
      const included = this.layers.get(real) ?? this.read(real, this.tree.nameOf(join(real, name)), askedBy);
      if (this.unit.ignored?.includes(included.file)) this.refuse(faults.ignoredBySource(written), where());
      this.layers.set(real, included);
      layer.inputs.push({ use, at, file: included.file, isDirectory: true });
      this.enqueue(included, use === 'plugin' ? user : undefined);
    }
  }

  /** Kustomize uses a chart that is already in its place, and pulls any other. */
  private takeChart(entry: ChartEntry, layer: Layer): void {
    const site = (at: Path): TextSite => siteInLayer(layer, at, this.tree);
    const fault = this.unit.isForFlux ? { ...faults.HELM_IN_FLUX, at: entry.at } : entryFault(entry);
    const [name, url] = [entry.text('name'), entry.text('repo')];
    const local = resolveInput(entry.directory, layer.directory, this.boundaryOf(layer), this.tree);
    if (fault) this.refuse(fault, site(fault.at));
    else if (local.type === 'found' && this.tree.typeOf(local.real) === 'directory') {
      this.takeValues(entry, layer, this.tree.nameOf(local.real), false);
    } else if (!url) {
      const absent = this.ifOmitted(layer.directory, entry.directory) ?? faults.noChart(entry.directory);
      this.refuse(local.type === 'outside' ? faults.outOfBounds(entry.directory) : absent, site(entry.pathOf('name')));
    } else {
      const version = entry.text('version') || (entry.valueOf('devel') ? '>0.0.0-0' : '*');
      const askedBy = site(entry.pathOf('version', 'name'));
      this.arriving.push(
        this.context.fetcher.open({ type: 'chart', url, name, version }).then((opened) => () => {
          if ('cause' in opened) {
            const at = opened.fault === 'address' ? site(entry.pathOf('repo')) : askedBy;
            this.obstacles.push(fetchFinding(`the chart ${quote(name)}`, opened, at));
            return;
          }
          this.asked.push({ path: opened.path, askedBy });
          this.takeValues(entry, layer, opened.path, true);
        }),
      );
    }
  }

  private takeValues(entry: ChartEntry, layer: Layer, directory: string, isPulled: boolean): void {
    const take = (written: string, at: Path): void => {
      const where = (): TextSite => siteInLayer(layer, at, this.tree);
      const inChart = posix.relative(`/${entry.directory}`, posix.join('/', written));
      if (!isPulled || inChart.startsWith('..') || at.includes('additionalValuesFiles')) {
        this.take({ use: 'data', at, written, layer, user: layer, where });
        return;
      }
      // By the time that Kustomize reads this file, it has pulled the chart.
      const file = posix.join(directory, inChart);
      if (this.tree.peek(file) === undefined) this.refuse(faults.missing(written, undefined), where());
      else layer.inputs.push({ use: 'data', at, file, isDirectory: false });
    };
    const hasInline = Object.keys(objectOrEmpty(entry.valueOf('valuesInline'))).length > 0;
    const [main, more] = [entry.pathOf('valuesFile', 'name'), entry.pathOf('additionalValuesFiles')];
    if (!hasInline || entry.text('valuesMerge') !== 'replace')
      take(entry.text('valuesFile') || posix.join(entry.directory, 'values.yaml'), main);
    const others = entry.texts('additionalValuesFiles').map((written, index) => ({ written, at: [...more, index] }));
    for (const { written, at } of others) take(written, at);
    const fileAt = (path: Path): string | undefined => layer.inputs.find(({ at }) => startsWith(at, path))?.file;
    // A values file may be a download itself.
    this.arriving.push(
      Promise.resolve(() => {
        const additionalValues = others.flatMap(({ at }) => fileAt(at) ?? []);
        const chart = { layer, entry, directory, valuesFile: fileAt(main), additionalValues };
        // Helm does not see a file that the gate merges, and so cannot report what is wrong with it.
        for (const file of hasInline ? [chart.valuesFile ?? [], additionalValues].flat() : [])
          this.obstacles.push(...unreadValuesIn(file, this.tree));
        this.charts.push(chart);
      }),
    );
  }

  private takeFile(real: string, reference: ReferenceInLayer): void {
    const { use, at, written, layer, where } = reference;
    const file = this.tree.nameOf(real);
    const text = this.tree.peek(file);
    if (text === undefined) {
      this.refuse(faults.unreadableInput(written), where());
      return;
    }
    if (this.unit.ignored?.includes(file)) this.refuse(faults.ignoredBySource(written), where());
    layer.inputs.push({ use, at, file, isDirectory: false });
    // Kustomize drops what follows such a line end without a word.
    if (use === 'manifest' && ODD_BREAK.test(text)) {
      const findings = readDocuments(file, text).flatMap((document) => document.findings);
      this.obstacles.push(...findings.filter(({ rule }) => rule === LOST_OBJECT));
    }
    if (use === 'plugin') this.takePlugins(text, reference);
    if (isInside(real, layer.directory)) return;
    if (layer.askedBy) this.refuse(faults.leavesRemoteBase(written), where());
    this.reachesOutsideRoot = true;
    if (!this.unit.isForFlux && !this.unit.resources && !layer.askedBy)
      this.warnings.push({ ...faults.outsideRoot(written), at: where() });
  }

  private takePlugins(text: string, { at, user, where }: ReferenceInLayer): void {
    for (const { value, findings } of readDocuments('', text)) {
      const [fault] = findings;
      if (fault) this.refuse(faults.buildError(`this names faulty YAML: ${fault.message}`, fault.help), where());
      else if (!isBuiltin(value)) this.refuse(faults.NEEDS_PLUGIN, where());
      else if (value.kind === 'HelmChartInflationGenerator') this.refuse(faults.NEEDS_HELM, where());
      else for (const inner of referencesInPlugin(value)) this.take({ ...inner, at, layer: user, user, where });
    }
  }

  /** A download lacks its submodules, which Kustomize would fetch. */
  private ifOmitted(directory: string, path: string, shown: string = path): faults.BuildFault | undefined {
    const place = join(directory, path);
    const top = this.tree.mounts.rootOf(directory);
    if (top === undefined) return this.tree.isOmitted(place) ? faults.notCheckedOut(shown) : undefined;
    const submodules = (this.tree.peek(join(top, '.gitmodules')) ?? '').matchAll(/^\s*path\s*=\s*(.*\S)/gm);
    return [...submodules].some(([, one = '']) => isInside(place, join(top, one)))
      ? faults.inSubmodule(shown)
      : undefined;
  }

  private refuse(fault: faults.BuildFault, at: TextSite): void {
    this.obstacles.push({ ...fault, at });
  }
}

function entryFault(entry: ChartEntry): (faults.BuildFault & { readonly at: Path }) | undefined {
  const merge = entry.text('valuesMerge');
  if (!entry.text('name'))
    return { ...faults.buildError('this chart has no name', 'Set name.', 'required'), at: entry.at };
  if (!VALUES_MERGES.includes(merge)) {
    const fault = faults.buildError(`valuesMerge cannot be ${quote(merge)}`, 'Write override, merge or replace.');
    return { ...fault, at: entry.pathOf('valuesMerge') };
  }
  if (!entry.text('releaseName') || !entry.text('nameTemplate')) return undefined;
  const fault = faults.buildError('Helm takes either a releaseName or a nameTemplate', 'Remove one.');
  return { ...fault, at: entry.pathOf('nameTemplate') };
}

function unreadValuesIn(file: string, tree: FileTree): Finding[] {
  return tree.documentsOf(file).flatMap(({ value, findings }) => {
    if (value === undefined) return findings;
    if (value === null || isJsonObject(value)) return [];
    const help = 'Start each entry with a key and a colon.';
    return { ...faults.buildError('a values file must be a map of keys and values', help), at: { file } };
  });
}

function isBuiltin(value: Json | undefined): value is JsonObject {
  return isJsonObject(value) && value.apiVersion === 'builtin' && !Object.hasOwn(value, 'items');
}

/** Follows a path as Kustomize does: `..` is taken from the text, and links come after. */
function resolveInput(written: string, directory: string, boundary: string, tree: FileTree): ResolvedPath {
  const path = resolve(directory, written);
  if (isAbsolute(written) || !isWithinBounds(path, boundary)) return { type: 'outside' };
  const links: [string, string][] = [];
  let real = boundary;
  for (const step of relative(boundary, path).split(sep)) {
    const next = join(real, step);
    const target = tree.realPathOf(next);
    if (target !== next && tree.isLinkedOutOf(next, boundary)) return { type: 'outside' };
    if (target === undefined) {
      const others = tree.entriesIn(real).flatMap(({ name }) => (name === step ? [] : name));
      return { type: 'missing', similar: nearest(step, others) };
    }
    if (!isWithinBounds(target, boundary)) return { type: 'outside' };
    if (target !== next) links.push([next, target]);
    real = target;
  }
  return { type: 'found', real, links };
}

export function siteInLayer(
  { file, document, value: built }: Pick<Layer, 'file' | 'document'> & Partial<Layer>,
  at: Path,
  tree: FileTree,
  part: 'key' | 'value' = 'value',
): TextSite {
  const path = built ? pathInOwnFile(document?.value, built, at) : at;
  if (!document || !path) return { file };
  const find = remembered(positions, document, () => positionsIn(tree.peek(file) ?? '', document.span));
  const { key, value, depth } = find(path);
  if (depth === 0 && path.length > 0) return { file };
  return { file, span: part === 'key' || depth < path.length ? (key ?? value) : value };
}

/** The unit's fields replace the kustomization's own. In an overlay around it, a name would get two prefixes. */
function withFieldsOf({ fields, namespace }: KustomizeUnit, own: JsonObject): JsonObject {
  const overrides = { ...fields, ...(namespace && { namespace }) };
  const replaced = Object.keys(overrides).flatMap((key) => keysLike(own, key));
  return { ...Object.fromEntries(Object.entries(own).filter(([key]) => !replaced.includes(key))), ...overrides };
}
