import { availableParallelism, tmpdir } from 'node:os';
import { mayDeploy } from '../kube/deployers.ts';
import type { ChartVariant } from '../model/chart-release.ts';
import { remembered } from '../model/collections.ts';
import { type HelmUnit, type KustomizeUnit, settingsOf, type Unit } from '../read/unit.ts';
import type { CommitFiles } from '../trees/commit-files.ts';
import { withScratch } from '../trees/scratch.ts';
import { decodeText } from '../yaml/encoding.ts';
import { CommittedInputs, digestOf, type SettingSources } from './cache.ts';
import type { RenderContext, Rendered } from './context.ts';
import { ChartFault, type ChartFile } from './helm/chart.ts';
import { gather } from './helm/dependencies.ts';
import { renderChart } from './helm/render.ts';
import { chartUnitOf } from './kustomize/charts.ts';
import { BuildInputs } from './kustomize/inputs.ts';
import { postRender } from './kustomize/post-render.ts';
import { renderKustomization } from './kustomize/render.ts';
import { type RenderedUnit, readPlain, readRendered } from './output.ts';

const GROUP_FIELD = /\bgroup["']?[ \t]*:[ \t]*["']?([^\s"',}]*)/g;
/** Any use but `.Has`, such as a `range`, may match a part of a name. */
const READS_ALL_APIS = /\.APIVersions\b(?!\.Has\b)/;

/** How a tree's units are rendered. */
export interface RenderSettings extends Omit<RenderContext, 'scratch' | 'committed'>, Omit<SettingSources, 'tree'> {
  /** Without it, no output is kept on disk. */
  readonly commits?: CommitFiles;
}

/** What a unit's files and settings tell before it is rendered. */
export interface Inputs {
  /** Undefined where an input is remote or cannot be read. */
  readonly digest: string | undefined;
  readonly files: readonly string[];
  /** It may give an object with which Flux or Argo CD deploys. */
  readonly mayDeploy: boolean;
  /** It may give a CustomResourceDefinition. */
  readonly mayDefine: boolean;
  /** The API groups of those definitions, among others. Undefined where the files do not write them out. */
  readonly definedGroups?: readonly string[];
  /** Only for a chart that reads `.Capabilities.APIVersions`: whether an API group may matter to it. */
  readonly asksForGroup?: (group: string) => boolean;
}

type Release = Pick<RenderContext, 'minor' | 'isMinorStated'>;

/** Renders the units of one tree on demand, each once unless its capabilities change. */
export class Renderer {
  private readonly settings: RenderSettings;
  private readonly outputs = new Map<Unit, RenderedUnit>();
  private readonly inputs = new Map<Unit, Promise<Inputs>>();
  /** The APIs of CRDs, by the settings of the chart that gets them. */
  private readonly apis = new Map<string, readonly string[]>();
  /** By `identityOf`: the releases of the units whose cluster has its own. */
  private readonly releases = new Map<string, Release>();
  private readonly committed: CommittedInputs | undefined;
  private started = 0;

  constructor(settings: RenderSettings) {
    const { cache, commits } = settings;
    this.settings = settings;
    this.committed = cache.disk && commits && new CommittedInputs(commits, settings);
  }

  /** Undefined until a chart or kustomization has been rendered. */
  outputOf(unit: Unit): RenderedUnit | undefined {
    return unit.type === 'plain' ? remembered(this.outputs, unit, () => readPlain(unit)) : this.outputs.get(unit);
  }

  async render(units: readonly Unit[]): Promise<void> {
    const { tree, host, variables } = this.settings;
    const wanted = [...new Set(units)].flatMap((unit) => (unit.type === 'plain' || this.outputs.has(unit) ? [] : unit));
    if (wanted.length === 0) return;
    let done = 0;
    await sideBySide(wanted, async (unit) => {
      host.showProgress?.(`Rendering ${unit.name} (${done} of ${wanted.length} done)`);
      const serial = ++this.started;
      const rendered = await (unit.type === 'helm' ? this.runHelm(unit, serial) : this.runKustomize(unit, serial));
      const read = readRendered(unit, serial, rendered, tree, variables);
      const output = unit.type === 'helm' && !rendered.failure ? await this.withRelease(read, rendered, unit) : read;
      this.outputs.set(unit, output);
      for (const piece of rendered.isCommitted ? read.renderings.keys() : []) this.committed?.pieces.add(piece);
      done++;
    });
  }

