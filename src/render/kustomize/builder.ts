import { join, relative } from 'node:path';
import { KUSTOMIZATION_NAMES, keyedFile } from '../../kube/kustomization.ts';
import { remembered } from '../../model/collections.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../model/json.ts';
import { type Path, valueAt } from '../../model/path.ts';
import { keyInAnyCase } from '../../model/rendering.ts';
import { CHART_LISTS } from '../../read/kustomization-charts.ts';
import {
  keysLike,
  kustomizationsIn,
  type PathReference,
  pathReferencesIn,
  referencesInPlugin,
} from '../../read/kustomization-file.ts';
import { isInside, sha256 } from '../../trees/paths.ts';
import { withForwardSlashes } from '../../trees/patterns.ts';
import { readDocuments } from '../../yaml/read.ts';
import { writeYaml } from '../../yaml/write.ts';
import { inputBytes, type RenderContext } from '../context.ts';
import type { ProgramResult } from '../programs.ts';
import { withoutCredentials } from './faults.ts';
import type { BuildInputs, ChartInput, Layer } from './inputs.ts';
import type { KustomizeProgram } from './program.ts';

/** Before version 5, Kustomize takes the value of such a line in an env file from the environment. */
const KEY_ALONE = /^\s*[^\s#=]+\s*$/m;
const OWN_COPY = 'copy';
const CHART_COPY = 'charts';
/** Since 5.8, Kustomize marks what Helm printed, and leaves its namespaces alone. */
const MARK_AS_HELMS = writeYaml({
  apiVersion: 'builtin',
  kind: 'AnnotationsTransformer',
  metadata: { name: 'helm-generated' },
  annotations: { 'internal.config.kubernetes.io/helm-generated': 'true' },
  fieldSpecs: [{ path: 'metadata/annotations', create: true }],
});

type CopiedFiles = Map<string, Buffer | string>;

/** What a chart printed, piece by piece. */
export interface ChartTexts extends Pick<ChartInput, 'layer' | 'entry'> {
  readonly texts: readonly string[];
  readonly isCommitted?: boolean;
}

/**
 * Builds in a copy that holds only the files of the `BuildInputs`. Each kustomization is written there as we read it,
 * so that no difference between two YAML parsers can show Kustomize a path that the gate did not see. Its addresses
 * and charts are replaced by files in the copy, so Kustomize needs neither the network nor another program.
 */
export class KustomizeBuilder {
  /** Its output follows from committed bytes alone. */
  readonly isCommitted: boolean;
  private readonly program: KustomizeProgram;
  private readonly inputs: BuildInputs;
  private readonly charts: readonly ChartTexts[];
  private readonly context: RenderContext;
  /** Where the workspace and each download lie in the scratch directory, by their real paths. */
  private readonly roots = new Map<string, string>();
  /** By their places in the scratch directory. */
  private readonly files: CopiedFiles = new Map();
  /** The name in the tree of each file in the copy. */
  private readonly names = new Map<string, string>();
  private readonly readsEnvironment: boolean;

  constructor(build: BuildInputs, charts: readonly ChartTexts[], program: KustomizeProgram, context: RenderContext) {
    const { tree, committed } = context;
    this.program = program;
    this.inputs = build;
    this.charts = charts;
    this.context = context;
    this.roots.set(build.boundary, OWN_COPY);
    const layers = [...build.layers.values()];
    const downloaded = new Set([...build.downloads.values()].map(({ name }) => name));
    const sources: [string, Buffer][] = [];
    for (const layer of layers) {
      if (layer.document) sources.push([layer.file, Buffer.from(tree.peek(layer.file) ?? '')]);
      if (layer.document) this.names.set(this.copyOf(tree.pathOf(layer.file)), layer.file);
    }
    for (const { file, use } of build.inputs.filter(({ isDirectory }) => !isDirectory)) {
      const bytes = inputBytes(tree.pathOf(file), tree);
      sources.push([file, bytes]);
      // Kustomize reads a file only below the kustomization that names it.
      const places = downloaded.has(file)
        ? layers
            .filter(({ inputs }) => inputs.some((input) => input.file === file))
            .map((layer) => join(this.copyOf(layer.directory), downloadName(file)))
        : [this.copyOf(tree.pathOf(file))];
      for (const place of places) {
        this.files.set(place, (use === 'plugin' && this.localizedPlugins(tree.peek(file) ?? '')) || bytes);
        this.names.set(place, file);
      }
    }
    const envFiles = build.inputs.filter(({ at }) => at.some((step) => /^envs?$/i.test(String(step))));
    this.readsEnvironment = envFiles.some(({ file }) => KEY_ALONE.test(tree.peek(file) ?? ''));
    const own = sources.flatMap(([file, bytes]) => (tree.mounts.isPublic(tree.pathOf(file)) ? [] : [bytes]));
    this.isCommitted =
      !this.readsEnvironment &&
      charts.every((chart) => chart.isCommitted) &&
      (committed?.covers(build.unit, own) ?? false);
  }

  /** Builds the top kustomization, with other fields in one layer if they are given. */
  async build(changed: Layer = this.inputs.top, value: JsonObject = changed.value): Promise<ProgramResult> {
    const { top, layers, reachesOutsideRoot } = this.inputs;
    const files: CopiedFiles = new Map(this.files);
    const marksCharts = this.charts.length > 0 && (await this.program.isAtLeast('5.8.0'));
    for (const layer of layers.values()) {
      const written = layer === changed ? value : layer.value;
      this.addKustomization(files, layer, this.withCharts(files, layer, this.localized(layer, written), marksCharts));
    }
    const links = [...this.inputs.links].map(([link, target]) => ({
      path: this.copyOf(link),
      target: this.copyOf(target),
      isDirectory: this.context.tree.typeOf(target) === 'directory',
    }));
    const { isCommitted, readsEnvironment } = this;
    const directory = this.copyOf(top.directory);
    return this.program.build({ directory, files, links, reachesOutsideRoot, readsEnvironment, isCommitted });
  }

  layerAt(copy: string): Layer | undefined {
    const place = relative(this.context.scratch, copy);
    return [...this.inputs.layers.values()].find(({ directory }) => this.copyOf(directory) === place);
  }

  /** What a path in an origin annotation leads to: a file by its name in the tree, or a chart's piece by its indexes. */
  inputAt(origin: string): string | { readonly chart: number; readonly piece: number } | undefined {
    const { tree } = this.context;
    const place = join(this.copyOf(this.inputs.top.directory), origin);
    const [, chart, piece] =
      new RegExp(`^${CHART_COPY}/(\\d+)/output/(\\d+)\\.yaml$`).exec(withForwardSlashes(place)) ?? [];
    if (chart && piece) return { chart: Number(chart), piece: Number(piece) };
    // The path may lead through a link.
    const [root, copy = ''] = [...this.roots].find(([, one]) => isInside(place, one)) ?? [];
    const real = root && tree.realPathOf(join(root, relative(copy, place)));
    return this.names.get(place) ?? (real ? this.names.get(this.copyOf(real)) : undefined);
  }

  /** Paths in the copy become paths from the top of the workspace or of a download, and a downloaded file its address. */
  withoutScratch(text: string): string {
    const { scratch } = this.context;
    let result = text;
    for (const root of [...this.roots.values()].map((copy) => join(scratch, copy)))
      result = result.replaceAll(join(root, '/'), '').replaceAll(root, '.');
    for (const [address, { name }] of this.inputs.downloads)
      result = result.replaceAll(downloadName(name), () => withoutCredentials(address));
    return result.replaceAll(scratch, '');
  }

  private addKustomization(files: CopiedFiles, layer: Layer, value: JsonObject): void {
    const directory = this.copyOf(layer.directory);
    for (const name of KUSTOMIZATION_NAMES) files.delete(join(directory, name));
    // Kustomize refuses a kustomization with no field, and accepts an empty list.
    const hasResources = keysLike(value, 'resources').some((key) => value[key] !== null);
    const text = writeYaml(hasResources ? value : { ...value, resources: [] });
    // The user's own name for the file, which origin annotations show.
    const [own = 'kustomization.yaml'] = kustomizationsIn(layer.directory, this.context.tree);
    files.set(join(directory, own), text);
  }

  /** The charts become a first component, since Kustomize adds that just where it would add their output. */
  private withCharts(files: CopiedFiles, layer: Layer, value: JsonObject, isMarked: boolean): JsonObject {
    if (!this.charts.some((chart) => chart.layer === layer)) return value;
    const added = [...this.charts.entries()].flatMap(([index, { layer: owner, entry, texts }]) => {
      if (owner !== layer || valueAt(value, entry.at) === undefined) return [];
      const directory = join(CHART_COPY, String(index));
      const resources = texts.map((_, piece) => `${piece}.yaml`);
      for (const [piece, name] of resources.entries()) files.set(join(directory, 'output', name), texts[piece] ?? '');
      const output = { resources, ...(isMarked && { transformers: [MARK_AS_HELMS] }) };
      files.set(join(directory, 'output', 'kustomization.yaml'), writeYaml(output));
      const component = { apiVersion: 'kustomize.config.k8s.io/v1alpha1', kind: 'Component', resources: ['output'] };
      files.set(join(directory, 'kustomization.yaml'), writeYaml(component));
      return this.pathFrom(layer, directory);
    });
    const key = keyInAnyCase(value, 'components');
    const own = value[key] ?? [];
    const lists = CHART_LISTS.flatMap((name) => keysLike(value, name));
    const rest = Object.fromEntries(Object.entries(value).filter(([name]) => !lists.includes(name)));
    return { ...rest, [key]: isJsonArray(own) ? [...added, ...own] : own };
  }

  private localized(layer: Layer, kustomization: JsonObject): JsonObject {
    const value = withPaths(kustomization, pathReferencesIn(kustomization), ({ use, written }) => {
      const { source, name } = this.inputs.downloads.get(written) ?? {};
      if (name === undefined) return use === 'plugin' ? this.localizedPlugins(written) : undefined;
      return source?.type === 'file'
        ? downloadName(name)
        : this.pathFrom(layer, this.copyOf(this.context.tree.pathOf(name)));
    });
    return isJsonObject(value) ? value : kustomization;
  }

  /** Undefined for configurations that name no download, which stay as they are written. */
  private localizedPlugins(text: string): string | undefined {
    if (this.inputs.downloads.size === 0) return undefined;
    const written = readDocuments('', text).map(({ value = null }) => value);
    const local = written.map((value) =>
      withPaths(value, referencesInPlugin(value), (reference) => {
        const name = this.inputs.downloads.get(reference.written)?.name;
        return name && downloadName(name);
      }),
    );
    return local.some((value, index) => value !== written[index]) ? local.map(writeYaml).join('---\n') : undefined;
  }

  private pathFrom({ directory }: Layer, place: string): string {
    return withForwardSlashes(relative(this.copyOf(directory), place)) || '.';
  }

  private copyOf(path: string): string {
    const root = this.context.tree.mounts.rootOf(path) ?? this.inputs.boundary;
    const copy = remembered(this.roots, root, () => `download-${this.roots.size}-copy`);
    return join(copy, relative(root, path));
  }
}

function downloadName(file: string): string {
  return `remote-${sha256(file)}`;
}

function withPaths(
  root: Json,
  references: readonly PathReference[],
  pathFor: (reference: PathReference) => string | undefined,
): Json {
  return references.reduce((value, reference) => {
    const path = pathFor(reference);
    return path === undefined ? value : withPathAt(value, reference.at, path);
  }, root);
}

function withPathAt(value: Json | undefined, at: Path, path: string, field: string = ''): Json {
  const [step, ...rest] = at;
  if (isJsonArray(value))
    return value.map((item, index) => (index === step ? withPathAt(item, rest, path, field) : item));
  if (isJsonObject(value) && typeof step === 'string')
    return { ...value, [step]: withPathAt(value[step], rest, path, step) };
  // A generator takes a file's name for its key.
  return /^files$/i.test(field) ? `${keyedFile(String(value)).key}=${path}` : path;
}
