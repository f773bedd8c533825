import { tmpdir } from 'node:os';
import type { ChartVariant } from '../model/chart-release.ts';
import type { HelmUnit, KustomizeUnit, ProgramUnit } from '../read/unit.ts';
import { withScratch } from '../trees/scratch.ts';
import type { SettingSources } from './cache.ts';
import type { RenderContext, Rendered } from './context.ts';
import { renderChart } from './helm/render.ts';
import { postRender } from './kustomize/post-render.ts';
import { renderKustomization } from './kustomize/render.ts';
import { type RenderedUnit, readRendered } from './output.ts';
import type { SharedOutputs } from './shared-outputs.ts';

interface UnitSettings extends Omit<RenderContext, 'scratch'>, Pick<SettingSources, 'variables'> {
  readonly outputs: SharedOutputs;
}

/** Runs Helm or Kustomize for a unit, and reads what it prints. `apis` are those of the CRDs around it. */
export async function renderUnit(
  unit: ProgramUnit,
  apis: readonly string[],
  settings: UnitSettings,
): Promise<RenderedUnit> {
  const { tree, variables, outputs } = settings;
  const serial = outputs.nextSerial();
  const rendered = await (unit.type === 'helm'
    ? runHelm(unit, apis, serial, settings)
    : runKustomize(unit, apis, serial, settings));
  const read = readRendered(unit, serial, rendered, tree, variables);
  return unit.type === 'helm' && !rendered.failure ? withRelease(read, rendered, unit, settings) : read;
}

function runHelm(unit: HelmUnit, apis: readonly string[], serial: number, settings: UnitSettings): Promise<Rendered> {
  const apiVersions = [...(unit.apiVersions ?? []), ...apis];
  return inScratch(settings, async (context) =>
    postRender(await renderChart({ ...unit, apiVersions }, context), unit, context, serial),
  );
}

/** A variant is read like any output, and its pieces join the unit's so that a finding can be traced. */
async function withRelease(
  output: RenderedUnit,
  chart: Rendered,
  unit: HelmUnit,
  settings: UnitSettings,
): Promise<RenderedUnit> {
  const { tree, variables, outputs } = settings;
  const [sources, renderings] = [new Map(output.sources), new Map(output.renderings)];
  const variants: ChartVariant[] = [];
  for (const { rendered, ...variant } of chart.variants ?? []) {
    const serial = outputs.nextSerial();
    const patched = await inScratch(settings, (context) => postRender(rendered, unit, context, serial));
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
async function runKustomize(
  unit: KustomizeUnit,
  apis: readonly string[],
  serial: number,
  settings: UnitSettings,
): Promise<Rendered> {
  const buildWith = (given: readonly string[]): Promise<Rendered> =>
    inScratch(settings, (context) => renderKustomization(unit, context, { serial, apis: given }));
  const rendered = await buildWith(apis);
  if (!rendered.failure || apis.length === 0) return rendered;
  const alone = await buildWith([]);
  return alone.failure ? rendered : alone;
}

function inScratch<T>(settings: UnitSettings, use: (context: RenderContext) => Promise<T>): Promise<T> {
  return withScratch(tmpdir(), (scratch) => use({ ...settings, scratch }));
}
