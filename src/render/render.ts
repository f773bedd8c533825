import { availableParallelism, tmpdir } from 'node:os';
import { mayDeploy } from '../kube/deployers.ts';
import { remembered } from '../model/collections.ts';
import { type HelmUnit, type KustomizeUnit, settingsOf, type Unit } from '../read/unit.ts';
import type { CommitFiles } from '../trees/commit-files.ts';
import { withScratch } from '../trees/scratch.ts';
import { decodeText } from '../yaml/encoding.ts';
import { CommittedInputs, digestOf, type SettingSources } from './cache.ts';
import type { RenderContext } from './context.ts';
import { ChartFault, type ChartFile } from './helm/chart.ts';
import { gather } from './helm/dependencies.ts';
import { renderChart } from './helm/render.ts';
import { BuildInputs } from './kustomize/inputs.ts';
import { renderKustomization } from './kustomize/render.ts';
import { type RenderedUnit, readPlain, readRendered } from './output.ts';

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
}

/** Renders the units of one tree on demand, each at most once. */
export class Renderer {
  private readonly settings: RenderSettings;
  private readonly outputs = new Map<Unit, RenderedUnit>();
  private readonly inputs = new Map<Unit, Promise<Inputs>>();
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
    try {
      await sideBySide(wanted, async (unit) => {
        host.showProgress?.(`Rendering ${unit.name} (${done} of ${wanted.length} done)`);
        const serial = ++this.started;
        const rendered = await this.inScratch((context) =>
          unit.type === 'helm' ? renderChart(unit, context) : renderKustomization(unit, context),
        );
        const output = readRendered(unit, serial, rendered, tree, variables);
        this.outputs.set(unit, output);
        for (const piece of rendered.isCommitted ? output.renderings.keys() : []) this.committed?.pieces.add(piece);
        done++;
      });
    } finally {
      host.showProgress?.('');
    }
  }

  /** The inputs are gathered as for a render, so that none is missed. */
  inputsOf(unit: Unit): Promise<Inputs> {
    return remembered(this.inputs, unit, async () => {
      if (unit.type === 'helm') return this.inScratch((context) => chartInputs(unit, context));
      if (unit.type === 'kustomize') return kustomizeInputs(unit, this.settings);
      const files = unit.manifests.map(({ file, text = '' }) => ({ path: '', origin: file, bytes: Buffer.from(text) }));
      return inputsFrom(unit, files);
    });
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

async function chartInputs(unit: HelmUnit, shared: RenderContext): Promise<Inputs> {
  const unknown = { digest: undefined, files: unit.files, mayDeploy: false, mayDefine: false };
  const helm = shared.programs.find('helm');
  if (!helm) return unknown;
  try {
    const { files, values, context } = await gather(unit, { ...shared, helm, takesAnyVersion: true });
    const inputs = inputsFrom(unit, [...files, ...values]);
    return context.findings.length === 0 ? inputs : { ...inputs, digest: undefined };
  } catch (error) {
    if (error instanceof ChartFault) return unknown;
    throw error;
  }
}

function kustomizeInputs(unit: KustomizeUnit, context: RenderSettings): Inputs {
  const { files, obstacles, hasRemote } = new BuildInputs(unit, context);
  const read = files.map((file) => ({ path: '', origin: file, bytes: Buffer.from(context.tree.peek(file) ?? '') }));
  const found = inputsFrom(unit, read);
  if (hasRemote) return { ...found, digest: undefined, mayDeploy: true, mayDefine: true };
  return obstacles.length > 0 ? { ...found, digest: undefined } : found;
}

function inputsFrom(unit: Unit, files: readonly ChartFile[]): Inputs {
  const settings = settingsOf(unit);
  const texts = [settings, ...files.filter(({ path }) => !/\.md$/i.test(path)).map(({ bytes }) => decodeText(bytes))];
  return {
    digest: digestOf([settings, ...files.flatMap(({ path, origin, bytes }) => [path, origin, bytes])]),
    files: [...new Set(files.map(({ origin }) => origin))],
    mayDeploy: mayDeploy(texts),
    mayDefine: texts.some((text) => text.includes('CustomResourceDefinition')),
  };
}
