import { basename, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { hostAndPort, urlOfSource } from '../../fetch/urls.ts';
import { KUSTOMIZATION_NAMES } from '../../kube/kustomization.ts';
import { remembered } from '../../model/collections.ts';
import type { Finding, TextSite } from '../../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../model/json.ts';
import type { Path } from '../../model/path.ts';
import { pathInOwnFile } from '../../model/rendering.ts';
import { nearest } from '../../model/spelling.ts';
import {
  keysLike,
  kustomizationsIn,
  type PathReference,
  type PathUse,
  pathReferencesIn,
  referencesInPlugin,
} from '../../read/kustomization-file.ts';
import { templateFinding } from '../../read/placeholders.ts';
import type { KustomizeUnit } from '../../read/unit.ts';
import { isInside, isWithinBounds } from '../../trees/paths.ts';
import { withForwardSlashes } from '../../trees/patterns.ts';
import type { FileTree } from '../../trees/tree.ts';
import { ODD_BREAK } from '../../yaml/lines.ts';
import { positionsIn } from '../../yaml/positions.ts';
import { LOST_OBJECT, readDocuments, type YamlDocument } from '../../yaml/read.ts';
import type { RenderContext } from '../context.ts';
import * as faults from './faults.ts';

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
}

const positions = new WeakMap<YamlDocument, ReturnType<typeof positionsIn>>();

/** What a directory of generators or transformers may do to them: nothing that could change a path. */
const HARMLESS_TO_PLUGINS =
  /^(?:apiVersion|kind|metadata|resources|bases|name(?:space|Prefix|Suffix)|common(?:Labels|Annotations))$/;

const URL_SCHEME = /^(?:git::|https?:|[a-z][a-z0-9+.-]*:\/\/)/i;
/** Kustomize takes such a name for a repository unless a file has it, even where a directory has. */
const GIT_SHORTHAND = /^(?:github\.com[/:]|[a-z][a-z0-9-]*@)/i;
const OVER_HTTP = /^(?:git::)?(?:https?:\/\/|github\.com\/)/i;