  apisOf(unit: Unit): readonly string[] {
    return (this.apis.size > 0 && this.apis.get(settingsOf(unit))) || [];
  }

  /** Adds to a chart's capabilities, and tells whether any is new. The chart must then be rendered again. */
  addApis(unit: Unit, apis: readonly string[]): boolean {
    const known = this.apisOf(unit);
    const all = [...new Set([...known, ...apis])].sort();
    if (all.length === known.length) return false;
    this.apis.set(settingsOf(unit), all);
    this.outputs.delete(unit);
    return true;
  }

  /** Has a unit's charts rendered for a release in place of the run's, and tells whether that is another than before. */
  setRelease(unit: Unit, { minor, isMinorStated }: Release): boolean {
    const known = this.releaseOf(unit) ?? this.settings;
    if (known.minor === minor && known.isMinorStated === isMinorStated) return false;
    this.releases.set(identityOf(unit), { minor, isMinorStated });
    this.outputs.delete(unit);
    return true;
  }

  /** The inputs are gathered as for a render, so that none is missed. */
  inputsOf(unit: Unit): Promise<Inputs> {
    return remembered(this.inputs, unit, async () => {
      if (unit.type === 'helm') return this.inScratch((context) => chartInputs(unit, context));
      if (unit.type === 'kustomize') return this.kustomizeInputs(unit);
      const files = unit.manifests.map(({ file, text = '' }) => ({ path: '', origin: file, bytes: Buffer.from(text) }));
      return inputsFrom(unit, files);
    });
  }

  private releaseOf(unit: Unit): Release | undefined {
    return this.releases.size > 0 ? this.releases.get(identityOf(unit)) : undefined;
  }

  private runHelm(unit: HelmUnit, serial: number): Promise<Rendered> {
    const apiVersions = [...(unit.apiVersions ?? []), ...this.apisOf(unit)];
    return this.inScratch(async (context) =>
      postRender(
        await renderChart({ ...unit, apiVersions }, { ...context, ...this.releaseOf(unit) }),
        unit,
        context,
        serial,
      ),
    );
  }

  /** A variant is read like any output, and its pieces join the unit's so that a finding can be traced. */
  private async withRelease(output: RenderedUnit, chart: Rendered, unit: HelmUnit): Promise<RenderedUnit> {
    const { tree, variables } = this.settings;
    const [sources, renderings] = [new Map(output.sources), new Map(output.renderings)];
    const variants: ChartVariant[] = [];
    for (const { rendered, ...variant } of chart.variants ?? []) {
      const serial = ++this.started;
      const patched = await this.inScratch((context) => postRender(rendered, unit, context, serial));
      const read = readRendered(unit, serial, patched, tree, variables);
      for (const [piece, rendering] of read.renderings) {
        renderings.set(piece, rendering);
        sources.set(piece, read.sources.get(piece) ?? '');
      }
      variants.push({ ...variant, resources: read.resources, findings: read.findings, hasFailed: !!read.failure });
    }
    const release = { faults: chart.releaseFaults ?? [], variants, statedApis: unit.apiVersions ?? [] };
    return { ...output, sources, renderings, release };
  }

  /**
   * Argo CD tells a kustomization's charts the cluster's APIs, and `kustomize build` alone does not. The files do not
   * show which deploys it, so a build that fails only with them is no fault.
   */
  private async runKustomize(unit: KustomizeUnit, serial: number): Promise<Rendered> {
    const buildWith = (apis: readonly string[]): Promise<Rendered> =>
      this.inScratch((context) => renderKustomization(unit, { ...context, ...this.releaseOf(unit) }, { serial, apis }));
    const apis = this.apisOf(unit);
    const rendered = await buildWith(apis);
    if (!rendered.failure || apis.length === 0) return rendered;
    const alone = await buildWith([]);
    return alone.failure ? rendered : alone;
  }

