import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { hooksOf, isHelmHook } from '../../kube/hooks.ts';
import { objectOrEmpty, scalarText } from '../../model/json.ts';
import type { Path } from '../../model/path.ts';
import { readOutput } from '../../read/classify.ts';
import { chartUnit, type HelmUnit } from '../../read/unit.ts';
import type { FileTree } from '../../trees/tree.ts';
import { readDocuments } from '../../yaml/read.ts';
import { NOT_RENDERED, type RenderContext, type Rendered } from '../context.ts';
import { runHelm, writeInto } from '../helm/command.ts';
import { renderChart } from '../helm/render.ts';
import { withGivenFields } from '../helm/unread/unread.ts';
import { onGivenField } from '../helm/values.ts';
import type { ProgramResult } from '../programs.ts';
import { clashInValues, mergedValuesOf } from './chart-values.ts';
import { type BuildFault, notBuilt } from './faults.ts';
import { type BuildInputs, type ChartInput, siteInLayer } from './inputs.ts';
import type { KustomizeProgram } from './program.ts';

const NO_HELM = notBuilt('helm is not on PATH to render this chart', 'Install it before the gate runs.');
const SEVERAL_NAMESPACES = notBuilt(
  'one build includes this chart in several namespaces',
  'List each overlay as a target of its own in the config file.',
);
const BAD_NAME_TEMPLATE = notBuilt('the gate gets no name from this nameTemplate', 'Correct it, or set releaseName.');

/** A chart's output, without what its entry leaves out. */
export interface InflatedChart extends ChartInput {
  readonly rendered: Rendered;
}

/** A piece that a chart printed for Kustomize goes by this name. `serial` is that of the unit's render. */
export function chartOutputName(serial: number, index: number): string {
  return `<chart output ${index + 1} of render ${serial}>`;
}

/** `printedAs` is Helm's name for a file of a chart. */
export function isCrdFile(printedAs: string): boolean {
  return /^(?:[^/]+\/)?(?:charts\/[^/]+\/)*crds\//.test(printedAs) && !/^templates\//.test(printedAs);
}

/** Helm could not read what a template printed, and the pieces are there to show why. */
export function isUnreadable({ failure }: Rendered): boolean {
  return failure === NOT_RENDERED;
}

/** Renders the charts of a build with the arguments that this release of Kustomize would give Helm. */
export async function inflateCharts(
  build: BuildInputs,
  apis: readonly string[],
  program: KustomizeProgram,
  context: RenderContext,
): Promise<InflatedChart[]> {
  const inflated: InflatedChart[] = [];
  for (const [index, chart] of build.charts.entries()) {
    const scratch = join(context.scratch, `chart-${index}`);
    mkdirSync(scratch);
    const rendered = await inflate(chart, build, apis, program, { ...context, scratch });
    inflated.push({ ...chart, rendered: withWantedPieces(rendered, chart) });
  }
  return inflated;
}

async function inflate(
  chart: ChartInput,
  build: BuildInputs,
  apis: readonly string[],
  program: KustomizeProgram,
  context: RenderContext,
): Promise<Rendered> {
  const { entry, layer } = chart;
  const { tree, programs } = context;
  const refused = (fault: BuildFault, at: Path, failure: string): Rendered => ({
    pieces: [],
    files: [],
    findings: [{ ...fault, at: siteInLayer(layer, at, tree) }],
    failure,
  });
  const helm = programs.find('helm');
  if (!helm) return refused(NO_HELM, entry.at, 'its charts need Helm');
  const [namespace, other] = await namespacesOf(chart, build, program);
  if (other !== undefined) return refused(SEVERAL_NAMESPACES, entry.at, 'it has one chart in several namespaces');
  const clash = clashInValues(chart, tree);
  if (clash) return refused(clash.fault, clash.at, 'its values cannot be merged');
  const unit = chartUnitOf(chart, build, tree);
  const template = entry.text('nameTemplate');
  const release = template ? await releaseFrom(template, helm, context) : unit.release;
  if (template && !release)
    return refused(BAD_NAME_TEMPLATE, entry.pathOf('nameTemplate'), 'its release has no known name');
  const apiVersions = [...(unit.apiVersions ?? []), ...apis];
  const rendered = await renderChart({ ...unit, release, namespace: namespace || undefined, apiVersions }, context);
  const pieces = rendered.pieces.map((piece) => ({ ...piece, rendering: { ...piece.rendering, inline: unit.inline } }));
  const findings = rendered.findings.map((finding) => onGivenField(finding, unit.inline));
  const chartSettings = rendered.chartSettings?.map((one) => withGivenFields(one, unit.inline ?? []));
  return { ...rendered, pieces, findings, chartSettings };
}

