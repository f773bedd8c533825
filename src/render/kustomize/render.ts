import { posix } from 'node:path';
import { append } from '../../model/collections.ts';
import type { Finding } from '../../model/finding.ts';
import type { KustomizeRendering } from '../../model/rendering.ts';
import { compareText } from '../../model/wording.ts';
import { readOutput } from '../../read/classify.ts';
import type { KustomizeUnit } from '../../read/unit.ts';
import { isError } from '../../rules/index.ts';
import type { FileTree } from '../../trees/tree.ts';
import { LOST_OBJECT } from '../../yaml/read.ts';
import { missingProgram, NOT_RENDERED, type RenderContext, type Rendered, type RenderedPiece } from '../context.ts';
import { blameBuild, maskedSecretFiles } from './blame.ts';
import { KustomizeBuilder } from './builder.ts';
import { chartOutputName, type InflatedChart, inflateCharts, isUnreadable } from './charts.ts';
import { buildError, NOT_BUILT, withoutCredentials } from './faults.ts';
import { BuildInputs } from './inputs.ts';
import {
  asksForOrigins,
  type BuildOutput,
  buildWithOrigins,
  ObjectIndex,
  originPathIn,
  withOriginLines,
} from './origins.ts';
import { KustomizeProgram } from './program.ts';

const HOW_TO_INSTALL = 'Install it or kubectl from https://kubectl.docs.kubernetes.io/installation';

interface BuildRequest {
  /** It makes the names of the charts' pieces unique. */
  readonly serial: number;
  /** The APIs of the cluster's CRDs, for its charts. */
  readonly apis: readonly string[];
}

export async function renderKustomization(
  unit: KustomizeUnit,
  context: RenderContext,
  { serial, apis }: BuildRequest,
): Promise<Rendered> {
  const { tree } = context;
  const build = await BuildInputs.gather(unit, context);
  const { top, obstacles } = build;
  if (obstacles.length > 0) return unbuilt(besideOutput(build, [], tree), obstacles, build, tree);
  const program = KustomizeProgram.find(context);
  if (!program) throw missingProgram('kustomize', HOW_TO_INSTALL, unit);

  const charts = await inflateCharts(build, apis, program, context);
  const common = besideOutput(build, charts, tree);
  const outputs = charts.map(({ rendered }) => rendered);
  const { failure } = outputs.find(isUnreadable) ?? outputs.find((output) => output.failure) ?? {};
  if (outputs.some((output) => isUnreadable(output) || (output.failure && output.pieces.length === 0)))
    return { ...common, pieces: outputs.filter(isUnreadable).flatMap(({ pieces }) => pieces), failure };

  const builderOver = (textsOf: (output: Rendered) => readonly string[]): KustomizeBuilder => {
    const texts = charts.map((chart) => ({
      ...chart,
      texts: textsOf(chart.rendered),
      isCommitted: chart.rendered.isCommitted,
    }));
    return new KustomizeBuilder(build, texts, program, context);
  };
  const builder = builderOver(({ pieces }) => pieces.map(({ text }) => text));
  const built = await buildWithOrigins(top.value, (value) => builder.build(top, value));
  if ('status' in built) {
    // A patch may be for the very object that a chart could not print.
    if (failure) return { ...common, failure };
    if (built.status !== 'stopped')
      return unbuilt(common, [await blameBuild(built.stderr, build, builder, tree)], build, tree);
    const fault = buildError(`Kustomize was stopped: ${built.why}`, 'Split the kustomization, or exclude it.');
    return unbuilt(common, [{ ...fault, at: { file: top.file } }], build, tree);
  }

  const documentsOver = async (textsOf: (output: Rendered) => readonly string[]): Promise<readonly string[]> => {
    const other = builderOver(textsOf);
    const result = await buildWithOrigins(top.value, (value) => other.build(top, value));
    return 'status' in result ? [] : shownDocuments(result, build, charts, other);
  };
  const again = outputs.some(({ pieces }) => pieces.some((piece) => piece.again !== undefined))
    ? await documentsOver(({ pieces }) => pieces.map((piece) => piece.again ?? piece.text))
    : [];
  const sample = async (run: 'first' | 'second' | 'upgrade'): Promise<{ name: string; text: string }[]> => {
    const documents = await documentsOver(({ pieces, samples }) => (samples?.[run] ?? pieces).map(({ text }) => text));
    return documents.map((text) => ({ name: '', text }));
  };
  const { pieces, chartOutput } = tracedPieces(built, build, charts, builder, tree, serial);
  return {
    ...common,
    pieces: pieces.map((piece, index) =>
      again.length === pieces.length && again[index] !== piece.text ? { ...piece, again: again[index] } : piece,
    ),
    chartOutput,
    lookedUp: outputs.flatMap(({ lookedUp = [] }) => lookedUp),
    samples: outputs.some(({ samples }) => samples)
      ? { first: await sample('first'), second: await sample('second'), upgrade: await sample('upgrade') }
      : undefined,
    isCommitted: builder.isCommitted,
    failure,
  };
}

/** What is known of a build whether or not it gives anything. */
function besideOutput(build: BuildInputs, charts: readonly InflatedChart[], tree: FileTree): Rendered {
  const outputs = charts.map(({ rendered }) => rendered);
  return {
    pieces: [],
    files: [...new Set([...build.files, ...outputs.flatMap(({ files }) => files)])].sort(compareText),
    otherInputs: outputs.flatMap(({ otherInputs = [] }) => otherInputs),
    remotes: [...build.remotes, ...outputs.flatMap(({ remotes = [] }) => remotes)],
    masked: maskedSecretFiles(build, tree),
    chartSettings: outputs.flatMap(({ chartSettings = [] }) => chartSettings),
    findings: [...outputs.flatMap(({ findings }) => findings), ...build.warnings],
  };
}