  /** A download counts by its content, which the base and the change share. */
  private async kustomizeInputs(unit: KustomizeUnit): Promise<Inputs> {
    const { tree } = this.settings;
    const build = await BuildInputs.gather(unit, this.settings);
    const read = build.files.map((file) => ({ path: '', origin: file, bytes: Buffer.from(tree.peek(file) ?? '') }));
    const charts = await sideBySide(build.charts, (chart) =>
      this.inScratch((context) => chartInputs(chartUnitOf(chart, build, tree), context)),
    );
    const found = combined([inputsFrom(unit, read), ...charts]);
    return build.obstacles.length > 0 ? { ...found, digest: undefined } : found;
  }

  private inScratch<T>(use: (context: RenderContext) => Promise<T>): Promise<T> {
    return withScratch(tmpdir(), (scratch) => use({ ...this.settings, committed: this.committed, scratch }));
  }
}

/** Works on as many items at a time as there are cores. The results are in the items' order. */
export async function sideBySide<I, T>(items: readonly I[], work: (item: I) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  const queue = items.entries();
  const worker = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
  return results;
}

/** Each pass of a plan makes its units anew, and two listed targets can have the same settings. */
export function identityOf(unit: Unit): string {
  return `${unit.name}\n${settingsOf(unit)}`;
}

async function chartInputs(unit: HelmUnit, shared: RenderContext): Promise<Inputs> {
  const unknown = { digest: undefined, files: unit.files, mayDeploy: false, mayDefine: false };
  const helm = shared.programs.find('helm');
  if (!helm) return unknown;
  try {
    const { files, values, context } = await gather(unit, { ...shared, helm, takesAnyVersion: true });
    const inputs = { ...inputsFrom(unit, [...files, ...values]), asksForGroup: groupTest(unit, [...files, ...values]) };
    return context.findings.length === 0 ? inputs : { ...inputs, digest: undefined };
  } catch (error) {
    if (error instanceof ChartFault) return unknown;
    throw error;
  }
}

function groupTest(unit: HelmUnit, files: readonly ChartFile[]): Inputs['asksForGroup'] {
  const read = files.filter(({ path }) => !/\.md$|^(?:charts\/[^/]+\/)*(?:crds\/|values\.schema\.json$)/i.test(path));
  const settings = settingsOf(unit);
  if (!settings.includes('APIVersions') && !read.some(({ bytes }) => bytes.includes('APIVersions'))) return undefined;
  const text = [settings, ...read.map(({ bytes }) => decodeText(bytes))].join('\n');
  const readsAll = READS_ALL_APIS.test(text);
  const answers = new Map<string, boolean>();
  return (group) => readsAll || remembered(answers, group, () => text.includes(group));
}

function combined(parts: readonly Inputs[]): Inputs {
  const digests = parts.flatMap(({ digest }) => digest ?? []);
  const groups = parts.filter(({ mayDefine }) => mayDefine).map(({ definedGroups }) => definedGroups);
  const tests = parts.flatMap(({ asksForGroup }) => asksForGroup ?? []);
  return {
    digest: digests.length === parts.length ? digestOf(digests) : undefined,
    files: [...new Set(parts.flatMap(({ files }) => files))],
    mayDeploy: parts.some((part) => part.mayDeploy),
    mayDefine: groups.length > 0,
    definedGroups: groups.length > 0 && groups.every((some) => some !== undefined) ? groups.flat() : undefined,
    asksForGroup: tests.length > 0 ? (group) => tests.some((asks) => asks(group)) : undefined,
  };
}

function inputsFrom(unit: Unit, files: readonly ChartFile[]): Inputs {
  const settings = settingsOf(unit);
  const texts = [settings, ...files.filter(({ path }) => !/\.md$/i.test(path)).map(({ bytes }) => decodeText(bytes))];
  const defining = texts.filter((text) => text.includes('CustomResourceDefinition'));
  const groups = new Set(defining.flatMap((text) => Array.from(text.matchAll(GROUP_FIELD), ([, group = '']) => group)));
  const named = [...groups].filter((group) => group.includes('.'));
  const isWrittenOut = named.length > 0 && ![...groups].some((group) => /[{$*]/.test(group));
  return {
    digest: digestOf([settings, ...files.flatMap(({ path, origin, bytes }) => [path, origin, bytes])]),
    files: [...new Set(files.map(({ origin }) => origin))],
    mayDeploy: mayDeploy(texts),
    mayDefine: defining.length > 0,
    definedGroups: isWrittenOut ? named : undefined,
  };
}
