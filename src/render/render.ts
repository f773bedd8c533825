import { availableParallelism, tmpdir } from 'node:os';
import type { ChartVariant } from '../model/chart-release.ts';
import { remembered } from '../model/collections.ts';
import { type HelmUnit, type KustomizeUnit, type ProgramUnit, settingsOf, type Unit } from '../read/unit.ts';
import type { CommitFiles } from '../trees/commit-files.ts';
import { withScratch } from '../trees/scratch.ts';
import { CommittedInputs, type SettingSources } from './cache.ts';
import type { RenderContext, Rendered } from './context.ts';
import { renderChart } from './helm/render.ts';
import { chartInputs, combined, type Inputs, inputsFrom } from './inputs.ts';
import { chartUnitOf } from './kustomize/charts.ts';
import { BuildInputs } from './kustomize/inputs.ts';
import { postRender } from './kustomize/post-render.ts';
import { renderKustomization } from './kustomize/render.ts';
import { type RenderedUnit, readPlain, readRendered } from './output.ts';
import type { SharedOutputs } from './shared-outputs.ts';

/** How a tree's units are rendered. */
export interface RenderSettings extends Omit<RenderContext, 'scratch' | 'committed'>, Omit<SettingSources, 'tree'> {
  /** Without it, no output is kept on disk. */
  readonly commits?: CommitFiles;
  readonly outputs: SharedOutputs;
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
    const { host } = this.settings;
    const wanted = [...new Set(units)].flatMap((unit) => (unit.type === 'plain' || this.outputs.has(unit) ? [] : unit));
    if (wanted.length === 0) return;
    let done = 0;
    await sideBySide(wanted, async (unit) => {
      host.showProgress?.(`Rendering ${unit.name} (${done} of ${wanted.length} done)`);
      const output = await this.findOrRender(unit);
      this.outputs.set(unit, output);
      for (const piece of output.committedPieces ?? []) this.committed?.pieces.add(piece);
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
      if (unit.type === 'helm') return chartInputs(unit, this.settings);
      if (unit.type === 'kustomize') return this.kustomizeInputs(unit);
      const files = unit.manifests.map(({ file, text = '' }) => ({ path: '', origin: file, bytes: Buffer.from(text) }));
      return inputsFrom(unit, files);
    });
  }

  private async findOrRender(unit: ProgramUnit): Promise<RenderedUnit> {
    const { outputs, variables, remoteBases, offline } = this.settings;
    const { digest } = await this.inputsOf(unit);
    if (digest === undefined) return this.renderAnew(unit);
    const { minor, isMinorStated } = this.releaseOf(unit) ?? this.settings;
    const inputs = JSON.stringify([digest, this.apisOf(unit), minor, isMinorStated, variables, remoteBases, offline]);
    const known = outputs.find(unit, inputs);
    if (known) return known;
    const output = await this.renderAnew(unit);
    outputs.add(unit, inputs, output);
    return output;
  }

  private async renderAnew(unit: ProgramUnit): Promise<RenderedUnit> {
    const { tree, variables, outputs } = this.settings;
    const serial = outputs.nextSerial();
    const rendered = await (unit.type === 'helm' ? this.runHelm(unit, serial) : this.runKustomize(unit, serial));
    const read = readRendered(unit, serial, rendered, tree, variables);
    return unit.type === 'helm' && !rendered.failure ? this.withRelease(read, rendered, unit) : read;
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
    const { tree, variables, outputs } = this.settings;
    const [sources, renderings] = [new Map(output.sources), new Map(output.renderings)];
    const variants: ChartVariant[] = [];
    for (const { rendered, ...variant } of chart.variants ?? []) {
      const serial = outputs.nextSerial();
      const patched = await this.inScratch((context) => postRender(rendered, unit, context, serial));
      const read = readRendered(unit, serial, patched, tree, variables, output);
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
    const read = build.files.map((file) => ({
      path: '',
      origin: file,
      bytes: tree.peekBytes(file) ?? Buffer.alloc(0),
    }));
    const charts = await sideBySide(build.charts, (chart) =>
      chartInputs(chartUnitOf(chart, build, tree), this.settings),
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