function unbuilt(common: Rendered, faults: readonly Finding[], build: BuildInputs, tree: FileTree): Rendered {
  const isBroken = faults.some(isError);
  const skipped = faults.every(({ rule }) => rule === NOT_BUILT)
    ? (faults[0]?.cause ?? 'the gate cannot build it')
    : 'a chart, base or file that it names could not be downloaded';
  return {
    ...common,
    findings: [...faults, ...(isBroken ? [] : unparsedIn(build, tree)), ...common.findings],
    failure: isBroken || faults.some(({ rule }) => !rule.startsWith('render/')) ? NOT_RENDERED : skipped,
  };
}

/** A file that does not parse fails any build, so it is an error even where the gate runs no build. */
function unparsedIn({ inputs }: BuildInputs, tree: FileTree): Finding[] {
  const parsed = inputs.filter(({ use, isDirectory }) => !isDirectory && (use === 'manifest' || use === 'patch'));
  return [...new Set(parsed.map(({ file }) => file))]
    .flatMap((file) => readOutput(file, tree.peek(file) ?? '').findings)
    .filter(({ rule }) => rule === 'yaml/syntax-error' || rule === LOST_OBJECT);
}

/** Gives each printed object the file, or the piece of a chart's output, that it began in. */
function tracedPieces(
  built: BuildOutput,
  build: BuildInputs,
  charts: readonly InflatedChart[],
  builder: KustomizeBuilder,
  tree: FileTree,
  serial: number,
): Required<Pick<Rendered, 'pieces' | 'chartOutput'>> {
  const { unit, top, downloads } = build;
  const chartOutput = new Map<string, RenderedPiece>();
  const byLayer = new Map<string, string[]>();
  const names = charts.map(({ layer, rendered }) =>
    rendered.pieces.map((piece) => {
      const name = chartOutputName(serial, chartOutput.size);
      chartOutput.set(name, piece);
      append(byLayer, layer.file, name);
      return name;
    }),
  );
  const isGenerated = unit.resources !== undefined;
  const isOverridden = isGenerated || unit.fields !== undefined || unit.namespace !== undefined;
  const rendering: Omit<KustomizeRendering, 'source'> = {
    type: 'kustomize',
    target: unit.name,
    kustomization: top.file,
    effective: isOverridden ? { directory: unit.directory, value: top.value, isGenerated } : undefined,
    ...(byLayer.size > 0 && { charts: byLayer }),
    ...(downloads.size > 0 && { downloads: new Map([...downloads].map(([address, { name }]) => [address, name])) }),
  };
  const objects = new ObjectIndex(() => [
    ...build.inputs
      .filter(({ use, isDirectory }) => use === 'manifest' && !isDirectory)
      .map(({ file }) => [file, tree.peek(file) ?? ''] as const),
    ...[...chartOutput].map(([name, { text }]) => [name, text] as const),
  ]);
  const pieces = shownDocuments(built, build, charts, builder).map((text, index) => {
    const path = originPathIn(built.traced[index] ?? text);
    const found = path === undefined ? undefined : builder.inputAt(path);
    const named = typeof found === 'object' ? names[found.chart]?.[found.piece] : found;
    const source = named ?? objects.likeliestFileOf(text) ?? top.file;
    const template = chartOutput.get(source)?.rendering.source;
    return { text, rendering: { ...rendering, ...(template ? { source: template, input: source } : { source }) } };
  });
  return { pieces, chartOutput };
}

/** Where the user asks for origins, they name charts and addresses as Kustomize does, and not their copies. */
function shownDocuments(
  { documents }: BuildOutput,
  { top, downloads }: BuildInputs,
  charts: readonly InflatedChart[],
  builder: KustomizeBuilder,
): readonly string[] {
  if (!asksForOrigins(top.value) || (downloads.size === 0 && charts.length === 0)) return documents;
  const linesFor = (key: string, file: string, rest: readonly string[]): string[] | undefined => {
    const [address, remote] = [...downloads].find(([, { path }]) => `${file}/`.startsWith(`${path}/`)) ?? [];
    if (!address || !remote) return undefined;
    if (remote.source.type === 'file') return [`${key}: ${withoutCredentials(address)}`, ...rest];
    const { url, revision } = remote.source;
    const repository = [`repo: ${withoutCredentials(url)}`, ...(revision ? [`ref: ${revision}`] : [])];
    const own = `${key}: ${posix.relative(remote.path, file)}`;
    return key === 'path' ? [own, ...repository, ...rest] : [...repository, own, ...rest];
  };
  return documents.map((document) =>
    withOriginLines(document, (lines) => {
      const found = builder.inputAt(originPathIn(document) ?? '');
      const [first = '', ...rest] = lines;
      if (typeof found !== 'object') return (found && linesFor(first.replace(/:.*/, ''), found, rest)) || lines;
      const file = charts[found.chart]?.layer.file ?? top.file;
      const by = ['configuredBy:', '  apiVersion: builtin', '  kind: HelmChartInflationGenerator'];
      return (
        linesFor('configuredIn', file, by) ?? [`configuredIn: ${posix.relative(posix.dirname(top.file), file)}`, ...by]
      );
    }),
  );
}