/** As a flag, the template could read Helm's environment and ask DNS. In a chart it can do neither. */
async function releaseFrom(template: string, helm: string, context: RenderContext): Promise<string | undefined> {
  if (!template.includes('{{')) return template;
  const { programs, scratch, cache } = context;
  const files = {
    'name/Chart.yaml': 'apiVersion: v2\nname: name\nversion: 1.0.0\n',
    'name/values.yaml': JSON.stringify({ template }),
    'name/templates/name.yaml': 'release: {{ tpl .Values.template . | toJson }}',
  };
  const ask = (...args: string[]): Promise<ProgramResult> => runHelm(args, scratch, { helm, programs, scratch });
  const start = async (): Promise<ProgramResult> => {
    for (const [path, text] of Object.entries(files)) writeInto(scratch, path, text);
    return ask('template', './name');
  };
  // The base and the change share the run, so that a random name is the same in both.
  const inputs = Object.values(files);
  const ran = await cache.run({
    program: helm,
    inputs,
    scratch,
    isCommitted: false,
    start,
    askVersion: () => ask('version'),
  });
  const [document] = ran.status === 'succeeded' ? readDocuments('', ran.stdout) : [];
  return scalarText(objectOrEmpty(document?.value).release) || undefined;
}

/** Since 5.8.0 a chart without a namespace gets its kustomization's, and since 5.8.1 that of the nearest one above. */
async function namespacesOf(
  { entry, layer }: ChartInput,
  build: BuildInputs,
  program: KustomizeProgram,
): Promise<string[]> {
  if (entry.text('namespace')) return [entry.text('namespace')];
  if (await program.isAtLeast('5.8.1')) return build.namespacesAt(layer);
  return (await program.isAtLeast('5.8.0')) ? build.namespacesAt(layer, layer) : [];
}

/** The namespace is left out, since it depends on the release of Kustomize. */
export function chartUnitOf(chart: ChartInput, { unit }: BuildInputs, tree: FileTree): HelmUnit {
  const { entry, directory, layer } = chart;
  const own = chartUnit(directory);
  const values = mergedValuesOf(chart, tree);
  return {
    ...own,
    ...values,
    name: unit.name,
    files: [own.file, layer.file, ...values.values],
    settingsFrom: unit.settingsFrom,
    isInflated: true,
    release: entry.text('releaseName') || undefined,
    kubeVersion: entry.text('kubeVersion') || undefined,
    apiVersions: entry.texts('apiVersions'),
  };
}

function withWantedPieces(rendered: Rendered, { entry }: ChartInput): Rendered {
  const [includeCRDs, skipHooks, skipTests] = (['includeCRDs', 'skipHooks', 'skipTests'] as const).map(
    (field) => entry.valueOf(field) === true,
  );
  const isWanted = (name: string, text: string): boolean => {
    if (isCrdFile(name)) return includeCRDs === true;
    if (!(skipHooks || skipTests) || !text.includes('helm.sh/hook')) return true;
    const hooks = readOutput('', text).resources.filter(isHelmHook);
    return skipHooks ? hooks.length === 0 : !hooks.flatMap(hooksOf).some((event) => /^test(?:-success)?$/.test(event));
  };
  const { pieces, samples } = rendered;
  const wanted = (sample: NonNullable<typeof samples>['first']): typeof sample =>
    sample.filter(({ name, text }) => isWanted(name, text));
  return {
    ...rendered,
    pieces: pieces.filter(({ rendering, text }) => rendering.type !== 'helm' || isWanted(rendering.printedAs, text)),
    samples: samples && {
      first: wanted(samples.first),
      second: wanted(samples.second),
      upgrade: wanted(samples.upgrade),
    },
  };
}
