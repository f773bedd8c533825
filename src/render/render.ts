import { availableParallelism } from 'node:os';
import { remembered } from '../model/collections.ts';
import { type ProgramUnit, settingsOf, type Unit } from '../read/unit.ts';
import type { CommitFiles } from '../trees/commit-files.ts';
import { CommittedInputs, type SettingSources } from './cache.ts';
import type { RenderContext } from './context.ts';
import type { Inputs } from './inputs.ts';
import { type RenderedUnit, readPlain } from './output.ts';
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

  inputsOf(unit: Unit): Promise<Inputs> {
    return remembered(this.inputs, unit, async () => (await import('./inputs.ts')).inputsOf(unit, this.settings));
  }

  private async findOrRender(unit: ProgramUnit): Promise<RenderedUnit> {
    const { outputs, variables, remoteBases, offline } = this.settings;
    const { digest } = await this.inputsOf(unit);
    const { minor, isMinorStated } = this.releaseOf(unit) ?? this.settings;
    const apis = this.apisOf(unit);
    const inputs = digest && JSON.stringify([digest, apis, minor, isMinorStated, variables, remoteBases, offline]);
    const known = inputs && outputs.find(unit, inputs);
    if (known) return known;
    // A repository of plain files never needs this code.
    const { renderUnit } = await import('./render-unit.ts');
    const output = await renderUnit(unit, apis, { ...this.settings, minor, isMinorStated, committed: this.committed });
    if (inputs) outputs.add(unit, inputs, output);
    return output;
  }

  private releaseOf(unit: Unit): Release | undefined {
    return this.releases.size > 0 ? this.releases.get(identityOf(unit)) : undefined;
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