type BuildSettings = Pick<RenderContext, 'tree' | 'host' | 'remoteBases'>;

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
  /** Any of these forbids a build. */
  readonly obstacles: Finding[] = [];
  readonly warnings: Finding[] = [];
  reachesOutsideRoot = false;
  hasRemote = false;
  private readonly unit: KustomizeUnit;
  private readonly tree: FileTree;
  private readonly context: BuildSettings;
  /** Each layer, with the layer whose generators or transformers it holds. Visiting one adds those that it includes. */
  private readonly queue = new Map<string, readonly [Layer, Layer | undefined]>();

  constructor(unit: KustomizeUnit, context: BuildSettings) {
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
    this.top = { ...own, value: withFieldsOf(unit, own.value) };
    if (resolveInput(relative(this.boundary, directory), this.boundary, this.boundary, this.tree).type === 'outside')
      this.refuse(faults.outOfBounds(unit.directory), { file: unit.file });
    this.layers.set(directory, this.top);
    this.queue.set(`${directory}\0`, [this.top, undefined]);
    for (const [layer, user] of this.queue.values()) this.visit(layer, user);
  }

  get inputs(): Layer['inputs'] {
    return [...this.layers.values()].flatMap(({ inputs }) => inputs);
  }

  /** The user's files that the build is made from. */
  get files(): string[] {
    return [...new Set([...(this.unit.resources ? [] : [this.top]), ...this.inputs].map(({ file }) => file))];
  }

  private read(directory: string, file: string): Layer {
    const name = basename(file);
    const other = kustomizationsIn(directory, this.tree).find((each) => each !== name);
    if (other && KUSTOMIZATION_NAMES.includes(name)) this.refuse(faults.severalKustomizations(other), { file });
    if (this.tree.peek(file) === undefined) this.refuse(faults.unreadableInput(name), { file });
    const [document] = this.tree.documentsOf(file);
    const layer = { directory, file, document, value: isJsonObject(document?.value) ? document.value : {}, inputs: [] };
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
    const charts = ['helmCharts', 'helmChartInflationGenerator'].flatMap((key) => keysLike(value, key));
    for (const key of charts.filter((each) => isJsonArray(value[each]) && value[each].length > 0))
      this.refuse(faults.NEEDS_HELM, siteInLayer(layer, [key], this.tree, 'key'));
    const changing = user && Object.keys(value).find((key) => !HARMLESS_TO_PLUGINS.test(key));
    if (changing) this.refuse(faults.COMPUTED_PLUGIN, siteInLayer(layer, [changing], this.tree, 'key'));
    for (const reference of pathReferencesIn(value)) {
      const where = (): TextSite => siteInLayer(layer, reference.at, this.tree);
      this.take({ ...reference, use: user ? 'plugin' : reference.use, layer, user: user ?? layer, where });
    }
  }

  private take(reference: ReferenceInLayer): void {
    const { use, written, layer, where } = reference;
    const found = resolveInput(written, layer.directory, this.boundary, this.tree);
    const type = found.type === 'found' ? this.tree.typeOf(found.real) : undefined;
    const mayBeDirectory = use === 'manifest' || use === 'plugin';
    const isInline = (use === 'plugin' || use === 'patch') && /\n|^\s*[{[]/.test(written);
    if (isInline && use === 'plugin') this.takePlugins(written, reference);
    if (URL_SCHEME.test(written) || (mayBeDirectory && GIT_SHORTHAND.test(written) && type !== 'file')) {
      this.takeRemote(reference);
    } else if (found.type === 'outside') {
      this.refuse(faults.outOfBounds(isInline ? '…' : written), where());
    } else if (found.type === 'missing') {
      if (!isInline) this.refuse(this.ifOmitted(reference) ?? faults.missing(written, found.similar), where());
    } else {
      for (const [link, target] of found.links) this.links.set(link, target);
      if (mayBeDirectory && type === 'directory') this.takeDirectory(found.real, reference);
      else if (type === 'file') this.takeFile(found.real, reference);
      else this.refuse(faults.notAFile(written), where());
    }
  }

  private takeRemote({ written: address, use, where }: ReferenceInLayer): void {
    const url = urlOfSource(address);
    if (use === 'plugin') this.refuse(faults.NEEDS_PLUGIN, where());
    else if (!OVER_HTTP.test(address)) this.refuse(faults.remoteNotHttp(address), where());
    else if (!this.context.remoteBases) this.refuse(faults.remoteNotAllowed(address), where());
    else if (url && this.context.host.permission?.refuses(url))
      this.refuse(faults.remoteIsPrivate(hostAndPort(url)), where());
    else this.hasRemote = true;
  }

  private takeDirectory(real: string, reference: ReferenceInLayer): void {
    const { use, at, written, layer, user, where } = reference;
    const [name] = kustomizationsIn(real, this.tree);
    if (name === undefined) {
      this.refuse(this.ifOmitted(reference) ?? faults.noKustomization(written), where());
    } else if (resolveInput(name, real, this.boundary, this.tree).type === 'outside') {
      this.refuse(faults.outOfBounds(`${written}/${name}`), where());
    } else {
      const included = this.layers.get(real) ?? this.read(real, this.tree.nameOf(join(real, name)));
      this.layers.set(real, included);
      layer.inputs.push({ use, at, file: included.file, isDirectory: true });
      const owner = use === 'plugin' ? user : undefined;
      this.queue.set(`${real}\0${owner?.directory ?? ''}`, [included, owner]);
    }
  }

  private takeFile(real: string, reference: ReferenceInLayer): void {
    const { use, at, written, layer, where } = reference;
    const file = this.tree.nameOf(real);
    const text = this.tree.peek(file);
    if (text === undefined) {
      this.refuse(faults.unreadableInput(written), where());
      return;
    }
    layer.inputs.push({ use, at, file, isDirectory: false });
    // Kustomize drops what follows such a line end without a word.
    if (use === 'manifest' && ODD_BREAK.test(text)) {
      const findings = readDocuments(file, text).flatMap((document) => document.findings);
      this.obstacles.push(...findings.filter(({ rule }) => rule === LOST_OBJECT));
    }
    if (use === 'plugin') this.takePlugins(text, reference);
    if (isInside(real, layer.directory)) return;
    this.reachesOutsideRoot = true;
    if (!this.unit.isForFlux && !this.unit.resources)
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

  private ifOmitted({ written, layer }: ReferenceInLayer): faults.BuildFault | undefined {
    return this.tree.isOmitted(join(layer.directory, written)) ? faults.notCheckedOut(written) : undefined;
  }

  private refuse(fault: faults.BuildFault, at: TextSite): void {
    this.obstacles.push({ ...fault, at });
  }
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
